"""The root record: the 32 bytes that every target reads for a blade. See shaders/root.glsl."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from .. import parallel
from ..constants import PLANT_CHOICES

SEEDS = 2**24
"""A seed is a whole number below this, so float32 holds it exactly."""
RECORD = ("x", "y", "z", "rank", "normal", "seed", "map", "soil_and_scale")
PADDING_RANK = 2.0
"""No level of detail reaches this rank, so a record with it is never drawn."""


_BLOCK = 32_768
"""Roots that are worked on together. They fit a core's cache."""


@dataclass(frozen=True)
class Roots:
    """What the scatter nodes give for each blade, in world space."""

    positions: np.ndarray
    normals: np.ndarray
    ranks: np.ndarray
    seeds: np.ndarray
    scales: np.ndarray
    maps: np.ndarray
    """Where each is in the field's own images."""
    soils: np.ndarray | None = None

    def by_plant(self, cumulative: tuple[float, ...]) -> list["Roots"]:
        """`cumulative` has the weight of the first plant, the first two, and so on, but not all."""
        if not cumulative:
            return [self]
        plants = np.searchsorted(cumulative, self.seeds % PLANT_CHOICES + 0.5)
        return [
            self.taken(np.flatnonzero(plants == number)) for number in range(len(cumulative) + 1)
        ]

    def taken(self, rows: np.ndarray | slice) -> "Roots":
        columns: list[Any] = [getattr(self, column.name) for column in fields(self)]
        return Roots(*(each[rows] if np.ndim(each) else each for each in columns))


def records(roots: Roots) -> np.ndarray:
    """One row of RECORD for each root, and a last one to pad with. Positions are in the world."""
    rows = np.zeros((len(roots.ranks) + 1, len(RECORD)), np.float32)
    rows[-1, 3] = PADDING_RANK
    blocks = (slice(start, start + _BLOCK) for start in range(0, len(roots.ranks), _BLOCK))
    list(parallel.mapped(lambda block: _fill(rows[:-1][block], roots.taken(block)), blocks))
    return rows


def _fill(rows: np.ndarray, roots: Roots) -> None:
    for axis in range(3):
        rows[:, axis] = roots.positions[:, axis]
    rows[:, 3] = roots.ranks
    rows[:, 4] = _packed(roots.normals)
    rows[:, 5] = roots.seeds
    u, v = np.rint(roots.maps[:, :2].clip(0, 1) * 4095).T
    rows[:, 6] = u + 4096 * v
    rows[:, 7] = np.rint(roots.scales * 31)
    if roots.soils is not None:  # Square roots, of 6, 7 and 6 bits.
        steps = np.array([63, 127, 63], np.float32)
        red, green, blue = np.rint(np.sqrt(roots.soils.clip(0, 1)) * steps).T
        rows[:, 7] += 32 * (red + 64 * (green + 128 * blue))


def _packed(normals: np.ndarray) -> np.ndarray:
    """Each unit vector as three whole numbers from 0 to 254, in one float."""
    x, y, z = (np.rint(normals * 127) + 127).T
    return x + 256 * y + 65536 * z
