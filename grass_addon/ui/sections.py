"""What the sub-panels show besides their settings."""

from collections.abc import Callable

from bpy.types import Context, UILayout

from ..api import painting, plants
from ..api.status import FieldStatus
from ..core.settings.table import PAINTS
from . import render_preview, text


def draw_paint_buttons(layout: UILayout, context: Context, status: FieldStatus) -> None:
    is_painting, current = painting.is_painting(), painting.map_being_painted(status)
    grid = layout.grid_flow(row_major=True, columns=3, even_columns=True, align=True)
    for name in PAINTS:
        grid.operator("grass.paint", text=name.title(), depress=name == current).map = name
    done = grid.row(align=True)
    done.enabled = is_painting
    done.operator("grass.finish_painting", icon="CHECKMARK")
    if is_painting:
        layout.prop(context.window_manager, "grass_brush_value", slider=True)


def _paint(column: UILayout, _context: Context, _status: FieldStatus) -> None:
    column.operator("grass.load_disruption", text="Load RGBA Map...")


def _pushers(column: UILayout, context: Context, status: FieldStatus) -> None:
    if not status.values["pushers"]:
        return
    row = column.row(align=True)
    row.operator("grass.record_trails", icon="REC")
    if status.has_trails:
        row.operator("grass.clear_trails", text="", icon="X")
        column.operator("grass.bake_trails")
        if status.are_trails_stale:
            message = "The pushers have changed. Record the trails again."
            text.draw_paragraph(column.box(), context, message, "ERROR")


def _shape(column: UILayout, _context: Context, status: FieldStatus) -> None:
    if not status.has_roots:
        return
    meshes = plants.list_plants(status)
    weighted = list(filter(plants.has_weight, meshes)) if status.values["plants"] else []
    if weighted:
        column.label(text="Plant Weights")
    for obj in weighted:
        column.prop(obj, plants.WEIGHT_PROPERTY, text=obj.name, translate=False)
    column.separator()
    if meshes:
        buttons = column.column(align=True)
        buttons.operator("grass.round_normals")
        buttons.operator("grass.unwrap")
    else:
        operator = "grass.close_blade" if status.is_blade_open else "grass.open_blade"
        column.operator(operator, icon="MODIFIER")


def _ground(column: UILayout, _context: Context, status: FieldStatus) -> None:
    if status.values["use_ground_color"]:
        column.operator("grass.take_ground_color", icon="MATERIAL")


def _distance(column: UILayout, context: Context, _status: FieldStatus) -> None:
    column.prop(context.window_manager, "grass_smooth")


def _render(column: UILayout, _context: Context, _status: FieldStatus) -> None:
    column.operator("grass.convert", icon="OUTLINER_OB_MESH")
    column.separator()
    render_preview.draw_buttons(column)


FOOTERS: dict[str, Callable[[UILayout, Context, FieldStatus], None]] = {
    "Render": _render,
    "Paint": _paint,
    "Pushers": _pushers,
    "Shape": _shape,
    "Ground": _ground,
    "Distance": _distance,
}
