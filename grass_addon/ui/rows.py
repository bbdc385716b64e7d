"""Draws settings as a panel's rows. Those that have no effect are left out."""

from typing import Any

import bpy

from ..core.setting import DATA_LISTS, Setting
from ..core.settings import MASKS, SETTINGS, applies
from ..scene import parts, units

_ICONS = {"object": "OBJECT_DATA", "collection": "OUTLINER_COLLECTION", "material": "MATERIAL"}


def draw(layout: Any, own: parts.Parts, panel: str) -> Any:
    layout.use_property_split, layout.use_property_decorate = True, False
    column, values, owner = layout.column(), parts.read(own), None
    scene: Any = bpy.context.scene
    for row in SETTINGS.values():
        if row.name == "use_unit_scale" and units.of_scene(scene) == 1:
            continue
        if row.panel == panel and applies(row, values) and row.title in own[row.owner]:
            if row.owner == "wind" != owner:
                column.label(text="All Fields")
            if row.name in MASKS[1:]:
                column.separator()
            owner = row.owner
            if row.kind == "choice":
                _choices(column, row, values[row.name])
            elif row.kind == "image":
                _image(column, row, *own[owner].property(row.title))
            elif row.kind in DATA_LISTS:
                column.prop_search(
                    *own[owner].property(row.title),
                    bpy.context.scene if row.kind == "object" else bpy.data,  # No hidden parts.
                    DATA_LISTS[row.kind],
                    text=row.label or row.title,
                    icon=_ICONS[row.kind],
                )
            elif row.name == "mask_group" and values["ground"]:
                column.prop_search(
                    *own[owner].property(row.title),
                    values["ground"],
                    "vertex_groups",
                    text=row.label,
                    results_are_suggestions=True,  # A colour attribute's name serves too.
                )
            else:
                is_plain = row.unit == "m" and not units.shows_distance(own, owner, row.title)
                label = (row.label or row.title) + " (m)" * is_plain
                column.prop(*own[owner].property(row.title), text=label)
    return column


def _image(column: Any, row: Setting, holder: Any, name: str) -> None:
    line = column.row(align=True)
    line.prop_search(
        holder, name, bpy.data, "images", text=row.label or row.title, icon="IMAGE_DATA"
    )
    line.operator("grass.open_image", text="", icon="FILE_FOLDER").setting = row.name


def _choices(column: Any, row: Setting, current: int) -> None:
    """A modifier's input cannot be a menu in every version, so each choice is a button."""
    if row.name != "style":
        column.label(text=row.label or row.title)
    buttons = column.row(align=True)
    for number, choice in enumerate(row.choices):
        button = buttons.operator("grass.choose", text=choice.title(), depress=number == current)
        button.setting, button.choice = row.name, choice
