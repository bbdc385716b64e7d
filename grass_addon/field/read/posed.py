"""Reads a field's posed blades and its plant, for exports. They come in the scene's units."""

from dataclasses import replace

import numpy as np
from bpy.types import Depsgraph, Object

from ...blender import meshes
from ...core.geometry.attributes import (
    BENT,
    EXTRUSION_NORMAL,
    FIXED_COLOR,
    LIGHT_WEIGHT,
    NORMAL,
    RAMP_SHARE,
    RAMP_WEIGHT,
    RANK,
    ROTATION,
    SCORCH,
    SIZE,
    SOIL,
    SOIL_WEIGHT,
    TINT,
    TINT_WEIGHT,
    UNBURNT,
)
from ...core.geometry.mesh import Mesh
from ...core.geometry.posed import Posed
from ...core.settings.inputs import REGION, InputValues
from ...nodes.look.shape import BENDS
from .. import units
from ..parts import Parts
from . import evaluate

_WEIGHTS = (FIXED_COLOR, RAMP_WEIGHT, TINT_WEIGHT, SOIL_WEIGHT, LIGHT_WEIGHT)


def evaluated_plant(field: Object) -> Mesh:
    with evaluate.evaluating(field) as (parts, _):
        return meshes.read_plant(parts.blade.mesh)


def posed_blades(field: Object, box: np.ndarray | None = None) -> tuple[Posed, list[Mesh]]:
    """The blades at the current frame, and the copies that they choose from.

    An open world gives at least those within a box, of two corners' X and Y in metres.
    """
    inputs: InputValues = {}
    if Parts(field).is_open:
        corners = np.array([(-1e9, -1e9), (1e9, 1e9)]) if box is None else box
        inputs = {key: (*corner, 0.0) for key, corner in zip(REGION, corners.tolist(), strict=True)}
    with evaluate.evaluating(field, posed=True, inputs=inputs) as (parts, depsgraph):
        obj = parts.field.object
        names = (
            "position", ROTATION, SIZE, BENT, RAMP_SHARE, TINT, RANK, NORMAL, SOIL, UNBURNT, SCORCH,
        )  # fmt: skip
        columns = {name: meshes.attribute(parts.field.mesh, name, "FLOAT_VECTOR") for name in names}
        for name in ("position", SIZE):
            columns[name] /= units.metres_per_unit(parts)
        blades = Posed(*(columns | {BENT: columns[BENT].astype(np.int16)}).values())
        return blades, _instanced(obj, depsgraph)


def posed_shells(field: Object) -> tuple[Mesh, Mesh]:
    """The ground with the grass's size and colour at each vertex, and a column of the layers."""
    with evaluate.evaluating(field, posed=True) as (parts, depsgraph):
        obj = parts.field.object
        ground = meshes.read_triangles(
            parts.field.mesh, EXTRUSION_NORMAL, SIZE, RAMP_SHARE, TINT, SOIL, UNBURNT, SCORCH
        )
        for lengths in (ground.positions, ground.extras[SIZE]):
            lengths /= units.metres_per_unit(parts)
        return ground, _instanced(obj, depsgraph)[0]


def _instanced(obj: Object, depsgraph: Depsgraph) -> list[Mesh]:
    """The bent copies of a plant have the same colours, so those are read once."""
    instances = (each for each in depsgraph.object_instances if each.parent == obj)
    found = [
        meshes.read_plant(meshes.mesh_of(each.object), *_WEIGHTS * (n % BENDS == 0))
        for n, each in enumerate(instances)
    ]
    return [replace(mesh, extras=found[n - n % BENDS].extras) for n, mesh in enumerate(found)]
