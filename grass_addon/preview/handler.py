"""The draw handler, and the handlers that tell it what has changed."""

from typing import cast

import bpy
import gpu
import numpy as np
from bpy.app.handlers import persistent
from bpy.types import (
    Depsgraph,
    Object,
    Region,
    RegionView3D,
    Scene,
    Screen,
    Space,
    SpaceView3D,
    ViewLayer,
)

from ..blender import scenes
from ..core.geometry.camera import View
from ..field import parts
from . import deferred, idle_wind
from .device import uploads
from .device.cache import GpuCache
from .viewport import Viewport

_cache = GpuCache()
_views: dict[int, tuple[bytes, bytes]] = {}
"""How each region last looked. An edit makes them all differ."""
_handles: list[object] = []
_failures: dict[int, dict[int, str]] = {}
"""For each viewport, the fields that it could not draw, and why."""


def _draw() -> None:
    context, space = bpy.context, cast(SpaceView3D, bpy.context.space_data)
    viewport = viewport_of(scenes.current_scene(), scenes.current_layer(), space)
    live_fields, failures = viewport.live_fields(), {}
    if live_fields:
        region, eye = cast(Region, context.region), cast(RegionView3D, context.region_data)
        matrices = np.array(eye.view_matrix), np.array(eye.window_matrix)
        view = View(*matrices, region.width, region.height)
        # While playback is stopped, the wind can follow the wall clock.
        is_idle = _is_on("grass_animate") and not _is_playing()
        frame = viewport.frame(view, deferred.measure, idle_wind.seconds() if is_idle else 0.0)
        failures = viewport.draw(live_fields, frame, smooth=_wants_smooth(region, view))
        if is_idle and any(field.moves_in(view) for field in live_fields if field not in failures):
            idle_wind.keep_blowing(region)
    causes = {field.object.session_uid: cause for field, cause in failures.items()}
    if causes != _failures.get(space.as_pointer(), {}):
        _failures[space.as_pointer()] = causes
        deferred.redraw_in(0)  # For the panel.


def failure_of(field: Object, space: Space) -> str | None:
    """Why that viewport could not draw the field, when it last tried."""
    return _failures.get(space.as_pointer(), {}).get(field.session_uid)


def is_registered() -> bool:
    """A script may import the package without that, and then nothing keeps a cache fresh."""
    return bool(_handles)


def viewport_of(scene: Scene, layer: ViewLayer, space: SpaceView3D) -> Viewport:
    """It shares all that the open viewports have on the GPU."""
    return Viewport(scene, layer, space, _cache if is_registered() else GpuCache())


def _is_on(switch: str) -> bool:
    """One of `_SWITCHES`."""
    return getattr(bpy.context.window_manager, switch)


def _is_playing() -> bool:
    return cast(Screen, bpy.context.screen).is_animation_playing


def _wants_smooth(region: Region, view: View) -> bool:
    """Without a GPU it costs too much, so it waits for a pause in moves and edits."""
    is_wanted = _is_on("grass_smooth")
    if not is_wanted or gpu.platform.device_type_get() != "SOFTWARE":
        return is_wanted
    address, now = region.as_pointer(), (view.matrix.tobytes(), view.projection.tobytes())
    at_rest = _views.get(address, now) == now and not _is_playing()
    _views[address] = now
    if not at_rest:
        deferred.redraw_in(0.3)
    return at_rest


@persistent
def _changed(_scene: Scene, depsgraph: Depsgraph | None = None) -> None:
    if depsgraph is None or depsgraph.mode != "VIEWPORT":
        return
    if depsgraph.id_type_updated("WORLD"):
        for world in bpy.data.worlds:
            deferred.invalidate(world.session_uid)
    if not _cache:
        return
    for update in depsgraph.updates:
        if update.is_updated_geometry and update.id:
            _cache.invalidate(update.id)
    are_parts = [
        parts.is_part(each.id) for each in depsgraph.updates if isinstance(each.id, Object)
    ]
    if any(are_parts):
        _views.update(dict.fromkeys(_views, (b"", b"")))
        deferred.redraw()  # A change made by a script or a timer asks for none.
    if not all(are_parts):
        _cache.invalidate_scene()
    if depsgraph.id_type_updated("COLLECTION") or depsgraph.id_type_updated("SCENE"):
        _cache.invalidate_scene()
        _cache.free_deleted(bpy.data.objects)


@persistent
def _replaced(*_: object) -> None:
    _cache.clear()
    deferred.cancel()


@persistent
def _closed(*_: object) -> None:
    _cache.clear()
    _views.clear()
    _failures.clear()
    deferred.release()
    idle_wind.stop()


_SWITCHES = {
    "grass_animate": ("Animate Wind", "Keep the wind blowing while playback is stopped"),
    "grass_smooth": ("Smooth Edges", "Draw the viewport's grass with four samples for a pixel"),
}
_EVENTS = {
    "depsgraph_update_post": _changed,
    "frame_change_post": _changed,
    "undo_pre": _replaced,
    "redo_pre": _replaced,
    "load_pre": _closed,
}


def register() -> None:
    for name, (label, tooltip) in _SWITCHES.items():
        switch = bpy.props.BoolProperty(
            name=label,
            description=tooltip,
            default=True,
            update=lambda _self, _context: deferred.redraw(),
        )
        setattr(bpy.types.WindowManager, name, switch)
    _handles.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW"))
    for event, function in _EVENTS.items():
        getattr(bpy.app.handlers, event).append(function)


def unregister() -> None:
    for event, function in _EVENTS.items():
        getattr(bpy.app.handlers, event).remove(function)
    bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
    for name in _SWITCHES:
        delattr(bpy.types.WindowManager, name)
    _closed()
    uploads.release()
