"""Render Preview: Viewport Render with the live grass in it."""

from typing import Any

import bpy
from bpy.types import Image, UILayout

from .. import api
from ..blender import scenes
from ..preview.pictures import animation
from ..preview.pictures.capture import Capture
from .base import GrassOperator


class _PreviewOperator(GrassOperator):
    @classmethod
    def poll(cls, context: Any) -> bool:
        if scenes.is_rendering():
            cls.poll_message_set("Wait for the render to finish")
            return False
        return True


class GRASS_OT_render_preview(_PreviewOperator):
    """Take a picture of this viewport with its grass, at the scene's resolution"""

    bl_idname = "grass.render_preview"
    bl_label = "Render Preview Image"

    def run(self, context: Any) -> None:
        image = api.render_preview()
        if not bpy.app.background:
            _show(image, context)


class GRASS_OT_render_preview_animation(_PreviewOperator):
    """Write each frame of this viewport with its grass to the scene's output path. Esc stops it"""

    bl_idname = "grass.render_preview_animation"
    bl_label = "Render Preview Animation"

    def run(self, context: Any) -> None:
        api.render_preview_animation()

    def invoke(self, context: Any, event: Any) -> set[Any]:
        try:
            self._steps = animation.write(Capture(context))
        except api.GrassError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        operators: Any = bpy.ops
        if context.screen.is_animation_playing:
            operators.screen.animation_cancel(restore_frame=False)
        manager, self._count = context.window_manager, len(animation.frames_of(context.scene))
        self._timer = manager.event_timer_add(0.01, window=context.window)
        manager.progress_begin(0, self._count)
        manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[Any]:
        """It keeps all other events, so that the scene does not change between frames."""
        if event.type == "ESC":
            return self._end(context, "WARNING", "Render Preview was stopped")
        if event.type != "TIMER":
            return {"RUNNING_MODAL"}
        try:
            done = next(self._steps)
        except StopIteration:
            paths = animation.paths_of(context.scene)
            where = paths[0] if len(paths) == 1 else f"{len(paths)} frames in {paths[0].parent}"
            return self._end(context, "INFO", f"Saved {where}")
        except api.GrassError as error:
            return self._end(context, "ERROR", str(error))
        except Exception:
            self.cancel(context)
            raise
        context.window_manager.progress_update(done)
        context.workspace.status_text_set(
            f"Render Preview: frame {done} of {self._count}. Press Esc to stop"
        )
        return {"RUNNING_MODAL"}

    def cancel(self, context: Any) -> None:
        context.window_manager.event_timer_remove(self._timer)
        context.window_manager.progress_end()
        if context.workspace:
            context.workspace.status_text_set(None)
        self._steps.close()

    def _end(self, context: Any, level: Any, message: str) -> set[Any]:
        self.cancel(context)
        self.report({level}, message)
        return {"FINISHED" if level == "INFO" else "CANCELLED"}


def _show(image: Image, context: Any) -> None:
    """In a new window, unless an image editor shows it already."""
    windows: Any = context.window_manager.windows
    for window in windows:
        for area in window.screen.areas:
            if area.type == "IMAGE_EDITOR" and area.spaces.active.image == image:
                area.tag_redraw()
                return
    operators: Any = bpy.ops
    with context.temp_override(window=context.window or windows[0]):
        operators.wm.window_new()
    area = windows[-1].screen.areas[0]
    area.ui_type = "IMAGE_EDITOR"
    area.spaces.active.image = image
    region = next(region for region in area.regions if region.type == "WINDOW")
    with context.temp_override(window=windows[-1], area=area, region=region):
        operators.image.view_all(fit_view=True)


def buttons(layout: UILayout) -> None:
    layout.operator_context = "INVOKE_DEFAULT"
    layout.operator(GRASS_OT_render_preview.bl_idname, icon="RENDER_STILL")
    layout.operator(GRASS_OT_render_preview_animation.bl_idname, icon="RENDER_ANIMATION")


def menu(self: Any, _context: Any) -> None:
    self.layout.separator()
    buttons(self.layout)


CLASSES = (GRASS_OT_render_preview, GRASS_OT_render_preview_animation)
