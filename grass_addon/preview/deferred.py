"""Work that a draw handler may not do, because it makes Blender data. A timer does it after."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

import bpy

from ..blender import scenes

T = TypeVar("T")
_STALE = object()
_done: dict[Hashable, tuple[Hashable, object]] = {}
_wanted: dict[Hashable, tuple[Hashable, Callable[[], object]]] = {}


def measure(slot: Hashable, key: Hashable, make: Callable[[], T], meanwhile: Callable[[], T]) -> T:
    """The slot's last value. If that was made for another key, a new one is ordered."""
    if slot not in _done:
        _done[slot] = _STALE, meanwhile()
    if _done[slot][0] != key:
        _wanted[slot] = key, make
        if not bpy.app.timers.is_registered(_work):
            bpy.app.timers.register(_work, first_interval=0.05)
    return cast(T, _done[slot][1])


def measure_now(
    slot: Hashable, key: Hashable, make: Callable[[], T], meanwhile: Callable[[], T]
) -> T:
    """As `measure`, for a caller that may make data and cannot wait."""
    if slot not in _done or _done[slot][0] != key:
        _done[slot] = key, make()
    return cast(T, _done[slot][1])


def invalidate(slot: Hashable) -> None:
    if slot in _done:
        _done[slot] = _STALE, _done[slot][1]


def cancel() -> None:
    """Orders hold Blender data, which an undo or a new file frees."""
    _wanted.clear()


def release() -> None:
    cancel()
    _done.clear()
    for timer in filter(bpy.app.timers.is_registered, (_work, _redraw_later)):
        bpy.app.timers.unregister(timer)


def redraw_in(seconds: float) -> None:
    if not bpy.app.timers.is_registered(_redraw_later):
        bpy.app.timers.register(_redraw_later, first_interval=seconds)


def _redraw_later() -> float | None:
    """A viewport that is drawn while a render reads the scene goes black, and stays so."""
    if scenes.is_rendering():
        return 0.25
    redraw()
    return None


def redraw() -> None:
    for window in scenes.open_windows():
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()


def _work() -> float | None:
    if scenes.is_rendering():
        return 0.5
    while _wanted:
        slot, (key, make) = _wanted.popitem()
        _done[slot] = key, _done[slot][1]  # If it fails, it is not tried on every frame.
        _done[slot] = key, make()
    redraw()
    return None
