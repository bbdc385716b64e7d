"""Operators that add, change and remove fields."""

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import (
    Context,
    OperatorProperties,
)

from .. import api
from ..api import painting, plants, selection, sources
from ..api.status import try_status
from ..blender import scenes
from ..core.settings.styles import STYLES
from ..core.settings.table import SETTINGS
from .base import FieldOperator, FileOperator, GrassOperator
from .presets import preset_property


class GRASS_OT_add(GrassOperator):
    """Add a field of grass to the selected objects"""

    bl_idname = "grass.add"
    bl_label = "Add Grass"
    bl_options = {"REGISTER", "UNDO"}
    preset: preset_property()

    def run(self, context: Context) -> None:
        if context.mode == "PAINT_TEXTURE":
            painting.finish_painting()
        selection.select_only(api.add_field(selection.selected_ground(), self.preset).object)


class GRASS_OT_add_plants(GrassOperator):
    """Scatter your own meshes, such as flowers. Select them, then Shift-click a ground or field"""

    bl_idname = "grass.add_plants"
    bl_label = "Add Plants"
    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Context) -> None:
        active = scenes.current_layer().objects.active
        meshes = [obj for obj in selection.selected_meshes() if obj != active]
        if not (meshes and active):
            raise api.GrassError(
                "Select the plants' meshes, and then Shift-click the ground or a field."
            )
        field = selection.active_field()
        added = plants.add_plant_field(meshes, api.Field(field) if field else active)
        selection.select_only(added.object)


class GRASS_OT_remove(FieldOperator):
    """Delete this field. The ground is not deleted"""

    bl_idname = "grass.remove"
    bl_label = "Remove Grass"
    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: Context) -> None:
        field = self.field()
        if context.mode == "PAINT_TEXTURE":
            painting.finish_painting()
        ground = field.settings()["ground"] if try_status(field.object) else None
        field.remove()
        if ground:
            selection.select_only(ground)


class GRASS_OT_choose(FieldOperator):
    """Choose an option for a setting"""

    bl_idname = "grass.choose"
    bl_label = "Choose"
    bl_options = {"UNDO", "INTERNAL"}
    setting: StringProperty()
    choice: StringProperty()

    @classmethod
    def description(cls, _context: Context, properties: OperatorProperties) -> str:
        if properties.setting == "style":
            return STYLES[properties.choice].description
        return SETTINGS[properties.setting].tooltip

    def run(self, context: Context) -> None:
        field = self.field()
        if self.setting != "style":
            field.update(**{self.setting: self.choice})
        elif field.settings()["style"] != self.choice:
            field.restyle(self.choice)


class GRASS_OT_switch_source(FieldOperator):
    """Switch a setting between one object and a collection"""

    bl_idname = "grass.switch_source"
    bl_label = "Use Object or Collection"
    bl_options = {"UNDO", "INTERNAL"}
    setting: EnumProperty(items=[(name, name.title(), "") for name in sources.COLLECTION_FOR])
    to_collection: BoolProperty()

    @classmethod
    def description(cls, _context: Context, properties: OperatorProperties) -> str:
        if properties.to_collection:
            return f"Use every mesh in a collection as a {properties.setting}"
        return f"Use a single object as the {properties.setting}"

    def run(self, context: Context) -> None:
        sources.switch_source(self.field(), self.setting, to_collection=self.to_collection)


class GRASS_OT_open_image(FieldOperator, FileOperator):
    """Load an image file for this setting"""

    bl_idname = "grass.open_image"
    bl_label = "Open Image"
    bl_options = {"UNDO", "INTERNAL"}
    setting: StringProperty(options={"HIDDEN"})
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def run(self, context: Context) -> None:
        self.field().update(**{self.setting: bpy.path.abspath(self.filepath)})


class GRASS_OT_take_ground_color(FieldOperator):
    """Take the ground's texture or colour from its material again, after you have changed that"""

    bl_idname = "grass.take_ground_color"
    bl_label = "Update from Material"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        self.field().take_ground_color()


CLASSES = (
    GRASS_OT_add, GRASS_OT_add_plants, GRASS_OT_remove, GRASS_OT_choose, GRASS_OT_open_image,
    GRASS_OT_switch_source, GRASS_OT_take_ground_color,
)  # fmt: skip
