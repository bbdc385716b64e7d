"""Tells a field's nodes what the scene's cameras can see."""

from typing import Any

import numpy as np

from ..core import blade, detail
from ..core.recent import Recent
from ..core.setting import Values
from ..core.settings import SETTINGS, is_open
from . import arrays, evaluated, parts, units, versions
from .reading import Reading

_hidden = Recent(64)


def inputs(own: parts.Parts, values: Values) -> Values:
    """For the widest and the longest lens of the whole animation, so no frame misses a blade."""
    found: Values = {"Has Target": values["dropoff_target"] is not None}
    field = own["field"].object
    if (
        not (values["render_cull"] or values["render_thin"] or is_open(values))
        or not field.users_scene
    ):
        return found
    scene = evaluated.scene_of(field)
    objects = {scene.camera, *(marker.camera for marker in scene.timeline_markers)} - {None}
    cameras = [obj.data for obj in objects if obj.type == "CAMERA"]
    # Reading a hidden field adds an object for a moment, which would call for this again.
    key = (
        [value for name, value in values.items() if SETTINGS[name].is_number],
        own["blade"].object.data.session_uid,
    )
    table = (
        _table(field)
        if field.visible_get()
        else _hidden.get((field.session_uid, repr(key)), lambda: _table(field))
    )
    found["Leaf Area"] = table.leaf_area
    height = scene.render.resolution_y * scene.render.resolution_percentage / 100
    if {camera.type for camera in cameras} not in ({"PERSP"}, {"ORTHO"}):
        # Nothing is culled. Only an open world is thinned: as if for a wide lens.
        return found | {
            "View Corner": (1e9, 1e9, 0.0),
            "Is Perspective": is_open(values),
            "Reach": 1e9,
            "Full Distance": float(height / 2 / table.full_scale) if is_open(values) else 1e9,
        }
    corners = np.array([corner for camera in cameras for corner in _corners(camera, scene)])
    if cameras[0].type == "ORTHO":
        corners *= units.of_field(own)
    focal = height / 2 / corners[:, 1].min()
    return found | {
        "View Corner": (*corners.max(axis=0).tolist(), 0.0),
        "Is Perspective": cameras[0].type == "PERSP",
        "Reach": table.reach,
        "Full Distance": float(focal / table.full_scale),
    }


def _table(field: Any) -> detail.Table:
    with evaluated.evaluated(field) as (live, _):
        plant = blade.kinds(arrays.plant(live["blade"].object.data))[0]
        return Reading(live).table(blade.levels(plant))


def _corners(camera: Any, scene: Any) -> list[np.ndarray]:
    """The picture's half width and height, at one metre if there is perspective, for each zoom."""
    frame = np.array(camera.view_frame(scene=scene))
    name, power = ("lens", -1) if camera.type == "PERSP" else ("ortho_scale", 1)
    corner = np.abs(frame[:, :2]).max(axis=0) / (abs(frame[0, 2]) if power < 0 else 1)
    curves = (curve for curve in versions.fcurves(camera) if curve.data_path == name)
    zooms = [point.co.y for curve in curves for point in curve.keyframe_points]
    return [
        corner * (zoom / getattr(camera, name)) ** power
        for zoom in zooms or [getattr(camera, name)]
    ]
