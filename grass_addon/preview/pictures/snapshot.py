"""Draws the live shader offscreen, from a camera."""

from typing import Any, cast

import bpy
import gpu
import numpy as np
from bpy.types import Depsgraph, Object, Scene, ViewLayer, World
from gpu.types import GPUBatch, GPUFrameBuffer

from ...blender import scenes
from ...core.errors import GrassError
from ...core.geometry.attributes import COLOR
from ...core.geometry.camera import View
from ...field import find
from ...field.sync import update
from ...studio import world_light
from .. import drawing, fields, lighting, scene_meshes
from ..device import uploads
from ..device.cache import GpuCache
from ..device.state import bound
from ..frame import Frame

LARGEST = 8192
"""Pixels across, before scaling down. Every GPU that runs Blender has that."""


def start_gpu() -> None:
    if not bpy.app.background:
        return
    if not hasattr(gpu, "init"):
        raise GrassError(
            "A preview picture needs a GPU context. "
            "Use Blender 5.2 or later, or run this Blender with a window (without -b)."
        )
    try:
        gpu.init()
    except (RuntimeError, SystemError) as error:
        raise GrassError(f"Cannot start the GPU ({error}). Install a graphics driver.") from error


def view_of(
    camera: Object,
    depsgraph: Depsgraph,
    width: int,
    height: int,
    pixel: tuple[float, float] = (1, 1),
) -> View:
    """`pixel` is the shape of a pixel: its width and its height."""
    camera = camera.evaluated_get(depsgraph)
    projection = camera.calc_matrix_camera(
        depsgraph, x=width, y=height, scale_x=pixel[0], scale_y=pixel[1]
    )
    matrix = camera.matrix_world.normalized().inverted()
    return View(np.array(matrix), np.array(projection), width, height)


def picture(scene: Scene, width: int, height: int, samples: int = 1) -> np.ndarray:
    """Linear display RGBA from the scene's camera, bottom row first, as a render would light it."""
    if scene.camera is None:
        raise GrassError(f"{scene.name} has no camera. Add one.")
    if not (min(width, height, samples) >= 1 and max(width, height) * samples <= LARGEST):
        raise GrassError(f"A picture's sides times its samples must be from 1 to {LARGEST:,}.")
    start_gpu()
    update.update_scene(scene)
    depsgraph = scenes.depsgraph_of(scene)
    # The detail is that of the final size, so more samples only smooth the edges.
    view = view_of(scene.camera, depsgraph, width, height)
    rendered = scenes.rendered_objects(cast(ViewLayer, depsgraph.view_layer))
    lights = [obj for obj in depsgraph.objects if obj.type == "LIGHT" and obj.original in rendered]
    light = lighting.scene_lighting(scene, lights, None, view, lighting.at_once)
    tone = lighting.tone_of(scene, None, lighting.at_once)
    backdrop = None if scene.render.film_transparent else _backdrop(scene.world, view)
    depsgraph, cache = scenes.depsgraph_of(scene), GpuCache()
    owned = find.drawable_fields(scene)
    shown = dict.fromkeys(
        field.evaluated_get(depsgraph) for owner, field in owned if owner in rendered
    )
    occluders = [
        occluder
        for occluder in scene_meshes.gather_meshes(depsgraph, cache)
        if occluder.owner in rendered
    ]
    live_fields = fields.list_live_fields([obj for obj in shown if obj.is_evaluated], cache)
    frame = Frame(view, scenes.current_seconds(scene), light, tone)

    size = width * samples, height * samples
    canvas = gpu.types.GPUOffScreen(*size, format="RGBA16F")
    try:
        with bound(canvas):
            target = gpu.state.active_framebuffer_get()
            target.clear(color=(0, 0, 0, 0), depth=1.0)
            if backdrop:
                backdrop.draw(frame.use("sky"))
            drawing.raise_first(
                drawing.draw(live_fields, occluders, frame, cache, with_occluders=True)
            )
            pixels = pixels_of(target, *size)
    finally:
        canvas.free()
    return pixels.reshape(height, samples, width, samples, 4).clip(0, 1).mean(axis=(1, 3))


def pixels_of(target: GPUFrameBuffer, width: int, height: int) -> np.ndarray:
    # The stubs know neither a buffer's flat size nor that numpy can read it.
    data: Any = target.read_color(0, 0, width, height, 4, 0, "FLOAT")
    data.dimensions = width * height * 4  # 4.3 gives numpy wrong strides otherwise.
    return np.frombuffer(data, np.float32).reshape(height, width, 4)


def _backdrop(world: World | None, view: View) -> GPUBatch:
    """A batch of clip-space corners and colours."""
    even = world_light.plain_light(world)
    world = cast(World, world)  # The lack of one is a plain light.
    if even or not hasattr(world, "cycles"):
        color = even.ambient[0] if even else np.array(world.color)
        corners = np.array([(-1, -1, 0, 1), (3, -1, 0, 1), (-1, 3, 0, 1)])
        return uploads.batch(
            {"corner": corners, "light": np.tile(color, (3, 1))}, np.array([(0, 1, 2)])
        )
    ball = world_light.backdrop(world)
    zoom = np.diag(view.projection)[:2] if view.is_perspective else (1e3, 1e3)
    x, y, z = view.matrix[:3, :3] @ ball.positions.T
    corners = np.column_stack([x * zoom[0], y * zoom[1], 0 * z, -z])
    return uploads.batch({"corner": corners, "light": ball.extras[COLOR][:, :3]}, ball.triangles)
