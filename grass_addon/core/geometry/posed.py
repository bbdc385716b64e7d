"""Blades as the pose nodes leave them, and the vertices that follow from that.

numpy is slow along an axis of three, so in memory the blades are the last axis of each result.
"""

from dataclasses import dataclass, fields

import numpy as np

from ..constants import TIP_LIFT
from .attributes import FIXED_COLOR, LIGHT_WEIGHT, RAMP_WEIGHT, SOIL_WEIGHT, TINT_WEIGHT, H
from .mesh import Mesh


@dataclass(frozen=True)
class Posed:
    """One row for each blade, in world space."""

    positions: np.ndarray
    rotations: np.ndarray
    """Quaternions, W first."""
    sizes: np.ndarray
    bent: np.ndarray
    """Which of the bent copies."""
    keep: np.ndarray
    tint: np.ndarray
    ranks: np.ndarray
    grounds: np.ndarray
    """The ground's normal."""
    soils: np.ndarray
    unburnt: np.ndarray
    scorch: np.ndarray

    def __len__(self) -> int:
        return len(self.sizes)

    def take(self, rows: np.ndarray) -> "Posed":
        return Posed(*(getattr(self, column.name).take(rows, axis=0) for column in fields(self)))

    @property
    def terms(self) -> np.ndarray:
        return color_terms(self.keep, self.tint, self.soils, self.unburnt, self.scorch)

    def axes(self) -> np.ndarray:
        """For each blade, its own X, Y and Z as rows."""
        w, x, y, z = _last(self.rotations)
        halves = [
            [0.5 - y * y - z * z, x * y + w * z, x * z - w * y],
            [x * y - w * z, 0.5 - x * x - z * z, y * z + w * x],
            [x * z + w * y, y * z - w * x, 0.5 - x * x - y * y],
        ]
        return np.moveaxis(2 * np.array(halves), 2, 0)


class Copies:
    """The bent copies of a plant, stacked so that one look-up serves many blades."""

    def __init__(self, meshes: list[Mesh]) -> None:
        self.plant = meshes[len(meshes) // 2]
        """The straight one. All have its triangles, UVs and colours."""
        self.positions = np.stack([mesh.positions for mesh in meshes])
        self.normals = np.stack([mesh.normals for mesh in meshes])

    def offsets(self, blades: Posed, axes: np.ndarray) -> np.ndarray:
        """(blades, vertices, 3), from each root."""
        return _turned(self.positions, blades, _last(axes) * blades.sizes)

    def turned_normals(self, blades: Posed, axes: np.ndarray) -> np.ndarray:
        return _turned(self.normals, blades, _last(axes))

    def lifted(self, normals: np.ndarray, grounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The normals that the shader lights the front and the back with."""
        lift = self.plant.extras[H][:, None] * np.float32(TIP_LIFT)
        normal, ground = _last(normals), np.broadcast_to(_last(grounds), (3, len(normals)))
        rise = np.einsum("vcn,cn->vn", normal, ground)
        height = np.abs(rise) * (1 - lift) + lift
        shrink = 1 / np.sqrt((1 - rise * rise) * (1 - lift) ** 2 + height * height)
        level = normal - rise[:, None] * ground
        level *= ((1 - lift) * shrink)[:, None]
        up = (height * shrink)[:, None] * ground
        return (up + level).transpose(2, 0, 1), np.subtract(up, level, out=up).transpose(2, 0, 1)


def _last(values: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(values.transpose(*range(1, values.ndim), 0))


def _turned(copies: np.ndarray, blades: Posed, axes: np.ndarray) -> np.ndarray:
    bent = _last(copies).take(blades.bent.astype(np.intp), axis=2, mode="clip")
    return np.einsum("vkn,kcn->vcn", bent, axes).transpose(2, 0, 1)


Groups = list[tuple[Posed, Copies]]
"""The blades of each plant at each cut."""


def colors(plant: Mesh, terms: np.ndarray, vertices: list[int] | slice = slice(None)) -> np.ndarray:
    """(blades, vertices, 4): linear RGBA, with the occlusion in it."""
    extras, each = plant.extras, np.eye(3)[:, None]
    basis = np.zeros((12, len(extras[H]), 4), np.float32)
    basis[:2, :, :3] = extras[FIXED_COLOR], extras[RAMP_WEIGHT]
    basis[2:8, :, :3] = *(each * extras[TINT_WEIGHT][:, None]), *(each * extras[SOIL_WEIGHT])
    basis[8:11, :, :3] = each * extras[LIGHT_WEIGHT][:, None]
    basis[11, :, 3] = 1
    terms = _last(terms)
    used = np.flatnonzero(terms.any(axis=1))  # Most fields have no soil or scorch.
    rgba = np.einsum("tvc,tn->vcn", basis[used][:, vertices], terms[used])
    return np.moveaxis(rgba.clip(0, 1, out=rgba), 2, 0)


def color_terms(
    keep: np.ndarray, tint: np.ndarray, soils: np.ndarray, unburnt: np.ndarray, scorch: np.ndarray
) -> np.ndarray:
    ones = np.ones_like(keep)
    terms = np.array([ones, keep, *tint.T, *soils.T, *scorch.T, ones])
    terms[:8] *= unburnt
    return terms.T
