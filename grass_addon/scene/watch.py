"""Follows the changes that Blender does not pass on to a field by itself."""

import time
from typing import Any

import bpy
from bpy.app.handlers import persistent

from . import (
    canvas,
    copies,
    grounds,
    painting,
    parts,
    stamps,
    textures,
    undo,
    upkeep,
)
from .nodes import trees

_QUIET = 0.4
"""Seconds without a new scatter before the masks' cover is measured again."""
_sculpted: set[int] = set()
_scattered: dict[int, float] = {}
"""When each roots object last changed."""
_was_painting = [False]


@persistent
def _changed(_scene: Any, depsgraph: Any) -> None:
    if not parts.any_fields():
        return
    due = any(map(depsgraph.id_type_updated, ("COLLECTION", "MATERIAL", "CAMERA", "SCENE")))
    for update in depsgraph.updates:
        data = update.id.original
        if data.id_type == "IMAGE" and not stamps.role_of(data):
            textures.forget(data)
            due = True
        elif getattr(data, "mode", "") == "SCULPT" and not update.is_updated_geometry:
            _sculpted.add(data.session_uid)  # A stroke is reported only as a change of shading.
        elif update.is_updated_geometry and parts.modifier_of(data, "roots"):
            _scattered[data.session_uid] = time.monotonic()
        due = due or parts.is_field(data) or bool(canvas.field_of(data))
    if due or _sculpted:
        _soon()


def _soon() -> None:
    if not bpy.app.timers.is_registered(_catch_up):
        bpy.app.timers.register(_catch_up)


@persistent
def _loaded(*_: Any) -> None:
    textures.forget()
    trees.upgrade()
    _soon()


@persistent
def _undoing(*_: Any) -> None:
    undo.before()


@persistent
def _undone(*_: Any) -> None:
    undo.after()
    _was_painting[0] = True  # It may have been a stroke.
    _soon()


@persistent
def _saving(*_: Any) -> None:
    painting.keep_strokes()


@persistent
def _rendering(scene: Any, *_: Any) -> None:
    """Without a window no timer runs. With one, this is called from the render's own thread."""
    for field in filter(parts.whole, parts.fields_in(scene)) if bpy.app.background else ():
        upkeep.refresh(field, thorough=True)


def _catch_up() -> float | None:
    context: Any = bpy.context
    windows = context.window_manager.windows
    running = " ".join(each.bl_idname for window in windows for each in window.modal_operators)
    if bpy.app.is_job_running("RENDER") or "SCULPT_OT" in running or "TRANSFORM_OT" in running:
        return 0.1
    fields = list(
        filter(parts.whole, {each for scene in bpy.data.scenes for each in parts.fields_in(scene)})
    )
    stroking, stroked = "PAINT_OT" in running, _was_painting[0]
    _was_painting[0] = stroking
    for own in map(parts.parts_of, fields if stroking or stroked else ()):
        image = own["roots"]["Density Map"]
        if (
            image
            and image.is_dirty
            and (image == context.tool_settings.image_paint.canvas or not stroking)
        ):
            own["roots"].object.update_tag()  # Painting tells the nodes nothing.
    if stroking:
        return 0.25
    canvas.clear_idle()
    copies.tidy(fields)
    for field in fields:
        own = parts.parts_of(field)
        for ground in grounds.of(parts.read(own)) if _sculpted else ():
            if ground.session_uid in _sculpted:
                ground.data.update_tag()
        upkeep.refresh(field)
    _sculpted.clear()
    if _scattered:
        _measure(fields)
    return 0.1 if _scattered or context.mode == "PAINT_TEXTURE" else None


def _measure(fields: list[Any]) -> None:
    """The covers and terrains of the fields whose scatter has come to rest."""
    layer: Any = bpy.context.view_layer
    layer.update()
    waiting = {uid: when for uid, when in _scattered.items() if time.monotonic() - when < _QUIET}
    quiet = _scattered.keys() - waiting.keys()
    for field in fields:
        if parts.parts_of(field)["roots"].object.session_uid in quiet:
            upkeep.refresh(field, thorough=True)
    layer.update()  # Measuring a hidden field adds an object for a moment, which scatters again.
    _scattered.clear()
    _scattered.update(waiting)


_EVENTS = {
    "depsgraph_update_post": _changed,
    "load_post": _loaded,
    "undo_pre": _undoing,
    "redo_pre": _undoing,
    "undo_post": _undone,
    "redo_post": _undone,
    "save_pre": _saving,
    "render_init": _rendering,
}


def register() -> None:
    for event, function in _EVENTS.items():
        getattr(bpy.app.handlers, event).append(function)
    bpy.app.timers.register(_loaded)  # The open file is out of reach until registering is over.


def unregister() -> None:
    for event, function in _EVENTS.items():
        getattr(bpy.app.handlers, event).remove(function)
    for timer in filter(bpy.app.timers.is_registered, (_loaded, _catch_up)):
        bpy.app.timers.unregister(timer)
    undo.hand_over()
