"""Registers all that Blender sees of the add-on."""

from typing import Any

import bpy
from bpy.app.handlers import persistent

from .. import cli
from ..preview import handler
from ..scene import trees
from . import exports, operators, panels

_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (*operators.CLASSES, *exports.CLASSES, *panels.CLASSES)
)
_export_menu: Any = bpy.types.TOPBAR_MT_file_export
_commands: list[Any] = []


@persistent
def _upgrade(*_: Any) -> None:
    trees.upgrade()


def register() -> None:
    _register_classes()
    handler.register()
    _export_menu.append(exports.menu)
    bpy.app.handlers.load_post.append(_upgrade)
    bpy.app.timers.register(_upgrade)  # The open file is out of reach until registering is over.
    _commands.append(bpy.utils.register_cli_command("grass", cli.main))


def unregister() -> None:
    bpy.utils.unregister_cli_command(_commands.pop())
    if bpy.app.timers.is_registered(_upgrade):
        bpy.app.timers.unregister(_upgrade)
    bpy.app.handlers.load_post.remove(_upgrade)
    _export_menu.remove(exports.menu)
    handler.unregister()
    _unregister_classes()
