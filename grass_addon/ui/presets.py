"""The presets' thumbnails, and the operators that apply, save and share them."""

from typing import Any

import bpy
import bpy.utils.previews
from bpy.props import BoolProperty, EnumProperty, StringProperty

from .. import api
from ..api import user_presets
from . import active
from .base import FieldOperator, FileOperator, GrassOperator

_thumbnails: list[Any] = []
_items: list[tuple[str, str, str, Any, int]] = []
"""Blender does not keep the strings of a dynamic menu alive."""
_CUSTOM = " ", "Custom", "This look is from a preset that is not installed", "STRANDS", 10**6


def preset_property() -> Any:
    return StringProperty(
        name="Preset",
        description="The look to start from",
        default="meadow",
        search=lambda _self, _context, _text: api.preset_names(),
    )


class GRASS_OT_apply_preset(FieldOperator):
    """Give this field a preset's look. Its ground and the scene's wind stay"""

    bl_idname = "grass.apply_preset"
    bl_label = "Apply Preset"
    bl_options = {"REGISTER", "UNDO"}
    preset: preset_property()

    def run(self, context: Any) -> None:
        self.field(context).update(self.preset)


class GRASS_OT_save_preset(FieldOperator):
    """Keep this field's look, with its images, as a preset of your own"""

    bl_idname = "grass.save_preset"
    bl_label = "Save Preset"
    name: StringProperty(name="Name", description="What the preset is called")
    overwrite: BoolProperty(
        name="Overwrite", description="Replace your preset of that name", options={"SKIP_SAVE"}
    )

    def invoke(self, context: Any, _event: Any) -> set[Any]:
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: Any) -> None:
        path = api.save_preset(self.field(context), self.name, overwrite=self.overwrite)
        self.field(context).object[api.LAST_PRESET] = path.stem
        _list()
        self.report({"INFO"}, f"Saved {path}. Share that file")


class GRASS_OT_install_preset(FileOperator):
    """Add a preset that someone shared with you"""

    bl_idname = "grass.install_preset"
    bl_label = "Install Preset"
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})

    def run(self, context: Any) -> None:
        self.report({"INFO"}, f"Installed {api.install_preset(self.filepath).stem}")
        _list()


class GRASS_OT_remove_preset(GrassOperator):
    """Delete this preset of your own. Fields that use it keep their look"""

    bl_idname = "grass.remove_preset"
    bl_label = "Delete Preset"
    preset: preset_property()

    def invoke(self, context: Any, event: Any) -> set[Any]:
        return context.window_manager.invoke_confirm(
            self, event, title=f"Delete {self.preset.title()}?"
        )

    def run(self, context: Any) -> None:
        api.remove_preset(self.preset)
        _list()


class GRASS_MT_presets(bpy.types.Menu):
    bl_label = "Your Presets"
    bl_description = "Save, install and share presets"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("grass.save_preset", text="Save Preset...", icon="ADD")
        layout.operator("grass.install_preset", text="Install Preset...", icon="IMPORT")
        if user_presets.is_own(name := context.window_manager.grass_preset):
            layout.operator("grass.remove_preset", icon="TRASH").preset = name
        if (folder := user_presets.folder()).is_dir():
            layout.operator("wm.path_open", text="Open Folder", icon="FILE_FOLDER").filepath = str(
                folder
            )


def draw(layout: Any, context: Any) -> None:
    row = layout.row(align=True)
    row.template_icon_view(context.window_manager, "grass_preset", show_labels=True, scale=3.5)
    column = row.column(align=True)
    column.scale_y = 3.5
    column.menu("GRASS_MT_presets", text="", icon="DOWNARROW_HLT")


def _list() -> None:
    _thumbnails[0].clear()
    _items.clear()
    for number, (name, path) in enumerate(user_presets.listed().items()):
        icon, picture = "PRESET", path.with_suffix(".png")
        if picture.exists():
            icon = _thumbnails[0].load(name, str(picture), "IMAGE", force_reload=True).icon_id
        _items.append((name, name.title(), "Give the field this look", icon, number))


def _current(_self: Any) -> int:
    field = active.field(bpy.context)
    name = field and field.get(api.LAST_PRESET)
    return next(item[4] for item in (*_items, _CUSTOM) if item[0] == name or item is _CUSTOM)


def _offered(owner: Any, _context: Any) -> list[Any]:
    return [*_items, _CUSTOM] if _current(owner) == _CUSTOM[4] else _items


def _pick(_self: Any, number: int) -> None:
    if number == _CUSTOM[4]:
        return
    operators: Any = bpy.ops
    try:
        operators.grass.apply_preset("EXEC_DEFAULT", True, preset=_items[number][0])
    except RuntimeError as error:  # A property cannot report to the status bar.
        _complain(str(error).removeprefix("Error: "))


def _complain(message: str) -> None:
    def draw(menu: Any, _context: Any) -> None:
        menu.layout.label(text=message.strip())

    context: Any = bpy.context
    context.window_manager.popup_menu(draw, title="Apply Preset", icon="ERROR")


def register() -> None:
    _thumbnails.append(bpy.utils.previews.new())
    _list()
    picker = EnumProperty(name="Preset", items=_offered, get=_current, set=_pick)
    bpy.types.WindowManager.grass_preset = picker  # type: ignore[attr-defined]


def unregister() -> None:
    del bpy.types.WindowManager.grass_preset  # type: ignore[attr-defined]
    bpy.utils.previews.remove(_thumbnails.pop())


CLASSES = (
    GRASS_OT_apply_preset, GRASS_OT_save_preset, GRASS_OT_install_preset, GRASS_OT_remove_preset,
    GRASS_MT_presets,
)  # fmt: skip
