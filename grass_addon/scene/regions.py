"""A part of a field, as seen from above: an object's own X and Y bounds, or four numbers."""

from typing import Any

import bpy
import numpy as np

from ..core.errors import GrassError
from ..core.settings import BLADE_LIMIT
from ..core.terrain import BOUNDS, SUMMARY
from . import measures, units
from .parts import Parts


def inside(positions: np.ndarray, region: Any) -> np.ndarray:
    """The rows that are within it. With no region, all are."""
    if region is None:
        return np.arange(len(positions))
    low, high = _corners(region)
    if isinstance(region, bpy.types.Object):
        inverse = np.array(region.matrix_world.inverted_safe())
        positions = positions @ inverse[:3, :3].T + inverse[:3, 3]
    x, y = positions.T[:2]
    return np.flatnonzero((low[0] <= x) & (x <= high[0]) & (low[1] <= y) & (y <= high[1]))


def box(live: Parts, region: Any) -> np.ndarray:
    """Two corners in metres, around a region of an open world. Too many blades are an error."""
    header, unit = measures.header(live), units.of_field(live)
    corners = header[BOUNDS].reshape(2, 2)
    if isinstance(region, bpy.types.Object):
        # Its Z axis may lean, so its outline is followed to the ground's least and greatest height.
        (left, front), (right, back) = _corners(region)
        matrix, heights = np.array(region.matrix_world) * unit, header[SUMMARY, 1:3, None]
        ends = np.array([(x, y, 0, 1) for x in (left, right) for y in (front, back)]) @ matrix.T
        if abs(matrix[2, 2]) > 1e-6 * unit:
            ends = ends + ((heights - ends[:, 2]) / matrix[2, 2])[..., None] * matrix[:, 2]
            corners = np.array([ends.min(axis=(0, 1)), ends.max(axis=(0, 1))])[:, :2].clip(*corners)
    elif region is not None:
        corners = (_corners(region) * unit).clip(*corners)
    if (blades := np.prod(corners[1] - corners[0]) * live["roots"]["Density"]) > BLADE_LIMIT:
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


def _corners(region: Any) -> np.ndarray:
    if not isinstance(region, bpy.types.Object):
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
