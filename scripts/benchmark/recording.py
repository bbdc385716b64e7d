"""The frames that bench_gpu.py times. Blender draws each of them once here, and that is traced."""

from dataclasses import replace
from pathlib import Path

import bpy
import gpu
import numpy as np
from bpy.types import Object
from gpu.types import GPUOffScreen
from mathutils import Vector

from grass_addon import api
from grass_addon.batch.worker import grounds
from grass_addon.blender import scenes
from grass_addon.core.images import color
from grass_addon.core.shading import lights
from grass_addon.preview import drawing, fields, scene_meshes, tone
from grass_addon.preview.device.cache import GpuCache
from grass_addon.preview.device.state import bound
from grass_addon.preview.frame import Frame
from grass_addon.preview.lighting import Lighting
from grass_addon.preview.pictures import snapshot
from grass_addon.studio import demo_scene

from . import trace
from .timing import context, line_of_sight, planted

SIZE = 1920, 1080
_ALL_DETAIL = 1000


def record(path: Path, file: str | None) -> None:
    demo_scene.clear()
    snapshot.start_gpu()
    canvas = trace.start().types.GPUOffScreen(*SIZE, format="RGBA16F")
    ground = grounds.load(context.scene, {"file": file, "size": 100, "relief": 8, "seed": 0})
    assert not isinstance(ground, list)

    def compared(name: str, field: api.Field, above: bool = False) -> None:
        _draw(canvas, name, field, above)
        field.update(detail=_ALL_DETAIL)
        _draw(canvas, "", field, above)
        field.update(detail=1)

    field = planted(ground, 1_000_000)
    compared("1M, eye level", field)
    compared("1M, from above", field, above=True)
    field.update(cast_shadows=True)
    compared("1M, casting shadows", field)
    field.update("stylized", density=field.settings()["density"])
    compared("`stylized`, 1M", field)
    for preset in ("cards", "shells"):
        field.update(preset)
        compared(f"`{preset}`", field)
    field.remove()

    bpy.data.objects.remove(ground)
    field = api.add_field(demo_scene.hills(2000, 60), open_world=True)
    _draw(canvas, "A 2 km open world", field)
    field.update("cards", use_ground_color=True, pushers=[_pusher(field)])
    api.set_map(field, "burn", np.random.default_rng(0).random((200, 200)) ** 8)
    _draw(canvas, "The same as `cards`, painted and pushed", field)
    trace.save(path)


def _pusher(field: api.Field) -> Object:
    obj = bpy.data.objects.new("Pusher", None)
    obj.location = line_of_sight(field, False)[1] - (0, 0, 0.6)
    context.scene.collection.objects.link(obj)
    return obj


def _draw(canvas: GPUOffScreen, name: str, field: api.Field, above: bool = False) -> None:
    """As the viewport does, with smooth edges. No name stands for the last frame's baseline."""
    scene, cache = context.scene, GpuCache()
    eye, target = line_of_sight(field, above)
    if not scene.camera:
        demo_scene.camera(scene, eye[None], 0)
    scene.camera.data.lens, scene.camera.data.clip_end, scene.camera.location = 25, 5000, eye
    scene.camera.rotation_euler = Vector((eye - target).tolist()).to_track_quat("Z", "Y").to_euler()
    depsgraph = scenes.depsgraph_of(scene)
    light = Lighting(lights.DAYLIGHT, casts=field.settings()["cast_shadows"])
    frame = Frame(
        snapshot.view_of(scene.camera, depsgraph, *SIZE), 0, light, tone.Tone(tone.plain())
    )
    live_fields = fields.list_live_fields([field.object.evaluated_get(depsgraph)], cache)
    occluders = scene_meshes.gather_meshes(depsgraph, cache)
    for seconds in (0, 1):  # The first frame makes what the second only uses.
        if seconds:
            trace.mark("frame")
        with bound(canvas):
            trace.mark("clear")
            buffer = gpu.state.active_framebuffer_get()
            buffer.clear(color=(0, 0, 0, 0), depth=1.0)
            scene_meshes.draw(occluders, frame)
            trace.mark("grass")
            now = replace(frame, seconds=seconds)
            drawing.raise_first(drawing.draw(live_fields, occluders, now, cache, smooth=True))
            pixels = snapshot.pixels_of(buffer, *SIZE)
    trace.mark(
        "picture",
        name,
        np.rint(color.to_srgb(pixels[::3, ::3, :3].clip(0, 1)) * 255).astype(np.uint8),
    )
