"""Operators that add, change and remove fields."""

from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from .. import api
from ..core.settings import SETTINGS
from ..scene import canvas, grounds, painting, parts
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
            canvas.finish(context)
        active.select(context, api.add_field(_ground(context), self.preset).object)


class GRASS_OT_add_plants(GrassOperator):
    """Grow the other selected meshes, such as flowers, on the active ground or field"""

    bl_idname = "grass.add_plants"
    bl_label = "Add Own Plants"
    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Any) -> None:
        top = context.view_layer.objects.active
        own = [obj for obj in context.selected_objects if obj != top and grounds.can_be(obj)]
        if not own:
            raise api.GrassError(
                "Select the plants' meshes, and then Shift-click the ground or a field."
            )
        values: dict[str, Any] = {"plant": own[0]} if len(own) == 1 else {"plants": own}
        if parts.is_field(top):  # The plants keep to where that grass grows.
            given = api.Field(top).settings()
            values |= {
                name: given[name]
                for name, row in SETTINGS.items()
                if row.panel in ("Masks", "Pushers", "Paint")
            }
        field = api.add_field(_ground(context) if parts.is_field(top) else top, **values)
        if parts.is_field(top):
            painting.set_frame(field.object, painting.frame_of(top))
        field.object.name = own[0].name + " Field"
        active.select(context, field.object)


def _ground(context: Any) -> Any:
    top = context.view_layer.objects.active
    if parts.is_field(top):
        values = api.Field(top).settings()
        top = values["grounds"] or values["ground"]
    elif len(several := list(filter(grounds.can_be, context.selected_objects))) > 1:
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
            canvas.finish(context)
        ground = field.settings()["ground"] if parts.whole(field.object) else None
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


class GRASS_OT_open_blade(FieldOperator):
    """Show the blade on its own, with the cylinder and the modifier that round its normals"""

    bl_idname = "grass.open_blade"
    bl_label = "Open Blade"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        field = self.field(context)
        blade = field.open_blade()
        active.select(context, blade)
        if _has_viewport(context) and not context.space_data.local_view and blade.select_get():
            bpy.ops.view3d.localview()
            cylinder = parts.parts_of(field.object)["cylinder"].object
            cylinder.local_view_set(context.space_data, True)
        for area in context.screen.areas if context.screen else ():
            if area.type == "PROPERTIES" and blade.select_get():
                area.spaces.active.context = "MODIFIER"


class GRASS_OT_close_blade(FieldOperator):
    """Put the blade away, and return to the field"""

    bl_idname = "grass.close_blade"
    bl_label = "Close Blade"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        field = self.field(context)
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        if _has_viewport(context) and context.space_data.local_view:
            bpy.ops.view3d.localview()
        field.close_blade()
        active.select(context, field.object)


def _has_viewport(context: Any) -> bool:
    return context.space_data is not None and context.space_data.type == "VIEW_3D"


CLASSES = (
    GRASS_OT_add, GRASS_OT_add_plants, GRASS_OT_remove, GRASS_OT_choose, GRASS_OT_open_image,
    GRASS_OT_take_ground_color, GRASS_OT_open_blade, GRASS_OT_close_blade,
)  # fmt: skip
