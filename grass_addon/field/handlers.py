"""Calls for an update before each draw, render and save."""

import dataclasses
import threading
import time
from typing import Final

import bpy
from bpy.types import ID, Depsgraph, Image, Object, Scene

from ..blender import compat, events, image_changes, scenes, tags, undo
from ..core.settings.inputs import DENSITY_MAP
from . import duplicate, find, grounds, maps, migrate, repair
from .parts import Parts, is_editable, is_field, modifier_of, try_parts
from .sync import deleted_references, update
from .tools import paint_mode

_WATCHED: Final = ("COLLECTION", "MATERIAL", "CAMERA", "SCENE")
_QUIET = 0.4
"""Seconds without a new scatter before the masks are baked again."""
_RENDER_PATIENCE = 2.0
"""Seconds that a render waits for the timer to start on what is pending."""


@dataclasses.dataclass
class _Pending:
    """What the timer has to catch up with."""

    is_due: bool = False
    was_painting: bool = False
    sculpted: set[int] = dataclasses.field(default_factory=set)
    scattered: dict[int, float] = dataclasses.field(default_factory=dict)
    """When each roots object last changed."""
    shown_scenes: set[int] = dataclasses.field(default_factory=set)
    rendered_frame: int = 0
    waiting_render: tuple[threading.Event, threading.Event] | None = None
    """They tell a render's thread that its update has started, and that it is done."""


_pending = _Pending()
_field_names: dict[int, list[str]] = {}
"""Those of each scene, so that moving an object does not search all the others."""


def _follow_each_step(scene: Scene, depsgraph: Depsgraph) -> None:
    """At once, since a script's next operator could hide this one from the timer."""
    if depsgraph.id_type_updated("COLLECTION") or depsgraph.id_type_updated("SCENE"):
        _field_names.clear()
    if depsgraph.mode != "VIEWPORT" or not depsgraph.id_type_updated("OBJECT"):
        return
    names = _field_names.get(scene.session_uid)
    if names is None or not all(is_field(scene.objects.get(name)) for name in names):
        names = _field_names[scene.session_uid] = [obj.name for obj in find.fields_in(scene)]
    for field in (scene.objects[name] for name in names) if not scenes.is_rendering() else ():
        repair.restore_blade(field)
        if is_editable(field) and (parts := try_parts(field)):
            update.remember_placement(parts)


def _before_save(*_: object) -> None:
    try:
        for scene in bpy.data.scenes if not scenes.is_rendering() else ():
            update.update_scene(scene)
    finally:
        maps.pack_strokes()


def _before_render(scene: Scene, *_: object) -> None:
    if threading.current_thread() is threading.main_thread():
        _update_for_frame(scene)
    elif _pending.is_due or _pending.scattered:
        # F12 renders in a thread, which may change no data. It has not yet read any either.
        started, done = _pending.waiting_render = threading.Event(), threading.Event()
        if started.wait(_RENDER_PATIENCE):
            done.wait()
        _pending.waiting_render = None


def _between_frames(scene: Scene, *_: object) -> None:
    """A script's animation follows moving masks. A window's renders in a thread, and cannot."""
    is_script = threading.current_thread() is threading.main_thread()
    if is_script and scene.frame_current != _pending.rendered_frame:
        _update_for_frame(scene)


def _update_for_frame(scene: Scene) -> None:
    _pending.rendered_frame = scene.frame_current
    if find.any_fields():
        # A render plays the keyframes only in its own depsgraph. This tags the one that we read.
        scene.frame_subframe = scene.frame_subframe
        update.update_scene(scene)


def _note_changes(_scene: Scene, depsgraph: Depsgraph) -> None:
    if not find.any_fields():
        return
    is_due = any(depsgraph.id_type_updated(kind) for kind in _WATCHED)
    for change in depsgraph.updates:
        data: ID = change.id.original  # type: ignore[assignment, union-attr]
        if isinstance(data, Image) and not tags.role_of(data):
            image_changes.forget_unsaved(data)
            is_due = True
        elif isinstance(data, Object):
            if data.mode == "SCULPT" and not change.is_updated_geometry:
                _pending.sculpted.add(data.session_uid)  # A stroke counts as a change of shading.
            elif change.is_updated_geometry and modifier_of(data, "roots"):
                _pending.scattered[data.session_uid] = time.monotonic()
            is_due = is_due or is_field(data) or bool(paint_mode.field_of(data))
    if is_due or _pending.sculpted:
        _catch_up_soon()


def _frame_shown(scene: Scene, depsgraph: Depsgraph | None = None) -> None:
    """A window that gets another scene, such as a copy, reports only a new frame."""
    is_shown = depsgraph and depsgraph.mode == "VIEWPORT"
    if is_shown and scene.session_uid not in _pending.shown_scenes:
        _pending.shown_scenes.add(scene.session_uid)
        _catch_up_soon()


def _loaded(*_: object) -> None:
    _pending.shown_scenes.clear()
    deleted_references.forget_all()
    migrate.upgrade()
    _catch_up_soon()


def _undone(*_: object) -> None:
    undo.after_undo()
    deleted_references.forget_all()
    _pending.was_painting = True  # It may have been a stroke.
    if find.any_fields():  # A step holds the baked image from before its edit.
        roots = (obj for obj in bpy.data.objects if modifier_of(obj, "roots"))
        _pending.scattered |= {obj.session_uid: time.monotonic() for obj in roots}
    _catch_up_soon()


def _catch_up_soon() -> None:
    _pending.is_due = True
    if not bpy.app.timers.is_registered(_catch_up):
        bpy.app.timers.register(_catch_up)


def _catch_up() -> float | None:
    if _pending.waiting_render:
        (started, done), _pending.waiting_render = _pending.waiting_render, None
        started.set()
        try:
            for scene in bpy.data.scenes:
                update.update_scene(scene)
        finally:
            done.set()
    operators = (each for window in scenes.open_windows() for each in window.modal_operators)
    running = " ".join(each.bl_idname for each in operators)
    if scenes.is_rendering() or "SCULPT_OT" in running or "TRANSFORM_OT" in running:
        return 0.1
    fields, is_stroking = find.all_fields(), "PAINT_OT" in running
    if is_stroking or _pending.was_painting:
        _follow_density_paint(fields, is_stroking)
    _pending.was_painting = is_stroking
    if is_stroking:
        return 0.25
    with image_changes.trusting_notifications():
        _update_changed(fields)
    _pending.is_due = False
    _pending.sculpted.clear()
    may_paint = fields and bpy.context.mode == "PAINT_TEXTURE"  # Nothing tells of a stroke's start.
    return 0.1 if _pending.scattered or may_paint else None


def _update_changed(fields: list[Object]) -> None:
    if not (_pending.is_due or _pending.scattered):
        return
    _evaluate()  # From here on, each change that is reported is ours.
    paint_mode.remove_idle_canvases()
    duplicate.separate_copies(fields)
    _follow_sculpting(fields)
    for field in fields:
        update.update_field(field, put_off_bakes=True)
    _evaluate()
    now = time.monotonic()
    moving = {uid: when for uid, when in _pending.scattered.items() if now - when < _QUIET}
    if at_rest := _pending.scattered.keys() - moving.keys():
        for field in fields:
            if Parts(field).roots.object.session_uid in at_rest:
                update.update_field(field)
        _evaluate()  # Baking for a hidden field adds an object for a moment, which scatters again.
    _pending.scattered = moving


def _evaluate() -> None:
    """Has Blender report now what it would report after the timer, and so start that again."""
    for window in scenes.open_windows():
        window.view_layer.update()


def _follow_density_paint(fields: list[Object], is_stroking: bool) -> None:
    """Painting tells the nodes nothing. During a stroke, only its own image has changed."""
    canvas = compat.image_paint(scenes.current_scene()).canvas
    for parts in map(Parts, fields):
        image = parts[DENSITY_MAP]
        if image and image.is_dirty and (image == canvas or not is_stroking):
            parts.roots.object.update_tag()


def _follow_sculpting(fields: list[Object]) -> None:
    for field in fields if _pending.sculpted else ():
        for ground in grounds.list_grounds(Parts(field).read_settings()):
            if ground.session_uid in _pending.sculpted and ground.data:
                ground.data.update_tag()


_FOR_SCRIPTS: events.Handlers = {
    "depsgraph_update_post": _follow_each_step,
    "save_pre": _before_save,
    "render_init": _before_render,
    "render_pre": _between_frames,
    "render_complete": _between_frames,
}
_FOR_WINDOWS: events.Handlers = {
    "depsgraph_update_post": _note_changes,
    "frame_change_post": _frame_shown,
    "load_post": _loaded,
    "undo_pre": undo.before_undo,
    "redo_pre": undo.before_undo,
    "undo_post": _undone,
    "redo_post": _undone,
}


def follow_script() -> None:
    """A script may use the api without enabling the add-on, and then render or save."""
    events.subscribe(_FOR_SCRIPTS)


def register() -> None:
    follow_script()
    events.subscribe(_FOR_WINDOWS)
    bpy.app.timers.register(_loaded)  # The open file is out of reach until registering is over.


def unregister() -> None:
    events.unsubscribe(_FOR_SCRIPTS)
    events.unsubscribe(_FOR_WINDOWS)
    for timer in filter(bpy.app.timers.is_registered, (_loaded, _catch_up)):
        bpy.app.timers.unregister(timer)
    undo.record_pending()
