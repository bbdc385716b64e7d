"""Animate Wind: redraws the viewports that show moving grass, and rests in between."""

import time
from dataclasses import dataclass, field

import bpy
import gpu
from bpy.types import Region

from ..blender import scenes

MOST_REDRAWS = 30
"""In a second."""
_LONGEST_SWAP = 0.1
"""Seconds that a quick frame may take to reach the screen after the grass is drawn."""
_STARTED = time.monotonic()


@dataclass
class _Pace:
    regions: set[int] = field(default_factory=set)
    """Those that have shown moving grass since the last redraw was asked for."""
    asked: float | None = None
    """When that was, until it has been drawn."""
    drawn: float = 0.0
    due: float = 0.0


_pace = _Pace()


def seconds() -> float:
    return (time.monotonic() - _STARTED) % 3600  # Float32 time gets coarse over the hours.


def rest_after(busy: float) -> float:
    """Seconds to wait after a frame that took so many."""
    return max(busy, 1 / MOST_REDRAWS - busy)


def keep_blowing(region: Region) -> None:
    """For the draw handler, once it has drawn moving grass. It orders one more redraw."""
    _pace.regions.add(region.as_pointer())
    if _pace.asked is not None:
        # Reading a pixel waits for the GPU, whose time would otherwise go uncounted.
        gpu.state.active_framebuffer_get().read_color(0, 0, 1, 1, 4, 0, "FLOAT")
        _pace.drawn = time.monotonic()
    if not bpy.app.timers.is_registered(_tick):
        bpy.app.timers.register(_tick, first_interval=1 / MOST_REDRAWS)


def stop() -> None:
    _pace.regions.clear()
    _pace.asked, _pace.due = None, 0.0
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)


def _tick() -> float | None:
    """Blender draws all of its windows between two calls."""
    now = time.monotonic()
    if _pace.asked is not None:
        # An operator may have run since, and the wind must not stand still for as long again.
        longest = 2 * max(_pace.drawn - _pace.asked, 0) + _LONGEST_SWAP
        _pace.due = now + rest_after(min(now - _pace.asked, longest))
        _pace.asked = None
    if not _pace.regions:
        return None
    if now < _pace.due:
        return _pace.due - now
    if scenes.is_rendering():  # A viewport that is drawn meanwhile goes black, and stays so.
        return 0.25
    for window in scenes.open_windows():
        for area in window.screen.areas:
            for region in area.regions:
                if region.as_pointer() in _pace.regions:
                    region.tag_redraw()
    _pace.regions.clear()
    _pace.asked = now
    return 0.0
