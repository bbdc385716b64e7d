"""The N-panel. Its rows and sub-panels come from the settings table."""

import bpy
from bpy.types import Context, UILayout

from .. import api
from ..api import selection
from ..api.status import FieldStatus, try_status, why_no_field
from ..core.settings.export_targets import FILE_TARGETS, FOLDER_TARGETS, MESH_SUBJECTS
from ..core.settings.table import SETTINGS
from . import field_list, presets, rows, sections, text
from .stubs import get_layout


class _Panel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Grass"


class GRASS_PT_field(_Panel):
    bl_label = "Grass"

    def draw(self, context: Context) -> None:
        layout, field = get_layout(self), selection.active_field()
        row = layout.row(align=True)
        row.scale_y = 1.3
        row.operator("grass.add", icon="ADD")
        row.operator("grass.add_plants", text="", icon="OUTLINER_OB_POINTCLOUD")
        row.operator("grass.duplicate", text="", icon="DUPLICATE")
        row.operator("grass.remove", text="", icon="TRASH")
        field_list.draw_list(layout, field)
        if field is None:
            _draw_hint(layout, context)
            return
        try:
            status = FieldStatus(field)
        except api.GrassError as error:
            text.draw_paragraph(layout.box(), context, str(error), "ERROR")
            return
        if status.is_editable:
            presets.draw_picker(layout, context, field)
        _draw_status(layout, context, status)
        if status.is_editable:
            layout = rows.draw_settings(layout, context, status, "Field")
        else:
            hint = "This field is linked from another file. Change it there, or duplicate it."
            text.draw_paragraph(layout, context, hint, "LINKED")
        layout.prop(context.window_manager, "grass_animate")


def _draw_hint(layout: UILayout, context: Context) -> None:
    """For when no field is active."""
    if reason := why_no_field():
        text.draw_paragraph(layout, context, reason, "ERROR")
    elif selection.selectable_fields():
        hint = "Pick a field above, or select a mesh and click Add Grass."
        text.draw_paragraph(layout, context, hint, "INFO")
    else:
        text.draw_paragraph(layout, context, "Select a ground mesh, then click Add Grass.", "INFO")


def _draw_status(layout: UILayout, context: Context, status: FieldStatus) -> None:
    name = status.object.name
    if problem := status.problem:
        _draw_alert(layout, context, problem)
    elif amount := status.amount:
        layout.label(text=f"{name}: {text.describe_amount(amount)}", icon="STRANDS")
    elif status.is_blade_open:
        layout.label(text=f"Editing the blade of {name}", icon="MODIFIER")
    else:
        layout.label(text=f"{name} is hidden", icon="HIDE_ON")
    if failure := status.draw_failure(context.space_data):
        cure = "Meanwhile, set Render > Display to Instances."
        _draw_alert(layout, context, f"Cannot draw {name}. {failure} {cure}")
    for note in status.notes:
        text.draw_paragraph(layout.box(), context, note, "ERROR")


def _draw_alert(layout: UILayout, context: Context, message: str) -> None:
    box = layout.box()
    box.alert = True
    text.draw_paragraph(box, context, message, "ERROR")


class _Section(_Panel):
    bl_parent_id = "GRASS_PT_field"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, _context: Context) -> bool:
        status = try_status(selection.active_field())
        return status is not None and (cls.bl_label == "Export" or status.is_editable)

    def draw(self, context: Context) -> None:
        layout, status = get_layout(self), FieldStatus(selection.active_field())
        if self.bl_label == "Paint":
            sections.draw_paint_buttons(layout, context, status)
        column = rows.draw_settings(layout, context, status, self.bl_label)
        if footer := sections.FOOTERS.get(self.bl_label):
            footer(column, context, status)


class GRASS_PT_export(_Section):
    bl_label = "Export"
    bl_options = set()

    def draw(self, context: Context) -> None:
        layout, status = get_layout(self), FieldStatus(selection.active_field())
        row = layout.row(align=True)
        for folder in FOLDER_TARGETS.values():
            row.operator(f"grass.export_{folder.name}", text=folder.label)
        for subject in MESH_SUBJECTS:
            row = layout.row(align=True)
            for file in FILE_TARGETS.values():
                label = f"{subject.title()} {file.suffix}"
                row.operator(f"grass.export_{subject}", text=label).file_format = file.name.upper()
        layout.operator("grass.save_recipe", icon="TEXT")
        if status.is_open_world:
            hint = "To export an open world as a mesh, choose a region."
            text.draw_paragraph(layout, context, hint, "INFO")
        elif size := status.glb_bytes:
            layout.label(text=f"Whole field as .glb: {text.megabytes(size)}")


_SECTIONS = [
    type(f"GRASS_PT_{name.lower()}", (_Section,), {"bl_label": name})
    for name in dict.fromkeys(row.panel for row in SETTINGS.values() if row.panel != "Field")
]
CLASSES = (GRASS_PT_field, *_SECTIONS, GRASS_PT_export)
