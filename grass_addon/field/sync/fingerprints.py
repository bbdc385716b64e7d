"""What the baked images are made from. One is baked again when its fingerprint has changed."""

import hashlib
import zlib
from collections.abc import Iterator
from typing import cast

import numpy as np
from bpy.types import ID, Collection, Curves, Depsgraph, Mesh, Object

from ...blender import meshes, tags
from ...core.geometry.attributes import GROUND, MAP, SOIL_UV
from ...core.settings.inputs import CLEAR_IN_USE, MASK_WORKS, SCATTER_IMAGES
from ...core.settings.row import Values
from ...core.settings.table import SETTINGS
from ..collections import list_members
from ..grounds import SURFACES, list_grounds
from ..parts import Parts

MADE_FROM = "grass_made_from"
"""The property of a baked image that holds its fingerprint."""
_WEIGHTS = "grass_weights"
_MASK_SETTINGS = [row.name for row in SETTINGS.values() if row.panel == "Masks" and row.is_number]


def of_masked_ground(evaluated: Parts, depsgraph: Depsgraph) -> str:
    """All that the coverage map, or an open world's heightfield, depends on."""
    values = evaluated.read_settings()
    facts: list[object] = [values[name] for name in (*_MASK_SETTINGS, "slope_limit")]
    # A coverage map's samples are scattered by the seed. A heightfield's lie on a grid.
    facts.append((values["mask_noise"] or not evaluated.is_open) and values["seed"])
    facts += [evaluated[key] for name, key in MASK_WORKS.items() if name != "density"]
    facts.append(tags.role_of(evaluated[SCATTER_IMAGES["mask"]]))
    facts += _of_surface(evaluated, values, depsgraph)
    clear = evaluated[CLEAR_IN_USE]
    objects = list_members(cast(Collection, clear.original) if clear else None)
    objects += [values["mask_curve"].original] if evaluated[MASK_WORKS["curve"]] else []
    facts += _of_shapes(objects, depsgraph)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _of_surface(evaluated: Parts, values: Values, depsgraph: Depsgraph) -> Iterator[object]:
    mesh = evaluated.ground.mesh
    names = ["position", ".corner_vert", "sharp_face", GROUND, MAP, values["mask_group"]]
    if evaluated.is_open and values["use_ground_color"]:
        names.append(SOIL_UV)
    if material := values["mask_material"]:
        names.append("material_index")
        yield [each and cast(ID, each).original == material.original for each in mesh.materials]
    for name in names:
        yield name in mesh.attributes and zlib.crc32(meshes.attribute(mesh, name).data)
    if values["mask_group"] and values["mask_group"] not in mesh.attributes:
        yield _of_weights(evaluated, values["mask_group"], depsgraph)


def _of_weights(evaluated: Parts, group: str, depsgraph: Depsgraph) -> str:
    """From Blender 5.0 they are slow to read, so the result is kept on the evaluated mesh.

    Blender drops that mesh whenever a ground changes.
    """
    mesh = evaluated.ground.mesh
    if mesh.get(_WEIGHTS, [None])[0] != group:
        grounds = list_grounds(Parts(cast(Object, evaluated.field.object.original)).read_settings())
        sums = [meshes.weights_checksum(obj.evaluated_get(depsgraph), group) for obj in grounds]
        mesh[_WEIGHTS] = [group, repr(sums)]
    return mesh[_WEIGHTS][1]


def _of_shapes(objects: list[Object], depsgraph: Depsgraph) -> Iterator[object]:
    for obj in (each.evaluated_get(depsgraph) for each in objects):
        yield np.array(obj.matrix_world).tolist(), _of_shape(obj)
    instancers = {obj for obj in objects if obj.is_instancer or obj.modifiers}
    known: dict[int, object] = {}
    for each in depsgraph.object_instances if instancers else ():
        if not (each.is_instance and each.parent and each.parent.original in instancers):
            continue
        if (shape := each.object) and shape.data:
            if (address := shape.data.as_pointer()) not in known:
                known[address] = _of_shape(shape)
            yield np.array(each.matrix_world).tolist(), known[address]


def _of_shape(obj: Object) -> object:
    if isinstance(obj.data, Curves):
        return zlib.crc32(meshes.positions(cast(Mesh, obj.data)).data)
    if obj.type not in SURFACES or not (mesh := obj.to_mesh()):
        return None
    corners = meshes.read_array(mesh.loops, "vertex_index", dtype=np.int32)
    facts = zlib.crc32(meshes.positions(mesh).data), zlib.crc32(corners.data), len(mesh.edges)
    obj.to_mesh_clear()
    return facts
