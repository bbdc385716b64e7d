"""The operators that export a folder: one for each row of the table of targets."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty
from bpy.types import Context, Event

from .. import api
from ..api.exports import export_folder
from ..core.settings.export_targets import FOLDER_TARGETS, GODOT, FolderTarget
from .base import FieldOperator, FileOperator
from .stubs import OperatorResult


class _Folder(FieldOperator, FileOperator):
    """Asks for the folder to write, which need not exist."""

    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    @property
    def target(self) -> FolderTarget:
        return FOLDER_TARGETS[type(self).bl_idname.removeprefix("grass.export_")]

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        beside_file = Path(bpy.data.filepath).parent / f"grass_{self.target.name}"
        self.filepath = self.filepath or str(beside_file)
        return super().invoke(context, event)

    def run(self, _context: Context) -> None:
        fields = api.shown_fields() if self.target.has_whole_scene else [self.field()]
        export_folder(self.target, fields, self.filepath, project=getattr(self, "project", False))
        self.report({"INFO"}, f"Exported {self.filepath}")


class _GodotFolder(_Folder):
    project: BoolProperty(
        name="Complete Project",
        description="Export a Godot project that is ready to run, with the ground, sun and camera",
    )


def _operator_for(target: FolderTarget) -> type[_Folder]:
    about = {
        "bl_idname": f"grass.export_{target.name}",
        "bl_label": target.title,
        "bl_description": target.description,
    }
    base = _GodotFolder if target is GODOT else _Folder
    return type(f"GRASS_OT_export_{target.name}", (base,), about)


CLASSES = tuple(map(_operator_for, FOLDER_TARGETS.values()))
