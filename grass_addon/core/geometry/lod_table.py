"""The level-of-detail table: from projected size to a mesh and the fraction of blades kept."""

from dataclasses import dataclass

import numpy as np

from ..constants import HORIZON_FAR, HORIZON_NEAR, STEEP_DETAIL, WALLS
from ..settings.row import Values
from ..settings.table import is_open, style_of
from .attributes import KIND
from .camera import View
from .lod_meshes import segments_of
from .mesh import Mesh
from .tiles import CHUNK, Tiles

FADE = 0.3
"""The last share of the kept ranks narrows to nothing, so that no blade pops."""
LEAST_KEPT = 1 / 48
"""Wider blades than this allows would no longer read as grass."""
_THIN_BELOW = {"blade": 1.6, "plant": 3.0, "card": 14.0}
"""Pixels. What is narrower than this is thinned and widened. A card holds many blades."""
_OUTLINE_ERROR = 2.5
"""Pixels that a coarser mesh may stray from the curve."""


@dataclass(frozen=True)
class LodTable:
    scales: np.ndarray
    """Rising pixels per metre. A tile takes the first row at or above its own."""
    levels: np.ndarray
    kept: np.ndarray
    full_scale: float
    """Pixels per metre at which thinning starts."""
    reach: float
    """Metres from its root that a blade can cover."""
    width: float
    """Metres across a large blade, before it is widened."""
    leaf_area: float
    """Square metres of blades on each of ground."""
    gradient: tuple[float, ...]
    """The drop-off's densities, at even steps out to its range."""
    dropoff_range: float
    spare: float
    """The most roots by which a tile's count below a rank strays from its mean."""

    def rows(self, scales: np.ndarray) -> np.ndarray:
        return np.minimum(np.searchsorted(self.scales, scales), len(self.scales) - 1)

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for tables that give the same chunks."""
        sizes = self.full_scale, self.reach, self.width, self.dropoff_range
        return self.levels.tobytes(), sizes, self.gradient, self.spare


def lod_table_for(values: Values, meshes: list[Mesh], filled: float = 1.0) -> LodTable:
    """`filled` is the share of the plant's area that its texture leaves."""
    size = (values["size_small"] + values["size_large"]) / 2
    detail = max(values["detail"], 1e-3)
    breadth = float(np.ptp(meshes[0].positions[:, :2], axis=0).max())
    if not style_of(values).has_roots:
        breadth, size = values["strand_size"], 1.0
    kind = "plant" if KIND in meshes[0].extras else "blade" if filled > 0.9 else "card"
    full_scale = _THIN_BELOW[kind] / (max(breadth * size, 1e-6) * detail)
    if values["slope_limit"] > WALLS:
        full_scale /= 1.6  # Its outline is made of blades, which thinning would wear away.
    scales = full_scale * 2 ** np.arange(-4, 12, 1 / 16)
    # shaders/thinning.glsl has the same curve for each blade, and never keeps more than this.
    kept = np.clip((scales / full_scale) ** 1.5, LEAST_KEPT, 1)
    if is_open(values):
        fade = ((scales / full_scale - HORIZON_FAR) / (HORIZON_NEAR - HORIZON_FAR)).clip(0, 1)
        kept *= fade * fade * (3 - 2 * fade)
    # An arc of n straight pieces strays from the curve by length * angle / (8 * n²). The outline
    # and the shading change too, so even a straight blade counts as somewhat curved.
    segments = np.array([segments_of(mesh) for mesh in meshes])
    angle = 0.5 + 2 * values["bend"]
    errors = np.outer(scales * size * detail, angle / (8 * segments[1:] ** 2))
    largest = max(values["size_small"], values["size_large"])
    largest *= (1 + values["size_random"]) * (1 + values["clumping"] / 2)
    sheared = max(values["perspective_min"], values["perspective_max"])
    stops = tuple(values[f"dropoff_{percent}"] for percent in range(0, 101, 25))
    return LodTable(
        scales,
        (errors < _OUTLINE_ERROR).sum(axis=1),
        kept,
        full_scale,
        reach=largest * (float(np.linalg.norm(meshes[0].positions, axis=1).max()) + sheared),
        width=largest * breadth,
        leaf_area=values["density"] * size**2 * meshes[0].area * filled,
        gradient=stops if values["dropoff"] else (1.0,) * len(stops),
        dropoff_range=values["dropoff_range"],
        spare=3 * (kind == "plant") if is_open(values) else 1e9,
    )


def _most_left(table: LodTable, distances: np.ndarray) -> np.ndarray:
    """The highest density that the drop-off leaves at each distance or beyond."""
    envelope = np.maximum.accumulate(table.gradient[::-1])[::-1]
    return np.interp(distances, np.linspace(0, table.dropoff_range, len(envelope)), envelope)


def in_view(
    tiles: Tiles, table: LodTable, view: View, centre: np.ndarray
) -> tuple[np.ndarray, ...]:
    """The tiles to draw, nearest first; and for each, its level and the share of its blades."""
    distances = tiles.distances(view.eye)
    scales, steepness = np.full(len(distances), view.focal), view.backward[2]
    if view.is_perspective:
        scales /= distances
        heights = np.abs(tiles.origins[:, 2] - view.eye[2]) + tiles.extents[:, 2]
        steepness = np.minimum(heights / distances, 1)
    kept = table.kept[table.rows(scales * (1 + STEEP_DETAIL * steepness**2))]
    margins = table.reach + table.width / np.maximum(kept, LEAST_KEPT)
    if min(table.gradient) < 1:
        kept = kept * _most_left(table, tiles.distances(centre))
    seen = np.flatnonzero(view.sees(tiles.origins, tiles.extents + margins[:, None]) & (kept > 0))
    seen = seen[np.argsort(distances[seen])]
    return seen, table.levels[table.rows(scales[seen])], kept[seen]


def chunks_in_view(
    tiles: Tiles, table: LodTable, view: View, centre: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The chunks to draw, nearest first, as (tile's anchor, chunk number); and each one's level."""
    seen, levels, kept = in_view(tiles, table, view, centre)
    expected = tiles.counts[seen] * kept
    blades = np.minimum(expected + np.minimum(np.sqrt(expected), table.spare), tiles.counts[seen])
    counts = np.ceil(np.ceil(blades) * tiles.repeats[seen] / CHUNK).astype(int)
    chunks = np.empty((counts.sum(), 4), np.float32)
    chunks[:, :3] = np.repeat(tiles.anchors[seen], counts, axis=0)
    firsts = tiles.first_chunks[seen] - (np.cumsum(counts) - counts)
    chunks[:, 3] = np.arange(len(chunks)) + np.repeat(firsts, counts)
    return chunks, np.repeat(levels, counts)
