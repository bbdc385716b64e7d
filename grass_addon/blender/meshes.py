"""Passes meshes between Blender and numpy."""

from typing import Any

import bpy
import numpy as np
from bpy.types import FloatAttribute, Object

from ..core.geometry.attributes import (
    COLOR,
    EXTRUSION_NORMAL,
    KIND,
    MAP,
    NORMAL,
    RANK,
    ROW,
    SCALE,
    SEED,
    SOIL,
    SOIL_UV,
    H,
)
from ..core.geometry.mesh import Mesh
from ..core.geometry.roots import Roots
from . import compat, undo

_LAYOUTS = {
    "FLOAT": ("value", ()),
    "FLOAT2": ("vector", (2,)),
    "FLOAT_VECTOR": ("vector", (3,)),
    "FLOAT_COLOR": ("color", (4,)),
    "QUATERNION": ("value", (4,)),
    "BYTE_COLOR": ("color", (4,)),
    "INT": ("value", ()),
    "INT8": ("value", ()),
    "BOOLEAN": ("value", ()),
}


def read_array(
    collection: "bpy.types.bpy_prop_collection[Any]",
    key: str,
    *shape: int,
    dtype: type = np.float32,
) -> np.ndarray:
    values: np.ndarray = np.empty((len(collection), *shape), dtype)
    collection.foreach_get(key, values.ravel())
    return values


def attribute(mesh: bpy.types.Mesh, name: str, kind: str = "FLOAT") -> np.ndarray:
    layer = mesh.attributes.get(name)
    key, shape = _LAYOUTS[layer.data_type if layer else kind]
    if layer is None:  # An empty mesh has no attributes.
        return np.zeros((len(mesh.vertices), *shape), np.float32)
    return read_array(
        layer_data(mesh, name),
        key,
        *shape,
        dtype=np.int32 if layer.data_type == "INT" else np.float32,
    )


def positions(mesh: bpy.types.Mesh) -> np.ndarray:
    return attribute(mesh, "position", "FLOAT_VECTOR")


def read_roots(mesh: bpy.types.Mesh) -> Roots:
    return Roots(
        positions(mesh),
        attribute(mesh, NORMAL, "FLOAT_VECTOR"),
        attribute(mesh, RANK),
        attribute(mesh, SEED),
        attribute(mesh, SCALE),
        attribute(mesh, MAP, "FLOAT2"),
        attribute(mesh, SOIL) if SOIL in mesh.attributes else None,
    )


def read_plant(mesh: bpy.types.Mesh, *extras: str) -> Mesh:
    found = read_triangles(
        mesh, H, *extras, *(name for name in (KIND, ROW) if name in mesh.attributes)
    )
    found.extras.setdefault(ROW, found.extras[H])
    return found


def read_ground(mesh: bpy.types.Mesh) -> Mesh:
    """Its UVs are the field's map coordinate, and then the ground's own."""
    return read_triangles(mesh, EXTRUSION_NORMAL, uvs=(MAP, SOIL_UV))


def read_triangles(mesh: bpy.types.Mesh, *extras: str, uvs: tuple[str, ...] = ("UVMap",)) -> Mesh:
    """A vertex is split wherever its corners differ in normal or UV."""
    vertex_of = read_array(mesh.loops, "vertex_index", dtype=np.int32)
    corners = np.zeros((len(vertex_of), 3 + 2 * len(uvs)), np.float32)
    corners[:, :3] = read_array(mesh.corner_normals, "vector", 3)
    for number, name in enumerate(uvs):
        if name in mesh.uv_layers:
            corners[:, 3 + 2 * number :][:, :2] = attribute(mesh, name)
    # Each vertex takes one of its corners. Corners that differ from it get vertices of their own.
    chosen = np.zeros(len(mesh.vertices), np.int32)
    chosen[vertex_of] = np.arange(len(vertex_of))
    apart = np.flatnonzero((np.abs(corners - corners[chosen[vertex_of]]) > 2e-3).any(axis=1))
    source = np.concatenate([np.arange(len(chosen)), vertex_of[apart]])
    vertex_of[apart] = len(chosen) + np.arange(len(apart))
    values = (
        corners[np.concatenate([chosen, apart])]
        if len(corners)
        else np.zeros((len(source), corners.shape[1]))
    )
    return Mesh(
        positions(mesh)[source],
        np.ascontiguousarray(values[:, :3], np.float32),
        np.ascontiguousarray(values[:, 3:], np.float32),
        vertex_of[read_array(mesh.loop_triangles, "loops", 3, dtype=np.int32)],
        {name: attribute(mesh, name)[source] for name in extras},
    )


def write_attribute(mesh: bpy.types.Mesh, name: str, values: np.ndarray) -> None:
    """A new attribute of the vertices."""
    kind = {(): "FLOAT", (3,): "FLOAT_VECTOR", (4,): "FLOAT_COLOR"}[values.shape[1:]]
    if name not in mesh.attributes:
        mesh.attributes.new(name, kind, "POINT")  # type: ignore[arg-type]
    layer_data(mesh, name).foreach_set(
        _LAYOUTS[kind][0], values.astype(np.float32, copy=False).ravel()
    )


def replace_mesh(obj: Object, mesh: bpy.types.Mesh) -> None:
    undo.note_unrecorded()
    old, obj.data = mesh_of(obj), mesh
    if not old.users:
        bpy.data.meshes.remove(old)


def new_mesh(name: str, source: Mesh) -> bpy.types.Mesh:
    def flat(values: np.ndarray) -> np.ndarray:
        return values.astype(np.float32, copy=False).ravel()

    mesh = bpy.data.meshes.new(name)
    corners = source.triangles.astype(np.int32).ravel()
    mesh.vertices.add(len(source.positions))
    mesh.loops.add(len(corners))
    mesh.polygons.add(len(source.triangles))
    layer_data(mesh, "position").foreach_set("vector", flat(source.positions))
    layer_data(mesh, ".corner_vert").foreach_set("value", corners)
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 3, dtype=np.int32))
    mesh.update(calc_edges=True)
    mesh.uv_layers.new(name="UVMap", do_init=False).uv.foreach_set(
        "vector", flat(source.uvs[corners])
    )
    for key, values in source.extras.items():
        write_attribute(mesh, key, values)
    if COLOR in source.extras:
        mesh.color_attributes.active_color = mesh.color_attributes[COLOR]
    compat.set_normals(mesh, flat(source.normals))
    return mesh


def first_value(mesh: bpy.types.Mesh, name: str, default: float) -> float:
    """Of an attribute that holds one number for the whole mesh."""
    layer = mesh.attributes.get(name)
    return layer.data[0].value if isinstance(layer, FloatAttribute) and layer.data else default


def weights_checksum(obj: Object, group: str) -> int:
    """Of an evaluated object's vertex group. Blender has no array of it."""
    if group not in obj.vertex_groups or not isinstance(obj.data, bpy.types.Mesh):
        return 0
    index, vertices = obj.vertex_groups[group].index, obj.data.vertices
    return hash(tuple((v.index, e.weight) for v in vertices for e in v.groups if e.group == index))


def mesh_of(obj: Object | None) -> bpy.types.Mesh:
    """Of an object that is known to be a mesh."""
    assert obj and isinstance(obj.data, bpy.types.Mesh)
    return obj.data


def layer_data(mesh: bpy.types.Mesh, name: str) -> Any:
    """An attribute's values. Only the stubs' subclasses have them."""
    return mesh.attributes[name].data  # type: ignore[attr-defined]
