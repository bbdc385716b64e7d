"""The export operators, for the panel and for File > Export."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import (
    Context,
    Event,
    Menu,
    Object,
)

from .. import api
from ..api import selection
from ..api.exports import MeshOptions
from ..api.status import FieldStatus
from ..core.errors import unknown
from ..core.settings.export_options import BUDGET, SEGMENTS
from ..core.settings.export_targets import FILE_TARGETS, FOLDER_TARGETS
from . import text
from .base import FieldOperator, FileOperator
from .stubs import OperatorResult, get_layout, get_window_manager

_FORMATS = {name.upper(): target for name, target in FILE_TARGETS.items()}
_SUFFIXES = [target.suffix for target in FILE_TARGETS.values()]


class _Regional:
    region: StringProperty(
        name="Region",
        description="Include only the grass within this object's bounds, as seen from above",
        search=lambda _self, context, _text: context.scene.objects.keys(),
    )

    def region_object(self) -> Object | None:
        if self.region and self.region not in bpy.data.objects:
            raise unknown("region object", self.region, bpy.data.objects.keys())
        return bpy.data.objects.get(self.region)


class _Export(FieldOperator, FileOperator):
    subject = ""
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(
        default=";".join(f"*{suffix}" for suffix in _SUFFIXES), options={"HIDDEN"}
    )
    file_format: EnumProperty(
        name="Format",
        description="File format to export",
        items=[(key, target.label, target.description) for key, target in _FORMATS.items()],
    )
    segments: IntProperty(
        name="Segments", description=SEGMENTS.tooltip, min=0, max=int(SEGMENTS.high)
    )

    def invoke(self, context: Context, _event: Event) -> OperatorResult:
        name = f"{bpy.path.clean_name(self.field().object.name)}_{self.subject}".lower()
        self.filepath = str(Path(self.filepath or bpy.data.filepath).with_name(name)
                            if self.filepath or bpy.data.filepath else name)  # fmt: skip
        self._shown_format = self.file_format
        self.check(context)
        return super().invoke(context, _event)

    def check(self, context: Context) -> bool:
        """Keeps the name's ending and the format in step, whichever the user changed."""
        before, path = self.filepath, Path(self.filepath)
        typed = path.suffix[1:].upper()
        if typed in _FORMATS:
            if self.file_format == getattr(self, "_shown_format", self.file_format):
                self.file_format = typed
            self.filepath = before.removesuffix(path.suffix)
        if bpy.path.basename(self.filepath):
            self.filepath += _FORMATS[self.file_format].suffix
        self._shown_format = self.file_format
        return self.filepath != before

    def draw(self, context: Context) -> None:
        layout = get_layout(self)
        layout.use_property_split, layout.use_property_decorate = True, False
        layout.prop(self, "file_format")
        layout.prop(self, "segments")


class GRASS_OT_export_blade(_Export):
    """Export one straight blade, 1 m high, with normals and UVs, to bend in your own shader"""

    bl_idname = "grass.export_blade"
    bl_label = "Export Blade"
    subject = "blade"

    def run(self, context: Context) -> None:
        api.export_blade(self.field(), self.filepath, segments=self.segments)
        self.report({"INFO"}, f"Exported {self.filepath}")


class GRASS_OT_export_field(_Export, _Regional):
    """Export this field as a mesh, with the shapes and colours that it has at the current frame"""

    bl_idname = "grass.export_field"
    bl_label = "Export Field"
    subject = "field"
    instanced: BoolProperty(
        name="Instanced",
        description="Export instances, for a much smaller file. "
        "three.js and Babylon.js can open it, but Godot cannot",
    )
    max_triangles: IntProperty(name="Triangle Budget", description=BUDGET.tooltip, min=0)

    def _options(self) -> MeshOptions:
        target = _FORMATS.get(Path(self.filepath).suffix[1:].upper())
        return {
            "instanced": self.instanced and (target is None or target.has_instances),
            "segments": self.segments,
            "max_triangles": self.max_triangles,
        }

    def _describe(self, plan: api.Plan) -> str:
        return text.describe_plan(plan, FieldStatus(self.field().object).noun)

    def check(self, context: Context) -> bool:
        super().check(context)
        try:
            plan = api.plan_export(
                self.field(),
                f"a.{self.file_format}",
                region=self.region_object(),
                **self._options(),
            )
            self._estimate = plan.refusal or self._describe(plan), bool(plan.refusal)
        except api.GrassError as error:
            self._estimate = str(error), True
        return True

    def draw(self, context: Context) -> None:
        super().draw(context)
        layout = get_layout(self)
        layout.prop(self, "max_triangles")
        layout.prop_search(self, "region", context.scene, "objects")
        if _FORMATS[self.file_format].has_instances:
            layout.prop(self, "instanced")
        message, refused = getattr(self, "_estimate", ("", False))
        text.draw_paragraph(layout.box(), context, message, "ERROR" if refused else "INFO")

    def run(self, context: Context) -> None:
        plan = api.export_field(
            self.field(), self.filepath, region=self.region_object(), **self._options()
        )
        self.report({"INFO"}, f"Exported {self.filepath}: {self._describe(plan)}")


class GRASS_OT_export_scene(FileOperator, _Regional):
    """Export the scene as a .glb, including the grass, which Blender's own exporters leave out"""

    bl_idname = "grass.export_scene"
    bl_label = "Export Scene"
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})
    max_triangles: IntProperty(name="Triangle Budget", description=BUDGET.tooltip, min=0)

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        self.filepath = self.filepath or str(Path(bpy.data.filepath or "scene").with_suffix(".glb"))
        return super().invoke(context, event)

    def run(self, _context: Context) -> None:
        api.export_scene(
            self.filepath, max_triangles=self.max_triangles, region=self.region_object()
        )
        self.report({"INFO"}, f"Exported {self.filepath}")


class GRASS_OT_save_recipe(FieldOperator, FileOperator):
    """Save the fields as a recipe file, from which the "grass build" command makes them again"""

    bl_idname = "grass.save_recipe"
    bl_label = "Save as Recipe"

    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        self.filepath = self.filepath or str(
            Path(bpy.data.filepath or "grass").with_suffix(".toml")
        )
        return super().invoke(context, event)

    def check(self, _context: Context) -> bool:
        before, self.filepath = self.filepath, bpy.path.ensure_ext(self.filepath, ".toml")
        return before != self.filepath

    def run(self, _context: Context) -> None:
        api.save_recipe(self.filepath)
        self.report({"INFO"}, f"Saved {self.filepath}")


class GRASS_OT_convert(FieldOperator, _Regional):
    """Make an ordinary mesh from the grass at the current frame, and hide the field"""

    bl_idname = "grass.convert"
    bl_label = "Convert to Mesh"
    bl_options = {"REGISTER", "UNDO"}
    max_triangles: IntProperty(name="Triangle Budget", description=BUDGET.tooltip, min=0)

    def invoke(self, context: Context, _event: Event) -> OperatorResult:
        return get_window_manager(context).invoke_props_dialog(self)

    def run(self, context: Context) -> None:
        selection.select_only(
            api.convert_to_mesh(
                self.field(), max_triangles=self.max_triangles, region=self.region_object()
            ),
        )


def draw_menu(menu: Menu, _context: Context) -> None:
    layout, suffixes = get_layout(menu), "/".join(_SUFFIXES)
    layout.operator(GRASS_OT_export_blade.bl_idname, text=f"Grass Blade ({suffixes})")
    layout.operator(GRASS_OT_export_field.bl_idname, text=f"Grass Field ({suffixes})")
    layout.operator(GRASS_OT_export_scene.bl_idname, text="Scene with Grass (.glb)")
    for target in FOLDER_TARGETS.values():
        layout.operator(f"grass.export_{target.name}", text=target.menu_label)


CLASSES = (
    GRASS_OT_export_blade,
    GRASS_OT_export_field,
    GRASS_OT_export_scene,
    GRASS_OT_save_recipe,
    GRASS_OT_convert,
)
