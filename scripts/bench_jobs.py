"""The benchmark's jobs, inside Blender. A job yields rows, or None to let the main loop run."""

import os
import platform
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import bench_stock
import bpy
import gpu
import numpy as np
from mathutils import Quaternion, Vector

from grass_addon import api
from grass_addon.batch import grounds
from grass_addon.core.glsl import DISRUPTION
from grass_addon.preview.uploads import COUNTS
from grass_addon.scene import painting, stage

Steps = Iterator[list[str] | None]
context: Any = bpy.context
FRAMES, WARM_UP = 5, 3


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
    return JOBS[job](ground)


def _field(ground: Any, blades: int, preset: str = "meadow") -> api.Field:
    field = api.add_field(ground, preset, density=1)
    field.update(density=blades / field.count)
    return field


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _row(work: str, ours: float, baseline: float, notes: str = "") -> list[str]:
    times = (f"{seconds * 1000:,.0f} ms" for seconds in (ours, baseline))
    return [work, *times, f"{baseline / ours:,.1f}×", notes]


def _redraw() -> None:
    bpy.ops.wm.redraw_timer(type="DRAW_WIN_SWAP", iterations=1)


def _view() -> Any:
    """The context has no area after a redraw."""
    areas = context.window_manager.windows[0].screen.areas
    return next(area for area in areas if area.type == "VIEW_3D").spaces.active.region_3d


def _look(field: api.Field, above: bool) -> Callable[[], None]:
    """A function that puts the view at eye level in the field, or over all of it."""
    roots = field.roots()
    low, high = roots.min(axis=0), roots.max(axis=0)
    spot = low + (high - low) * (0.5, 0.2, 0)
    eye = roots[np.abs(roots - spot)[:, :2].sum(axis=1).argmin()] + (0, 0, 1.7)
    target = eye + np.array([0, 5, -0.6])
    if above:
        target = (low + high) / 2
        eye = target + np.array([0, -0.3, 1.3]) * (high - low).max()

    def place() -> None:
        view, offset = _view(), Vector((eye - target).tolist())
        view.view_location, view.view_distance = target, offset.length
        view.view_rotation = offset.to_track_quat("Z", "Y")

    return place


def _orbit(place: Callable[[], None]) -> float:
    """The median time of a frame while the view turns."""
    place()
    times = []
    for _ in range(WARM_UP + FRAMES):
        view = _view()
        view.view_rotation = Quaternion((0, 0, 1), 0.01) @ view.view_rotation
        times.append(_seconds(_redraw))
    return statistics.median(times[WARM_UP:])


def frames(ground: Any) -> Steps:
    field = _field(ground, 1_000_000)
    views = {"eye level": _look(field, False), "from above": _look(field, True)}
    _redraw()
    yield None
    ours, notes = {}, {}
    for name, place in views.items():
        before = COUNTS.copy()
        ours[name] = _orbit(place)
        each = {key: count / (WARM_UP + FRAMES) for key, count in (COUNTS - before).items()}
        notes[name] = f"{each['draws']:.0f} draw calls, {each['vertices']:,.0f} vertices"
    stock = bench_stock.instances(field)
    theirs = {name: _orbit(place) for name, place in views.items()}
    bpy.data.objects.remove(stock)
    for name, place in views.items():
        bare = _orbit(place)
        work = f"Grass's share of a frame, 1M blades, {name}"
        yield _row(work, ours[name] - bare, theirs[name] - bare, notes[name])


def styles(ground: Any) -> Steps:
    for scale, size in ((0.1, "10 m"), (1, "100 m")):
        ground.scale = (scale,) * 3
        for preset in ("meadow", "stylized", "cards", "shells"):
            field = api.add_field(ground, "meadow", density=10)
            place = _look(field, False)
            field.update(preset)
            _redraw()
            yield None
            ours, count = _orbit(place), field.count
            stock = bench_stock.instances(field) if count else bench_stock.shells(field)
            theirs = _orbit(place)
            bpy.data.objects.remove(stock)
            bare = _orbit(place)
            note = f"{count:,} plants" if count else "baseline: opaque layers, with no strands"
            yield _row(f"Share of a frame, {preset}, {size}", ours - bare, theirs - bare, note)


def edits(ground: Any) -> Steps:
    field = _field(ground, 1_000_000)
    _look(field, False)()
    ball = _ball()
    field.update(pushers=[ball])
    maps = {name: painting.own_map(field.object, name) for name in DISRUPTION}
    field.update()
    _redraw()
    yield None

    def stroke(name: str, step: int) -> None:
        maps[name].pixels[4000 * step] = 0.5

    changes: dict[str, Callable[[int], object]] = {
        "Density edit": lambda _: field.update(density=field.settings()["density"] * 1.001),
        "Look edit": lambda step: field.update(color_young=(0.3, 0.5 + step / 100, 0.1)),
        "Frame change": lambda step: context.scene.frame_set(step + 2),
        "Moving pusher": lambda step: setattr(ball, "location", (step, 0, 0)),
    } | {f"{name.title()} map edit": partial(stroke, name) for name in DISRUPTION}
    times: dict[str, float] = {}
    for name, change in changes.items():
        before, each = Counter(COUNTS), []
        for step in range(5):
            each.append(_seconds(partial(change, step)) + _seconds(context.view_layer.update))
            _redraw()
        times[name], uploads = statistics.median(each), COUNTS["roots"] - before["roots"]
        work = f"{name}, 1M blades, until evaluated (baseline: our density edit)"
        yield _row(work, times[name], times["Density edit"], f"{uploads} root uploads in 5 edits")


def _ball() -> Any:
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=3)
    return context.view_layer.objects.active


def clearing(ground: Any) -> Steps:
    rocks = [_ball() for _ in range(50)]
    for rock, place in zip(rocks, np.random.default_rng(0).uniform(-45, 45, (50, 3)), strict=True):
        rock.location, rock.scale.z = place * (1, 1, 0), 12
    times = []
    for blades in (100_000, 1_000_000):
        field = _field(ground, blades)
        field.update(mask_clear=rocks)

        def scatter(field: api.Field = field) -> None:
            field.update(seed=field.settings()["seed"] + 1)
            context.view_layer.update()

        times.append(statistics.median(_seconds(scatter) for _ in range(3)))
        field.remove()
    work = "Scatter clear of 50 objects, 1M (baseline: ten times our 100,000)"
    yield _row(work, times[1], 10 * times[0], "1× is linear")


def glb(ground: Any, blades: int, instanced: bool) -> Steps:
    field = _field(ground, blades)
    yield None
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{folder}/{name}.glb" for name in ("ours", "stock")]
        export = partial(api.export_field, field, files[0], instanced=instanced)
        times = []
        for _ in range(3):
            Path(files[0]).unlink(missing_ok=True)  # Both write a new file.
            times.append(_seconds(export))
        ours = statistics.median(times)
        stock = bench_stock.instances(field, realized=not instanced)
        theirs = _seconds(partial(bench_stock.export_glb, stock, files[1], instanced=instanced))
        sizes = " and ".join(f"{Path(file).stat().st_size / 1e6:.0f} MB" for file in files)
    yield _row(f"{'Instanced' if instanced else 'Merged'} .glb, {blades:,}", ours, theirs, sizes)


def godot(ground: Any) -> Steps:
    if not shutil.which("godot"):
        yield ["Godot frame", "", "", "", "needs godot on PATH"]
        return
    for blades in (100_000, 1_000_000):
        field = _field(ground, blades)
        _look(field, False)()
        scene = context.scene
        scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
        scene.camera.data.lens = 25
        _view().update()
        scene.camera.matrix_world = _view().view_matrix.inverted()
        with tempfile.TemporaryDirectory() as folder:
            export = _seconds(partial(api.export_godot, field, folder, project=True))
            size = sum(path.stat().st_size for path in Path(folder).iterdir()) / field.count
            field.remove()
            script = Path(__file__).with_name("bench_godot.gd")
            options = f"--audio-driver Dummy --resolution 1280x720 --path {folder}".split()
            command = ["godot", *options, "-s", str(script)]
            output = subprocess.check_output(command, text=True, stderr=subprocess.STDOUT)
        load, ours, theirs = map(float, output.split("seconds:")[1].split()[:3])
        notes = f"export {export:.2f} s, load {load:.2f} s, {size:.0f} bytes a blade"
        yield _row(f"Godot frame, {blades:,} blades, eye level", ours, theirs, notes)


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


def renders(ground: Any) -> Steps:
    field = _field(ground, 1_000_000)
    stage.daylight(context.scene)
    stage.camera(context.scene, field.roots(), 0.8)
    context.scene.camera.data.lens = 50
    ours, whole = _rendered(16), _rendered(1)
    field.update(render_cull=True)
    yield _row(
        "Cycles to the first pixel, 1M, culled (baseline: ours, not culled)",
        _rendered(1)[0],
        whole[0],
    )
    field.update(render_cull=False, ground_tint=0)
    untinted = _rendered(16)
    bench_stock.instances(field, shaded=True).hide_viewport = True
    theirs = _rendered(16)
    for name, each in {"with ground tint": ours, "blades alone": untinted}.items():
        notes = f"peak memory {each[1] / 1e9:.2f} GB and {theirs[1] / 1e9:.2f} GB"
        yield _row(f"Cycles render, 1M, 16 samples, {name}", each[0], theirs[0], notes)


JOBS: dict[str, Callable[[Any], Steps]] = {
    "frames": frames,
    "styles": styles,
    "edits": edits,
    "renders": renders,
    "godot": godot,
    "clearing": clearing,
    "instanced glb": partial(glb, blades=50_000, instanced=True),
    "merged glb": partial(glb, blades=250_000, instanced=False),
}
