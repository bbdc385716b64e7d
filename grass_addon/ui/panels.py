"""The N-panel. Its rows and sub-panels come from the settings table."""

from typing import Any

import bpy

from .. import api
from ..core.settings import SETTINGS
from ..export.plan import plan
from ..scene import evaluated, parts
from . import active, text


class GRASS_MT_presets(bpy.types.Menu):
    bl_label = "Presets"
    bl_description = "Give this field a ready look"

    def draw(self, _context: Any) -> None:
        layout: Any = self.layout
        for name in api.preset_names():
            layout.operator("grass.apply_preset", text=bpy.path.display_name(name)).preset = name


class _Panel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Grass"


class GRASS_PT_field(_Panel):
    bl_label = "Grass"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        field = active.field(context)
        row = layout.row(align=True)
        row.scale_y = 1.3
        row.operator("grass.add", icon="ADD")
        if field is None:
            text.paragraph(layout, context, "Select a ground mesh, then add grass to it.", "INFO")
            return
        row.operator("grass.remove", text="", icon="TRASH")
        try:
            own = parts.parts_of(field)
        except api.GrassError as error:
            text.paragraph(layout.box(), context, str(error), "ERROR")
            return
        layout.menu("GRASS_MT_presets", icon="PRESET")
        live = _live(context, field)
        if live is None:
            layout.label(text=f"{field.name} is hidden", icon="HIDE_ON")
        elif problem := evaluated.problem(live):
            box = layout.box()
            box.alert = True
            text.paragraph(box, context, problem, "ERROR")
        else:
            layout.label(text=f"{field.name}: {evaluated.count(live):,} blades", icon="STRANDS")
        _rows(layout, own, "Field").prop(context.window_manager, "grass_animate")


class _Section(_Panel):
    bl_parent_id = "GRASS_PT_field"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return parts.is_whole(active.field(context))

    def draw(self, context: Any) -> None:
        own = parts.parts_of(active.field(context))
        column = _rows(self.layout, own, self.bl_label)
        if self.bl_label == "Blade":
            is_open = own["blade"].object.users_collection
            column.separator()
            column.operator("grass.close_blade" if is_open else "grass.open_blade", icon="MODIFIER")


class GRASS_PT_export(_Section):
    bl_label = "Export"
    bl_options = set()

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for what in ("blade", "field"):
            row = layout.row(align=True)
            for kind in ("GLB", "OBJ"):
                label = f"{what.title()} .{kind.lower()}"
                row.operator(f"grass.export_{what}", text=label).file_format = kind
        if live := _live(context, active.field(context)):
            size = plan(evaluated.count(live), live["blade"]["Blade Segments"], ".glb").bytes
            layout.label(text=f"Field .glb in full: {text.megabytes(size)}")


def _live(context: Any, field: Any) -> parts.Parts | None:
    """A hidden field may not have been evaluated, and a panel may not do that."""
    if field.visible_get() and parts.modifier_of(field, "field").show_viewport:
        return parts.parts_of(field.evaluated_get(context.evaluated_depsgraph_get()))
    return None


def _rows(layout: Any, own: parts.Parts, panel: str) -> Any:
    layout.use_property_split, layout.use_property_decorate = True, False
    column = layout.column()
    owner = None
    for row in SETTINGS.values():
        if row.panel == panel:
            if row.owner == "wind" != owner:
                column.label(text="All Fields")
            column.prop(*own[row.owner].property(row.title), text=row.label or row.title)
            owner = row.owner
    return column


_SECTIONS = [
    type(f"GRASS_PT_{name.lower()}", (_Section,), {"bl_label": name})
    for name in dict.fromkeys(row.panel for row in SETTINGS.values() if row.panel != "Field")
]
CLASSES = (GRASS_MT_presets, GRASS_PT_field, *_SECTIONS, GRASS_PT_export)
