"""The draw handler, and the handlers that tell it what has changed."""

import time
from typing import Any

import bpy
import gpu
import numpy as np
from bpy.app.handlers import persistent

from ..core.view import View
from ..scene import clock, instances, parts
from . import deferred, fields, lighting, props, shadows, smoothing, uploads
from .frame import Frame
from .store import Store

_store = Store()
_views: dict[int, tuple[bytes, bytes]] = {}
"""How each region last looked. An edit makes them all differ."""
_handles: list[Any] = []
_STARTED = time.monotonic()


def _draw() -> None:
    context: Any = bpy.context
    space, layer = context.space_data, context.view_layer
    where = context.scene.session_uid, layer.name

    def visible(obj: Any) -> bool:
        return obj.visible_get(view_layer=layer, viewport=space)

    owned = _store.of_scene(("fields", where), lambda: instances.drawable(context.scene))
    objects = dict.fromkeys(field for owner, field in owned if visible(owner))
    if not objects or space.shading.type == "WIREFRAME":
        return
    depsgraph = layer.depsgraph
    live = fields.live([obj.evaluated_get(depsgraph) for obj in objects], _store, only_live=True)
    if not live:
        return
    lights = _store.of_scene(
        ("lights", where), lambda: [obj for obj in layer.objects if obj.type == "LIGHT"]
    )
    lights = [obj.evaluated_get(depsgraph) for obj in lights if obj.visible_get(view_layer=layer)]
    scene, region, eye = context.scene, context.region, context.region_data
    view = View(np.array(eye.view_matrix), np.array(eye.window_matrix), region.width, region.height)
    frame = Frame(
        view,
        clock.seconds(scene) + _idle_seconds(context),
        lighting.of(scene, lights, space.shading, view, deferred.measure),
        lighting.tone_of(scene, space.shading, deferred.measure),
    )
    if frame.lighting.casts or _lacks_depth(context):
        solids = _store.of_scene(("props", where), lambda: props.gathered(depsgraph, _store))
        solids = [prop for prop in solids if visible(prop.owner)]
        if _lacks_depth(context):
            props.draw_depth(solids, frame)
        frame = shadows.shadowed(frame, live, solids, _store)
    if _wants_smooth(context, view) and smoothing.is_possible(frame):
        smoothing.draw(live, frame, _store)
    else:
        fields.draw(live, frame)


def _wants_smooth(context: Any, view: View) -> bool:
    """Without a GPU it costs too much, so it waits for a pause in moves and edits."""
    if not context.window_manager.grass_smooth or gpu.platform.device_type_get() != "SOFTWARE":
        return context.window_manager.grass_smooth
    region, now = context.region.as_pointer(), (view.matrix.tobytes(), view.projection.tobytes())
    at_rest = _views.get(region, now) == now and not context.screen.is_animation_playing
    _views[region] = now
    if not at_rest:
        deferred.redraw_in(0.3)
    return at_rest


def _lacks_depth(context: Any) -> bool:
    """Only Blender's own two engines leave the scene's depth when overlays are off."""
    space = context.space_data
    external = not context.scene.render.engine.startswith("BLENDER_")
    return external and space.shading.type == "RENDERED" and not space.overlay.show_overlays


def _idle_seconds(context: Any) -> float:
    """While playback is stopped, the wind can follow the wall clock."""
    if not context.window_manager.grass_animate or context.screen.is_animation_playing:
        return 0.0
    deferred.redraw_in(1 / 100)
    return (time.monotonic() - _STARTED) % 3600  # Float32 time gets coarse over the hours.


@persistent
def _changed(_scene: Any, depsgraph: Any = None) -> None:
    if depsgraph is None or depsgraph.mode != "VIEWPORT":
        return
    if depsgraph.id_type_updated("WORLD"):
        for world in bpy.data.worlds:
            deferred.spoil(world.session_uid)
    if not _store:
        return
    for update in depsgraph.updates:
        if update.is_updated_geometry:
            _store.forget(update.id)
    are_parts = [
        parts.is_part(each.id) for each in depsgraph.updates if each.id.id_type == "OBJECT"
    ]
    if any(are_parts):
        _views.update(dict.fromkeys(_views, (b"", b"")))
        deferred.redraw()  # A change made by a script or a timer asks for none.
    if not all(are_parts):
        _store.passing.clear()
    if depsgraph.id_type_updated("COLLECTION") or depsgraph.id_type_updated("SCENE"):
        _store.passing.clear()
        _store.keep_only(bpy.data.objects)


@persistent
def _replaced(*_: Any) -> None:
    _store.clear()
    deferred.cancel()


@persistent
def _closed(*_: Any) -> None:
    _store.clear()
    _views.clear()
    deferred.release()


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
