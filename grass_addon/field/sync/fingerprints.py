"""What the baked images are made from. One is baked again when its fingerprint has changed."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import cast

import numpy as np
from bpy.types import ID, Collection, Curves, Depsgraph, Mesh, Object
from mathutils import Matrix

from ...blender import meshes, tags
from ...core.geometry.attributes import GROUND, MAP, SOIL_UV
from ...core.settings.inputs import CLEAR_IN_USE, MASK_WORKS, SCATTER_IMAGES
from ...core.settings.row import Values
from ...core.settings.table import SETTINGS
from ..collections import list_members
from ..grounds import SURFACES, list_grounds
from ..parts import Parts
from .coverage_map import mask_seed

MADE_FROM = "grass_made_from"
"""The property of a baked image that holds its fingerprint."""
_KEPT = "grass_fingerprint"
_OF_A_CURVE = (
    "position", "cyclic", "curve_type", "resolution", "handle_left", "handle_right", "nurbs_order",
    "nurbs_weight", "knots_mode",
)  # fmt: skip
_MASK_SETTINGS = [row.name for row in SETTINGS.values() if row.panel == "Masks" and row.is_number]


def of_masked_ground(evaluated: Parts, depsgraph: Depsgraph) -> str:
    """All that the coverage map, or an open world's heightfield, depends on."""
    values = evaluated.read_settings()
    facts: list[object] = [values[name] for name in (*_MASK_SETTINGS, "slope_limit")]
    facts.append(mask_seed(evaluated))
    facts += [evaluated[key] for name, key in MASK_WORKS.items() if name != "density"]
    facts.append(tags.role_of(evaluated[SCATTER_IMAGES["mask"]]))
    used = [values["mask_group"], values["mask_material"], values["use_ground_color"]]
    facts.append(
        _kept_on(
            evaluated.ground.mesh,
            [*used, evaluated.is_open],
            lambda: _of_surface(evaluated, values, depsgraph),
        )
    )
    facts.append(
        _kept_on(evaluated.roots.mesh, [], lambda: _of_obstacles(evaluated, values, depsgraph))
    )
    return _digest(facts)


def _digest(facts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(facts)).encode()).hexdigest()[:16]


def _kept_on(mesh: Mesh, key: list[object], facts: Callable[[], Iterable[object]]) -> str:
    """The digest of facts that are slow to read, and that an evaluated mesh depends on.

    It is kept on that mesh, which Blender drops as soon as any of them changes.
    """
    if mesh.get(_KEPT, [None])[0] != repr(key):
        mesh[_KEPT] = [repr(key), _digest(facts())]
    return mesh[_KEPT][1]


def _of_surface(evaluated: Parts, values: Values, depsgraph: Depsgraph) -> Iterator[object]:
    mesh, group = evaluated.ground.mesh, values["mask_group"]
    names = ["position", ".corner_vert", "sharp_face", GROUND, MAP, group]
    if evaluated.is_open and values["use_ground_color"]:
        names.append(SOIL_UV)
    if material := values["mask_material"]:
        names.append("material_index")
        yield [each and cast(ID, each).original == material.original for each in mesh.materials]
    yield from _of_attributes(mesh, names)
    if group and group not in mesh.attributes:  # From Blender 5.0, weights are no attribute.
        original = Parts(cast(Object, evaluated.field.object.original))
        for ground in list_grounds(original.read_settings()):
            yield meshes.weights_checksum(ground.evaluated_get(depsgraph), group)


def _of_attributes(mesh: Mesh, names: Iterable[str]) -> list[int]:
    return [
        name in mesh.attributes and zlib.crc32(meshes.attribute(mesh, name).data) for name in names
    ]


def _of_obstacles(evaluated: Parts, values: Values, depsgraph: Depsgraph) -> Iterator[object]:
    """The objects and the curve that the grass avoids."""
    clear = evaluated[CLEAR_IN_USE]
    objects = list_members(cast(Collection, clear.original) if clear else None)
    objects += [values["mask_curve"].original] if evaluated[MASK_WORKS["curve"]] else []
    shapes: dict[int, object] = {}

    def placed(obj: Object, matrix: Matrix) -> object:
        address = obj.data.as_pointer() if obj.type == "MESH" and obj.data else 0
        if not (address and address in shapes and obj.mode == "OBJECT"):
            shapes[address] = _of_shape(obj)
        return np.array(matrix).tolist(), shapes[address]

    for obj in _with_instanced(objects):
        shown = obj.evaluated_get(depsgraph)
        yield placed(shown, shown.matrix_world)
        yield obj.instance_collection and np.array(obj.instance_collection.instance_offset).tolist()
    instancers = {obj for obj in objects if obj.is_instancer or obj.modifiers}
    for each in depsgraph.object_instances if instancers else ():
        if each.is_instance and each.object and each.parent and each.parent.original in instancers:
            yield placed(each.object, each.matrix_world)


def _with_instanced(objects: list[Object]) -> Iterator[Object]:
    """The depsgraph lists no instances of a hidden object, but the nodes still read them."""
    for obj in objects:
        yield obj
        if obj.instance_type == "COLLECTION":
            yield from _with_instanced(list_members(obj.instance_collection))


def _of_shape(obj: Object) -> object:
    if isinstance(obj.data, Curves):
        ends = meshes.read_array(obj.data.curve_offset_data, "value", dtype=np.int32)
        return zlib.crc32(ends.data), _of_attributes(cast(Mesh, obj.data), _OF_A_CURVE)
    if obj.type not in SURFACES or not (mesh := obj.to_mesh()):
        return None
    corners = meshes.read_array(mesh.loops, "vertex_index", dtype=np.int32)
    facts = zlib.crc32(meshes.positions(mesh).data), zlib.crc32(corners.data), len(mesh.edges)
    obj.to_mesh_clear()
    return facts
