"""What all of our operators share."""

import warnings
from typing import cast

import bpy
from bpy.props import StringProperty
from bpy.types import (
    Context,
    Event,
    Object,
)

from .. import api
from ..api import selection
from .stubs import OperatorResult, get_window_manager


class GrassOperator(bpy.types.Operator):
    """Reports the api's errors and warnings in the status bar."""

    def run(self, context: Context) -> None:
        raise NotImplementedError

    def execute(self, context: Context) -> OperatorResult:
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
    def poll(cls, _context: Context) -> bool:
        if selection.active_field() is None:
            cls.poll_message_set("Select a grass field, or the ground that it grows on")
            return False
        return True

    @staticmethod
    def field() -> api.Field:
        return api.Field(cast(Object, selection.active_field()))  # `poll` has found one.


class FileOperator(GrassOperator):
    """Asks for a path in the file browser."""

    filepath: StringProperty(name="File Path", subtype="FILE_PATH")

    def invoke(self, context: Context, _event: Event) -> OperatorResult:
        if not self.filepath and bpy.data.filepath:  # Or the .blend's own name is offered.
            self.filepath = bpy.path.abspath("//")
        get_window_manager(context).fileselect_add(self)
        return {"RUNNING_MODAL"}
