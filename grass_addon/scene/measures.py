"""What a field amounts to. All but its style and mode need its evaluated parts."""

import numpy as np

from ..core import settings
from ..core.attributes import AREA
from ..core.setting import Values
from ..core.terrain import SUMMARY, Terrain
from . import arrays, images, units
from .parts import Parts

HEADER = "grass_header"
"""A property of a terrain's image, which saves reading its pixels."""


def _choices(parts: Parts) -> Values:
    return {"style": parts["style"]["Style"], "open_world": parts["style"]["Open World"]}


def style(parts: Parts) -> str:
    return settings.style_of(_choices(parts))


def is_shells(parts: Parts) -> bool:
    return style(parts) == "shells"


def is_open(parts: Parts) -> bool:
    return settings.is_open(_choices(parts))


def area(parts: Parts) -> float:
    """Square metres of ground."""
    layer = parts["turf"].object.data.attributes.get(AREA)
    return layer.data[0].value if layer and len(layer.data) else 0.0


def has_ground(parts: Parts) -> bool:
    return 0 < area(parts) < float("inf")


def has_grass(parts: Parts) -> bool:
    grows = is_shells(parts) or (count(parts) and parts["blade"].object.data.polygons)
    return bool(grows) and has_ground(parts)


def count(parts: Parts) -> int:
    """An open world's blades are estimated from the area that its masks leave."""
    if is_open(parts):
        return round(header(parts)[SUMMARY, 3] * parts["roots"]["Density"])
    return len(parts["roots"].object.data.vertices)


def header(parts: Parts) -> np.ndarray:
    """The first texels of an open world's terrain, or zeros."""
    image, nothing = parts["field"][images.input_title("cover")], [0.0] * 20
    return np.reshape(image.original.get(HEADER, nothing) if image else nothing, (-1, 4))


def roots(parts: Parts) -> np.ndarray:
    """The stored ones, in the scene's units."""
    return arrays.positions(parts["roots"].object.data) / np.float32(units.of_field(parts))


def spots(parts: Parts) -> np.ndarray:
    """Places where grass grows, in the scene's units: the roots, or else some of the ground."""
    if not has_grass(parts):
        return np.zeros((0, 3), np.float32)
    if is_open(parts):
        image = parts["field"][images.input_title("cover")].original
        return Terrain(images.pixels_of(image)).spots() / units.of_field(parts)
    if is_shells(parts):
        return arrays.positions(parts["turf"].object.data) / units.of_field(parts)
    return roots(parts)
