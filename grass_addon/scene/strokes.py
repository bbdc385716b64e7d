"""Sculpting changes a mesh without telling the node trees that read it, so we do."""

from typing import Any

import bpy

from . import parts

_sculpted: set[int] = set()


def notice(depsgraph: Any) -> None:
    """Call after each update. Blender reports a stroke only as a change of shading."""
    for update in depsgraph.updates:
        obj = update.id.original
        if getattr(obj, "mode", "") == "SCULPT" and not update.is_updated_geometry:
            _sculpted.add(obj.session_uid)
    if _sculpted and not bpy.app.timers.is_registered(_refresh):
        bpy.app.timers.register(_refresh, first_interval=0.1)


def release() -> None:
    _sculpted.clear()
    if bpy.app.timers.is_registered(_refresh):
        bpy.app.timers.unregister(_refresh)


def _refresh() -> float | None:
    context: Any = bpy.context
    windows = context.window_manager.windows
    running = (operator.bl_idname for window in windows for operator in window.modal_operators)
    if any(name.startswith(("SCULPT_OT", "TRANSFORM_OT")) for name in running):
        return 0.1  # The stroke still holds the evaluated mesh.
    for field in filter(parts.is_whole, parts.fields_in(context.scene)):
        ground = parts.parts_of(field)["turf"]["Ground"]
        if ground and ground.session_uid in _sculpted:
            ground.data.update_tag()
    _sculpted.clear()
    return None
