"""Shows a field's blade on its own, in local view."""

from typing import Any

import bpy
from bpy.app.handlers import persistent

from ..field import parts
from . import active
from .base import FieldOperator

_isolated: set[int] = set()
"""The viewports that Open Blade has put into local view."""


class GRASS_OT_open_blade(FieldOperator):
    """Show the blade on its own, with the cylinder and the modifier that round its normals"""

    bl_idname = "grass.open_blade"
    bl_label = "Open Blade"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        field = self.field(context)
        blade = field.open_blade()
        active.select(context, blade)
        if _has_viewport(context) and not context.space_data.local_view and blade.select_get():
            bpy.ops.view3d.localview()
            _isolated.add(context.space_data.as_pointer())
            cylinder = parts.Parts(field.object).cylinder.object
            cylinder.local_view_set(context.space_data, True)
        for area in context.screen.areas if context.screen else ():
            if area.type == "PROPERTIES" and blade.select_get():
                area.spaces.active.context = "MODIFIER"


class GRASS_OT_close_blade(FieldOperator):
    """Put the blade away, and return to the field"""

    bl_idname = "grass.close_blade"
    bl_label = "Close Blade"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        field = self.field(context)
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        if _has_viewport(context) and context.space_data.local_view:
            bpy.ops.view3d.localview()
            _isolated.discard(context.space_data.as_pointer())
        field.close_blade()
        active.select(context, field.object)


def _has_viewport(context: Any) -> bool:
    return context.space_data is not None and context.space_data.type == "VIEW_3D"


@persistent
def _undone(*_: Any) -> None:
    """Undo takes the blade away, but not the local view."""
    if _isolated and not bpy.app.timers.is_registered(_leave_local_views):
        bpy.app.timers.register(_leave_local_views)


def _leave_local_views() -> None:
    context: Any = bpy.context
    for window in context.window_manager.windows:
        if any(parts.modifier_of(obj, "blade") for obj in window.scene.objects):
            continue
        for area in window.screen.areas:
            if (space := area.spaces.active).as_pointer() in _isolated:
                _isolated.remove(space.as_pointer())
                if space.local_view:
                    with context.temp_override(window=window, area=area, region=area.regions[-1]):
                        bpy.ops.view3d.localview()


def register() -> None:
    bpy.app.handlers.undo_post.append(_undone)


def unregister() -> None:
    bpy.app.handlers.undo_post.remove(_undone)


CLASSES = (GRASS_OT_open_blade, GRASS_OT_close_blade)
