"""Keeps paint where it is in the world when the ground's own space changes under it.

Painted maps stick to the ground's own space. Apply Scale, Apply Rotation and Set Origin change that
space and the mesh together. A few of the ground's points tell that apart from a move.
"""

import bpy
import numpy as np
from bpy.types import Object

from ...blender import meshes
from ...core.settings.inputs import GROUND_OBJECT
from .. import grounds, maps
from ..parts import Parts

_SEEN = "grass_ground_seen"
"""The ground surface's property: the ground's matrix and some of its points, as last seen."""
_POINTS = 16


def keep_paint_in_place(parts: Parts) -> None:
    field, surface, ground = parts.field.object, parts.ground.object, parts[GROUND_OBJECT]
    rows = maps.frame_of(field)
    if rows is None or ground is None or ground.type not in grounds.SURFACES:
        return
    matrix = np.array(ground.matrix_world)
    points = _some_points(ground) @ matrix[:3, :3].T + matrix[:3, 3]
    seen = surface.get(_SEEN)
    if seen and np.allclose(np.reshape(seen["rows"], (3, 4)), rows):  # Else the maps were set anew.
        then = np.reshape(seen["matrix"], (4, 4))
        if _are_same(np.reshape(seen["points"], (-1, 3)), points) and not np.allclose(then, matrix):
            maps.set_frame(field, rows := rows @ np.linalg.pinv(then) @ matrix)
    now = {"rows": rows, "matrix": matrix, "points": points}
    surface[_SEEN] = {name: values.ravel().tolist() for name, values in now.items()}


def _some_points(ground: Object) -> np.ndarray:
    """In its own space, before its modifiers."""
    if isinstance(ground.data, bpy.types.Mesh):
        vertices = ground.data.vertices
        step = len(vertices) // _POINTS + 1
        return np.reshape([vertices[n].co[:] for n in range(0, len(vertices), step)], (-1, 3))
    mesh = ground.to_mesh()
    points = meshes.positions(mesh) if mesh else np.zeros((0, 3))
    ground.to_mesh_clear()
    return points[:: len(points) // _POINTS + 1]


def _are_same(then: np.ndarray, now: np.ndarray) -> bool:
    """To within float32's rounding, at their size and distance from the origin."""
    if then.shape != now.shape or not len(now):
        return False
    return bool(
        np.abs(then - now).max() <= 1e-4 * np.ptp(now, axis=0).max() + 1e-6 * np.abs(now).max()
    )
