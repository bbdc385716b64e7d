"""Registers all that Blender sees of the add-on."""

from typing import Any

import bpy

from .. import cli
from ..api import registration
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
_MENUS: dict[Any, object] = {  # The stubs give a menu's draw function the wrong arguments.
    bpy.types.TOPBAR_MT_file_export: exports.draw_menu,
    bpy.types.VIEW3D_MT_view: render_preview.draw_menu,
}
_commands: list[object] = []


def register() -> None:
    _register_classes()
    presets.register()
    authoring.register()
    blade.register()
    for menu, draw in _MENUS.items():
        menu.append(draw)
    registration.register()
    _commands.append(bpy.utils.register_cli_command("grass", cli.main))


def unregister() -> None:
    bpy.utils.unregister_cli_command(_commands.pop())
    registration.unregister()
    for menu, draw in _MENUS.items():
        menu.remove(draw)
    blade.unregister()
    authoring.unregister()
    presets.unregister()
    _unregister_classes()
