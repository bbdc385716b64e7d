"""The list of the scene's fields."""

from typing import Any

from bpy.props import IntProperty

from .. import api
from ..blender import scenes
from ..field import find, parts
from ..field.tools import paint_mode
from . import active
from .base import FieldOperator, GrassOperator


class _RowOperator(GrassOperator):
    bl_options = {"UNDO", "INTERNAL"}
    row: IntProperty()

    def target(self, context: Any) -> Any:
        return find.fields_in(context.scene)[self.row]


class GRASS_OT_select(_RowOperator):
    """Work on this field"""

    bl_idname = "grass.select"
    bl_label = "Select Field"

    def run(self, context: Any) -> None:
        field = self.target(context)
        paint_mode.finish(context)
        active.select(context, field)


class GRASS_OT_show(_RowOperator):
    """Show or hide this field in the viewport"""

    bl_idname = "grass.show"
    bl_label = "Show Field"

    def run(self, context: Any) -> None:
        field = self.target(context)
        field.hide_set(not field.hide_get())


class GRASS_OT_solo(_RowOperator):
    """Show only this field, or all of them again"""

    bl_idname = "grass.solo"
    bl_label = "Solo Field"

    def run(self, context: Any) -> None:
        field = self.target(context)
        was_alone = _shown(context) == [field]
        for other in find.fields_in(context.scene):
            if scenes.is_in_layer(context.view_layer, other):
                other.hide_set(not was_alone and other != field)


class GRASS_OT_duplicate(FieldOperator):
    """Make an independent copy of this field, with another seed"""

    bl_idname = "grass.duplicate"
    bl_label = "Duplicate Field"
    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Any) -> None:
        copy = self.field(context).duplicate()
        copy.update(
            seed=(
                max(
                    each.settings()["seed"] for each in api.fields() if parts.try_parts(each.object)
                )
                + 1
            )
            % 2**31
        )
        active.select(context, copy.object)


def _shown(context: Any) -> list[Any]:
    return [field for field in find.fields_in(context.scene) if field.visible_get()]


def draw(layout: Any, context: Any) -> None:
    fields, current, shown = find.fields_in(context.scene), active.field(context), _shown(context)
    if fields in ([], [current]):
        return
    column = layout.column(align=True)
    for number, field in enumerate(fields):
        row = column.row(align=True)
        row.enabled = scenes.is_in_layer(context.view_layer, field)
        row.operator(
            "grass.select", text=field.name, depress=field == current, translate=False
        ).row = number
        row.operator(
            "grass.solo", text="", icon="SOLO_ON" if shown == [field] else "SOLO_OFF"
        ).row = number
        row.operator(
            "grass.show", text="", icon="HIDE_OFF" if field in shown else "HIDE_ON"
        ).row = number


CLASSES = (GRASS_OT_select, GRASS_OT_show, GRASS_OT_solo, GRASS_OT_duplicate)
