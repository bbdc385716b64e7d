"""Builds a recipe's scene, inside Blender."""

import math
import re
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Vector

from ... import api
from ...core.errors import GrassError, unknown
from ...core.images.color import to_linear
from ...core.settings.row import DATA_LISTS
from ...core.settings.table import LARGEST_MAP, SETTINGS
from ...field import maps, validate
from ...field.read import evaluate, stats
from ...field.sync import plants, textures
from ...studio import demo_scene
from ..recipes.recipe import Table
from . import grounds, notes

context: Any = bpy.context


class Built(NamedTuple):
    fields: list[api.Field]
    cameras: list[Any]


def ground(recipe: Table) -> Any:
    """Empties the scene, and brings in the objects of the recipe's files."""
    demo_scene.clear()
    context.scene.unit_settings.scale_length = 1
    context.scene.frame_current = recipe["frames"][0]
    found = grounds.load(context.scene, recipe["ground"])
    for path in filter(None, recipe["include"]):
        grounds.include(context.scene, Path(path))
    return found


def scene(recipe: Table) -> Built:
    """All that an earlier recipe may have changed is set again."""
    own, below, picture = context.scene, ground(recipe), recipe["picture"]
    own.render.fps = math.ceil(recipe["fps"])
    own.render.fps_base = own.render.fps / recipe["fps"]
    own.render.resolution_x, own.render.resolution_y = picture["size"]
    own.render.engine = "CYCLES"  # No GPU needed.
    own.render.film_transparent = picture["transparent"]
    own.cycles.samples, own.cycles.use_denoising = picture["samples"], False
    own.cycles.property_unset("transparent_max_bounces")
    for name in recipe["hide"]:
        named("hide", "object", name).hide_render = True
    wind = {f"wind_{key}": value for key, value in recipe["wind"].items()}
    fields = [_field(below, wind | table) for table in recipe["field"]]
    first, last = recipe["frames"][0], recipe["frames"][-1]
    # Trails hold only for the frames over which they were recorded, which the scene now has.
    if not any("trails" in table for table in recipe["field"]):
        own.frame_start, own.frame_end = (
            (first, last) if first < last else (min(first, 1), max(last, 250))
        )
    own.frame_set(first)
    _light(own, recipe["sun"], recipe["sky"])
    _use_transform("picture.view_transform", picture["view_transform"])
    own.view_settings.exposure = picture["exposure"]
    spots = max(map(spots_of, fields), key=len)
    if not len(spots):
        cure = "Raise the density or the slope limit, or loosen a mask."
        raise GrassError(f"No blade grows. {' '.join(notes.of_fields(fields)) or cure}")
    height = max(each.settings()["size_large"] for each in fields)
    cameras = [_camera(own, table, spots, height) for table in recipe["camera"]]
    own.camera = cameras[0]
    return Built(fields, cameras)


def named(key: str, kind: str, name: Any) -> Any:
    """What a name in the recipe stands for. A view transform can only be checked by use."""
    if isinstance(name, list):
        return [named(key, "object", each) for each in name] or None
    if not name:
        return None
    if kind == "image":
        return validate.to_image(key, name)
    if kind == "transform":
        return _use_transform(key, name)
    every = bpy.data.objects if kind == "camera" else getattr(bpy.data, f"{kind}s")
    known = {each.name: each for each in every if kind != "camera" or each.type == "CAMERA"}
    if name not in known:
        raise unknown(f"{kind} for {key}", name, known)
    return known[name]


def _use_transform(key: str, name: str) -> None:
    try:
        context.scene.view_settings.view_transform = name
    except TypeError as error:  # Only this message lists the choices.
        known = re.findall(r"'([^']+)'", str(error).rpartition("not found in")[2])
        if not (same := [each for each in known if each.lower() == name.lower()]):
            raise unknown(key, name, known) from None
        _use_transform(key, same[0])


def _field(below: Any, table: Table) -> api.Field:
    values = {
        key: named(f"field.{key}", SETTINGS[key].kind, value)
        if SETTINGS[key].kind in DATA_LISTS
        else value
        for key, value in table.items()
        if key in SETTINGS
    }
    for name, weight in table.get("weights", {}).items():
        named("field.weights", "object", name)[plants.WEIGHT] = weight
    painted = {role: values.pop(f"{role}_map", None) for role in table.get("painted", ())}
    first, several = values.pop("ground", None), values.pop("grounds", None)
    field = api.add_field(first or several or below, table["preset"], **values)
    if first and several:
        field.update(grounds=several)
    if table.get("name"):
        field.object.name = table["name"]
    for role, image in painted.items():
        if image:
            api.set_map(field, role, textures.encoded_pixels(image, "amount", LARGEST_MAP)[..., 0])
    if "map_frame" in table:
        maps.set_frame(field.object, np.reshape(table["map_frame"], (3, 4)))
    for name, pairs in table.get("keyframes", {}).items():
        for frame, value in pairs:
            field.update(**{name: value})
            field.keyframe(name, frame)
    if "trails" in table:
        context.scene.frame_start, context.scene.frame_end = sorted(table["trails"])
        api.record_trails(field)
    return field


def spots_of(field: api.Field) -> np.ndarray:
    with evaluate.evaluating(field.object) as (live, _):
        return stats.grown_spots(live)


def _light(own: Any, sun: Table, sky: Table) -> None:
    lamp = demo_scene.sun(
        own, **{key: math.radians(sun[key]) for key in ("azimuth", "elevation") if key in sun}
    )
    lamp.data.energy, lamp.data.use_shadow = sun.get("strength", lamp.data.energy), sun["shadows"]
    if "color" in sun:
        lamp.data.color = to_linear(sun["color"])
    if not lamp.data.energy:
        bpy.data.objects.remove(lamp)
    color = tuple(to_linear(sky["color"]).tolist()) if "color" in sky else None
    image = named("sky.image", "image", sky.get("image"))
    own.world = named("sky.world", "world", sky.get("world")) or demo_scene.sky(
        color or image, sky["strength"]
    )


def _camera(own: Any, table: Table, spots: np.ndarray, height: float) -> Any:
    if not (obj := named("camera.object", "camera", table.get("object"))):
        demo_scene.camera(own, spots, height)
        obj = own.camera
        obj.name = table.get("name") or obj.name
    obj.data.lens = table.get("lens", obj.data.lens)
    if "ortho" in table:
        obj.data.type, obj.data.ortho_scale = "ORTHO", table["ortho"]
    if "location" in table:
        obj.data.clip_end += (obj.location - Vector(table["location"])).length
        obj.location = table["location"]
    if "target" in table:
        obj.rotation_euler = (
            (obj.location - Vector(table["target"])).to_track_quat("Z", "Y").to_euler()
        )
    if "rotation" in table:
        obj.rotation_euler = np.radians(table["rotation"])
    return obj
