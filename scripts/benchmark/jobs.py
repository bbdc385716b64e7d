"""The benchmark's jobs by name, inside Blender."""

import os
import platform
from collections.abc import Callable
from functools import partial

import bpy
import gpu
from bpy.types import Object

from grass_addon.batch.worker import grounds
from grass_addon.studio import demo_scene

from . import edits, engines, exports, frames
from .timing import Steps, context


def machine() -> str:
    return (
        f"Blender {bpy.app.version_string}, {gpu.platform.renderer_get()}, {platform.machine()}, "
        f"{os.cpu_count()} cores, viewport {context.region.width} × {context.region.height}"
    )


def start(job: str, file: str | None) -> Steps:
    demo_scene.clear()
    context.window_manager.grass_animate = False
    ground = grounds.load(context.scene, {"file": file, "size": 100, "relief": 8, "seed": 0})
    assert not isinstance(ground, list)
    ground.select_set(False)
    context.region_data.view_perspective, context.space_data.clip_end = "PERSP", 5000
    return JOBS[job](ground)


JOBS: dict[str, Callable[[Object], Steps]] = {
    "frames": frames.frames,
    "sizes": frames.sizes,
    "grounds": frames.grounds_of_all_kinds,
    "styles": frames.styles,
    "open world": frames.open_world,
    "idle": frames.idle,
    "density": edits.density,
    "edits": edits.edits,
    "clearing": edits.clearing,
    "instanced glb": partial(exports.mesh, blades=50_000, name="instanced.glb", instanced=True),
    "merged glb": partial(exports.mesh, blades=250_000, name="merged.glb"),
    "obj": partial(exports.mesh, blades=50_000, name="field.obj"),
    "scaling": exports.scaling,
    "renders": exports.renders,
    "godot frames": engines.godot,
    "godot open world": engines.godot_open_world,
    "browser": engines.browser,
}
