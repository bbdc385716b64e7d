"""Measures the masks all over the ground, for the tint and the shells, which have no roots."""

from typing import Any, NamedTuple

import numpy as np

from ..core import pictures
from ..core.attributes import MAP, MASK
from . import arrays, evaluated, images, parts
from .scatter_nodes import PROBES
from .scratch import scratch

SIZE = 1024
_TEXEL = 0.03
"""Metres. A small ground gets a smaller map, whose texels are about this wide."""


class Probes(NamedTuple):
    """Random points on the ground, a few for each texel of a map."""

    positions: np.ndarray
    spots: np.ndarray
    shares: np.ndarray
    size: int

    def mapped(self, values: np.ndarray) -> np.ndarray:
        """(size, size, 1): the mean at each texel. One without a probe takes its neighbours'."""
        x, y = (self.spots * self.size).astype(np.int32).clip(0, self.size - 1).T
        sums, counts = (np.bincount(y * self.size + x, w, self.size**2) for w in (values, None))
        texels = np.column_stack([*[sums / np.maximum(counts, 1)] * 3, counts > 0])
        return pictures.bled(texels.astype(np.float32).reshape(self.size, self.size, 4))[..., :1]


def probes(own: parts.Parts, size: int = 0) -> Probes:
    field = own["field"].object
    if not size:
        with evaluated.evaluated(field) as (live, _):
            wanted = np.nan_to_num(evaluated.area(live)) ** 0.5 / _TEXEL
        size = int(np.clip(2 ** np.ceil(np.log2(max(wanted, 1))), 128, SIZE))
    scene = evaluated.scene_of(field)
    with scratch() as temporary:
        copy = temporary(own["roots"].object.copy())
        parts.Part(copy, "roots")[PROBES] = min(4 * size**2, 1_200_000)
        scene.collection.objects.link(copy)
        mesh = copy.evaluated_get(evaluated.depsgraph_of(scene)).data
        spots = arrays.attribute(mesh, MAP, "FLOAT2")
        return Probes(arrays.positions(mesh), spots, arrays.attribute(mesh, MASK), size)


def image(own: parts.Parts) -> Any:
    found = probes(own)
    pixels = found.mapped(found.shares)
    return images.packed(f"cover {images.digest(pixels)}", lambda: pixels)
