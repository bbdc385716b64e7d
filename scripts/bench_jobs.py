"""The benchmark's jobs by name, inside Blender."""

import os
import platform
from collections.abc import Callable
from functools import partial
from typing import Any

import bench_edits
import bench_engines
import bench_exports
import bench_frames
import bpy
import gpu
from bench_timing import Steps, context

from grass_addon.batch import grounds
from grass_addon.scene import stage


def machine() -> str:
    return (
        f"Blender {bpy.app.version_string}, {gpu.platform.renderer_get()}, {platform.machine()}, "
        f"{os.cpu_count()} cores, viewport {context.region.width} × {context.region.height}"
    )


def start(job: str, file: str | None) -> Steps:
    stage.clear()
    context.window_manager.grass_animate = False
    ground = grounds.load(context.scene, {"file": file, "size": 100, "relief": 8, "seed": 0})
    ground.select_set(False)
    context.region_data.view_perspective, context.space_data.clip_end = "PERSP", 5000
    return JOBS[job](ground)


JOBS: dict[str, Callable[[Any], Steps]] = {
    "frames": bench_frames.frames,
    "sizes": bench_frames.sizes,
    "grounds": bench_frames.grounds_of_all_kinds,
    "styles": bench_frames.styles,
    "open world": bench_frames.open_world,
    "idle": bench_frames.idle,
    "density": bench_edits.density,
    "edits": bench_edits.edits,
    "clearing": bench_edits.clearing,
    "instanced glb": partial(
        bench_exports.mesh, blades=50_000, name="instanced.glb", instanced=True
    ),
    "merged glb": partial(bench_exports.mesh, blades=250_000, name="merged.glb"),
    "obj": partial(bench_exports.mesh, blades=50_000, name="field.obj"),
    "scaling": bench_exports.scaling,
    "renders": bench_exports.renders,
    "godot frames": bench_engines.godot,
    "godot open world": bench_engines.godot_open_world,
    "browser": bench_engines.browser,
}
