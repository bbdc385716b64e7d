"""Draws settings as a panel's rows."""

from typing import Literal

import bpy
from bpy.types import Context, UILayout

from ..api.controls import Control, list_controls
from ..api.sources import COLLECTION_FOR
from ..api.status import FieldStatus
from ..core.settings.row import DATA_LISTS, Setting
from ..core.settings.table import MASKS
from . import text

_ICONS: dict[str, Literal["OBJECT_DATA", "OUTLINER_COLLECTION", "MATERIAL", "IMAGE_DATA"]] = {
    "object": "OBJECT_DATA",
    "collection": "OUTLINER_COLLECTION",
    "material": "MATERIAL",
    "image": "IMAGE_DATA",
}


def draw_settings(layout: UILayout, context: Context, status: FieldStatus, panel: str) -> UILayout:
    """Returns the column that holds them."""
    layout.use_property_split, layout.use_property_decorate = True, False
    column, values, owner = layout.column(), status.values, None
    for control in list_controls(status, panel):
        row = control.setting
        if row.owner == "wind" != owner:
            column.label(text="Shared by All Fields")
        if row.name in MASKS[1:]:
            column.separator()
        owner = row.owner
        if row.kind == "choice":
            _draw_choices(column, row, values[row.name])
        elif row.name in COLLECTION_FOR:
            _draw_source(column, context, status, control)
        elif row.kind == "image":
            line = column.row(align=True)
            _draw_picker(line, context, control, row.kind)
            line.operator("grass.open_image", text="", icon="FILE_FOLDER").setting = row.name
        elif row.kind in DATA_LISTS:
            _draw_picker(column, context, control, row.kind)
        elif row.name == "mask_group" and values["ground"]:
            column.prop_search(
                control.holder,
                control.name,
                values["ground"],
                "vertex_groups",
                text=_label(row),
                results_are_suggestions=True,  # A colour attribute's name serves too.
            )
        else:
            column.prop(
                control.holder, control.name, text=_label(row) + " (m)" * control.lacks_unit
            )
    return column


def _label(row: Setting) -> str:
    return row.label or row.title


def _draw_picker(layout: UILayout, context: Context, control: Control, kind: str) -> None:
    layout.prop_search(
        control.holder,
        control.name,
        context.scene
        if kind == "object"
        else bpy.data,  # A field's hidden objects are in no scene.
        DATA_LISTS[kind],
        text=_label(control.setting),
        icon=_ICONS[kind],
    )


def _draw_source(column: UILayout, context: Context, status: FieldStatus, control: Control) -> None:
    """One picker, with a switch between an object and a collection."""
    name, line = control.setting.name, column.row(align=True)
    shown = "collection" if control.shows_collection else "object"
    _draw_picker(line, context, control, shown)
    for kind in ("object", "collection"):
        button = line.operator(
            "grass.switch_source", text="", icon=_ICONS[kind], depress=kind == shown
        )
        button.setting, button.to_collection = name, kind == "collection"
    obj = status.values[name]
    if control.shows_collection and obj and not status.values[COLLECTION_FOR[name]]:
        hint = f'Using the object "{obj.name}" until you pick a collection.'
        text.draw_paragraph(column, context, hint, "INFO")


def _draw_choices(column: UILayout, row: Setting, current: int) -> None:
    """A modifier's input cannot be a menu in every version, so each choice is a button."""
    if row.name != "style":
        column.label(text=_label(row))
    buttons = column.row(align=True)
    for number, choice in enumerate(row.choices):
        button = buttons.operator("grass.choose", text=choice.title(), depress=number == current)
        button.setting, button.choice = row.name, choice
