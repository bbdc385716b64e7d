"""Reads a field's posed blades and its plant, for exports. They come in the scene's units."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..core.attributes import (
    BENT,
    FIXED,
    KEEP,
    KEPT,
    LIGHT,
    NORMAL,
    OWN,
    RANK,
    ROTATION,
    SCORCH,
    SIZE,
    SOIL,
    SOILED,
    SWELL,
    TINT,
    UNBURNT,
)
from ..core.mesh import Mesh
from ..core.posed import Posed
from . import arrays, evaluated, measures, units
from .nodes.patch_nodes import REGION
from .nodes.shape_nodes import BENDS
from .parts import parts_of

_WEIGHTS = (FIXED, KEPT, OWN, SOILED, LIGHT)


def plant(field: Any) -> Mesh:
    with evaluated.evaluated(field) as (parts, _):
        return arrays.plant(parts["blade"].object.data)


def posed(field: Any, box: np.ndarray | None = None) -> tuple[Posed, list[Mesh]]:
    """The blades at the current frame, and the copies that they choose from.

    An open world gives at least those within a box, of two corners' X and Y in metres.
    """
    inputs = {}
    if measures.is_open(parts_of(field)):
        corners = np.array([(-1e9, -1e9), (1e9, 1e9)]) if box is None else box
        inputs = {
            title: (*corner, 0.0) for title, corner in zip(REGION, corners.tolist(), strict=True)
        }
    with evaluated.evaluated(field, posed=True, inputs=inputs) as (parts, depsgraph):
        obj = parts["field"].object
        names = "position", ROTATION, SIZE, BENT, KEEP, TINT, RANK, NORMAL, SOIL, UNBURNT, SCORCH
        columns = {name: arrays.attribute(obj.data, name, "FLOAT_VECTOR") for name in names}
        for name in ("position", SIZE):
            columns[name] /= units.of_field(parts)
        blades = Posed(*(columns | {BENT: columns[BENT].astype(np.int16)}).values())
        return blades, _instanced(obj, depsgraph)


def shells(field: Any) -> tuple[Mesh, Mesh]:
    """The ground with the grass's size and colour at each vertex, and a column of the layers."""
    with evaluated.evaluated(field, posed=True) as (parts, depsgraph):
        obj = parts["field"].object
        ground = arrays.triangles(obj.data, SWELL, SIZE, KEEP, TINT, SOIL, UNBURNT, SCORCH)
        for lengths in (ground.positions, ground.extras[SIZE]):
            lengths /= units.of_field(parts)
        return ground, _instanced(obj, depsgraph)[0]


def _instanced(obj: Any, depsgraph: Any) -> list[Mesh]:
    """The bent copies of a plant have the same colours, so those are read once."""
    own = (each for each in depsgraph.object_instances if each.parent == obj)
    found = [
        arrays.plant(each.object.data, *_WEIGHTS * (n % BENDS == 0)) for n, each in enumerate(own)
    ]
    return [replace(mesh, extras=found[n - n % BENDS].extras) for n, mesh in enumerate(found)]
