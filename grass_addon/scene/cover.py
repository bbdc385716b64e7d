"""Measures the masks all over the ground, for the tint and the shells, which have no roots."""

import uuid
import zlib
from typing import Any, NamedTuple

import numpy as np

from ..core import pictures
from ..core.attributes import MAP, MASK, SCALE
from . import arrays, evaluated, images, measures, parts, stamps
from .nodes.scatter_nodes import PROBES

SIZE = 1024
_ROOTS, _ENOUGH_ROOTS = "grass_roots", 20_000
_TEXEL = 0.03
"""Metres. A small ground gets a smaller map, whose texels are about this wide."""


class Probes(NamedTuple):
    """Random points on the ground, a few for each texel of a map."""

    positions: np.ndarray
    spots: np.ndarray
    shares: np.ndarray
    size: int

    def mapped(self, values: np.ndarray, elsewhere: float | None = None) -> np.ndarray:
        """(size, size, 1): the mean at each texel.

        One without a probe takes its neighbours' value, or `elsewhere` if it is off the ground.
        """
        x, y = (self.spots * self.size).astype(np.int32).clip(0, self.size - 1).T
        sums, counts = (np.bincount(y * self.size + x, w, self.size**2) for w in (values, None))
        texels = np.column_stack([*[sums / np.maximum(counts, 1)] * 3, counts > 0])
        filled = pictures.bled(texels.astype(np.float32).reshape(self.size, self.size, 4))
        if elsewhere is not None:
            windows = np.lib.stride_tricks.sliding_window_view(np.pad(filled[..., 3], 2), (5, 5))
            filled[~windows.any(axis=(2, 3))] = elsewhere
        return filled[..., :1]


def match_scatter(own: parts.Parts) -> None:
    """Gives the probes the roots' masks."""
    own["probes"].keep_all(own["roots"].inputs() | {"Density": 0.0})


def probing(own: parts.Parts, size: int) -> Any:
    """A context in which the probes' object has its points, for a map of that size."""
    match_scatter(own)
    return own["probes"].holding({PROBES: min(4 * size**2, 1_000_000)})


def probes(own: parts.Parts, size: int = 0) -> Probes:
    field = own["field"].object
    if not size:
        with evaluated.evaluated(field) as (live, _):
            wanted = np.nan_to_num(measures.area(live)) ** 0.5 / _TEXEL
        size = int(np.clip(2 ** np.ceil(np.log2(max(wanted, 1))), 128, SIZE))
    with probing(own, size), evaluated.evaluated(field) as (live, _):
        mesh = live["probes"].object.data
        spots = arrays.attribute(mesh, MAP, "FLOAT2")
        return Probes(arrays.positions(mesh), spots, arrays.attribute(mesh, MASK), size)


def image(own: parts.Parts) -> Any:
    """If the roots are as they were last time, so is the cover."""
    current = own["field"][images.input_title("cover")]
    with evaluated.evaluated(own["field"].object) as (live, _):
        scales = arrays.attribute(live["roots"].object.data, SCALE)
    roots = f"{len(scales)} {zlib.crc32(scales.tobytes())} {own['turf']['Map Layout']}"
    if len(scales) > _ENOUGH_ROOTS and current and current.get(_ROOTS) == roots:
        return current
    found = probes(own)
    pixels = found.mapped(found.shares)
    digest = images.digest(pixels)
    if (stamps.role_of(current) or "").startswith("cover ") and current.size[0] == found.size:
        # In place, because deleting the old one would make Blender scatter again.
        if current.get(images.DIGEST) != digest:
            current.pixels.foreach_set(pictures.rgba(pixels).ravel())
            current.pack()
            current.update_tag()
    else:
        current = images.packed(f"cover {uuid.uuid4().hex}", lambda: pixels)
    current[images.DIGEST] = digest
    current[_ROOTS] = roots
    return current
