"""A field's roots on the GPU, and the list of those that a view needs."""

from dataclasses import dataclass

import numpy as np
from gpu.types import GPUTexture

from ..core.geometry import lod_table, roots, tiles
from ..core.geometry.camera import View
from ..core.lru import LruCache
from ..core.open_world.heightfield import Heightfield
from .device import uploads
from .device.programs import LIST_WIDTH


@dataclass(frozen=True)
class ChunkList:
    texture: GPUTexture
    runs: list[tuple[int, int, int]]
    """The level of detail, first slot and length of each draw call."""


class RootBuffer:
    def __init__(self, plant_roots: roots.Roots, repeat_side: float) -> None:
        """`repeat_side` is 0 unless the roots are an open world's repeat tile."""
        self._side = repeat_side
        # Small tiles fit the view and its detail better, but each far one takes a whole chunk.
        records, size = (
            roots.records(plant_roots),
            min(max(len(plant_roots.ranks) // 2000, 512), 1536),
        )
        self.tiles, texels = (
            tiles.repeat_tile(records) if repeat_side else tiles.tiled(records, size)
        )
        self.texture = uploads.texture(texels)
        uploads.COUNTS["roots"] += 1
        self._lists = LruCache(8)

    def in_view(
        self, table: lod_table.LodTable, view: View, centre: np.ndarray, terrain: Heightfield | None
    ) -> ChunkList:
        """A view that stands still gets its last list again, with no work and no upload."""
        key = view.matrix.tobytes(), view.projection.tobytes(), view.height, centre.tobytes()
        return self._lists.get(
            (key, table.key, terrain), lambda: self._listed(table, view, centre, terrain)
        )

    def _listed(
        self, table: lod_table.LodTable, view: View, centre: np.ndarray, terrain: Heightfield | None
    ) -> ChunkList:
        shown = self.tiles
        if terrain:
            shown = terrain.tiles(
                shown,
                self._side,
                view,
                lambda each: lod_table.in_view(each, table, view, centre)[0],
            )
        chunks, levels = lod_table.chunks_in_view(shown, table, view, centre)
        texels = np.zeros((len(chunks) // LIST_WIDTH + 1, LIST_WIDTH, 4), np.float32)
        texels.reshape(-1, 4)[: len(chunks)] = chunks
        # Nearest first is also finest first, so each level is one run.
        runs = zip(*np.unique(levels, return_index=True, return_counts=True), strict=True)
        return ChunkList(uploads.texture(texels), [(int(a), int(b), int(c)) for a, b, c in runs])
