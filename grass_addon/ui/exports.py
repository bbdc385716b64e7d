"""The export operators, for the panel and for File > Export."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from .. import api
from ..core.errors import unknown
from ..core.settings.export_options import BUDGET, SEGMENTS
from . import active, text
from .base import FieldOperator, FileOperator

_FORMATS = [
    ("GLB", "glTF Binary (.glb)", "For engines and the web"),
    ("OBJ", "Wavefront (.obj)", "Plain text, for any 3D program"),
]


class _Regional:
    region: StringProperty(
        name="Region",
        description="Only the blades above and below this object's bounds",
        search=lambda _self, context, _text: context.scene.objects.keys(),
    )

    def region_object(self) -> Any:
        if self.region and self.region not in bpy.data.objects:
            raise unknown("region object", self.region, bpy.data.objects.keys())
        return bpy.data.objects.get(self.region)


class _Export(FieldOperator, FileOperator):
    what = ""
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.glb;*.obj", options={"HIDDEN"})
    file_format: EnumProperty(name="Format", description="The kind of file", items=_FORMATS)
    segments: IntProperty(
        name="Segments", description=SEGMENTS.tooltip, min=0, max=int(SEGMENTS.high)
    )

    def invoke(self, context: Any, _event: Any) -> set[Any]:
        name = f"{bpy.path.clean_name(self.field(context).object.name)}_{self.what}".lower()
        self.filepath = str(Path(self.filepath or bpy.data.filepath).with_name(name)
                            if self.filepath or bpy.data.filepath else name)  # fmt: skip
        self._shown_format = self.file_format
        self.check(context)
        return super().invoke(context, _event)

    def check(self, context: Any) -> bool:
        """Keeps the name's ending and the format in step, whichever the user changed."""
        before, path = self.filepath, Path(self.filepath)
        typed = path.suffix[1:].upper()
        if typed in ("GLB", "OBJ"):
            if self.file_format == getattr(self, "_shown_format", self.file_format):
                self.file_format = typed
            self.filepath = before[:-4]
        if bpy.path.basename(self.filepath):
            self.filepath += f".{self.file_format.lower()}"
        self._shown_format = self.file_format
        return self.filepath != before

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split, layout.use_property_decorate = True, False
        layout.prop(self, "file_format")
        layout.prop(self, "segments")


class GRASS_OT_export_blade(_Export):
    """Write the blade: straight, 1 m high, with its normals and UVs, for a shader to bend"""

    bl_idname = "grass.export_blade"
    bl_label = "Export Blade"
    what = "blade"

    def run(self, context: Any) -> None:
        api.export_blade(self.field(context), self.filepath, segments=self.segments)
        self.report({"INFO"}, f"Wrote {self.filepath}")


class GRASS_OT_export_field(_Export, _Regional):
    """Write the field's blades with their sizes, bend and colours, as they stand at this frame"""

    bl_idname = "grass.export_field"
    bl_label = "Export Field"
    what = "field"
    instanced: BoolProperty(
        name="Instanced",
        description="A much smaller .glb, for three.js and Babylon. Godot cannot open it",
    )
    max_triangles: IntProperty(name="Triangle Budget", description=BUDGET.tooltip, min=0)

    def _options(self) -> dict[str, Any]:
        return {
            "instanced": self.instanced and not self.filepath.lower().endswith(".obj"),
            "segments": self.segments,
            "max_triangles": self.max_triangles,
            "region": self.region_object(),
        }

    def check(self, context: Any) -> bool:
        super().check(context)
        try:
            plan = api.plan_export(self.field(context), f"a.{self.file_format}", **self._options())
            self._outlook = plan.refusal or text.summary(plan), bool(plan.refusal)
        except api.GrassError as error:
            self._outlook = str(error), True
        return True

    def draw(self, context: Any) -> None:
        super().draw(context)
        layout: Any = self.layout
        layout.prop(self, "max_triangles")
        layout.prop_search(self, "region", context.scene, "objects")
        if self.file_format == "GLB":
            layout.prop(self, "instanced")
        message, refused = getattr(self, "_outlook", ("", False))
        text.paragraph(layout.box(), context, message, "ERROR" if refused else "INFO")

    def run(self, context: Any) -> None:
        plan = api.export_field(self.field(context), self.filepath, **self._options())
        self.report({"INFO"}, f"Wrote {self.filepath}: {text.summary(plan)}")


class GRASS_OT_export_scene(FileOperator, _Regional):
    """Write all that renders as a .glb, with its grass, which Blender's own exporters cannot see"""

    bl_idname = "grass.export_scene"
    bl_label = "Export Scene"
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})
    max_triangles: IntProperty(name="Triangle Budget", description=BUDGET.tooltip, min=0)

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.filepath = self.filepath or str(Path(bpy.data.filepath or "scene").with_suffix(".glb"))
        return super().invoke(context, event)

    def run(self, _context: Any) -> None:
        api.export_scene(
            self.filepath, max_triangles=self.max_triangles, region=self.region_object()
        )
        self.report({"INFO"}, f"Wrote {self.filepath}")


class GRASS_OT_save_recipe(FieldOperator, FileOperator):
    """Write this set-up as a recipe for `grass build`, with its objects and images beside it"""

    bl_idname = "grass.save_recipe"
    bl_label = "Save as Recipe"

    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.filepath = self.filepath or str(
            Path(bpy.data.filepath or "grass").with_suffix(".toml")
        )
        return super().invoke(context, event)

    def check(self, _context: Any) -> bool:
        before, self.filepath = self.filepath, bpy.path.ensure_ext(self.filepath, ".toml")
        return before != self.filepath

    def run(self, _context: Any) -> None:
        api.save_recipe(self.filepath)
        self.report({"INFO"}, f"Wrote {self.filepath}")


class GRASS_OT_convert(FieldOperator, _Regional):
    """Make an ordinary mesh of the grass at this frame, and hide the field"""

    bl_idname = "grass.convert"
    bl_label = "Convert to Mesh"
    bl_options = {"REGISTER", "UNDO"}
    max_triangles: IntProperty(name="Triangle Budget", description=BUDGET.tooltip, min=0)

    def invoke(self, context: Any, _event: Any) -> set[Any]:
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: Any) -> None:
        active.select(
            context,
            api.convert_to_mesh(
                self.field(context), max_triangles=self.max_triangles, region=self.region_object()
            ),
        )


def menu(self: Any, _context: Any) -> None:
    self.layout.operator(GRASS_OT_export_blade.bl_idname, text="Grass Blade (.glb/.obj)")
    self.layout.operator(GRASS_OT_export_field.bl_idname, text="Grass Field (.glb/.obj)")
    self.layout.operator(GRASS_OT_export_scene.bl_idname, text="Scene with Grass (.glb)")
    self.layout.operator("grass.export_godot", text="Grass for Godot")
    self.layout.operator("grass.export_web", text="Grass for the Web")
    self.layout.operator("grass.export_maps", text="Grass Maps and Transforms")


CLASSES = (
    GRASS_OT_export_blade,
    GRASS_OT_export_field,
    GRASS_OT_export_scene,
    GRASS_OT_save_recipe,
    GRASS_OT_convert,
)
