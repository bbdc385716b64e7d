"""The benchmark's jobs for Godot and the browser."""

import json
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import bpy
from bpy.types import Object

from grass_addon import api
from grass_addon.studio import demo_scene

from .timing import Steps, context, look, planted, row, seconds, viewport


def _with_camera(field: api.Field) -> api.Field:
    look(field, False)()
    scene = context.scene
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.data.lens = 25
    viewport().update()
    scene.camera.matrix_world = viewport().view_matrix.inverted()
    return field


def _in_godot(field: api.Field, *arguments: str) -> tuple[list[float], str]:
    """The seconds of godot.gd, and notes. It removes the field."""
    with tempfile.TemporaryDirectory() as folder:
        export = seconds(partial(api.export_godot, _with_camera(field), folder, project=True))
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
        field.remove()
        options = f"--audio-driver Dummy --resolution 1280x720 --path {folder}".split()
        command = [
            "godot",
            *options,
            "-s",
            str(Path(__file__).with_name("godot.gd")),
            "--",
            *arguments,
        ]
        output = subprocess.check_output(command, text=True, stderr=subprocess.STDOUT)
    load, script, *frames = map(float, output.split("seconds:")[1].splitlines()[0].split())
    notes = f"export {export:.2f} s, load {load:.2f} s, {size / 1e6:.1f} MB"
    return frames, f"{notes}, script {script * 1e3:.1f} ms"


def godot(ground: Object) -> Steps:
    if not shutil.which("godot"):
        yield ["Godot frame", "", "", "", "needs godot on PATH"]
        return
    for blades, scale in ((10_000, 0.1), (1_000_000, 1)):
        ground.scale = (scale,) * 3
        (ours, theirs), notes = _in_godot(planted(ground, blades), "whole")
        yield row(f"Godot frame, {blades:,} blades", ours, theirs, notes)
    ground.scale *= 10**0.5
    (large,), notes = _in_godot(planted(ground, 10_000_000))
    yield row("Godot frame, 10M on ten times the area (baseline: our 1M)", large, ours, notes)


def godot_open_world(_ground: Object) -> Steps:
    if shutil.which("godot"):
        (small,), _ = _in_godot(api.add_field(demo_scene.hills(100, 0)))
        (large,), notes = _in_godot(api.add_field(demo_scene.hills(2000, 0), open_world=True))
        yield row("Godot frame, 2 km (baseline: our 100 m)", large, small, notes)


_TIMED = """
    const times = [], script = [], pixel = new Uint8Array(4), gl = renderer.getContext();
    const update = field.update.bind(field);
    field.update = (...given) => {
        const began = performance.now();
        update(...given);
        script.push(performance.now() - began);
    };
    for (let frame = 0; frame < 5; frame++) {
        const began = performance.now();
        draw(frame / 24);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        times.push(performance.now() - began);
    }
    document.title = [times, script].map((each) => each.sort((a, b) => a - b)[2] / 1000).join(" ")
"""


def _in_browser(field: api.Field) -> tuple[float, str]:
    with tempfile.TemporaryDirectory() as folder:
        export = seconds(partial(api.export_web, _with_camera(field), folder))
        field.remove()
        job = {
            "chromium": shutil.which("chromium"), "page": f"{folder}/index.html", "out": folder,
            "size": (1280, 720), "steps": [_TIMED], "seconds": 0, "staged": True,
        }  # fmt: skip
        driver = Path(__file__).parents[2] / "tests" / "export" / "browse.js"
        report = json.loads(
            subprocess.check_output(["node", driver], input=json.dumps(job).encode())
        )
    frame, script = map(float, report["title"].split())
    return frame, f"export {export:.2f} s, script {script * 1e3:.1f} ms"


def browser(ground: Object) -> Steps:
    if not (shutil.which("chromium") and shutil.which("node")):
        yield ["Browser frame", "", "", "", "needs chromium and node on PATH"]
        return
    usual, notes = _in_browser(planted(ground, 1_000_000))
    yield row("Browser frame, 1M (baseline: itself)", usual, usual, notes)
    for blades, scale in ((10_000, 0.1), (10_000_000, 10**0.5)):
        ground.scale = (scale,) * 3
        frame, notes = _in_browser(planted(ground, blades))
        yield row(f"Browser frame, {blades:,} (baseline: our 1M)", frame, usual, notes)
    frame, notes = _in_browser(api.add_field(demo_scene.hills(2000, 0), open_world=True))
    yield row("Browser frame, 2 km (baseline: our 1M)", frame, usual, notes)
