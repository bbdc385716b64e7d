"""Starts and stops all that works without the panel: the viewport's grass, and its updates."""

from ..field import handlers
from ..preview import handler


def register() -> None:
    handler.register()
    handlers.register()


def unregister() -> None:
    handlers.unregister()
    handler.unregister()
