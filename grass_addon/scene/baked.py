"""Reads a field's posed blades and its plant, for exports."""

from itertools import islice
from typing import Any

import numpy as np

from ..core.attributes import (
    BENT,
    FIXED,
    KEEP,
    KEPT,
    NORMAL,
    OWN,
    RANK,
    ROTATION,
    SIZE,
    SOIL,
    SOILED,
    TINT,
    H,
)
from ..core.mesh import Mesh
from ..core.posed import Posed
from . import arrays, evaluated
from .shape_nodes import BENDS


def plant(field: Any) -> Mesh:
    with evaluated.evaluated(field) as (parts, _):
        return arrays.triangles(parts["blade"].object.data, H)


def posed(field: Any) -> tuple[Posed, list[Mesh]]:
    """The blades at the current frame, and the bent copies of the plant."""
    with evaluated.evaluated(field, posed=True) as (parts, depsgraph):
        obj = parts["field"].object
        blades = Posed(
            arrays.positions(obj.data),
            arrays.attribute(obj.data, ROTATION),
            arrays.attribute(obj.data, SIZE),
            arrays.attribute(obj.data, BENT).astype(np.uint8),
            *(arrays.attribute(obj.data, name) for name in (KEEP, TINT, RANK, NORMAL)),
            arrays.attribute(obj.data, SOIL, "FLOAT_VECTOR"),
        )
        own = (each for each in depsgraph.object_instances if each.parent == obj)
        copies = [
            arrays.triangles(each.object.data, H, FIXED, KEPT, OWN, SOILED)
            for each in islice(own, BENDS)
        ]
        return blades, copies
