"""Makes undo and redo safe, although derived data changes after Blender has recorded a step.

Blender records a panel's edit before any handler runs, so the update that follows is in no step.
An undo leaves alone what two steps agree on. An object that the update has pointed at new data
would keep that pointer while the undo frees the data, and Blender would crash. So the first undo
after such a change loads its whole step.

Python has no call for that but the Global Undo preference, which is off for the one undo. Nor can
it ask whether an undo loaded anything: only the scene's address tells. Taking our pointers back
before each undo would avoid both, but would scatter and bake every field again each time, and
cannot take back a field that was made independent or upgraded.
"""

from dataclasses import dataclass, field
from typing import Any

import bpy

from . import images


@dataclass
class _State:
    is_unrecorded: bool = False
    preferences: tuple[bool, bool] = True, False
    address: int = 0
    digests: dict[int, object] = field(default_factory=dict)


_state = _State()


def note_unrecorded() -> None:
    _state.is_unrecorded = True


def before_undo(*_: object) -> None:
    _update_idle_layers()
    preferences: Any = bpy.context.preferences
    _state.preferences = preferences.edit.use_global_undo, preferences.is_dirty
    _state.address = bpy.data.scenes[0].as_pointer()
    _state.digests = {each.session_uid: each.get(images.DIGEST) for each in bpy.data.images}
    if _state.is_unrecorded:
        preferences.edit.use_global_undo = False  # Without it, Blender reuses no data.


def after_undo() -> None:
    preferences: Any = bpy.context.preferences
    preferences.edit.use_global_undo, preferences.is_dirty = _state.preferences
    if bpy.data.scenes[0].as_pointer() != _state.address:  # A stroke's undo loads nothing.
        _state.is_unrecorded = False
    _reload_images()


def _update_idle_layers() -> None:
    """Before 5.0, Blender crashes if an undo brings back data that an idle view layer still has."""
    if bpy.app.version < (5, 0):
        for layer in (layer for scene in bpy.data.scenes for layer in scene.view_layers):
            if layer.depsgraph:
                layer.update()


def _reload_images() -> None:
    """Undo restores an image's packed file and properties, but not its loaded pixels."""
    for image in bpy.data.images:
        if _state.digests.get(image.session_uid) not in (None, image.get(images.DIGEST)):
            image.reload()


def record_pending() -> None:
    """For when the add-on is turned off, and `before_undo` will not run: a step records it all."""

    def record() -> None:
        context: Any = bpy.context
        with context.temp_override(window=context.window_manager.windows[0]):
            bpy.ops.ed.undo_push(message="Turn Off Grass")

    if _state.is_unrecorded:
        bpy.app.timers.register(record)  # It never runs if Blender is quitting.
