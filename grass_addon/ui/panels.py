"""The N-panel. Its rows and sub-panels come from the settings table."""

from typing import Any

import bpy

from .. import api
from ..blender import scenes
from ..core.settings.table import SETTINGS
from ..export import plan
from ..field import find, parts
from ..field.read import diagnostics, stats
from ..field.sync import update
from ..preview import handler
from . import active, field_list, presets, rows, sections, text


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
        row.operator("grass.add_plants", text="", icon="OUTLINER_OB_POINTCLOUD")
        row.operator("grass.duplicate", text="", icon="DUPLICATE")
        row.operator("grass.remove", text="", icon="TRASH")
        field_list.draw(layout, context)
        if field is None:
            fault = context.object and diagnostics.why_no_grass(context.object)
            hint = "Select a ground mesh, then add grass to it."
            if find.fields_in(context.scene):
                hint = "Pick a field above, or add grass to a selected mesh."
            hint = fault or hint
            text.paragraph(layout, context, hint, "ERROR" if fault else "INFO")
            return
        try:
            own = parts.Parts(field)
        except api.GrassError as error:
            text.paragraph(layout.box(), context, str(error), "ERROR")
            return
        if parts.is_editable(field):
            presets.draw(layout, context)
        live = active.live(context, field)
        if live is None and own.blade.object.users_collection:
            layout.label(text=f"The blade of {field.name}", icon="MODIFIER")
        elif live is None:
            layout.label(text=f"{field.name} is hidden", icon="HIDE_ON")
        elif problem := diagnostics.problem(live):
            box = layout.box()
            box.alert = True
            text.paragraph(box, context, problem, "ERROR")
        else:
            layout.label(text=f"{field.name}: {text.amount(live)}", icon="STRANDS")
        if live and (failure := handler.failure_of(field, context.space_data)):
            box = layout.box()
            box.alert = True
            cure = "Meanwhile, set Render > Display to Instances."
            text.paragraph(box, context, f"Cannot draw {field.name}. {failure} {cure}", "ERROR")
        for note in update.sync_notes(field) + (diagnostics.ground_notes(live) if live else []):
            text.paragraph(layout.box(), context, note, "ERROR")
        if parts.is_editable(field):
            layout = rows.draw(layout, own, "Field")
        else:
            hint = "It is linked from another file. Change it there, or duplicate it."
            text.paragraph(layout, context, hint, "LINKED")
        layout.prop(context.window_manager, "grass_animate")


class _Section(_Panel):
    bl_parent_id = "GRASS_PT_field"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        field = active.field(context)
        return bool(parts.try_parts(field)) and (
            cls.bl_label == "Export" or parts.is_editable(field)
        )

    def draw(self, context: Any) -> None:
        own = parts.Parts(active.field(context))
        if self.bl_label == "Paint":
            sections.paint(self.layout, context, own)
        column = rows.draw(self.layout, own, self.bl_label)
        if footer := sections.FOOTERS.get(self.bl_label):
            footer(column, context, own)


class GRASS_PT_export(_Section):
    bl_label = "Export"
    bl_options = set()

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        row = layout.row(align=True)
        for what in ("godot", "web", "maps"):
            row.operator(f"grass.export_{what}", text=what.title())
        for what in ("blade", "field"):
            row = layout.row(align=True)
            for kind in ("GLB", "OBJ"):
                label = f"{what.title()} .{kind.lower()}"
                row.operator(f"grass.export_{what}", text=label).file_format = kind
        layout.operator("grass.save_recipe", icon="TEXT")
        live = active.live(context, active.field(context))
        if live and live.is_open:
            layout.label(text="A field's mesh needs a region")
        elif live and stats.has_grass(live) and not scenes.is_rendering():  # See active.live.
            layout.label(text=f"Field .glb in full: {text.megabytes(plan.in_full(live).bytes)}")


_SECTIONS = [
    type(f"GRASS_PT_{name.lower()}", (_Section,), {"bl_label": name})
    for name in dict.fromkeys(row.panel for row in SETTINGS.values() if row.panel != "Field")
]
CLASSES = (GRASS_PT_field, *_SECTIONS, GRASS_PT_export)
