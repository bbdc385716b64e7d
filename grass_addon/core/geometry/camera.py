"""A camera as matrices and a size."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .mesh import normalized


@dataclass(frozen=True)
class View:
    matrix: np.ndarray
    """World to view space."""
    projection: np.ndarray
    width: int
    height: int

    @property
    def is_perspective(self) -> bool:
        return bool(self.projection[3, 3] == 0)

    @cached_property
    def placement(self) -> np.ndarray:
        """View space to world."""
        return np.linalg.inv(self.matrix)

    @property
    def eye(self) -> np.ndarray:
        return self.placement[:3, 3]

    @property
    def backward(self) -> np.ndarray:
        return self.placement[:3, 2]

    @property
    def focal(self) -> float:
        """Pixels that one metre covers: at a distance of one metre, if there is perspective."""
        return float(self.projection[1, 1] * self.height / 2)

    @cached_property
    def clip_from_eye(self) -> np.ndarray:
        """From offsets to the eye into clip space. Far from the origin, this does not jitter."""
        turn = np.eye(4)
        turn[:3, :3] = self.matrix[:3, :3]
        return self.projection @ turn

    def in_metres(self, unit: float) -> "View":
        """The same picture of a world that is scaled by `unit`, the metres in one of its units."""
        matrix, projection = self.matrix.copy(), self.projection.copy()
        matrix[:3, 3] *= unit
        projection[:, 3] *= unit
        return View(
            matrix, projection / (1 if self.is_perspective else unit), self.width, self.height
        )

    def sees(self, centres: np.ndarray, extents: np.ndarray) -> np.ndarray:
        """Which of the boxes may be in view."""
        clip = self.clip_from_eye
        planes = np.concatenate([clip[3] + clip[:3], clip[3] - clip[:3]])
        normals = planes[:, :3].T
        inside = (centres - self.eye) @ normals + planes[:, 3] + extents @ np.abs(normals)
        return np.all(inside >= 0, axis=1)


def axes_facing(backward: np.ndarray) -> np.ndarray:
    """The X, Y and Z, as rows, of a view whose Z is that unit vector."""
    side = normalized(
        np.cross((0, 0, 1), backward) if abs(backward[2]) < 0.999 else np.cross((0, 1, 0), backward)
    )
    return np.array([side, np.cross(backward, side), backward])


def orthographic_view(centre: np.ndarray, backward: np.ndarray, width: float, pixels: int) -> View:
    """A square orthographic view, which sees 5 km in front of its centre and behind."""
    matrix = np.eye(4)
    matrix[:3, :3] = axes_facing(backward)
    matrix[:3, 3] = -matrix[:3, :3] @ centre
    return View(matrix, np.diag([2 / width, 2 / width, -1 / 5000, 1]), pixels, pixels)
