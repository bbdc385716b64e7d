"""Makes undo and redo safe, although the upkeep changes data after Blender has recorded a step.

Blender leaves alone what two steps agree on. An object that we have since pointed at new data would
keep that pointer while the undo frees the data. So the first undo after that loads its whole step.
"""

from dataclasses import dataclass, field
from typing import Any

import bpy

from . import images


@dataclass
class _State:
    is_repointed: bool = False
    preferences: tuple[bool, bool] = True, False
    address: int = 0
    digests: dict[int, Any] = field(default_factory=dict)


_state = _State()


def note_new_pointer() -> None:
    _state.is_repointed = True


def before() -> None:
    # Before 5.0, Blender crashes if an undo brings back data that an idle view layer still has.
    for scene in bpy.data.scenes if bpy.app.version < (5, 0) else ():
        for layer in scene.view_layers:
            if layer.depsgraph:
                layer.update()
    preferences: Any = bpy.context.preferences
    _state.preferences = preferences.edit.use_global_undo, preferences.is_dirty
    _state.address = bpy.data.scenes[0].as_pointer()
    _state.digests = {each.session_uid: each.get(images.DIGEST) for each in bpy.data.images}
    if _state.is_repointed:
        preferences.edit.use_global_undo = False  # Without it, Blender reuses no data.


def after() -> None:
    preferences: Any = bpy.context.preferences
    preferences.edit.use_global_undo, preferences.is_dirty = _state.preferences
    if bpy.data.scenes[0].as_pointer() != _state.address:  # A stroke's undo loads nothing.
        _state.is_repointed = False
    # Undo restores an image's packed file and properties, but not the pixels that it has loaded.
    for image in bpy.data.images:
        if _state.digests.get(image.session_uid) not in (None, image.get(images.DIGEST)):
            image.reload()


def hand_over() -> None:
    """For when the add-on is turned off, and `before` will not run: a step records it all."""

    def record() -> None:
        context: Any = bpy.context
        with context.temp_override(window=context.window_manager.windows[0]):
            bpy.ops.ed.undo_push(message="Turn Off Grass")

    if _state.is_repointed:
        bpy.app.timers.register(record)  # It never runs if Blender is quitting.
