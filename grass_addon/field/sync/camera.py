"""Tells a field's nodes what the scene's cameras can see."""

import numpy as np
from bpy.types import Camera, Object, Scene

from ...blender import compat, meshes, scenes, tags
from ...core.geometry import lod_meshes, lod_table
from ...core.lru import LruCache
from ...core.settings.inputs import (
    FIELD_IMAGES,
    FULL_DISTANCE,
    HAS_TARGET,
    IS_PERSPECTIVE,
    LEAF_AREA,
    REACH,
    VIEW_CORNER,
    InputValues,
)
from ...core.settings.row import Values
from ...core.settings.table import SETTINGS, is_open
from .. import units
from ..parts import Parts
from ..read import evaluate
from ..read.shader_inputs import ShaderInputs

_hidden_fields_tables = LruCache(64)


def camera_inputs(parts: Parts, values: Values) -> InputValues:
    """For the widest and the longest lens of the whole animation, so no frame misses a blade."""
    found: InputValues = {HAS_TARGET: values["dropoff_target"] is not None}
    field = parts.field.object
    if (
        not (values["render_cull"] or values["render_thin"] or is_open(values))
        or not field.users_scene
    ):
        return found
    scene = scenes.scene_of(field)
    objects = {scene.camera, *(marker.camera for marker in scene.timeline_markers)}
    cameras = [obj.data for obj in objects if obj and isinstance(obj.data, Camera)]
    # Reading a hidden field adds an object for a moment, which would call for this again.
    key = (
        [value for name, value in values.items() if SETTINGS[name].is_number],
        parts.blade.mesh.session_uid,
        tags.role_of(parts[FIELD_IMAGES["texture"]]),
    )
    table = (
        _table(field)
        if field.visible_get()
        else _hidden_fields_tables.get((field.session_uid, repr(key)), lambda: _table(field))
    )
    found[LEAF_AREA] = table.leaf_area
    height = scene.render.resolution_y * scene.render.resolution_percentage / 100
    if {camera.type for camera in cameras} not in ({"PERSP"}, {"ORTHO"}):
        # Nothing is culled. Only an open world is thinned: as if for a wide lens.
        return found | {
            VIEW_CORNER: (1e9, 1e9, 0.0),
            IS_PERSPECTIVE: is_open(values),
            REACH: 1e9,
            FULL_DISTANCE: float(height / 2 / table.full_scale) if is_open(values) else 1e9,
        }
    corners = np.array([corner for camera in cameras for corner in _corners(camera, scene)])
    if cameras[0].type == "ORTHO":
        corners *= units.metres_per_unit(parts)
    focal = height / 2 / corners[:, 1].min()
    return found | {
        VIEW_CORNER: (*corners.max(axis=0).tolist(), 0.0),
        IS_PERSPECTIVE: cameras[0].type == "PERSP",
        REACH: table.reach,
        FULL_DISTANCE: float(focal / table.full_scale),
    }


def _table(field: Object) -> lod_table.LodTable:
    with evaluate.evaluating(field) as (evaluated, _):
        plant = lod_meshes.split_plants(meshes.read_plant(evaluated.blade.mesh))[0]
        return ShaderInputs(evaluated).lod_table(lod_meshes.lod_levels(plant))


def _corners(camera: Camera, scene: Scene) -> list[np.ndarray]:
    """The picture's half width and height, at one metre if there is perspective, for each zoom."""
    frame = np.array(camera.view_frame(scene=scene))
    name, power = ("lens", -1) if camera.type == "PERSP" else ("ortho_scale", 1)
    corner = np.abs(frame[:, :2]).max(axis=0) / (abs(frame[0, 2]) if power < 0 else 1)
    curves = (curve for curve in compat.fcurves(camera) if curve.data_path == name)
    zooms = [point.co.y for curve in curves for point in curve.keyframe_points]
    return [
        corner * (zoom / getattr(camera, name)) ** power
        for zoom in zooms or [getattr(camera, name)]
    ]
