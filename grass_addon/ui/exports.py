"""The export operators, for the panel and for File > Export."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from .. import api
from ..core.errors import unknown
from ..export.plan import BUDGET, SEGMENTS
from . import text
from .base import FieldOperator, FileOperator

_FORMATS = [
    ("GLB", "glTF Binary (.glb)", "For engines and the web"),
    ("OBJ", "Wavefront (.obj)", "Plain text, for any 3D program"),
]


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


class GRASS_OT_export_field(_Export):
    """Write the field's blades with their sizes, bend and colours, as they stand at this frame"""

    bl_idname = "grass.export_field"
    bl_label = "Export Field"
    what = "field"
    instanced: BoolProperty(
        name="Instanced",
        description="A much smaller .glb, for three.js and Babylon. Godot cannot open it",
    )
    max_triangles: IntProperty(name="Triangle Budget", description=BUDGET.tooltip, min=0)
    region: StringProperty(
        name="Region", description="Only the blades above and below this object's bounds"
    )

    def _options(self) -> dict[str, Any]:
        if self.region and self.region not in bpy.data.objects:
            raise unknown("region object", self.region, bpy.data.objects.keys())
        return {
            "instanced": self.instanced and not self.filepath.lower().endswith(".obj"),
            "segments": self.segments,
            "max_triangles": self.max_triangles,
            "region": bpy.data.objects.get(self.region),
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


class _Folder(FieldOperator):
    """Asks for the folder to write, which need not exist."""

    what = ""
    filepath: StringProperty(name="Folder", subtype="FILE_PATH")
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Any, _event: Any) -> set[Any]:
        self.filepath = self.filepath or str(Path(bpy.data.filepath).parent / f"grass_{self.what}")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Any) -> None:
        self.write(context, [field for field in api.fields() if not field.object.hide_render])
        self.report({"INFO"}, f"Wrote {self.filepath}")

    def write(self, context: Any, fields: list[api.Field]) -> None:
        raise NotImplementedError


class GRASS_OT_export_godot(_Folder):
    """Write the scene's fields as a folder that works anywhere in a Godot 4 project"""

    bl_idname = "grass.export_godot"
    bl_label = "Export for Godot"
    what = "godot"
    project: BoolProperty(
        name="Ready Project",
        description="Make the folder a project of its own, with the ground, sun and camera",
    )

    def write(self, _context: Any, fields: list[api.Field]) -> None:
        api.export_godot(fields, self.filepath, project=self.project)


class GRASS_OT_export_web(_Folder):
    """Write the scene's fields as a three.js module, and as a page to send to someone"""

    bl_idname = "grass.export_web"
    bl_label = "Export for the Web"
    what = "web"

    def write(self, _context: Any, fields: list[api.Field]) -> None:
        api.export_web(fields, self.filepath)


class GRASS_OT_export_maps(_Folder):
    """Write this field's maps and transforms, for the foliage tools of Unity and Unreal"""

    bl_idname = "grass.export_maps"
    bl_label = "Export Maps"
    what = "maps"

    def write(self, context: Any, _fields: list[api.Field]) -> None:
        api.export_maps(self.field(context), self.filepath)


def menu(self: Any, _context: Any) -> None:
    self.layout.operator(GRASS_OT_export_blade.bl_idname, text="Grass Blade (.glb/.obj)")
    self.layout.operator(GRASS_OT_export_field.bl_idname, text="Grass Field (.glb/.obj)")
    self.layout.operator(GRASS_OT_export_godot.bl_idname, text="Grass for Godot")
    self.layout.operator(GRASS_OT_export_web.bl_idname, text="Grass for the Web")
    self.layout.operator(GRASS_OT_export_maps.bl_idname, text="Grass Maps and Transforms")


CLASSES = (
    GRASS_OT_export_blade,
    GRASS_OT_export_field,
    GRASS_OT_export_godot,
    GRASS_OT_export_web,
    GRASS_OT_export_maps,
)
