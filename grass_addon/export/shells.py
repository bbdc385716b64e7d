"""A shell field as a stack of layers, without wind."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from bpy.types import Image, Object

from ..blender import images
from ..core.constants import LEVEL_PREFERENCE, TUFT_SPAN
from ..core.geometry import posed
from ..core.geometry.attributes import (
    EXTRUSION_NORMAL,
    RAMP_SHARE,
    SCORCH,
    SIZE,
    SOIL,
    TINT,
    UNBURNT,
    H,
)
from ..core.geometry.mesh import Mesh
from ..core.images.noise import STRANDS
from ..core.settings.inputs import FIELD_IMAGES
from ..field import parts, units
from ..field.read.posed import posed_shells

_PLANES = np.array([(0, 1), (1, 2), (0, 2)])
"""The axes that lie along ground which faces Z, X or Y."""


@dataclass(frozen=True)
class Stack:
    ground: Mesh
    """Its UVs are those of `strands`."""
    column: Mesh
    """One vertex for each layer of the field, with the colours there."""
    chosen: np.ndarray
    """Which of them are written."""
    strands: np.ndarray
    """White, with the strands' heights as alpha."""

    @property
    def heights(self) -> np.ndarray:
        return self.column.extras[H][self.chosen]

    @property
    def cutoffs(self) -> np.ndarray:
        return self.heights - 0.5 / len(self.chosen)

    def positions(self, layer: int) -> np.ndarray:
        extras = self.ground.extras
        return (
            self.ground.positions
            + extras[EXTRUSION_NORMAL] * (extras[SIZE] * self.heights[layer])[:, None]
        )

    def colors(self, layer: int) -> np.ndarray:
        terms = posed.color_terms(
            *(self.ground.extras[name] for name in (RAMP_SHARE, TINT, SOIL, UNBURNT, SCORCH))
        )
        return posed.colors(self.column, terms, [self.chosen[layer]])[:, 0]

    def with_layers(self, count: int) -> "Stack":
        return replace(self, chosen=np.arange(1, count + 1) * len(self.chosen) // count - 1)

    def within(self, triangles: np.ndarray) -> "Stack":
        return replace(self, ground=self.ground.part(triangles))


def build_stack(field: Object, *, swatch: bool = False) -> Stack:
    """With `swatch`, a square metre at the origin stands in for the ground."""
    original = parts.Parts(field)
    values, (ground, column) = original.read_settings(), posed_shells(field)
    if swatch:
        corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], np.float32) / 2
        up = np.array([(0, 0, 1)] * 4, np.float32)
        size = max(values["size_small"], values["size_large"])
        extras = {name: np.stack([each.mean(axis=0)] * 4) for name, each in ground.extras.items()}
        extras |= {EXTRUSION_NORMAL: up, SIZE: np.full(4, size, np.float32)}
        ground = Mesh(corners, up, corners, np.array([(0, 1, 2), (0, 2, 3)]), extras)
    ground = ground.part(ground.extras[SIZE][ground.triangles].max(axis=1) > 0)
    unit = 1.0 if swatch else units.metres_per_unit(original)
    span = values["strand_size"] / unit * STRANDS * TUFT_SPAN
    pixels = images.pixels_of(cast(Image, original[FIELD_IMAGES["texture"]]))
    strands = _strands(pixels, values["strand_tufts"])
    return Stack(_projected(ground, span), column, np.arange(len(column.positions)), strands)


def _projected(ground: Mesh, span: float) -> Mesh:
    """Each triangle takes UVs from the plane that it faces, as in grass_along."""
    facing = np.abs(ground.normals[ground.triangles].sum(axis=1))[:, [2, 0, 1]]
    facing = facing * (LEVEL_PREFERENCE, 1, 1)
    kinds = ground.triangles * 3 + facing.argmax(axis=1)[:, None]
    kinds, triangles = np.unique(kinds, return_inverse=True)
    split = ground.taken(kinds // 3, triangles.reshape(-1, 3))
    return replace(split, uvs=np.take_along_axis(split.positions, _PLANES[kinds % 3], 1) / span)


def _strands(pixels: np.ndarray, tufts: float) -> np.ndarray:
    stride, times = -(-max(pixels.shape) // 512), int(TUFT_SPAN)
    fine, coarse = np.moveaxis(pixels[::stride, ::stride, :2], -1, 0)
    heights = (
        np.tile(fine, (times, times)) * (1 - tufts)
        + np.kron(coarse, np.ones((times, times))) * tufts
    )
    return np.dstack([np.ones((*heights.shape, 3)), heights])
