"""Draws settings as a panel's rows. Those that have no effect are left out."""

from typing import Any

import bpy

from ..blender import scenes
from ..core.settings.inputs import OF_SETTING
from ..core.settings.row import DATA_LISTS, Setting
from ..core.settings.table import MASKS, SETTINGS, applies
from ..field import parts, units

_ICONS = {"object": "OBJECT_DATA", "collection": "OUTLINER_COLLECTION", "material": "MATERIAL"}


def draw(layout: Any, own: parts.Parts, panel: str) -> Any:
    layout.use_property_split, layout.use_property_decorate = True, False
    column, values, owner = layout.column(), own.read_settings(), None
    scene: Any = bpy.context.scene
    for row in SETTINGS.values():
        if row.name == "use_unit_scale" and scenes.unit_scale(scene) == 1:
            continue
        if (
            row.panel == panel
            and applies(row, values)
            and OF_SETTING[row.name] in own.part(row.owner)
        ):
            if row.owner == "wind" != owner:
                column.label(text="All Fields")
            if row.name in MASKS[1:]:
                column.separator()
            owner = row.owner
            if row.kind == "choice":
                _choices(column, row, values[row.name])
            elif row.kind == "image":
                _image(column, row, *own.part(owner).property_of(OF_SETTING[row.name]))
            elif row.kind in DATA_LISTS:
                column.prop_search(
                    *own.part(owner).property_of(OF_SETTING[row.name]),
                    bpy.context.scene if row.kind == "object" else bpy.data,  # No hidden parts.
                    DATA_LISTS[row.kind],
                    text=row.label or row.title,
                    icon=_ICONS[row.kind],
                )
            elif row.name == "mask_group" and values["ground"]:
                column.prop_search(
                    *own.part(owner).property_of(OF_SETTING[row.name]),
                    values["ground"],
                    "vertex_groups",
                    text=row.label,
                    results_are_suggestions=True,  # A colour attribute's name serves too.
                )
            else:
                is_plain = row.unit == "m" and not units.is_shown_as_distance(own, row)
                label = (row.label or row.title) + " (m)" * is_plain
                column.prop(*own.part(owner).property_of(OF_SETTING[row.name]), text=label)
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
