"""Operators for painting, trails and the artist's own plants."""

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty
from bpy.types import (
    Context,
    OperatorProperties,
    WindowManager,
)

from .. import api
from ..api import painting, plants
from ..api.status import FieldStatus
from ..blender import compat, scenes
from ..core.settings.table import PAINTS, SETTINGS
from .base import FieldOperator, FileOperator


class GRASS_OT_paint(FieldOperator):
    """Paint a map of this field"""

    bl_idname = "grass.paint"
    bl_label = "Paint"
    bl_options = {"UNDO"}
    map: EnumProperty(name="Map", items=[(name, name.title(), "") for name in PAINTS])

    @classmethod
    def description(cls, _context: Context, properties: OperatorProperties) -> str:
        meaning = SETTINGS[f"{properties.map}_map"].tooltip
        return f"Paint the {properties.map} map on the ground. Hold Ctrl to erase.\n{meaning}"

    def run(self, context: Context) -> None:
        painting.start_painting(self.field(), self.map)


class GRASS_OT_finish_painting(FieldOperator):
    """Stop painting and return to Object Mode"""

    bl_idname = "grass.finish_painting"
    bl_label = "Done"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        painting.finish_painting()


class GRASS_OT_load_disruption(FieldOperator, FileOperator):
    """Load four maps from one image: red is Flatten, green Cut, blue Burn and alpha Growth"""

    bl_idname = "grass.load_disruption"
    bl_label = "Load RGBA Map"
    bl_options = {"UNDO"}
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def run(self, context: Context) -> None:
        api.load_disruption_map(self.field(), self.filepath)


class GRASS_OT_record_trails(FieldOperator):
    """Play through the scene's frames and record the pushers' paths, so that they leave trails"""

    bl_idname = "grass.record_trails"
    bl_label = "Record Trails"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        api.record_trails(self.field())


class GRASS_OT_clear_trails(FieldOperator):
    """Delete the recorded trails"""

    bl_idname = "grass.clear_trails"
    bl_label = "Clear Trails"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        api.clear_trails(self.field())


class GRASS_OT_bake_trails(FieldOperator):
    """Paint the recorded trails into the flatten map, to make them permanent"""

    bl_idname = "grass.bake_trails"
    bl_label = "Bake to Flatten Map"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        api.bake_trails(self.field())


class GRASS_OT_round_normals(FieldOperator):
    """Soften the shading of this field's plants, with a modifier that rounds their normals"""

    bl_idname = "grass.round_normals"
    bl_label = "Round Normals"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        for obj in plants.list_plants(FieldStatus(self.field().object)):
            api.round_normals(obj)


class GRASS_OT_unwrap(FieldOperator):
    """Give each of this field's plants a UV map that runs from 0 at the root to 1 at the tip"""

    bl_idname = "grass.unwrap"
    bl_label = "Unwrap Root to Tip"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> None:
        for obj in plants.list_plants(FieldStatus(self.field().object)):
            api.unwrap(obj)


def _brush_value(_manager: WindowManager) -> float:
    return compat.brush_colors(scenes.current_scene()).color[0]


def _set_brush_value(_manager: WindowManager, value: float) -> None:
    compat.brush_colors(scenes.current_scene()).color = (value,) * 3


def register() -> None:
    bpy.types.WindowManager.grass_brush_value = FloatProperty(  # type: ignore[attr-defined]
        name="Brush Value",
        description="Value that the brush paints into the map. 0 is black and 1 is white",
        subtype="FACTOR", min=0, max=1, get=_brush_value, set=_set_brush_value,
    )  # fmt: skip


def unregister() -> None:
    del bpy.types.WindowManager.grass_brush_value  # type: ignore[attr-defined]


CLASSES = (
    GRASS_OT_paint, GRASS_OT_finish_painting, GRASS_OT_load_disruption, GRASS_OT_record_trails,
    GRASS_OT_clear_trails, GRASS_OT_bake_trails, GRASS_OT_round_normals, GRASS_OT_unwrap,
)  # fmt: skip
