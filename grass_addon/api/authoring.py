"""Painted maps, trails, and the artist's own plants."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import GrassError, unknown
from ..core.settings import PAINTS
from ..scene import evaluated, images, inputs, painting, parts, trails, upkeep
from .field import Field, object_of


def set_map(field: Field, name: str, values: ArrayLike) -> None:
    """Replaces a painted map with rows of numbers from 0 to 1. The first row is at the least Y."""
    if name not in PAINTS:
        raise unknown("map", name, PAINTS)
    try:
        grey = np.array(values, np.float32)
    except (TypeError, ValueError):
        grey = np.zeros(0, np.float32)
    if (
        grey.ndim != 2
        or not grey.size
        or max(grey.shape) > 8192
        or not np.all((grey >= 0) & (grey <= 1))
    ):
        raise GrassError("A map must be rows of numbers from 0 to 1, at most 8,192 across.")
    painting.set_map(object_of(field), name, grey[..., None])
    upkeep.refresh(object_of(field))


def get_map(field: Field, name: str) -> np.ndarray:
    if name not in PAINTS:
        raise unknown("map", name, PAINTS)
    upkeep.refresh(object_of(field))
    return images.pixels_of(parts.parts_of(object_of(field))["field"][images.input_title(name)])[
        ..., 0
    ]


def load_disruption_map(field: Field, image: Any) -> None:
    """From an RGBA image or its path: flatten, cut, burn and growth."""
    painting.load_disruption(object_of(field), inputs.image("disruption_map", image))
    upkeep.refresh(object_of(field))


def record_trails(field: Field) -> None:
    """Samples the pushers' paths over the scene's frames, into the file."""
    upkeep.refresh(object_of(field))
    trails.record(object_of(field))


def clear_trails(field: Field) -> None:
    trails.clear(object_of(field))


def bake_trails(field: Field) -> None:
    """Adds the recorded trails to the flatten map."""
    trails.bake(object_of(field))
    upkeep.refresh(object_of(field))


def trails_are_stale(field: Field) -> bool:
    """True if the pushers no longer move as they did when they were recorded."""
    obj = object_of(field)
    upkeep.refresh(obj)
    with evaluated.evaluated(obj) as (live, _):
        return trails.is_stale(parts.parts_of(obj), live, evaluated.scene_of(obj))
