"""The benchmark's jobs for edits and scatters."""

import statistics
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import cast

import bpy
import numpy as np
from bpy.types import Object

from grass_addon import api
from grass_addon.core.settings import inputs
from grass_addon.core.settings.table import DISRUPTION
from grass_addon.field import parts
from grass_addon.field.tools import paint_maps
from grass_addon.preview.device.uploads import COUNTS

from . import stock
from .timing import Steps, context, look, planted, redraw, row, seconds


def edits(ground: Object) -> Steps:
    field = planted(ground, 1_000_000)
    look(field, False)()
    ball = _ball()
    field.update(pushers=[ball])
    maps = {name: paint_maps.paintable_map(field.object, name) for name in DISRUPTION}
    field.update()
    redraw()
    yield None

    def stroke(name: str, step: int) -> None:
        cast(list[float], maps[name].pixels)[4000 * step] = 0.5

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
            each.append(seconds(partial(change, step)) + seconds(context.view_layer.update))
            redraw()
        times[name], uploads = statistics.median(each), COUNTS["roots"] - before["roots"]
        work = f"{name}, 1M blades, until evaluated (baseline: our density edit)"
        yield row(work, times[name], times["Density edit"], f"{uploads} root uploads in 5 edits")


def _ball() -> Object:
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=3)
    return context.view_layer.objects.active


def clearing(ground: Object) -> Steps:
    rocks = [_ball() for _ in range(50)]
    for rock, place in zip(rocks, np.random.default_rng(0).uniform(-45, 45, (50, 3)), strict=True):
        rock.location, rock.scale.z = place * (1, 1, 0), 12
    times = []
    for blades in (100_000, 1_000_000):
        field = planted(ground, blades)
        field.update(mask_clear=rocks)

        def scatter(field: api.Field = field) -> None:
            field.update(seed=field.settings()["seed"] + 1)
            context.view_layer.update()

        times.append(statistics.median(seconds(scatter) for _ in range(3)))
        field.remove()
    work = "Scatter clear of 50 objects, 1M (baseline: ten times our 100,000)"
    yield row(work, times[1], 10 * times[0], "1× is linear")


def density(ground: Object) -> Steps:
    field = planted(ground, 1_000_000)
    look(field, False)()
    redraw()
    yield None
    value = field.settings()["density"]

    def timed(change: Callable[[float], object]) -> float:
        def step(number: int) -> None:
            change(value * (1 + number / 1000))
            redraw()

        return statistics.median([seconds(partial(step, number)) for number in range(1, 7)][1:])

    ours = {
        "panel": timed(partial(parts.Parts(field.object).__setitem__, inputs.DENSITY)),
        "api": timed(lambda each: field.update(density=each)),
    }
    if not (baseline := stock.scatter_on_surface(field)):
        yield ["Density edit until drawn", "", "", "", "needs the assets of Blender 5"]
        return
    theirs = timed(baseline)
    ground.modifiers.clear()
    notes = f"baseline: Scatter on Surface; a frame without grass takes {timed(float) * 1e3:.0f} ms"
    for name, each in ours.items():
        yield row(f"Density edit until drawn, 1M, {name}", each, theirs, notes)
