"""Registers all that Blender sees of the add-on."""

from typing import Any

import bpy

from .. import cli
from ..field import handlers
from ..preview import handler
from . import (
    authoring,
    blade,
    exports,
    field_list,
    folders,
    operators,
    panels,
    presets,
    render_preview,
)

_register_classes, _unregister_classes = bpy.utils.register_classes_factory(
    (
        *operators.CLASSES,
        *authoring.CLASSES,
        *blade.CLASSES,
        *field_list.CLASSES,
        *folders.CLASSES,
        *presets.CLASSES,
        *exports.CLASSES,
        *render_preview.CLASSES,
        *panels.CLASSES,
    )
)
_export_menu: Any = bpy.types.TOPBAR_MT_file_export
_view_menu: Any = bpy.types.VIEW3D_MT_view
_commands: list[Any] = []


def register() -> None:
    _register_classes()
    presets.register()
    authoring.register()
    blade.register()
    handler.register()
    _export_menu.append(exports.menu)
    _view_menu.append(render_preview.menu)
    handlers.register()
    _commands.append(bpy.utils.register_cli_command("grass", cli.main))


def unregister() -> None:
    bpy.utils.unregister_cli_command(_commands.pop())
    handlers.unregister()
    _view_menu.remove(render_preview.menu)
    _export_menu.remove(exports.menu)
    handler.unregister()
    blade.unregister()
    authoring.unregister()
    presets.unregister()
    _unregister_classes()
