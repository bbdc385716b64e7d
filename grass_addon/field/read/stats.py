"""What an evaluated field amounts to."""

import numpy as np

from ...blender import images, meshes
from ...core.geometry.attributes import AREA
from ...core.open_world.heightfield import SUMMARY, Heightfield
from ...core.settings.inputs import DENSITY, FIELD_IMAGES
from ..parts import Parts
from ..units import metres_per_unit

HEADER = "grass_header"
"""A property of a heightfield's image, which saves reading its pixels."""


def ground_area(parts: Parts) -> float:
    """In square metres."""
    return meshes.first_value(parts.ground.mesh, AREA, 0.0)


def has_ground(parts: Parts) -> bool:
    return 0 < ground_area(parts) < float("inf")


def has_grass(parts: Parts) -> bool:
    grows = not parts.style.has_roots or (blade_count(parts) and parts.blade.mesh.polygons)
    return bool(grows) and has_ground(parts)


def blade_count(parts: Parts) -> int:
    """An open world's blades are estimated from the area that its masks leave."""
    if parts.is_open:
        return round(heightfield_header(parts)[SUMMARY, 3] * parts[DENSITY])
    return len(parts.roots.mesh.vertices)


def heightfield_header(parts: Parts) -> np.ndarray:
    """The first texels of an open world's heightfield, or zeros."""
    image, nothing = parts[FIELD_IMAGES["cover"]], [0.0] * 20
    return np.reshape(images.original_of(image).get(HEADER, nothing) if image else nothing, (-1, 4))


def stored_roots(parts: Parts) -> np.ndarray:
    """In the scene's units."""
    return meshes.positions(parts.roots.mesh) / np.float32(metres_per_unit(parts))


def grown_spots(parts: Parts) -> np.ndarray:
    """Places where grass grows, in the scene's units: the roots, or else some of the ground."""
    if not has_grass(parts):
        return np.zeros((0, 3), np.float32)
    if parts.is_open and (image := parts[FIELD_IMAGES["cover"]]):
        heightfield = Heightfield(images.pixels_of(images.original_of(image)))
        return heightfield.spots() / metres_per_unit(parts)
    if parts.style.has_roots:
        return stored_roots(parts)
    return meshes.positions(parts.ground.mesh) / metres_per_unit(parts)
