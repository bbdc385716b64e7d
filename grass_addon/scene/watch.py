"""Follows the changes that Blender does not pass on to a field by itself."""

import dataclasses
import time
from typing import Any

import bpy
from bpy.app.handlers import persistent

from . import (
    anchor,
    canvas,
    copies,
    evaluated,
    grounds,
    losses,
    painting,
    parts,
    repair,
    stamps,
    textures,
    undo,
    upkeep,
)

_QUIET = 0.4
"""Seconds without a new scatter before the masks' cover is measured again."""


@dataclasses.dataclass
class _Pending:
    """What the timer has to catch up with."""

    is_due: bool = False
    was_painting: bool = False
    sculpted: set[int] = dataclasses.field(default_factory=set)
    scattered: dict[int, float] = dataclasses.field(default_factory=dict)
    """When each roots object last changed."""
    scenes: set[int] = dataclasses.field(default_factory=set)
    """Those that a window has shown."""


_pending = _Pending()


@persistent
def _changed(scene: Any, depsgraph: Any) -> None:
    if not parts.any_fields():
        return
    due = any(map(depsgraph.id_type_updated, ("COLLECTION", "MATERIAL", "CAMERA", "SCENE")))
    for update in depsgraph.updates:
        data = update.id.original
        if data.id_type == "IMAGE" and not stamps.role_of(data):
            textures.forget(data)
            due = True
        elif getattr(data, "mode", "") == "SCULPT" and not update.is_updated_geometry:
            _pending.sculpted.add(data.session_uid)  # A stroke counts only as a change of shading.
        elif update.is_updated_geometry and parts.modifier_of(data, "roots"):
            _pending.scattered[data.session_uid] = time.monotonic()
        due = due or parts.is_field(data) or bool(canvas.field_of(data))
    if depsgraph.mode == "VIEWPORT" and depsgraph.id_type_updated("OBJECT"):
        _follow_at_once(scene)
    if due or _pending.sculpted:
        _soon()


def _follow_at_once(scene: Any) -> None:
    """What a script's next operator could hide from the timer."""
    if evaluated.is_rendering():
        return
    for field in filter(parts.is_editable, parts.fields_in(scene)):
        repair.restore_blade(field)
        if own := parts.whole(field):
            repair.remember_blade(own)
            anchor.keep_paint_in_place(own)


@persistent
def _frame_shown(scene: Any, depsgraph: Any = None) -> None:
    """A window that gets another scene, such as a copy, reports only a new frame."""
    if depsgraph and depsgraph.mode == "VIEWPORT" and scene.session_uid not in _pending.scenes:
        _pending.scenes.add(scene.session_uid)
        _soon()


def _soon() -> None:
    _pending.is_due = True
    if not bpy.app.timers.is_registered(_catch_up):
        bpy.app.timers.register(_catch_up)


@persistent
def _loaded(*_: Any) -> None:
    _pending.scenes.clear()
    textures.forget()
    losses.forget_all()
    upkeep.upgrade()
    _soon()


@persistent
def _undoing(*_: Any) -> None:
    undo.before()


@persistent
def _undone(*_: Any) -> None:
    undo.after()
    losses.forget_all()
    _pending.was_painting = True  # It may have been a stroke.
    if parts.any_fields():  # A step holds the cover from before its edit.
        roots = (obj for obj in bpy.data.objects if parts.modifier_of(obj, "roots"))
        _pending.scattered |= {obj.session_uid: time.monotonic() for obj in roots}
    _soon()


@persistent
def _saving(*_: Any) -> None:
    painting.keep_strokes()


@persistent
def _rendering(scene: Any, *_: Any) -> None:
    """Without a window no timer runs. With one, this is called from the render's own thread."""
    if bpy.app.background:
        for field in filter(parts.whole, parts.fields_in(scene)):
            upkeep.refresh(field, thorough=True)


def _catch_up() -> float | None:
    context: Any = bpy.context
    windows = context.window_manager.windows
    running = " ".join(each.bl_idname for window in windows for each in window.modal_operators)
    if evaluated.is_rendering() or "SCULPT_OT" in running or "TRANSFORM_OT" in running:
        return 0.1
    fields, is_stroking = parts.whole_fields(), "PAINT_OT" in running
    if is_stroking or _pending.was_painting:
        _follow_paint(fields, context.tool_settings.image_paint.canvas if is_stroking else None)
    _pending.was_painting = is_stroking
    if is_stroking:
        return 0.25
    if _pending.is_due or _pending.scattered:
        _evaluate()  # From here on, each change that is reported is our own.
        canvas.clear_idle()
        copies.tidy(fields)
        _follow_sculpting(fields)
        for field in fields:
            upkeep.refresh(field)
        _evaluate()
    if _pending.scattered:
        _measure(fields)
    _pending.is_due = False
    _pending.sculpted.clear()
    may_paint = fields and context.mode == "PAINT_TEXTURE"  # Nothing tells of a stroke's start.
    return 0.1 if _pending.scattered or may_paint else None


def _evaluate() -> None:
    """Has Blender report now what it would report after the timer, and so start that again."""
    context: Any = bpy.context
    for window in context.window_manager.windows:
        window.view_layer.update()


def _follow_paint(fields: list[Any], only: Any) -> None:
    """Painting tells the nodes nothing. `only` is the image of a stroke that is under way."""
    for own in map(parts.parts_of, fields):
        image = own["roots"]["Density Map"]
        if image and image.is_dirty and only in (None, image):
            own["roots"].object.update_tag()


def _follow_sculpting(fields: list[Any]) -> None:
    if _pending.sculpted:
        for field in fields:
            for ground in grounds.of(parts.read(parts.parts_of(field))):
                if ground.session_uid in _pending.sculpted:
                    ground.data.update_tag()


def _measure(fields: list[Any]) -> None:
    """The covers and terrains of the fields whose scatter has come to rest."""
    waiting = {
        uid: when for uid, when in _pending.scattered.items() if time.monotonic() - when < _QUIET
    }
    quiet = _pending.scattered.keys() - waiting.keys()
    for field in fields:
        if parts.parts_of(field)["roots"].object.session_uid in quiet:
            upkeep.refresh(field, thorough=True)
    _evaluate()  # Measuring a hidden field adds an object for a moment, which scatters again.
    _pending.scattered.clear()
    _pending.scattered.update(waiting)


_EVENTS = {
    "depsgraph_update_post": _changed,
    "frame_change_post": _frame_shown,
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
