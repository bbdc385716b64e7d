"""Adds and removes Blender's handlers, each of them once."""

from collections.abc import Callable, Mapping

import bpy

Handlers = Mapping[str, Callable[..., None]]
"""By the name of their list in `bpy.app.handlers`."""


def subscribe(handlers: Handlers) -> None:
    for event, function in handlers.items():
        if function not in (functions := getattr(bpy.app.handlers, event)):
            functions.append(bpy.app.handlers.persistent(function))


def unsubscribe(handlers: Handlers) -> None:
    for event, function in handlers.items():
        if function in (functions := getattr(bpy.app.handlers, event)):
            functions.remove(function)
