"""Sorts roots into tiles, and each tile by rank, so that its first roots are an even thinning."""

from dataclasses import dataclass

import numpy as np

from .. import parallel

CHUNK = 32
"""Blades in one drawn instance. GPUs waste most of their lanes on instances of one blade."""
TEXTURE_WIDTH = 4096
"""Texels across the root texture. A root takes two."""
_INDEX_BITS, _RANK_BITS = 25, 16


@dataclass(frozen=True)
class Tiles:
    """Each tile is an origin at the centre of its bounds, and a range of root records."""

    origins: np.ndarray
    extents: np.ndarray
    """Half the size of the bounds of its roots."""
    first_chunks: np.ndarray
    counts: np.ndarray
    anchors: np.ndarray
    """What the shader places its roots by: the origin, or an open world's corner and side."""
    repeats: np.ndarray
    """How many times it holds its range."""

    def distances(self, point: np.ndarray) -> np.ndarray:
        gaps = np.maximum(np.abs(self.origins - point) - self.extents, 0)
        return np.maximum(np.sqrt(np.einsum("ij,ij->i", gaps, gaps)), 1e-3)


def sort(positions: np.ndarray, ranks: np.ndarray, blades: int) -> tuple[np.ndarray, np.ndarray]:
    """The order of the roots, and the count of each tile. A tile holds about `blades`."""
    if not len(ranks):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    axes = [np.ascontiguousarray(axis) for axis in positions.T]
    low, high = np.array([(axis.min(), axis.max()) for axis in axes]).T
    side = _side(positions, low, high - low, len(ranks) / blades)
    # One sort of packed integers is several times faster than an argsort.
    keys = np.zeros(len(ranks), np.int32)
    for axis, start, span in zip(axes, low, high - low, strict=True):
        if span > side:
            cells = int(np.ceil(span / side))
            keys *= cells
            keys += ((axis - start) * np.float32((cells - 0.001) / span)).astype(np.int32)
    packed = keys.astype(np.int64) << _RANK_BITS
    packed |= (ranks * (2**_RANK_BITS - 1)).astype(np.int32)
    packed <<= _INDEX_BITS
    packed |= np.arange(len(ranks))
    packed.sort()
    counts = np.bincount(keys)
    return packed & (2**_INDEX_BITS - 1), counts[counts > 0]


def _side(positions: np.ndarray, low: np.ndarray, spans: np.ndarray, wanted: float) -> float:
    """A cell size that gives about `wanted` occupied cells, on islands and spheres too."""
    sample = positions[:: max(1, int(len(positions) / (wanted * 8 + 64)))] - low
    side = max(float(spans.max()), 1e-3) / max(wanted, 1) ** 0.5
    for _ in range(4):
        while np.prod(np.maximum(spans / side, 1) + 1) >= 2**22:  # The keys' bits are limited.
            side *= 1.1
        fitting = side
        cells = (sample / side).astype(np.int64) @ np.array([2**42, 2**21, 1])
        side *= (len(np.unique(cells)) / max(wanted, 1)) ** 0.5
    return fitting


def tiled(records: np.ndarray, blades: int) -> tuple[Tiles, np.ndarray]:
    """The tiles, and the root texture: (rows, TEXTURE_WIDTH, 4), each tile padded to chunks."""
    order, counts = sort(records[:-1, :3], records[:-1, 3], blades)
    chunks = -(-counts // CHUNK)
    first_chunks = np.cumsum(chunks) - chunks
    starts = np.cumsum(counts) - counts
    row = TEXTURE_WIDTH // 2
    texture = np.empty(
        (max(1, -(-int(chunks.sum()) * CHUNK // row)) * row, records.shape[1]), np.float32
    )
    texture[chunks.sum() * CHUNK :] = records[-1]
    origins, extents = np.zeros((2, len(counts), 3), np.float32)

    def fill(span: slice) -> None:
        places = (first_chunks[span] - first_chunks[span][0]) * CHUNK
        before = starts[span] - starts[span][0]
        source = np.full(chunks[span].sum() * CHUNK, len(records) - 1)
        picks = order[starts[span][0] :][: counts[span].sum()]
        source[np.arange(len(picks)) + np.repeat(places - before, counts[span])] = picks
        block = records.take(source, axis=0)
        ranges = np.stack([places, places + counts[span]], axis=1).ravel()
        for axis in range(3):
            column = np.append(block[:, axis], np.float32(0))  # reduceat needs one past the end.
            low, high = (each.reduceat(column, ranges)[::2] for each in (np.minimum, np.maximum))
            origins[span, axis], extents[span, axis] = (low + high) / 2, (high - low) / 2
            block[:, axis] = column[:-1] - np.repeat(origins[span, axis], chunks[span] * CHUNK)
        texture[first_chunks[span][0] * CHUNK :][: len(block)] = block

    step = max(65_536 // blades, 1)
    list(
        parallel.mapped(fill, (slice(start, start + step) for start in range(0, len(counts), step)))
    )
    found = Tiles(origins, extents, first_chunks, counts, origins, np.ones(len(counts)))
    return found, texture.reshape(-1, TEXTURE_WIDTH, 4)


def repeat_tile(records: np.ndarray) -> tuple[Tiles, np.ndarray]:
    """As `tiled`, for an open world: one tile, whose roots are already in order."""
    count = len(records) - 1
    source = np.minimum(
        np.arange(((count + CHUNK) // (TEXTURE_WIDTH // 2) + 1) * TEXTURE_WIDTH // 2), count
    )
    nowhere = np.zeros((1, 3))
    found = Tiles(nowhere, nowhere, np.zeros(1, int), np.array([count]), nowhere, np.ones(1))
    return found, records[source].reshape(-1, TEXTURE_WIDTH, 4)
