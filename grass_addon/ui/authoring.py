"""Operators for painting, trails and the artist's own plants."""

from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty

from .. import api
from ..blender import compat
from ..core.settings.table import PAINTS, SETTINGS
from ..field.sync import plants, update
from ..field.tools import paint_mode
from .base import FieldOperator, FileOperator


class GRASS_OT_paint(FieldOperator):
    """Paint a map of this field"""

    bl_idname = "grass.paint"
    bl_label = "Paint"
    bl_options = {"UNDO"}
    map: EnumProperty(name="Map", items=[(name, name.title(), "") for name in PAINTS])

    @classmethod
    def description(cls, _context: Any, properties: Any) -> str:
        meaning = SETTINGS[f"{properties.map}_map"].tooltip
        return (
            f"Paint on the ground; hold Ctrl to take it back. {meaning}. The ground is not changed"
        )

    def run(self, context: Any) -> None:
        field = self.field(context).object
        paint_mode.start(context, field, self.map)
        update.update_field(field)


class GRASS_OT_finish_painting(FieldOperator):
    """Return to Object Mode"""

    bl_idname = "grass.finish_painting"
    bl_label = "Done"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        paint_mode.finish(context)


class GRASS_OT_load_disruption(FieldOperator, FileOperator):
    """Replace four maps by an image: red flattens, green cuts, blue burns, and alpha grows"""

    bl_idname = "grass.load_disruption"
    bl_label = "Load Disruption Map"
    bl_options = {"UNDO"}
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def run(self, context: Any) -> None:
        api.load_disruption_map(self.field(context), self.filepath)


class GRASS_OT_record_trails(FieldOperator):
    """Step through the scene's frames, and keep where the pushers go"""

    bl_idname = "grass.record_trails"
    bl_label = "Record Trails"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        api.record_trails(self.field(context))


class GRASS_OT_clear_trails(FieldOperator):
    """Forget the recorded trails"""

    bl_idname = "grass.clear_trails"
    bl_label = "Clear Trails"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        api.clear_trails(self.field(context))


class GRASS_OT_bake_trails(FieldOperator):
    """Add the whole of the recorded trails to the flatten map, where they stay"""

    bl_idname = "grass.bake_trails"
    bl_label = "Bake to Flatten Map"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        api.bake_trails(self.field(context))


class GRASS_OT_round_normals(FieldOperator):
    """Add to each of this field's own plants a modifier that takes normals from a cylinder"""

    bl_idname = "grass.round_normals"
    bl_label = "Round Normals"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        for obj in plants.plant_objects(self.field(context).settings()):
            api.round_normals(obj)


class GRASS_OT_unwrap(FieldOperator):
    """Add to each of this field's own plants a UV map that runs from root to tip"""

    bl_idname = "grass.unwrap"
    bl_label = "Unwrap 0–1"
    bl_options = {"UNDO"}

    def run(self, context: Any) -> None:
        for obj in plants.plant_objects(self.field(context).settings()):
            api.unwrap(obj)


def _brush_value(_manager: Any) -> float:
    return compat.brush_colors(bpy.context.scene).color[0]


def _set_brush_value(_manager: Any, value: float) -> None:
    compat.brush_colors(bpy.context.scene).color = (value,) * 3


def register() -> None:
    bpy.types.WindowManager.grass_brush_value = FloatProperty(  # type: ignore[attr-defined]
        name="Value",
        description="The number that the brush writes into the map: 0 is black and 1 is white",
        subtype="FACTOR", min=0, max=1, get=_brush_value, set=_set_brush_value,
    )  # fmt: skip


def unregister() -> None:
    del bpy.types.WindowManager.grass_brush_value  # type: ignore[attr-defined]


CLASSES = (
    GRASS_OT_paint, GRASS_OT_finish_painting, GRASS_OT_load_disruption, GRASS_OT_record_trails,
    GRASS_OT_clear_trails, GRASS_OT_bake_trails, GRASS_OT_round_normals, GRASS_OT_unwrap,
)  # fmt: skip
