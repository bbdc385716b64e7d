"""Painted maps and trails."""

import numpy as np
from bpy.types import Image
from numpy.typing import ArrayLike

from ..blender import images, scenes
from ..core.errors import GrassError
from ..core.settings.inputs import FIELD_IMAGES
from ..core.settings.table import LARGEST_MAP
from ..field import maps, parts, validate
from ..field.read import evaluate
from ..field.sync import textures
from ..field.tools import paint_maps, trails
from .field import Field, FilePath, editable, editing, updated


def set_map(field: Field, name: str, values: ArrayLike) -> None:
    """Replaces a painted map with rows of numbers from 0 to 1. The first row is at the least Y."""
    paint_maps.check_role(name)
    try:
        grey = np.array(values, np.float32)
    except (TypeError, ValueError):
        grey = np.zeros(0, np.float32)
    fits = grey.ndim == 2 and grey.size and max(grey.shape) <= LARGEST_MAP
    if not (fits and np.all((grey >= 0) & (grey <= 1))):
        raise GrassError(
            f"A map must be rows of numbers from 0 to 1, at most {LARGEST_MAP:,} across."
        )
    with editing(field) as obj:
        paint_maps.set_map(obj, name, grey[..., None])


def set_map_from_image(field: Field, name: str, image: Image) -> None:
    """Replaces a painted map with a copy of an image, which can then be painted on."""
    set_map(field, name, textures.encoded_pixels(image, "amount", LARGEST_MAP)[..., 0])


def set_map_frame(field: Field, rows: ArrayLike) -> None:
    """Pins the maps to the ground. Twelve numbers lead from the ground's own space into them."""
    maps.set_frame(editable(field), np.reshape(rows, (3, 4)))


def load_image(setting: str, path: FilePath) -> Image:
    """For that setting, which an error names."""
    return validate.to_image(setting, path)


def get_map(field: Field, name: str) -> np.ndarray:
    paint_maps.check_role(name)
    image = parts.Parts(updated(field))[FIELD_IMAGES[name]]
    assert image
    return images.pixels_of(image)[..., 0]


def load_disruption_map(field: Field, image: Image | FilePath) -> None:
    """From an RGBA image or its path: flatten, cut, burn and growth."""
    with editing(field) as obj:
        paint_maps.load_disruption(obj, validate.to_image("disruption_map", image))


def record_trails(field: Field) -> None:
    """Samples the pushers' paths over the scene's frames, into the file."""
    with editing(field) as obj:
        trails.record(obj)


def clear_trails(field: Field) -> None:
    with editing(field) as obj:
        trails.clear(obj)


def bake_trails(field: Field) -> None:
    """Adds the recorded trails to the flatten map."""
    with editing(field) as obj:
        trails.bake(obj)


def trails_are_stale(field: Field) -> bool:
    """True if the pushers no longer move as they did when they were recorded."""
    with evaluate.evaluating(obj := updated(field)) as (evaluated, _):
        return trails.is_stale(parts.Parts(obj), evaluated, scenes.scene_of(obj))
