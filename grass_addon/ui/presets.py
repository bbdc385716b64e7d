"""The presets' thumbnails, and the operators that apply, save and share them."""

from typing import Any

import bpy
import bpy.utils.previews
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import (
    Context,
    Event,
    Object,
    UILayout,
    UIPopupMenu,
)

from .. import api
from ..api import selection, user_presets
from .base import FieldOperator, FileOperator, GrassOperator
from .stubs import OperatorResult, get_layout, get_window_manager

_Item = tuple[str, str, str, str | int, int]
"""A preset's name, label, tooltip, icon and number."""
_thumbnails: list[bpy.utils.previews.ImagePreviewCollection] = []
_items: list[_Item] = []
"""Blender does not keep the strings of a dynamic menu alive."""
_CUSTOM: _Item = " ", "Custom", "This field does not use an installed preset", "STRANDS", 10**6


def preset_property() -> object:
    return StringProperty(
        name="Preset",
        description="Preset to take the look from",
        default="meadow",
        search=lambda _self, _context, _text: api.preset_names(),
    )


class GRASS_OT_apply_preset(FieldOperator):
    """Give this field the look of a preset. The ground and the scene's wind do not change"""

    bl_idname = "grass.apply_preset"
    bl_label = "Apply Preset"
    bl_options = {"REGISTER", "UNDO"}
    preset: preset_property()

    def run(self, context: Context) -> None:
        self.field().update(self.preset)


class GRASS_OT_save_preset(FieldOperator):
    """Save this field's look, including its images, as a new preset"""

    bl_idname = "grass.save_preset"
    bl_label = "Save Preset"
    name: StringProperty(name="Name", description="Name of the new preset")
    overwrite: BoolProperty(
        name="Overwrite",
        description="Replace your preset of the same name, if there is one",
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: Context, _event: Event) -> OperatorResult:
        return get_window_manager(context).invoke_props_dialog(self)

    def run(self, context: Context) -> None:
        path = api.save_preset(self.field(), self.name, overwrite=self.overwrite)
        self.field().object[api.LAST_PRESET] = path.stem
        _load_presets()
        self.report({"INFO"}, f"Saved {path}. To share the preset, send that file")


class GRASS_OT_install_preset(FileOperator):
    """Add a preset file that someone has sent you to your presets"""

    bl_idname = "grass.install_preset"
    bl_label = "Install Preset"
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})

    def run(self, context: Context) -> None:
        self.report({"INFO"}, f"Installed {api.install_preset(self.filepath).stem}")
        _load_presets()


class GRASS_OT_remove_preset(GrassOperator):
    """Delete this preset. Fields that use it keep their look"""

    bl_idname = "grass.remove_preset"
    bl_label = "Delete Preset"
    preset: preset_property()

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        return get_window_manager(context).invoke_confirm(
            self, event, title=f"Delete {self.preset.title()}?"
        )

    def run(self, context: Context) -> None:
        api.remove_preset(self.preset)
        _load_presets()


class GRASS_MT_presets(bpy.types.Menu):
    bl_label = "Presets"
    bl_description = "Choose, save or install a preset"

    def draw(self, context: Context) -> None:
        layout = get_layout(self)
        layout.operator_context = "INVOKE_DEFAULT"
        for name, label, *_ in _items:
            layout.operator("grass.apply_preset", text=label, translate=False).preset = name
        layout.separator()
        layout.operator("grass.save_preset", text="Save Preset...", icon="ADD")
        layout.operator("grass.install_preset", text="Install Preset...", icon="IMPORT")
        if user_presets.is_user_preset(name := _last_preset(selection.active_field())[0]):
            layout.operator("grass.remove_preset", icon="TRASH").preset = name
        if (folder := user_presets.folder()).is_dir():
            layout.operator("wm.path_open", text="Open Folder", icon="FILE_FOLDER").filepath = str(
                folder
            )


def draw_picker(layout: UILayout, context: Context, field: Object) -> None:
    column = layout.column(align=True)
    column.template_icon_view(context.window_manager, "grass_preset", show_labels=True, scale=3.5)
    column.menu("GRASS_MT_presets", text=_last_preset(field)[1], translate=False)


def _load_presets() -> None:
    _thumbnails[0].clear()
    _items.clear()
    for number, (name, path) in enumerate(user_presets.listed().items()):
        icon: str | int = "PRESET"
        if (picture := path.with_suffix(".png")).exists():
            icon = _thumbnails[0].load(name, str(picture), "IMAGE", force_reload=True).icon_id
        _items.append((name, name.title(), "Give the field the look of this preset", icon, number))


def _last_preset(field: Object | None) -> _Item:
    name = field and field.get(api.LAST_PRESET)
    return next((item for item in _items if item[0] == name), _CUSTOM)


def _current(_manager: object) -> int:
    return _last_preset(selection.active_field())[4]


def _offered(manager: object, _context: Context | None) -> list[_Item]:
    return [*_items, _CUSTOM] if _current(manager) == _CUSTOM[4] else _items


def _pick(_manager: object, number: int) -> None:
    if number == _CUSTOM[4]:
        return
    operators: Any = bpy.ops  # The stubs do not know our operators.
    try:
        operators.grass.apply_preset("EXEC_DEFAULT", True, preset=_items[number][0])
    except RuntimeError as error:  # A property cannot report to the status bar.
        _complain(str(error).removeprefix("Error: "))


def _complain(message: str) -> None:
    def draw(menu: UIPopupMenu, _context: Context) -> None:
        assert menu.layout
        menu.layout.label(text=message.strip())

    get_window_manager(bpy.context).popup_menu(draw, title="Apply Preset", icon="ERROR")


def register() -> None:
    _thumbnails.append(bpy.utils.previews.new())
    _load_presets()
    picker = EnumProperty(
        name="Preset",
        description="Preset to take the look from",
        items=_offered,  # type: ignore[arg-type]
        get=_current,
        set=_pick,
    )
    bpy.types.WindowManager.grass_preset = picker  # type: ignore[attr-defined]


def unregister() -> None:
    del bpy.types.WindowManager.grass_preset  # type: ignore[attr-defined]
    bpy.utils.previews.remove(_thumbnails.pop())


CLASSES = (
    GRASS_OT_apply_preset, GRASS_OT_save_preset, GRASS_OT_install_preset, GRASS_OT_remove_preset,
    GRASS_MT_presets,
)  # fmt: skip
