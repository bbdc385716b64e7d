"""A scene as a recipe: its TOML, and beside that a .blend of its objects and PNGs of its images."""

import math
import warnings
from contextlib import suppress
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image, Object, Scene

from ..blender import compat, images, scenes, tags
from ..blender.color_management import view_settings_of
from ..blender.object_data import is_sun, light_of
from ..blender.temp_data import temporary_data
from ..core import files, toml_files
from ..core.errors import GrassError, GrassWarning
from ..core.images.color import to_srgb
from ..core.settings import presets
from ..core.settings.export_options import LARGEST_PICTURE, RECIPE_FORMAT
from ..core.settings.inputs import OF_SETTING, PUSHERS_IN_USE
from ..core.settings.row import Values
from ..core.settings.table import PAINTS, SETTINGS, is_open, owned_by
from ..field import collections, grounds, maps, parts
from ..field.sync import plants, textures
from ..field.tools import trails
from ..studio import world_light

Beside = dict[str, bytes]
"""The further files, by name."""


def write(scene: Scene, fields: list[Object], path: Path) -> None:
    every = [parts.Parts(field).read_settings() for field in fields]
    shown = scenes.rendered_objects(scene.view_layers[0])
    cameras = sorted(
        (obj for obj in scene.objects if obj.type == "CAMERA"),
        key=lambda obj: (obj != scene.camera, obj.name),
    )
    suns = [obj for obj in shown if is_sun(obj)]
    sun = suns[0] if len(suns) == 1 and not suns[0].animation_data else None
    # A scene with no light of its own is shown in daylight, in the viewport and from its recipe.
    is_lit = (
        any(obj.type == "LIGHT" for obj in shown) or world_light.plain_light(scene.world) is None
    )
    used = {obj for values in every for obj in _objects(values)} | set(cameras)
    written = {obj for obj in shown | used if not (parts.is_part(obj) or tags.role_of(obj))} - {sun}
    blend, beside, render = f"{path.stem}.objects.blend", Beside(), scene.render
    size = [
        min(max(side * render.resolution_percentage // 100, 1), LARGEST_PICTURE)
        for side in (render.resolution_x, render.resolution_y)
    ]
    table = {
        "format": RECIPE_FORMAT,
        "outputs": [
            "godot" if any(map(is_open, every)) else "field.glb",
            "scene.blend",
            "preview.png",
        ],
        "frames": [max(scene.frame_current, 0)],
        "fps": round(1 / scenes.frame_seconds(scene), 4),
        "ground": {"file": blend, "object": grounds.list_grounds(every[0])[0].name},
        "wind": {
            row.name.removeprefix("wind_"): row.shown(every[0][row.name])
            for row in owned_by("wind")
        },
        "sun": _sun(sun) if sun else {"strength": 0} if is_lit else {},
        "sky": {"world": scene.world.name} if scene.world else {},
        "picture": {
            "size": size,
            "view_transform": view_settings_of(scene).view_transform,
            "exposure": round(view_settings_of(scene).exposure, 4),
            "transparent": render.film_transparent,
        },
        "field": [
            _field(*each, f"{path.stem}.{n}", beside)
            for n, each in enumerate(zip(fields, every, strict=True), 1)
        ],
    } | ({"camera": [{"object": obj.name} for obj in cameras]} if cameras else {})
    with files.replacing(path) as draft:
        for name, content in beside.items():
            draft.with_name(files.DRAFT + name).write_bytes(content)
        _write_blend(draft.with_name(files.DRAFT + blend), written, shown, scene)
        draft.write_text(toml_files.toml_text(table), encoding="utf-8")


def _objects(values: Values) -> list[Object]:
    named = [values[row.name] for row in SETTINGS.values() if row.kind == "object"]
    several = (values[row.name] for row in SETTINGS.values() if row.kind == "collection")
    return [obj for obj in named if obj and not collections.is_deleted(obj)] + [
        obj for collection in several for obj in collections.list_members(collection)
    ]


def _write_blend(path: Path, objects: set[Object], shown: set[Object], source: Scene) -> None:
    with temporary_data() as temporary:
        scene = temporary(bpy.data.scenes.new("Recipe"))
        hidden = temporary(bpy.data.collections.new("Hidden"))
        scene.world, hidden.hide_render = source.world, True
        scene.unit_settings.scale_length = scenes.unit_scale(source)
        scene.collection.children.link(hidden)
        for obj in objects:
            (scene.collection if obj in shown else hidden).objects.link(obj)
        scene.view_layers[0].update()  # Writing a stale view layer is a crash.
        with files.written_by_blender(path):
            bpy.data.libraries.write(str(path), {scene}, path_remap="ABSOLUTE", compress=True)


def _sun(obj: Object) -> Values:
    x, y, z = obj.matrix_world.transposed()[2].xyz.normalized().to_tuple()
    light = light_of(obj)
    color = np.array(light.color, float)
    brightest = max(*color.tolist(), 1)
    return {
        "azimuth": round(math.degrees(math.atan2(y, x)), 3),
        "elevation": round(math.degrees(math.atan2(z, math.hypot(x, y))), 3),
        "strength": round(max(light.energy, 0) * brightest, 4),
        "color": to_srgb(color / brightest).round(4).tolist(),
        "shadows": light.use_shadow,
    }


def _field(field: Object, values: Values, stem: str, beside: Beside) -> Values:
    """Its last built-in preset, and what differs from that."""
    original, preset = parts.Parts(field), field.get(presets.LAST)
    preset = preset if preset in presets.files() else "meadow"
    usual = {name: row.default for name, row in SETTINGS.items()} | presets.load(preset)
    soil = grounds.ground_color_settings(values["ground"] or grounds.list_grounds(values)[0])
    table: Values = {"name": field.name, "preset": preset}
    for name, row in SETTINGS.items():
        value = values[name]
        given = soil[name] if name in soil else row.stored(usual[name])
        # Own plants change what a new field starts from.
        is_stated = row.is_number and row.in_presets and (values["plant"] or values["plants"])
        if row.owner == "wind" or (row.shown(value) == row.shown(given) and not is_stated):
            continue
        if row.kind == "image" and value and all(value.size):
            table[name] = f"{stem}.{name}.png"
            beside[table[name]] = images.to_png(_pixels(name, value))
        elif row.kind == "collection":
            table[name] = [obj.name for obj in collections.list_members(value)]
        elif row.is_number or row.kind == "text":
            table[name] = row.shown(value)
        else:
            is_there = value and (
                value in _objects(values) or (row.kind == "material" and value.users > 1)
            )
            table[name] = value.name if is_there else ""
    if painted := [role for role in PAINTS if tags.is_painted(values[f"{role}_map"])]:
        table["painted"] = painted
    if values["plants"]:
        table["weights"] = {
            obj.name: plants.plant_weight(obj) for obj in plants.plant_objects(values)
        }
    if (frame := maps.frame_of(field)) is not None:
        table["map_frame"] = frame.ravel().tolist()
    if trails.is_recorded(original) and original[PUSHERS_IN_USE]:
        table["trails"] = [field.users_scene[0].frame_start, field.users_scene[0].frame_end]
    return table | ({"keyframes": keyframes} if (keyframes := _keyframes(original)) else {})


def _pixels(setting: str, image: Image) -> np.ndarray:
    """Those that give the field the same image again."""
    if tags.is_painted(image):
        return images.pixels_of(image)[..., :3]
    use, largest = textures.use_of(setting), textures.largest_of(setting)
    if use in ("mask", "amount"):
        with suppress(GrassError):  # One that is ignored is written as it is.
            return textures.encoded_pixels(image, use, largest)
    return textures.encoded_pixels(image, "channels", largest)


def _keyframes(original: parts.Parts) -> Values:
    found: Values = {}
    for row in (row for row in SETTINGS.values() if row.is_number):
        part = original.part(row.owner)
        path = part.data_path(OF_SETTING[row.name])
        curves = [curve for curve in compat.fcurves(part.object) if curve.data_path == path]
        for frame in sorted({point.co.x for curve in curves for point in curve.keyframe_points}):
            value = np.array(part[OF_SETTING[row.name]], float, ndmin=1)
            for curve in curves:
                value[curve.array_index] = curve.evaluate(frame)
            number = value[0] if row.kind in ("float", "angle") else round(value[0])
            stored = value if row.kind == "color" else number
            found.setdefault(row.name, []).append([frame, row.shown(stored)])
        if part.object.animation_data and any(
            e.data_path == path for e in part.object.animation_data.drivers
        ):
            message = f"A recipe runs no drivers, so {row.title} keeps its present value."
            warnings.warn(message, GrassWarning, stacklevel=1)
    return found
