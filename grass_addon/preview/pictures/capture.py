"""A 3D viewport's picture with its grass. Blender's Viewport Render runs no draw handlers."""

from typing import cast

import bpy
import gpu
import numpy as np
from bpy.types import Context, Depsgraph, Region, RegionView3D, Scene, SpaceView3D, ViewLayer
from mathutils import Matrix

from ...blender import scenes
from ...core.errors import GrassError
from ...core.geometry.camera import View
from ...core.images import color
from ...field.sync import update
from .. import deferred, drawing, handler, lighting
from ..device.state import bound
from . import snapshot


class Capture:
    """Takes pictures of the context's 3D viewport, or else of the window's largest.

    Without a window, they are those of `snapshot`, from the scene's camera.
    """

    def __init__(self, context: Context) -> None:
        self.scene = cast(Scene, context.scene)
        self._layer = cast(ViewLayer, context.view_layer)
        render = self.scene.render
        self.size = (
            max(render.resolution_x * render.resolution_percentage // 100, 1),
            max(render.resolution_y * render.resolution_percentage // 100, 1),
        )
        if max(self.size) > snapshot.LARGEST:
            raise GrassError(
                f"A preview is at most {snapshot.LARGEST:,} pixels wide or high. "
                "Lower the scene's resolution."
            )
        self._place = None if bpy.app.background else _place_of(context)

    def picture(self) -> np.ndarray:
        """Of the current frame: sRGB with straight alpha, bottom row first."""
        if self._place is None:
            samples = 2 if 2 * max(self.size) <= snapshot.LARGEST else 1
            pixels = snapshot.picture(self.scene, *self.size, samples)
        else:
            pixels = self._viewport_picture(*self._place)
        pixels[..., :3] = color.to_srgb(_straight(pixels))
        return pixels

    def _viewport_picture(self, space: SpaceView3D, region: Region) -> np.ndarray:
        """Linear, with premultiplied alpha."""
        spaces = (
            area.spaces.active
            for window in scenes.open_windows()
            for area in window.screen.areas
            if region in area.regions[:]
        )
        if space not in spaces:
            raise GrassError("The 3D viewport was closed. Keep it open while it is rendered.")
        update.update_scene(self.scene)
        self._layer.update()
        viewport = handler.viewport_of(self.scene, self._layer, space)
        if viewport.has_external_engine:
            # Changing the shading under a running Cycles can crash 5.2, so the artist does it.
            raise GrassError(
                "Render Preview cannot take a picture of this engine's Rendered shading. "
                "Switch the viewport to Solid or Material Preview."
            )
        view = self._view(space, region)
        measure = deferred.measure_now if handler.is_registered() else lighting.at_once
        frame = viewport.frame(view, measure)
        self._layer.update()  # Measuring the light makes and removes data.
        canvas = gpu.types.GPUOffScreen(*self.size, format="RGBA16F")
        try:
            canvas.draw_view3d(
                self.scene,
                self._layer,
                space,
                region,
                Matrix(view.matrix.tolist()),
                Matrix(view.projection.tolist()),
                do_color_management=True,
                draw_background=not self.scene.render.film_transparent,
            )
            with bound(canvas):
                target = gpu.state.active_framebuffer_get()
                behind = snapshot.pixels_of(target, *self.size).clip(0, 1)
                # Those colours are sRGB and ours are linear, so only the depth is shared.
                target.clear(color=(0, 0, 0, 0))
                drawing.raise_first(viewport.draw(viewport.live_fields(), frame, smooth=True))
                grass = snapshot.pixels_of(target, *self.size).clip(0, 1)
        finally:
            canvas.free()
        behind[..., :3] = color.to_linear(behind[..., :3])
        return grass + behind * (1 - grass[..., 3:])

    def _view(self, space: SpaceView3D, region: Region) -> View:
        eye = cast(RegionView3D, region.data)
        render, (width, height) = self.scene.render, self.size
        camera = space.camera if space.use_local_camera else self.scene.camera
        if eye.view_perspective == "CAMERA" and camera:
            pixel = render.pixel_aspect_x, render.pixel_aspect_y
            return snapshot.view_of(
                camera, cast(Depsgraph, self._layer.depsgraph), width, height, pixel
            )
        eye.update()
        # As in Viewport Render, the picture's longer side spans what the region's does.
        projection = np.array(eye.window_matrix)
        zoom = min(projection[0, 0], projection[1, 1]) * max(width, height)
        projection[0, 0], projection[1, 1] = zoom / width, zoom / height
        return View(np.array(eye.view_matrix), projection, width, height)


def _place_of(context: Context) -> tuple[SpaceView3D, Region]:
    window = context.window or scenes.open_windows()[0]
    areas = [area for area in window.screen.areas if area.type == "VIEW_3D"]
    if not areas:
        raise GrassError("Render Preview takes its view from a 3D viewport. Open one.")
    area = max(areas, key=lambda area: (area == context.area, area.width * area.height))
    # Of a quad view's four, the last is the one that can be turned.
    regions = [region for region in area.regions if region.type == "WINDOW"]
    return cast(SpaceView3D, area.spaces.active), regions[-1]


def _straight(pixels: np.ndarray) -> np.ndarray:
    return (pixels[..., :3] / np.maximum(pixels[..., 3:], 1e-6)).clip(0, 1)
