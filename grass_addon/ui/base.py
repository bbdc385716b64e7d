"""What all of our operators share."""

import warnings
from typing import Any

import bpy
from bpy.props import StringProperty

from .. import api
from . import active


class GrassOperator(bpy.types.Operator):
    """Reports the api's errors and warnings in the status bar."""

    def run(self, context: Any) -> None:
        raise NotImplementedError

    def execute(self, context: Any) -> set[Any]:
        with warnings.catch_warnings(record=True) as notes:
            warnings.simplefilter("always", api.GrassWarning)
            try:
                self.run(context)
            except api.GrassError as error:
                self.report({"ERROR"}, str(error))
                return {"CANCELLED"}
        for note in notes:
            self.report({"WARNING"}, str(note.message))
        return {"FINISHED"}


class FieldOperator(GrassOperator):
    """Acts on the active field."""

    @classmethod
    def poll(cls, context: Any) -> bool:
        if active.field(context) is None:
            cls.poll_message_set("Select a grass field, or the ground that it grows on")
            return False
        return True

    @staticmethod
    def field(context: Any) -> api.Field:
        return api.Field(active.field(context))


class FileOperator(GrassOperator):
    """Asks for a path in the file browser."""

    filepath: StringProperty(name="File Path", subtype="FILE_PATH")

    def invoke(self, context: Any, _event: Any) -> set[Any]:
        if not self.filepath and bpy.data.filepath:  # Or the .blend's own name is offered.
            self.filepath = bpy.path.abspath("//")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}
