"""What the sub-panels show besides their settings."""

from typing import Any

from ..core.settings.inputs import PUSHERS, USE_GROUND_COLOR
from ..core.settings.table import PAINTS
from ..field import parts
from ..field.sync import plants
from ..field.tools import paint_mode, trails
from . import active, render_preview, text


def paint(layout: Any, context: Any, own: parts.Parts) -> None:
    is_painting = context.mode == "PAINT_TEXTURE" and paint_mode.field_of(context.object)
    image, values = context.tool_settings.image_paint.canvas, own.read_settings()
    grid = layout.grid_flow(row_major=True, columns=3, even_columns=True, align=True)
    for name in PAINTS:
        current = bool(is_painting and image and image == values[f"{name}_map"])
        grid.operator("grass.paint", text=name.title(), depress=current).map = name
    done = grid.row(align=True)
    done.enabled = bool(is_painting)
    done.operator("grass.finish_painting", icon="CHECKMARK")
    if is_painting:
        layout.prop(context.window_manager, "grass_brush_value", slider=True)


def _paint(column: Any, _context: Any, _own: parts.Parts) -> None:
    column.operator("grass.load_disruption", text="Load Disruption Map...")


def _pushers(column: Any, context: Any, own: parts.Parts) -> None:
    if not own[PUSHERS]:
        return
    row = column.row(align=True)
    row.operator("grass.record_trails", icon="REC")
    if trails.is_recorded(own):
        row.operator("grass.clear_trails", text="", icon="X")
        column.operator("grass.bake_trails")
        live = active.live(context, own.field.object)
        if live and trails.is_stale(own, live, context.scene):
            text.paragraph(
                column.box(), context, "The pushers have changed. Record the trails again.", "ERROR"
            )


def _shape(column: Any, _context: Any, own: parts.Parts) -> None:
    if not own.style.has_roots:
        return
    values = own.read_settings()
    for obj in (sources := plants.plant_objects(values)):
        if values["plants"] and plants.WEIGHT in obj:
            column.prop(obj, f'["{plants.WEIGHT}"]', text=obj.name, translate=False)
    column.separator()
    if sources:
        row = column.row(align=True)
        row.operator("grass.round_normals")
        row.operator("grass.unwrap")
    else:
        is_open = own.blade.object.users_collection
        column.operator("grass.close_blade" if is_open else "grass.open_blade", icon="MODIFIER")


def _ground(column: Any, _context: Any, own: parts.Parts) -> None:
    if own[USE_GROUND_COLOR]:
        column.operator("grass.take_ground_color", icon="MATERIAL")


def _distance(column: Any, context: Any, _own: parts.Parts) -> None:
    column.prop(context.window_manager, "grass_smooth")


def _render(column: Any, _context: Any, _own: parts.Parts) -> None:
    column.operator("grass.convert", icon="OUTLINER_OB_MESH")
    column.separator()
    render_preview.buttons(column)


FOOTERS = {
    "Render": _render,
    "Paint": _paint,
    "Pushers": _pushers,
    "Shape": _shape,
    "Ground": _ground,
    "Distance": _distance,
}
