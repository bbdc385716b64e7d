"""What the benchmark's jobs share, inside Blender."""

import ctypes
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, RegionView3D
from mathutils import Quaternion, Vector

from grass_addon import api
from grass_addon.api.field import grown_spots

Steps = Iterator[list[str] | None]
"""A job yields rows, or None to let the main loop run."""
context: Any = bpy.context
FRAMES, WARM_UP = 5, 3


def planted(ground: Object, blades: int, preset: str = "meadow") -> api.Field:
    field = api.add_field(ground, preset, density=1)
    field.update(density=blades / field.count)
    return field


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def row(work: str, ours: float, baseline: float, notes: str = "") -> list[str]:
    times = (f"{seconds * 1000:,.0f} ms" for seconds in (ours, baseline))
    return [work, *times, f"{baseline / ours:,.2f}×", notes]


def redraw() -> None:
    bpy.ops.wm.redraw_timer(type="DRAW_WIN_SWAP", iterations=1)


def viewport() -> RegionView3D:
    """The context has no area after a redraw."""
    areas = context.window_manager.windows[0].screen.areas
    return next(area for area in areas if area.type == "VIEW_3D").spaces.active.region_3d


def line_of_sight(field: api.Field, above: bool) -> tuple[np.ndarray, np.ndarray]:
    """The eye and its target: at eye level in the field, or over all of it."""
    roots = grown_spots(field)
    low, high = roots.min(axis=0), roots.max(axis=0)
    spot = low + (high - low) * (0.5, 0.2, 0)
    eye = roots[np.abs(roots - spot)[:, :2].sum(axis=1).argmin()] + (0, 0, 1.7)
    target = eye + np.array([0, 5, -0.6])
    if above:
        target = (low + high) / 2
        eye = target + np.array([0, -0.3, 1.3]) * (high - low).max()
    return eye, target


def look(field: api.Field, above: bool) -> Callable[[], None]:
    """A function that puts the view there."""
    eye, target = line_of_sight(field, above)

    def place() -> None:
        view, offset = viewport(), Vector((eye - target).tolist())
        view.view_perspective = "PERSP"
        view.view_location, view.view_distance = target.tolist(), offset.length
        view.view_rotation = offset.to_track_quat("Z", "Y")

    return place


def orbit(place: Callable[[], None]) -> float:
    """The median time of a frame while the view turns."""
    place()
    times = []
    for _ in range(WARM_UP + FRAMES):
        view = viewport()
        view.view_rotation = Quaternion((0, 0, 1), 0.01) @ view.view_rotation
        times.append(seconds(redraw))
    return statistics.median(times[WARM_UP:])


def added_memory(work: Callable[[], object]) -> tuple[float, float]:
    """The seconds of some work, and the megabytes by which it raises Linux's peak."""

    def peak() -> float:
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1e3

    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = peak()
    return seconds(work), peak() - before
