"""The list of the scene's fields."""

from bpy.props import IntProperty
from bpy.types import (
    Context,
    Object,
    UILayout,
)

from ..api import painting, selection
from ..api.field import unused_seed
from ..blender import scenes
from .base import FieldOperator, GrassOperator


class _RowOperator(GrassOperator):
    bl_options = {"UNDO", "INTERNAL"}
    row: IntProperty()

    def target(self) -> Object:
        return selection.selectable_fields()[self.row]


class GRASS_OT_select(_RowOperator):
    """Select this field and show its settings"""

    bl_idname = "grass.select"
    bl_label = "Select Field"

    def run(self, context: Context) -> None:
        field = self.target()
        painting.finish_painting()
        selection.select_only(field)


class GRASS_OT_show(_RowOperator):
    """Show or hide this field in the viewport"""

    bl_idname = "grass.show"
    bl_label = "Show Field"

    def run(self, context: Context) -> None:
        field = self.target()
        field.hide_set(not field.hide_get())


class GRASS_OT_solo(_RowOperator):
    """Hide all other fields. Click again to show them"""

    bl_idname = "grass.solo"
    bl_label = "Solo Field"

    def run(self, context: Context) -> None:
        field = self.target()
        was_alone = _shown() == [field]
        for other in selection.selectable_fields():
            if scenes.is_in_layer(scenes.current_layer(), other):
                other.hide_set(not was_alone and other != field)


class GRASS_OT_duplicate(FieldOperator):
    """Make an independent copy of this field, with a different random seed"""

    bl_idname = "grass.duplicate"
    bl_label = "Duplicate Field"
    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Context) -> None:
        copy = self.field().duplicate()
        copy.update(seed=unused_seed())
        selection.select_only(copy.object)


def _shown() -> list[Object]:
    return [field for field in selection.selectable_fields() if field.visible_get()]


def draw_list(layout: UILayout, current: Object | None) -> None:
    fields = selection.selectable_fields()
    if fields in ([], [current]):
        return
    column, shown = layout.column(align=True), _shown()
    for number, field in enumerate(fields):
        row = column.row(align=True)
        row.enabled = scenes.is_in_layer(scenes.current_layer(), field)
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
