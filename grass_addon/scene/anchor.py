"""Keeps paint where it is in the world when the ground's own space changes under it.

Painted maps stick to the ground's own space. Apply Scale, Apply Rotation and Set Origin change that
space and the mesh together. A few of the ground's points tell that apart from a move.
"""

from typing import Any

import numpy as np

from . import arrays, grounds, painting
from .parts import Parts

_SEEN = "grass_ground_seen"
"""The turf's property: the ground's matrix and some of its points, as they were last seen."""
_POINTS = 16


def keep_paint_in_place(own: Parts) -> None:
    field, turf, ground = own["field"].object, own["turf"].object, own["turf"]["Ground"]
    rows = painting.frame_of(field)
    if rows is None or ground is None or ground.type not in grounds.SURFACES:
        return
    matrix = np.array(ground.matrix_world)
    points = _some_points(ground) @ matrix[:3, :3].T + matrix[:3, 3]
    seen = turf.get(_SEEN)
    if seen and np.allclose(np.reshape(seen["rows"], (3, 4)), rows):  # Else the maps were set anew.
        then = np.reshape(seen["matrix"], (4, 4))
        if _are_same(np.reshape(seen["points"], (-1, 3)), points) and not np.allclose(then, matrix):
            painting.set_frame(field, rows := rows @ np.linalg.pinv(then) @ matrix)
    now = {"rows": rows, "matrix": matrix, "points": points}
    turf[_SEEN] = {name: values.ravel().tolist() for name, values in now.items()}


def _some_points(ground: Any) -> np.ndarray:
    """In its own space, before its modifiers."""
    if ground.type == "MESH":
        vertices = ground.data.vertices
        step = len(vertices) // _POINTS + 1
        return np.reshape([vertices[n].co[:] for n in range(0, len(vertices), step)], (-1, 3))
    mesh = ground.to_mesh()
    points = arrays.positions(mesh) if mesh else np.zeros((0, 3))
    ground.to_mesh_clear()
    return points[:: len(points) // _POINTS + 1]


def _are_same(then: np.ndarray, now: np.ndarray) -> bool:
    """To within float32's rounding, at their size and distance from the origin."""
    if then.shape != now.shape or not len(now):
        return False
    return bool(
        np.abs(then - now).max() <= 1e-4 * np.ptp(now, axis=0).max() + 1e-6 * np.abs(now).max()
    )
