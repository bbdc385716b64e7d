"""The benchmark's jobs for files and renders."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import bpy
from bpy.types import Object

from grass_addon import api
from grass_addon.studio import demo_scene

from . import stock
from .timing import Steps, added_memory, context, planted, row, seconds


def _written(export: Callable[[str], object], path: str, runs: int) -> tuple[float, float, float]:
    """The median seconds, and the megabytes of added memory and of the file."""
    found = []
    for _ in range(runs):
        Path(path).unlink(missing_ok=True)  # Each writes a new file.
        found.append(added_memory(partial(export, path)))
    times, memory = zip(*found, strict=True)
    return statistics.median(times), max(memory), Path(path).stat().st_size / 1e6


def mesh(ground: Object, blades: int, name: str, instanced: bool = False) -> Steps:
    field = planted(ground, blades)
    yield None
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/{name}"
        ours = _written(partial(api.export_field, field, instanced=instanced), path, 5)
        is_merged = name.endswith(".glb") and not instanced
        baseline = stock.instances(field, realized=is_merged)
        theirs = _written(
            partial(stock.export, baseline, instanced=instanced), path, 1 if instanced else 3
        )
    notes = f"added memory {ours[1]:.0f} and {theirs[1]:.0f} MB; "
    notes += f"files {ours[2]:.0f} and {theirs[2]:.0f} MB"
    yield row(f"{name}, {blades:,}", ours[0], theirs[0], notes)


def scaling(ground: Object) -> Steps:
    def scatter(field: api.Field, _path: str) -> int:
        field.update(seed=field.settings()["seed"] + 1)
        return field.count

    works: dict[str, tuple[int, Callable[[api.Field, str], object]]] = {
        "scatter": (1_000_000, scatter),
        "instanced.glb": (1_000_000, partial(api.export_field, instanced=True)),
        "merged.glb": (100_000, api.export_field),
        "field.obj": (10_000, api.export_field),
        "godot": (1_000_000, api.export_godot),
        "web": (1_000_000, api.export_web),
        "maps": (100_000, api.export_maps),
    }
    for name, (blades, work) in works.items():
        times = []
        for count in (blades, 10 * blades):
            field, each = planted(ground, count), []
            for _ in range(3 if count < 5_000_000 or name == "scatter" else 1):
                with tempfile.TemporaryDirectory() as folder:
                    each.append(seconds(partial(work, field, f"{folder}/{name}")))
            times.append(statistics.median(each))
            field.remove()
        note = f"{times[1] / times[0]:.1f}× the time"
        yield row(
            f"{name}, {10 * blades:,} (baseline: ours, a tenth of that)", times[1], times[0], note
        )


def _rendered(samples: int) -> tuple[float, float]:
    """Seconds and peak bytes of a Cycles render of this file, in a Blender of its own."""
    scene = context.scene
    scene.render.engine, scene.render.resolution_x, scene.render.resolution_y = "CYCLES", 640, 360
    scene.cycles.samples, scene.cycles.use_denoising = samples, False
    with tempfile.TemporaryDirectory() as folder:
        bpy.ops.wm.save_as_mainfile(filepath=f"{folder}/a.blend", copy=True)
        command = [
            bpy.app.binary_path,
            "-b",
            "--factory-startup",
            f"{folder}/a.blend",
            "-o",
            f"{folder}/",
            "-f",
            "1",
        ]
        began = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        assert status == 0
        return time.perf_counter() - began, usage.ru_maxrss * 1024


def renders(ground: Object) -> Steps:
    field = planted(ground, 1_000_000)
    demo_scene.daylight(context.scene)
    demo_scene.camera(context.scene, field.roots(), 0.8)
    context.scene.camera.data.lens = 50
    ours, whole = _rendered(16), _rendered(1)
    field.update(render_cull=True)
    yield row(
        "Cycles to the first pixel, 1M, culled (baseline: ours, not culled)",
        _rendered(1)[0],
        whole[0],
    )
    field.update(render_cull=False, ground_tint=0)
    untinted = _rendered(16)
    stock.instances(field, shaded=True).hide_viewport = True
    theirs = _rendered(16)
    for name, each in {"with ground tint": ours, "blades alone": untinted}.items():
        notes = f"peak memory {each[1] / 1e9:.2f} GB and {theirs[1] / 1e9:.2f} GB"
        yield row(f"Cycles render, 1M, 16 samples, {name}", each[0], theirs[0], notes)
