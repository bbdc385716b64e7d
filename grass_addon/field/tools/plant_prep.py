"""Gives the artist's own plant what the built-in blade has: round normals, and UVs from 0 to 1."""

from typing import Any

import bmesh
import bpy
import numpy as np
from mathutils import Matrix

from ...blender import materials, meshes, tags
from ...core.errors import GrassError
from ...core.geometry.mesh import normalized
from ..create import add_transfer

_MODIFIER, _UV = "Round Normals", "Grass UV"
_SHEET = 0.8
"""How far a leaf's faces agree at the least. Two crossed ones reach 0.71."""


def round_normals(obj: Any) -> None:
    """A cylinder stands behind a flat plant, or inside a bushy one. Running it again refits it."""
    points, across, thin, is_sheet = _upright(obj)
    width, depth = (np.ptp(points @ axis) for axis in (across, thin))
    centre, radius = (points.min(axis=0) + points.max(axis=0)) / 2, width * 2 / 3
    if is_sheet or depth < width / 3:
        centre -= thin * (radius + depth / 2)
    else:
        radius = depth / 20
    shape, mesh = bmesh.new(), bpy.data.meshes.new(f"{obj.name} Cylinder")
    place = obj.matrix_world.inverted_safe() @ Matrix.Translation(centre)
    height = float(np.ptp(points[:, 2])) * 1.2
    bmesh.ops.create_cone(
        shape, segments=128, radius1=radius, radius2=radius, depth=height, matrix=place
    )
    shape.to_mesh(mesh)
    mesh.shade_smooth()
    if (old := obj.modifiers.get(_MODIFIER)) and old.object:
        meshes.replace_mesh(old.object, mesh)
        return
    cylinder = bpy.data.objects.new(mesh.name, mesh)
    tags.set_role(cylinder, "cylinder")
    obj.data.shade_smooth()
    add_transfer(obj, cylinder, _MODIFIER)


def unwrap(obj: Any) -> None:
    """A UV map of its own, with V from root to tip. A texture keeps the UV map that it has."""
    points, across, *_ = _upright(obj)
    flat = np.column_stack([points @ across, points[:, 2]])
    flat = (flat - flat.min(axis=0)) / np.maximum(np.ptp(flat, axis=0), 1e-9)
    layers = obj.data.uv_layers
    layer = layers.get(_UV) or layers.new(name=_UV)
    if layer is None:
        raise GrassError(f"{obj.name} has no room for another UV map. Remove one.")
    corners = meshes.read_array(obj.data.loops, "vertex_index", dtype=np.int32)
    layer.uv.foreach_set("vector", flat[corners].astype(np.float32).ravel())
    layers.active = layer
    if not any(materials.base_color_of(slot.material)[0] for slot in obj.material_slots):
        layer.active_render = True
    obj.data.update()


def _upright(obj: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray, bool]:
    """Its vertices in the world, and the level directions across it and out of its front.

    The last says if its faces all look one way, as those of a leaf do, however far it arches.
    """
    if getattr(obj, "type", "") != "MESH" or not obj.data.polygons or obj.data.library:
        raise GrassError(
            f"{getattr(obj, 'name', obj)!r} is not a mesh with faces that can be edited."
        )
    if obj.mode != "OBJECT":
        raise GrassError(f"{obj.name} is being edited. Go to Object Mode first.")
    bpy.context.evaluated_depsgraph_get()
    matrix = np.array(obj.matrix_world)
    points = meshes.positions(obj.data) @ matrix[:3, :3].T + matrix[:3, 3]
    faces = obj.data.polygons
    normals = meshes.read_array(faces, "normal", 3) * meshes.read_array(faces, "area")[:, None]
    level = (normals @ np.linalg.pinv(matrix[:3, :3]))[:, :2]
    front = level.sum(axis=0)
    is_sheet = bool(np.linalg.norm(front) > _SHEET * np.linalg.norm(level, axis=1).sum())
    x, y = normalized(front) if is_sheet else np.linalg.eigh(np.cov(points[:, :2].T))[1][:, 0]
    across, thin = np.array([-y, x, 0]), np.array([x, y, 0]) * np.sign(front @ (x, y) or 1)
    return points, across * np.sign(across.sum() or 1), thin, is_sheet
