"""A camera as matrices and a size."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np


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

    def sees(self, centres: np.ndarray, extents: np.ndarray) -> np.ndarray:
        """Which of the boxes may be in view."""
        clip = self.clip_from_eye
        planes = np.concatenate([clip[3] + clip[:3], clip[3] - clip[:3]])
        normals = planes[:, :3].T
        inside = (centres - self.eye) @ normals + planes[:, 3] + extents @ np.abs(normals)
        return np.all(inside >= 0, axis=1)
