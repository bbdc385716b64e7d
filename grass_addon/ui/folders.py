"""The operators that export a folder."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty

from .. import api
from .base import FieldOperator, FileOperator


class _Folder(FieldOperator, FileOperator):
    """Asks for the folder to write, which need not exist."""

    what = ""
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Any, event: Any) -> set[Any]:
        self.filepath = self.filepath or str(Path(bpy.data.filepath).parent / f"grass_{self.what}")
        return super().invoke(context, event)

    def run(self, context: Any) -> None:
        self.write(context, api.shown_fields())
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


CLASSES = (GRASS_OT_export_godot, GRASS_OT_export_web, GRASS_OT_export_maps)
