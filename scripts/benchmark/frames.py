"""The benchmark's jobs for the viewport's frames."""

import cProfile
import pstats
import statistics
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, Literal

import bpy
import numpy as np
from bpy.types import Object

import grass_addon
from grass_addon import api
from grass_addon.blender.meshes import mesh_of
from grass_addon.preview import handler
from grass_addon.preview.device.uploads import COUNTS
from grass_addon.studio import demo_scene

from . import stock
from .timing import (
    FRAMES,
    WARM_UP,
    Steps,
    added_memory,
    context,
    look,
    orbit,
    planted,
    redraw,
    row,
    seconds,
    viewport,
)


def _compared(name: str, fields: list[api.Field], views: dict[str, Callable[[], None]]) -> Steps:
    """Each view against stock instances, which replace the fields."""
    redraw()
    yield None
    ours, notes = {}, {}
    for view, place in views.items():
        before = COUNTS.copy()
        ours[view] = orbit(place)
        each = {
            key: (COUNTS[key] - before[key]) / (WARM_UP + FRAMES) for key in ("draws", "vertices")
        }
        redraw()
        before = COUNTS.copy()
        redraw()
        notes[view] = (
            f"{each['draws']:.0f} draw calls, {each['vertices']:,.0f} vertices, "
            f"{COUNTS['uploads'] - before['uploads']} uploads at rest, "
            f"Python {_python(place) * 1e3:.1f} ms"
        )
    baseline = [stock.instances(each) if each.count else stock.shells(each) for each in fields]
    theirs = {view: orbit(place) for view, place in views.items()}
    bpy.data.batch_remove(baseline)
    for view, place in views.items():
        bare = orbit(place)
        yield row(
            f"Share of a frame, {name}, {view}", ours[view] - bare, theirs[view] - bare, notes[view]
        )


def _python(place: Callable[[], None]) -> float:
    """A frame's seconds in the draw handler, less those in draw calls, where Mesa works."""
    profile = cProfile.Profile()
    profile.runcall(orbit, place)
    stats: Any = pstats.Stats(profile)
    whole = sum(
        each[3]
        for key, each in stats.stats.items()
        if key[0] == handler.__file__ and key[2] == "_draw"
    )
    drawing = sum(
        each[3] for key, each in stats.stats.items() if "of 'GPU" in key[2] and "draw" in key[2]
    )
    return (whole - drawing) / (WARM_UP + FRAMES)


def _moved(
    place: Callable[[], None], kind: Literal["PERSP", "ORTHO"], down: float = 0
) -> Callable[[], None]:
    def moved() -> None:
        place()
        viewport().view_perspective = kind
        viewport().view_location.z -= down

    return moved


def frames(ground: Object) -> Steps:
    field = planted(ground, 1_000_000)
    eye, above = look(field, False), look(field, True)
    views = {"eye level": eye, "from above": above}
    views |= {"orthographic": _moved(above, "ORTHO"), "inside the grass": _moved(eye, "PERSP", 1.4)}
    yield from _compared("1M blades", [field], views)


def grounds_of_all_kinds(ground: Object) -> Steps:
    hills = ground.data
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=5, radius=30)
    ball = context.view_layer.objects.active
    ball.data.shade_smooth()
    ball.select_set(False)
    ground.hide_set(True)
    field = api.add_field(ball, density=88, slope_limit=180, align=1)
    yield from _compared("1M on a sphere", [field], {"from outside": look(field, True)})
    ground.data = bpy.data.meshes.new("Islands")
    bpy.data.objects.remove(ball)
    ground.hide_set(False)
    corners = np.random.default_rng(0).uniform(-150, 150, (2500, 1, 3)) * (1, 1, 0.01)
    corners = corners + np.array([(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0)])
    ground.data.from_pydata(
        corners.reshape(-1, 3).tolist(), [], np.arange(10_000).reshape(-1, 4).tolist()
    )
    field = planted(ground, 1_000_000)
    yield from _compared("1M on 2,500 islands", [field], {"eye level": look(field, False)})
    ground.data = hills
    fields = [planted(ground, 50_000) for _ in range(20)]
    for seed, field in enumerate(fields):
        field.update(seed=seed)
    yield from _compared("20 fields of 50,000", fields, {"eye level": look(field, False)})
    bpy.data.objects.remove(ground)
    x, y = np.meshgrid(*[np.linspace(0, 100, 1001)] * 2)
    field = planted(
        demo_scene.ground_from_heights(
            np.sin(x / 9) * np.cos(y / 7) * 2 + np.sin(3 * x + y) / 20, 100
        ),
        1_000_000,
    )
    yield from _compared("1M on 2M triangles", [field], {"eye level": look(field, False)})


def _share(field: api.Field) -> Generator[None, None, tuple[float, str]]:
    """Of a frame at eye level. It removes the field."""
    place = look(field, False)
    redraw()
    yield None
    before, ours = COUNTS["vertices"], orbit(place)
    note = f"{(COUNTS['vertices'] - before) / (WARM_UP + FRAMES):,.0f} vertices"
    field.remove()
    return ours - orbit(place), note


def sizes(ground: Object) -> Steps:
    usual, _ = yield from _share(planted(ground, 1_000_000))
    ground.scale *= 10**0.5
    large, note = yield from _share(planted(ground, 10_000_000))
    yield row("Share of a frame, 10M on ten times the area (baseline: our 1M)", large, usual, note)
    ground.scale /= 1000**0.5
    field = planted(ground, 10_000)
    yield from _compared("10,000 blades", [field], {"eye level": look(field, False)})


def styles(ground: Object) -> Steps:
    for preset in ("stylized", "cards", "shells"):
        field = api.add_field(ground, preset)
        name = (
            f"{preset}, {field.count:,} plants"
            if field.count
            else "shells (baseline: opaque layers)"
        )
        yield from _compared(name, [field], {"eye level": look(field, False)})


def open_world(ground: Object) -> Steps:
    def first_picture(below: Object, **settings: Any) -> None:
        look(api.add_field(below, **settings), False)()
        redraw()

    for is_open in (False, True):  # Node trees and shaders are made once for a session.
        first_picture(ground, density=1, open_world=is_open)
        api.fields()[0].remove()
    area = sum(face.area for face in mesh_of(ground).polygons)
    usual = seconds(partial(first_picture, ground, density=1e6 / area))
    api.fields()[0].remove()
    bpy.data.objects.remove(ground)
    ground = demo_scene.hills(100, 0)
    small, before = yield from _share(api.add_field(ground))
    ground.scale *= 20
    first, memory = added_memory(partial(first_picture, ground, open_world=True))
    yield row("First picture, 2 km (baseline: our 1M)", first, usual, f"{memory:.0f} MB added")
    large, after = yield from _share(api.fields()[0])
    yield row("Share of a frame, 2 km (baseline: our 100 m)", large, small, f"{after}; {before}")


def idle(ground: Object) -> Steps:
    """A scene of 2,000 objects without grass, one of which moves."""
    for number in range(2000):
        context.scene.collection.objects.link(bpy.data.objects.new(f"Empty {number}", None))

    def step() -> None:
        ground.location.x += 0.001
        redraw()

    times: dict[bool, list[float]] = {True: [], False: []}
    for _ in range(10):
        for is_on, switch in ((False, grass_addon.unregister), (True, grass_addon.register)):
            switch()
            yield None
            times[is_on] += [seconds(step) for _ in range(3)]
    yield row(
        "A frame with an edit and no grass (baseline: add-on off)",
        statistics.median(times[True]),
        statistics.median(times[False]),
    )
