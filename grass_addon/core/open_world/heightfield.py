"""An open world's terrain: the ground's height, its slope and the masks, as seen from above.

It is one image of floats, which shaders/open_world.glsl and nodes/look/open_world.py read too:

- the header's texels;
- from TERRAIN_TABLE on, a texel for each square page, row by row: the page's first sample, the
  steps along its side, and its least and greatest height. The fraction of the steps is one less the
  least Z of its normals;
- each page's samples, row by row and with both edges: the height, `packed`, and the ground's UV.

A page has only as many steps as its detail needs, so the size does not follow the area.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..constants import BLOCK_DISTANCE, BLOCK_PIXELS, MOST_STRETCH, TERRAIN_TABLE
from ..geometry.camera import View
from ..geometry.tiles import Tiles

GRID, SUMMARY, BOUNDS, MAP_U, MAP_V = range(5)
"""The header. GRID is the first page's corner, a page's side and the pages across. SUMMARY is the
image's rows, the least and greatest height, and the square metres that grow grass. BOUNDS is the
least and greatest X and Y. The last two take (x, y, z, 1) to the field's painted maps."""


def packed(
    share: np.ndarray, is_solid: np.ndarray, normal_x: np.ndarray, normal_y: np.ndarray
) -> np.ndarray:
    """Three bytes in a float. No blade grows next to a sample that is not solid."""
    x, y = (np.rint(each.clip(-1, 1) * 127) + 127 for each in (normal_x, normal_y))
    return np.rint(share.clip(0, 1) * 127) + 128 * is_solid + 256 * x + 65536 * y


@dataclass(frozen=True, eq=False)
class Heightfield:
    image: np.ndarray
    """(rows, TERRAIN_WIDTH, 4) float32."""

    @property
    def texels(self) -> np.ndarray:
        return self.image.reshape(-1, 4)

    @property
    def table(self) -> np.ndarray:
        across = int(self.texels[GRID, 3])
        return self.texels[TERRAIN_TABLE:][: across**2].reshape(across, across, 4)

    @cached_property
    def pyramid(self) -> list[np.ndarray]:
        """For each page, each four, and so on: the least and greatest height, and the stretch.

        That is the most ground for a square metre as seen from above. Bare ones have no heights.
        """
        levels = [np.dstack([self.table[..., 2:], 1 / (1 - self.table[..., 1] % 1)])]
        while (half := len(levels[-1]) // 2) >= 1:
            fours = levels[-1].reshape(half, 2, half, 2, 3)
            levels.append(
                np.dstack([fours[..., 0].min(axis=(1, 3)), fours[..., 1:].max(axis=(1, 3))])
            )
        return levels

    def spots(self) -> np.ndarray:
        """A place on the ground for each page that grows grass: its middle sample."""
        row, column = np.nonzero(self.table[..., 2] <= self.table[..., 3])
        first, steps = self.table[row, column, :2].T.astype(int)
        x, y, side, _ = self.texels[GRID]
        share, heights = steps // 2 / steps, self.texels[first + steps // 2 * (steps + 2), 0]
        return np.column_stack([x + (column + share) * side, y + (row + share) * side, heights])

    def tiles(
        self, patch: Tiles, side: float, view: View, wanted: Callable[[Tiles], np.ndarray]
    ) -> Tiles:
        """Square blocks of the patch's cells, which are the larger the further from the eye.

        `wanted` gives the rows of those that may have a blade in view.
        """
        x, y, page, across = self.texels[GRID].astype(float)
        cells, size, leaves = np.zeros((1, 2), int), page * across, []
        while len(cells):
            level = self.pyramid[max(int(np.log2(size / page)), 0)]
            heights = level[tuple((cells[:, ::-1] * min(size / page, 1)).astype(int).T)]
            grown = heights[:, 0] <= heights[:, 1]
            cells, heights = cells[grown], heights[grown]
            corners, sizes = (x, y) + cells * size, np.full(len(cells), size)
            rows = np.column_stack([corners, sizes, heights])
            shown = wanted(blocks := _blocks(rows, patch, side))
            metres = (
                blocks.distances(view.eye)[shown]
                if view.is_perspective
                else BLOCK_PIXELS * BLOCK_DISTANCE / view.focal
            )
            divided = (sizes[shown] * BLOCK_DISTANCE > metres) & (size > side)
            leaves.append(rows[shown[~divided]])
            cells = (2 * cells[shown[divided], None] + [(0, 0), (1, 0), (0, 1), (1, 1)]).reshape(
                -1, 2
            )
            size /= 2
        return _blocks(np.concatenate(leaves), patch, side)


def _blocks(rows: np.ndarray, patch: Tiles, side: float) -> Tiles:
    """From rows of a corner's X and Y, a side, and the pyramid's three."""
    x, y, size, low, high, stretch = rows.T
    return Tiles(
        np.column_stack([x + size / 2, y + size / 2, (low + high) / 2]),
        np.column_stack([size, size, high - low]) / 2,
        np.zeros(len(rows), int),
        patch.counts.sum() * stretch / MOST_STRETCH,
        rows[:, :3],
        (size / side) ** 2,
    )
