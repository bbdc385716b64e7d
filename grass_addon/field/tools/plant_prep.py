"""Gives the artist's own plant what the built-in blade has: round normals, and UVs from 0 to 1."""

import bmesh
import bpy
import numpy as np
from bpy.types import DataTransferModifier, Object
from mathutils import Matrix

from ...blender import materials, meshes, tags
from ...core.errors import GrassError
from ...core.geometry.mesh import normalized
from ..create import add_transfer

_MODIFIER, _UV = "Round Normals", "Grass UV"
_SHEET = 0.8
"""How far a leaf's faces agree at the least. Two crossed ones reach 0.71."""


def round_normals(obj: Object) -> None:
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
    if isinstance(old := obj.modifiers.get(_MODIFIER), DataTransferModifier) and old.object:
        meshes.replace_mesh(old.object, mesh)
        return
    cylinder = bpy.data.objects.new(mesh.name, mesh)
    tags.set_role(cylinder, "cylinder")
    meshes.mesh_of(obj).shade_smooth()
    add_transfer(obj, cylinder, _MODIFIER)


def unwrap(obj: Object) -> None:
    """A UV map of its own, with V from root to tip. A texture keeps the UV map that it has."""
    points, across, *_ = _upright(obj)
    flat = np.column_stack([points @ across, points[:, 2]])
    flat = (flat - flat.min(axis=0)) / np.maximum(np.ptp(flat, axis=0), 1e-9)
    layers = meshes.mesh_of(obj).uv_layers
    layer = layers.get(_UV) or layers.new(name=_UV)
    if layer is None:
        raise GrassError(f"{obj.name} has no room for another UV map. Remove one.")
    corners = meshes.read_array(meshes.mesh_of(obj).loops, "vertex_index", dtype=np.int32)
    layer.uv.foreach_set("vector", flat[corners].astype(np.float32).ravel())
    layers.active = layer
    if not any(materials.base_color_of(slot.material)[0] for slot in obj.material_slots):
        layer.active_render = True
    meshes.mesh_of(obj).update()


def _upright(obj: Object) -> tuple[np.ndarray, np.ndarray, np.ndarray, bool]:
    """Its vertices in the world, and the level directions across it and out of its front.

    The last says if its faces all look one way, as those of a leaf do, however far it arches.
    """
    mesh = obj.data if isinstance(obj, Object) else None
    if not isinstance(mesh, bpy.types.Mesh) or not mesh.polygons or mesh.library:
        raise GrassError(
            f"{getattr(obj, 'name', obj)!r} is not a mesh with faces that can be edited."
        )
    if obj.mode != "OBJECT":
        raise GrassError(f"{obj.name} is being edited. Go to Object Mode first.")
    bpy.context.evaluated_depsgraph_get()
    matrix = np.array(obj.matrix_world)
    points = meshes.positions(mesh) @ matrix[:3, :3].T + matrix[:3, 3]
    faces = mesh.polygons
    normals = meshes.read_array(faces, "normal", 3) * meshes.read_array(faces, "area")[:, None]
    level = (normals @ np.linalg.pinv(matrix[:3, :3]))[:, :2]
    front = level.sum(axis=0)
    is_sheet = bool(np.linalg.norm(front) > _SHEET * np.linalg.norm(level, axis=1).sum())
    x, y = normalized(front) if is_sheet else np.linalg.eigh(np.cov(points[:, :2].T))[1][:, 0]
    across, thin = np.array([-y, x, 0]), np.array([x, y, 0]) * np.sign(front @ (x, y) or 1)
    return points, across * np.sign(across.sum() or 1), thin, is_sheet
