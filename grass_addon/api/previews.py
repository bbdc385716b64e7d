"""Renders the viewport with its live grass."""

from pathlib import Path

import bpy
from bpy.types import Image

from ..blender import images
from ..preview.pictures import animation
from ..preview.pictures.capture import Capture

_MARK = "grass_render_preview"


def render_preview() -> Image:
    """The 3D viewport at the scene's resolution, as an image that replaces the last such."""
    image = images.from_pixels("Render Preview", Capture(bpy.context).picture(), is_color=True)
    for earlier in [each for each in bpy.data.images if each.get(_MARK) and each.source != "FILE"]:
        name = earlier.name
        earlier.user_remap(image)
        bpy.data.images.remove(earlier)
        image.name = name
    image[_MARK] = True
    return image


def render_preview_animation() -> list[Path]:
    """Writes the scene's frames to its output path and in its format. Returns the files."""
    capture = Capture(bpy.context)
    for _ in animation.write(capture):
        pass
    return animation.paths_of(capture.scene)
