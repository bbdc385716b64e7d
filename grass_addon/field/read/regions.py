"""A part of a field, as seen from above: an object's own X and Y bounds, or four numbers."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from bpy.types import Object

from ...core.errors import GrassError
from ...core.open_world.heightfield import BOUNDS, SUMMARY
from ...core.settings.inputs import DENSITY
from ...core.settings.table import BLADE_LIMIT
from .. import units
from ..parts import Parts
from . import stats

Region: TypeAlias = Object | Sequence[float] | None


def rows_inside(positions: np.ndarray, region: Region) -> np.ndarray:
    """The rows that are within it. With no region, all are."""
    if region is None:
        return np.arange(len(positions))
    low, high = _corners(region)
    if isinstance(region, Object):
        inverse = np.array(region.matrix_world.inverted_safe())
        positions = positions @ inverse[:3, :3].T + inverse[:3, 3]
    x, y = positions.T[:2]
    return np.flatnonzero((low[0] <= x) & (x <= high[0]) & (low[1] <= y) & (y <= high[1]))


def box_around(evaluated: Parts, region: Region) -> np.ndarray:
    """Two corners in metres, around a region of an open world. Too many blades are an error."""
    header, unit = stats.heightfield_header(evaluated), units.metres_per_unit(evaluated)
    corners = header[BOUNDS].reshape(2, 2)
    if isinstance(region, Object):
        # Its Z axis may lean, so its outline is followed to the ground's least and greatest height.
        (left, front), (right, back) = _corners(region)
        matrix, heights = np.array(region.matrix_world) * unit, header[SUMMARY, 1:3, None]
        ends = np.array([(x, y, 0, 1) for x in (left, right) for y in (front, back)]) @ matrix.T
        if abs(matrix[2, 2]) > 1e-6 * unit:
            ends = ends + ((heights - ends[:, 2]) / matrix[2, 2])[..., None] * matrix[:, 2]
            corners = np.array([ends.min(axis=(0, 1)), ends.max(axis=(0, 1))])[:, :2].clip(*corners)
    elif region is not None:
        corners = (_corners(region) * unit).clip(*corners)
    if (blades := np.prod(corners[1] - corners[0]) * evaluated[DENSITY]) > BLADE_LIMIT:
        what = "This open world" if region is None else "The region"
        cure = (
            "Choose a region (in a recipe, export.region)"
            if region is None
            else "Choose a smaller one"
        )
        raise GrassError(
            f"{what} spans {blades:,.0f} blades, and the limit is {BLADE_LIMIT:,}. {cure}."
        )
    return corners


def _corners(region: Object | Sequence[float]) -> np.ndarray:
    if not isinstance(region, Object):
        try:
            corners = np.array(region, float).reshape(2, 2)
        except (TypeError, ValueError) as error:
            expected = "an object or (min x, min y, max x, max y)"
            raise GrassError(f"region must be {expected}, not {region!r}.") from error
    elif region.type == "EMPTY":
        corners = np.array([(-1, -1), (1, 1)]) * region.empty_display_size
    else:
        corners = np.array(region.bound_box)[:, :2]
    return np.array([corners.min(axis=0), corners.max(axis=0)])
