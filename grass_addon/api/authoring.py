"""Painted maps and trails."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import GrassError
from ..core.settings import LARGEST_MAP
from ..scene import evaluated, images, inputs, painting, parts, trails, upkeep
from .field import Field, editable, object_of


def set_map(field: Field, name: str, values: ArrayLike) -> None:
    """Replaces a painted map with rows of numbers from 0 to 1. The first row is at the least Y."""
    painting.check_role(name)
    try:
        grey = np.array(values, np.float32)
    except (TypeError, ValueError):
        grey = np.zeros(0, np.float32)
    fits = grey.ndim == 2 and grey.size and max(grey.shape) <= LARGEST_MAP
    if not (fits and np.all((grey >= 0) & (grey <= 1))):
        raise GrassError(
            f"A map must be rows of numbers from 0 to 1, at most {LARGEST_MAP:,} across."
        )
    painting.set_map(_ready(field), name, grey[..., None])
    upkeep.refresh(object_of(field))


def get_map(field: Field, name: str) -> np.ndarray:
    painting.check_role(name)
    upkeep.refresh(obj := object_of(field))
    return images.pixels_of(parts.Part(obj, "field")[images.input_title(name)])[..., 0]


def load_disruption_map(field: Field, image: Any) -> None:
    """From an RGBA image or its path: flatten, cut, burn and growth."""
    painting.load_disruption(_ready(field), inputs.image("disruption_map", image))
    upkeep.refresh(object_of(field))


def record_trails(field: Field) -> None:
    """Samples the pushers' paths over the scene's frames, into the file."""
    trails.record(_ready(field))


def clear_trails(field: Field) -> None:
    trails.clear(_ready(field))


def bake_trails(field: Field) -> None:
    """Adds the recorded trails to the flatten map."""
    trails.bake(_ready(field))
    upkeep.refresh(object_of(field))


def trails_are_stale(field: Field) -> bool:
    """True if the pushers no longer move as they did when they were recorded."""
    upkeep.refresh(obj := object_of(field))
    with evaluated.evaluated(obj) as (live, _):
        return trails.is_stale(parts.parts_of(obj), live, evaluated.scene_of(obj))


def _ready(field: Field) -> Any:
    upkeep.refresh(obj := editable(field))
    return obj
