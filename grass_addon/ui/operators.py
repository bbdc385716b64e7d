"""Operators that add, change and remove fields."""

from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from .. import api
from ..core.settings.table import SETTINGS
from ..field import grounds, maps, parts
from ..field.tools import paint_mode
from . import active
from .base import FieldOperator, FileOperator, GrassOperator
from .presets import preset_property


class GRASS_OT_add(GrassOperator):
    """Grow a field of grass on the selected objects"""

    bl_idname = "grass.add"
    bl_label = "Add Grass"
    bl_options = {"REGISTER", "UNDO"}
    preset: preset_property()

    def run(self, context: Any) -> None:
        if context.mode == "PAINT_TEXTURE":
            paint_mode.finish(context)
        active.select(context, api.add_field(_ground(context), self.preset).object)


class GRASS_OT_add_plants(GrassOperator):
    """Grow the other selected meshes, such as flowers, on the active ground or field"""

    bl_idname = "grass.add_plants"
    bl_label = "Add Own Plants"
    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Any) -> None:
        top = context.view_layer.objects.active
        own = [obj for obj in context.selected_objects if obj != top and grounds.can_be_ground(obj)]
        if not own:
            raise api.GrassError(
                "Select the plants' meshes, and then Shift-click the ground or a field."
            )
        values: dict[str, Any] = {"plant": own[0]} if len(own) == 1 else {"plants": own}
        ground, model = top, active.field(context)
        if model:
            given = api.Field(model).settings()  # The plants keep to where that grass grows.
            ground = given["grounds"] or given["ground"]
            values |= {
                name: given[name]
                for name, row in SETTINGS.items()
                if row.panel in ("Masks", "Pushers", "Paint")
            }
        field = api.add_field(ground, **values)
        if model:
            maps.set_frame(field.object, maps.frame_of(model))
        field.object.name = own[0].name + " Field"
        active.select(context, field.object)


def _ground(context: Any) -> Any:
    top = context.view_layer.objects.active
    if parts.is_field(top):
        values = api.Field(top).settings()
        top = values["grounds"] or values["ground"]
    elif len(several := list(filter(grounds.can_be_ground, context.selected_objects))) > 1:
        return several
    if top is None:
        raise api.GrassError("There is no ground. Select the mesh that the grass should grow on.")
    return top


class GRASS_OT_remove(FieldOperator):
    """Delete this field. Its ground stays"""

    bl_idname = "grass.remove"
    bl_label = "Remove Grass"
    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Any) -> None:
        field = self.field(context)
        if context.mode == "PAINT_TEXTURE":
            paint_mode.finish(context)
        ground = field.settings()["ground"] if parts.try_parts(field.object) else None
        field.remove()
        if ground:
            active.select(context, ground)


class GRASS_OT_choose(FieldOperator):
    """Set one of a field's choices"""

    bl_idname = "grass.choose"
    bl_label = "Choose"
    bl_options = {"UNDO", "INTERNAL"}
    setting: StringProperty()
    choice: StringProperty()

    @classmethod
    def description(cls, _context: Any, properties: Any) -> str:
        if properties.setting == "style":
            return f"Draw the grass as {properties.choice}, with sizes to suit. The colours stay"
        return SETTINGS[properties.setting].tooltip

    def run(self, context: Any) -> None:
        field = self.field(context)
        if self.setting != "style":
            field.update(**{self.setting: self.choice})
        elif field.settings()["style"] != self.choice:
            field.restyle(self.choice)


class GRASS_OT_open_image(FieldOperator, FileOperator):
    """Load an image file for this setting"""

    bl_idname = "grass.open_image"
    bl_label = "Open Image"
    bl_options = {"UNDO", "INTERNAL"}
    setting: StringProperty(options={"HIDDEN"})
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def run(self, context: Any) -> None:
        self.field(context).update(**{self.setting: bpy.path.abspath(self.filepath)})


class GRASS_OT_take_ground_color(FieldOperator):
    """Read the ground's texture or colour from its material again"""

    bl_idname = "grass.take_ground_color"
    bl_label = "Read Material"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        self.field(context).take_ground_color()


CLASSES = (
    GRASS_OT_add, GRASS_OT_add_plants, GRASS_OT_remove, GRASS_OT_choose, GRASS_OT_open_image,
    GRASS_OT_take_ground_color,
)  # fmt: skip
