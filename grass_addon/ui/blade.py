"""Shows a field's blade on its own, in local view."""

import bpy
from bpy.app.handlers import persistent
from bpy.types import (
    Context,
    SpaceProperties,
    SpaceView3D,
)

from ..api import selection
from ..api.status import FieldStatus, has_open_blade
from ..blender import scenes
from .base import FieldOperator
from .stubs import get_viewport, in_window

_isolated: set[int] = set()
"""The viewports that Open Blade has put into local view."""


class GRASS_OT_open_blade(FieldOperator):
    """Show one blade in local view, with its modifiers and the cylinder that rounds its normals"""

    bl_idname = "grass.open_blade"
    bl_label = "Open Blade"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        field = self.field()
        blade = field.open_blade()
        selection.select_only(blade)
        if not blade.select_get():
            return
        if (viewport := get_viewport(context)) and not viewport.local_view:
            bpy.ops.view3d.localview()
            _isolated.add(viewport.as_pointer())
            FieldStatus(field.object).normals_cylinder.local_view_set(viewport, True)
        for area in context.screen.areas if context.screen else ():
            if isinstance(space := area.spaces.active, SpaceProperties):
                space.context = "MODIFIER"


class GRASS_OT_close_blade(FieldOperator):
    """Hide the single blade and return to the field"""

    bl_idname = "grass.close_blade"
    bl_label = "Close Blade"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        field = self.field()
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        if (viewport := get_viewport(context)) and viewport.local_view:
            bpy.ops.view3d.localview()
            _isolated.discard(viewport.as_pointer())
        field.close_blade()
        selection.select_only(field.object)


@persistent
def _undone(*_: object) -> None:
    """Undo takes the blade away, but not the local view."""
    if _isolated and not bpy.app.timers.is_registered(_leave_local_views):
        bpy.app.timers.register(_leave_local_views)


def _leave_local_views() -> None:
    for window in scenes.open_windows():
        if has_open_blade(window.scene):
            continue
        for area in window.screen.areas:
            space = area.spaces.active
            if isinstance(space, SpaceView3D) and space.as_pointer() in _isolated:
                _isolated.remove(space.as_pointer())
                if space.local_view:
                    with in_window(window, area, area.regions[-1]):
                        bpy.ops.view3d.localview()


def register() -> None:
    bpy.app.handlers.undo_post.append(_undone)


def unregister() -> None:
    bpy.app.handlers.undo_post.remove(_undone)


CLASSES = (GRASS_OT_open_blade, GRASS_OT_close_blade)
