"""Builds a recipe's scene, inside Blender."""

import math
import re
from pathlib import Path
from typing import Any, NamedTuple, cast

import bpy
import numpy as np
from bpy.types import Object, Scene, SunLight
from mathutils import Vector

from ... import api
from ...api import authoring, plants
from ...api.field import grown_spots
from ...blender import compat, scenes
from ...core.errors import GrassError, unknown
from ...core.images.color import to_linear
from ...core.settings.row import DATA_LISTS
from ...core.settings.table import SETTINGS
from ...studio import demo_scene
from ..recipes.tables import Table
from . import grounds, notes


class Built(NamedTuple):
    fields: list[api.Field]
    cameras: list[Object]


def ground(recipe: Table) -> Object | list[Object]:
    """Empties the scene, and brings in the objects of the recipe's files."""
    demo_scene.clear()
    current = scenes.current_scene()
    current.unit_settings.scale_length = 1
    current.frame_current = recipe["frames"][0]
    found = grounds.load(current, recipe["ground"])
    for path in filter(None, recipe["include"]):
        grounds.include(current, Path(path))
    return found


def scene(recipe: Table) -> Built:
    """All that an earlier recipe may have changed is set again."""
    current, below, picture = scenes.current_scene(), ground(recipe), recipe["picture"]
    current.render.fps = math.ceil(recipe["fps"])
    current.render.fps_base = current.render.fps / recipe["fps"]
    current.render.resolution_x, current.render.resolution_y = picture["size"]
    current.render.engine = "CYCLES"  # type: ignore[assignment]  # It needs no GPU.
    current.render.film_transparent = picture["transparent"]
    cycles = compat.cycles_of(current)
    cycles.samples, cycles.use_denoising = picture["samples"], False
    cycles.property_unset("transparent_max_bounces")
    for name in recipe["hide"]:
        named("hide", "object", name).hide_render = True
    wind = {f"wind_{key}": value for key, value in recipe["wind"].items()}
    fields = [_field(below, wind | table) for table in recipe["field"]]
    first, last = recipe["frames"][0], recipe["frames"][-1]
    # Trails hold only for the frames over which they were recorded, which the scene now has.
    if not any("trails" in table for table in recipe["field"]):
        current.frame_start, current.frame_end = (
            (first, last) if first < last else (min(first, 1), max(last, 250))
        )
    current.frame_set(first)
    _light(current, recipe["sun"], recipe["sky"])
    _use_transform("picture.view_transform", picture["view_transform"])
    assert current.view_settings
    current.view_settings.exposure = picture["exposure"]
    spots = max(map(grown_spots, fields), key=len)
    if not len(spots):
        cure = "Raise the density or the slope limit, or loosen a mask."
        raise GrassError(f"No blade grows. {' '.join(notes.list_notes(fields)) or cure}")
    height = max(each.settings()["size_large"] for each in fields)
    cameras = [_camera(current, table, spots, height) for table in recipe["camera"]]
    current.camera = cameras[0]
    return Built(fields, cameras)


def named(key: str, kind: str, name: str | list[str] | None) -> Any:
    """What a name in the recipe stands for. A view transform can only be checked by use."""
    if isinstance(name, list):
        return [named(key, "object", each) for each in name] or None
    if not name:
        return None
    if kind == "image":
        return authoring.load_image(key, name)
    if kind == "transform":
        return _use_transform(key, name)
    every = bpy.data.objects if kind == "camera" else getattr(bpy.data, f"{kind}s")
    known = {each.name: each for each in every if kind != "camera" or each.type == "CAMERA"}
    if name not in known:
        raise unknown(f"{kind} for {key}", name, known)
    return known[name]


def _use_transform(key: str, name: str) -> None:
    view: Any = scenes.current_scene().view_settings  # The stubs know no view transforms.
    try:
        view.view_transform = name
    except TypeError as error:  # Only this message lists the choices.
        known = re.findall(r"'([^']+)'", str(error).rpartition("not found in")[2])
        if not (same := [each for each in known if each.lower() == name.lower()]):
            raise unknown(key, name, known) from None
        _use_transform(key, same[0])


def _field(below: Object | list[Object], table: Table) -> api.Field:
    values = {
        key: named(f"field.{key}", SETTINGS[key].kind, value)
        if SETTINGS[key].kind in DATA_LISTS
        else value
        for key, value in table.items()
        if key in SETTINGS
    }
    for name, weight in table.get("weights", {}).items():
        plants.set_weight(named("field.weights", "object", name), weight)
    painted = {role: values.pop(f"{role}_map", None) for role in table.get("painted", ())}
    first, several = values.pop("ground", None), values.pop("grounds", None)
    field = api.add_field(first or several or below, table["preset"], **values)
    if first and several:
        field.update(grounds=several)
    if table.get("name"):
        field.object.name = table["name"]
    for role, image in painted.items():
        if image:
            authoring.set_map_from_image(field, role, image)
    if "map_frame" in table:
        authoring.set_map_frame(field, table["map_frame"])
    for name, pairs in table.get("keyframes", {}).items():
        for frame, value in pairs:
            field.update(**{name: value})
            field.keyframe(name, frame)
    if "trails" in table:
        current = scenes.current_scene()
        current.frame_start, current.frame_end = sorted(table["trails"])
        api.record_trails(field)
    return field


def _light(current: Scene, sun: Table, sky: Table) -> None:
    lamp = demo_scene.sun(
        current, **{key: math.radians(sun[key]) for key in ("azimuth", "elevation") if key in sun}
    )
    light = cast(SunLight, lamp.data)
    light.energy, light.use_shadow = sun.get("strength", light.energy), sun["shadows"]
    if "color" in sun:
        light.color = to_linear(sun["color"]).tolist()
    if not light.energy:
        bpy.data.objects.remove(lamp)
    color = tuple(to_linear(sky["color"]).tolist()) if "color" in sky else None
    image = named("sky.image", "image", sky.get("image"))
    current.world = named("sky.world", "world", sky.get("world")) or demo_scene.sky(
        color or image, sky["strength"]
    )


def _camera(current: Scene, table: Table, spots: np.ndarray, height: float) -> Object:
    if not (obj := named("camera.object", "camera", table.get("object"))):
        demo_scene.camera(current, spots, height)
        obj = current.camera
        assert obj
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
