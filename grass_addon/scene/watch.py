"""Follows the changes that Blender does not pass on to a field by itself."""

from typing import Any

import bpy
from bpy.app.handlers import persistent

from . import parts, stamps, textures, trees, upkeep

_sculpted: set[int] = set()


@persistent
def _changed(scene: Any, depsgraph: Any) -> None:
    if not parts.any_fields():
        return
    due = False
    for update in depsgraph.updates:
        data = update.id.original
        if data.id_type == "IMAGE" and not stamps.role_of(data):
            textures.forget(data)
            due = True
        elif getattr(data, "mode", "") == "SCULPT" and not update.is_updated_geometry:
            _sculpted.add(data.session_uid)  # A stroke is reported only as a change of shading.
        due = due or parts.is_field(data)
    if (due or _sculpted) and not bpy.app.timers.is_registered(_catch_up):
        bpy.app.timers.register(_catch_up)


@persistent
def _loaded(*_: Any) -> None:
    textures.forget()
    trees.upgrade()
    _catch_up()


def _catch_up() -> float | None:
    context: Any = bpy.context
    windows = context.window_manager.windows
    running = (operator.bl_idname for window in windows for operator in window.modal_operators)
    held = ("SCULPT_OT", "PAINT_OT", "TRANSFORM_OT")
    if bpy.app.is_job_running("RENDER") or any(name.startswith(held) for name in running):
        return 0.1
    for field in filter(parts.is_whole, bpy.data.objects if parts.any_fields() else ()):
        ground = parts.parts_of(field)["turf"]["Ground"]
        if ground and ground.session_uid in _sculpted:
            ground.data.update_tag()
        upkeep.refresh(field)
    _sculpted.clear()
    return None


def register() -> None:
    bpy.app.handlers.depsgraph_update_post.append(_changed)
    bpy.app.handlers.load_post.append(_loaded)
    bpy.app.timers.register(_loaded)  # The open file is out of reach until registering is over.


def unregister() -> None:
    bpy.app.handlers.depsgraph_update_post.remove(_changed)
    bpy.app.handlers.load_post.remove(_loaded)
    for timer in filter(bpy.app.timers.is_registered, (_loaded, _catch_up)):
        bpy.app.timers.unregister(timer)
