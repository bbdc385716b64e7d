"""Writes fields as folders for engines."""

from typing import cast

import numpy as np
from bpy.types import Object, ViewLayer

from ..blender import scenes
from ..blender.object_data import is_sun
from ..core import files
from ..core.errors import GrassError
from ..core.geometry.camera import View
from ..core.shading.lights import DAYLIGHT
from ..export.engines import field_data, foliage, godot, staging, web
from ..preview import lighting
from .field import Field, FilePath, absolute, updated


def export_godot(fields: Field | list[Field], folder: FilePath, *, project: bool = False) -> None:
    """A folder for a Godot 4 project. With `project` it is one, with the ground, sun and camera."""
    objects = _objects(fields)
    exports = list(map(field_data.gather_field, objects))
    files.write_folder(
        absolute(folder), godot.contents(exports, _staging(objects, exports) if project else None)
    )


def export_web(fields: Field | list[Field], folder: FilePath) -> None:
    """A three.js module with the fields' data, and a page that shows them."""
    objects = _objects(fields)
    exports = list(map(field_data.gather_field, objects))
    files.write_folder(absolute(folder), web.contents(exports, _staging(objects, exports)))


def export_maps(field: Field, folder: FilePath) -> None:
    """Baked maps and a table of transforms, for the foliage tools of Unity and Unreal."""
    files.write_folder(absolute(folder), foliage.contents(updated(field)))


def _objects(fields: Field | list[Field]) -> list[Object]:
    found = [updated(each) for each in (fields if isinstance(fields, list | tuple) else [fields])]
    if not found:
        raise GrassError("There is no field to export. Add grass first.")
    return found


def _staging(objects: list[Object], exports: list[field_data.FieldData]) -> staging.Staging:
    scene = scenes.scene_of(objects[0])
    depsgraph = scenes.depsgraph_of(scene)
    rendered = scenes.rendered_objects(cast(ViewLayer, depsgraph.view_layer))
    suns = [obj for obj in depsgraph.objects if is_sun(obj) and obj.original in rendered]
    light = lighting.Lighting(DAYLIGHT)
    if suns:
        light = lighting.scene_lighting(
            scene, suns, None, View(np.eye(4), np.eye(4), 1, 1), lighting.at_once
        )
    return staging.build_staging(scene, light.sky, light.casts, exports[0].bounds, exports[0].scale)
