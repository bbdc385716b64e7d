"""Passes meshes between Blender and numpy."""

from typing import Any

import bpy
import numpy as np

from ..core.attributes import (
    COLOR,
    KIND,
    MAP,
    NORMAL,
    RANK,
    ROW,
    SCALE,
    SEED,
    SOIL,
    SOIL_UV,
    SWELL,
    H,
)
from ..core.mesh import Mesh
from ..core.roots import Roots
from . import undo, versions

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


def read(collection: Any, key: str, *shape: int, dtype: Any = np.float32) -> np.ndarray:
    values = np.empty((len(collection), *shape), dtype)
    collection.foreach_get(key, values.ravel())
    return values


def attribute(mesh: Any, name: str, kind: str = "FLOAT") -> np.ndarray:
    layer = mesh.attributes.get(name)
    key, shape = _LAYOUTS[layer.data_type if layer else kind]
    if layer is None:  # An empty mesh has no attributes.
        return np.zeros((len(mesh.vertices), *shape), np.float32)
    return read(layer.data, key, *shape, dtype=np.int32 if layer.data_type == "INT" else np.float32)


def positions(mesh: Any) -> np.ndarray:
    return attribute(mesh, "position", "FLOAT_VECTOR")


def roots(mesh: Any) -> Roots:
    return Roots(
        positions(mesh),
        attribute(mesh, NORMAL, "FLOAT_VECTOR"),
        attribute(mesh, RANK),
        attribute(mesh, SEED),
        attribute(mesh, SCALE),
        attribute(mesh, MAP, "FLOAT2"),
        attribute(mesh, SOIL) if SOIL in mesh.attributes else None,
    )


def plant(mesh: Any, *extras: str) -> Mesh:
    found = triangles(mesh, H, *extras, *(name for name in (KIND, ROW) if name in mesh.attributes))
    found.extras.setdefault(ROW, found.extras[H])
    return found


def turf(mesh: Any) -> Mesh:
    """Its UVs are the field's map coordinate, and then the ground's own."""
    return triangles(mesh, SWELL, uvs=(MAP, SOIL_UV))


def triangles(mesh: Any, *extras: str, uvs: tuple[str, ...] = ("UVMap",)) -> Mesh:
    """A vertex is split wherever its corners differ in normal or UV."""
    vertex_of = read(mesh.loops, "vertex_index", dtype=np.int32)
    corners = np.zeros((len(vertex_of), 3 + 2 * len(uvs)), np.float32)
    corners[:, :3] = read(mesh.corner_normals, "vector", 3)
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
        vertex_of[read(mesh.loop_triangles, "loops", 3, dtype=np.int32)],
        {name: attribute(mesh, name)[source] for name in extras},
    )


def store(mesh: Any, name: str, values: np.ndarray) -> None:
    """A new attribute of the vertices."""
    kind = {(): "FLOAT", (3,): "FLOAT_VECTOR", (4,): "FLOAT_COLOR"}[values.shape[1:]]
    layer = mesh.attributes.get(name) or mesh.attributes.new(name, kind, "POINT")
    layer.data.foreach_set(_LAYOUTS[kind][0], values.astype(np.float32, copy=False).ravel())


def replace_mesh(obj: Any, mesh: Any) -> None:
    undo.note_unrecorded()
    old, obj.data = obj.data, mesh
    if not old.users:
        bpy.data.meshes.remove(old)


def new_mesh(name: str, source: Mesh) -> Any:
    def flat(values: np.ndarray) -> np.ndarray:
        return values.astype(np.float32, copy=False).ravel()

    mesh: Any = bpy.data.meshes.new(name)
    corners = source.triangles.astype(np.int32).ravel()
    mesh.vertices.add(len(source.positions))
    mesh.loops.add(len(corners))
    mesh.polygons.add(len(source.triangles))
    mesh.attributes["position"].data.foreach_set("vector", flat(source.positions))
    mesh.attributes[".corner_vert"].data.foreach_set("value", corners)
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 3, dtype=np.int32))
    mesh.update(calc_edges=True)
    mesh.uv_layers.new(name="UVMap", do_init=False).uv.foreach_set(
        "vector", flat(source.uvs[corners])
    )
    for key, values in source.extras.items():
        store(mesh, key, values)
    if COLOR in source.extras:
        mesh.color_attributes.active_color = mesh.color_attributes[COLOR]
    versions.set_normals(mesh, flat(source.normals))
    return mesh
