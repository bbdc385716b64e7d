"""The draw handler, and the handlers that tell it what has changed."""

import time
from typing import Any

import bpy
import numpy as np
from bpy.app.handlers import persistent

from ..core.view import View
from ..scene import clock, parts, strokes
from . import deferred, fields, lighting, props, uploads
from .frame import Frame
from .store import Store

_store = Store()
_handles: list[Any] = []
_STARTED = time.monotonic()


def _draw() -> None:
    context: Any = bpy.context
    space, layer = context.space_data, context.view_layer
    where = context.scene.session_uid, layer.name

    def visible(obj: Any) -> bool:
        return obj.visible_get(view_layer=layer, viewport=space)

    objects = _store.of_scene(("fields", where), lambda: parts.fields_in(context.scene))
    objects = [obj for obj in objects if visible(obj)]
    if not objects or space.shading.type == "WIREFRAME":
        return
    depsgraph = layer.depsgraph
    live = fields.live([obj.evaluated_get(depsgraph) for obj in objects], _store)
    lights = _store.of_scene(
        ("lights", where), lambda: [obj for obj in layer.objects if obj.type == "LIGHT"]
    )
    lights = [obj.evaluated_get(depsgraph) for obj in lights if obj.visible_get(view_layer=layer)]
    scene, region, eye = depsgraph.scene_eval, context.region, context.region_data
    frame = Frame(
        View(np.array(eye.view_matrix), np.array(eye.window_matrix), region.width, region.height),
        clock.seconds(context.scene) + _idle_seconds(context),
        lighting.sky_of(scene, lights, space.shading, deferred.measure),
        lighting.tone_of(scene, space.shading, deferred.measure),
    )
    if _lacks_depth(context):
        solids = _store.of_scene(("props", where), lambda: props.gathered(depsgraph, _store))
        props.draw_depth([prop for prop in solids if visible(prop.owner)], frame)
    fields.draw(live, frame)


def _lacks_depth(context: Any) -> bool:
    """Only Blender's own two engines leave the scene's depth when overlays are off."""
    space = context.space_data
    external = not context.scene.render.engine.startswith("BLENDER_")
    return external and space.shading.type == "RENDERED" and not space.overlay.show_overlays


def _idle_seconds(context: Any) -> float:
    """While playback is stopped, the wind can follow the wall clock."""
    if not context.window_manager.grass_animate or context.screen.is_animation_playing:
        return 0.0
    if not bpy.app.timers.is_registered(deferred.redraw):
        bpy.app.timers.register(deferred.redraw, first_interval=1 / 100)
    return (time.monotonic() - _STARTED) % 3600  # Float32 time gets coarse over the hours.


@persistent
def _changed(_scene: Any, depsgraph: Any = None) -> None:
    if not _store or depsgraph is None or depsgraph.mode != "VIEWPORT":
        return
    strokes.notice(depsgraph)
    for update in depsgraph.updates:
        if update.id.id_type == "WORLD":
            deferred.spoil(update.id.original.session_uid)
        elif update.is_updated_geometry:
            _store.forget(update.id)
    if any(map(depsgraph.id_type_updated, ("OBJECT", "COLLECTION", "SCENE", "MATERIAL"))):
        _store.passing.clear()
    if depsgraph.id_type_updated("COLLECTION") or depsgraph.id_type_updated("SCENE"):
        _store.keep_only(bpy.data.objects)


@persistent
def _replaced(*_: Any) -> None:
    _store.clear()
    deferred.cancel()


_EVENTS = {
    "depsgraph_update_post": _changed,
    "frame_change_post": _changed,
    "undo_pre": _replaced,
    "redo_pre": _replaced,
    "load_pre": _replaced,
}


def register() -> None:
    bpy.types.WindowManager.grass_animate = bpy.props.BoolProperty(  # type: ignore[attr-defined]
        name="Animate Wind",
        description="Keep the wind blowing in the viewport while playback is stopped",
        default=True,
        update=lambda _self, _context: deferred.redraw(),
    )
    _handles.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW"))
    for event, function in _EVENTS.items():
        getattr(bpy.app.handlers, event).append(function)


def unregister() -> None:
    for event, function in _EVENTS.items():
        getattr(bpy.app.handlers, event).remove(function)
    bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
    del bpy.types.WindowManager.grass_animate  # type: ignore[attr-defined]
    if bpy.app.timers.is_registered(deferred.redraw):
        bpy.app.timers.unregister(deferred.redraw)
    _store.clear()
    deferred.release()
    strokes.release()
    uploads.release()
