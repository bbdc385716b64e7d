"""Render Preview: Viewport Render with the grass in it."""

from typing import Literal, cast

import bpy
from bpy.types import (
    Context,
    Event,
    Image,
    Menu,
    SpaceImageEditor,
    UILayout,
)

from .. import api
from ..api.preview_job import PreviewJob
from ..blender import scenes
from .base import GrassOperator
from .stubs import OperatorResult, get_layout, get_window_manager, in_window


class _PreviewOperator(GrassOperator):
    @classmethod
    def poll(cls, context: Context) -> bool:
        if scenes.is_rendering():
            cls.poll_message_set("Wait for the render to finish")
            return False
        return True


class GRASS_OT_render_preview(_PreviewOperator):
    """Render a quick image of this viewport, including the grass, at the scene's resolution"""

    bl_idname = "grass.render_preview"
    bl_label = "Render Preview Image"

    def run(self, context: Context) -> None:
        image = api.render_preview()
        if not bpy.app.background:
            _show(image, context)


class GRASS_OT_render_preview_animation(_PreviewOperator):
    """Render this viewport's animation, including the grass, to the output path. Esc stops it"""

    bl_idname = "grass.render_preview_animation"
    bl_label = "Render Preview Animation"

    def run(self, context: Context) -> None:
        api.render_preview_animation()

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        try:
            self._job = PreviewJob()
        except api.GrassError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        if context.screen and context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel(restore_frame=False)
        manager = get_window_manager(context)
        self._timer = manager.event_timer_add(0.01, window=context.window)
        manager.progress_begin(0, self._job.frame_count)
        manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> OperatorResult:
        """It keeps all other events, so that the scene does not change between frames."""
        if event.type == "ESC":
            return self._end(context, "WARNING", "Render Preview was stopped")
        if event.type != "TIMER":
            return {"RUNNING_MODAL"}
        try:
            done = self._job.write_frame()
        except api.GrassError as error:
            return self._end(context, "ERROR", str(error))
        except Exception:
            self.cancel(context)
            raise
        if done is None:
            paths = self._job.paths
            where = paths[0] if len(paths) == 1 else f"{len(paths)} frames in {paths[0].parent}"
            return self._end(context, "INFO", f"Saved {where}")
        get_window_manager(context).progress_update(done)
        assert context.workspace
        context.workspace.status_text_set(
            f"Render Preview: frame {done} of {self._job.frame_count}. Press Esc to stop"
        )
        return {"RUNNING_MODAL"}

    def cancel(self, context: Context) -> None:
        get_window_manager(context).event_timer_remove(self._timer)
        get_window_manager(context).progress_end()
        if context.workspace:
            context.workspace.status_text_set(None)
        self._job.close()

    def _end(
        self, context: Context, level: Literal["INFO", "WARNING", "ERROR"], message: str
    ) -> OperatorResult:
        self.cancel(context)
        self.report({level}, message)
        return {"FINISHED" if level == "INFO" else "CANCELLED"}


def _show(image: Image, context: Context) -> None:
    """In a new window, unless an image editor shows it already."""
    windows = get_window_manager(context).windows
    for window in windows:
        for area in window.screen.areas:
            if isinstance(space := area.spaces.active, SpaceImageEditor) and space.image == image:
                area.tag_redraw()
                return
    with in_window(context.window or windows[0]):
        bpy.ops.wm.window_new()
    area = windows[-1].screen.areas[0]
    area.ui_type = "IMAGE_EDITOR"
    cast(SpaceImageEditor, area.spaces.active).image = image
    region = next(region for region in area.regions if region.type == "WINDOW")
    with in_window(windows[-1], area, region):
        bpy.ops.image.view_all(fit_view=True)


def draw_buttons(layout: UILayout) -> None:
    layout.operator_context = "INVOKE_DEFAULT"
    layout.operator(GRASS_OT_render_preview.bl_idname, icon="RENDER_STILL")
    layout.operator(GRASS_OT_render_preview_animation.bl_idname, icon="RENDER_ANIMATION")


def draw_menu(menu: Menu, _context: Context) -> None:
    get_layout(menu).separator()
    draw_buttons(get_layout(menu))


CLASSES = (GRASS_OT_render_preview, GRASS_OT_render_preview_animation)
