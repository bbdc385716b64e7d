"""Blender applies no view transform to what a draw handler draws, so we bake it into a table."""

import tempfile
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import bpy
import numpy as np
from bpy.types import ColorManagedViewSettings, CurveMapping, Scene
from gpu.types import GPUTexture

from ..blender import images
from ..blender.color_management import display_settings_of, view_settings_of
from ..blender.rna import copy_properties, plain_properties
from ..blender.temp_data import temporary_data
from ..core.images.color import to_linear
from .device import uploads
from .device.programs import TONE_SIZE


@dataclass(frozen=True)
class Tone:
    table: GPUTexture
    exposure: float = 1.0


def key(scene: Scene) -> Hashable:
    """All that the table depends on."""
    view = view_settings_of(scene)
    settings = plain_properties(view) | {"exposure": 0}
    return display_settings_of(scene).display_device, *settings.items(), _curves(view)


def plain() -> GPUTexture:
    """The table of the Standard view transform."""
    return _table(_lights())


def baked(scene: Scene) -> GPUTexture:
    """Blender's own transform runs on a picture of the table's colours, as it saves that."""
    with temporary_data() as temporary, tempfile.TemporaryDirectory() as folder:
        stand_in = temporary(bpy.data.scenes.new("Grass Tone"))
        source, target = view_settings_of(scene), view_settings_of(stand_in)
        display_settings_of(stand_in).display_device = display_settings_of(scene).display_device
        target.view_transform = source.view_transform
        copy_properties(source, target)
        _copy_curves(source, target)
        target.exposure = stand_in.render.dither_intensity = 0
        stand_in.render.image_settings.color_depth = "16"
        lights = _lights().reshape(TONE_SIZE**2, TONE_SIZE, 3)
        path = str(Path(folder, "tone.png"))
        temporary(images.from_pixels("Grass Tone", lights, floats=True)).save_render(
            path, scene=stand_in
        )
        shown = temporary(bpy.data.images.load(path))
        images.color_space_of(shown).is_data = True
        return _table(to_linear(images.pixels_of(shown)[..., :3]))


def _lights() -> np.ndarray:
    """The scene light at each entry: the inverse of grass_toned's look-up."""
    squared = np.minimum(np.linspace(0, 1, TONE_SIZE), 0.99) ** 2
    blue, green, red = np.meshgrid(*[squared / (1 - squared)] * 3, indexing="ij")
    return np.stack([red, green, blue], axis=-1)


def _table(shown: np.ndarray) -> GPUTexture:
    rgba = np.ones((TONE_SIZE, TONE_SIZE, TONE_SIZE, 4), np.float32)
    rgba[..., :3] = np.sqrt(shown).reshape(*rgba.shape[:3], 3)  # Roots interpolate better.
    return uploads.texture(rgba, "RGBA16F", smooth=True)


def _curves(settings: ColorManagedViewSettings) -> tuple[tuple[tuple[float, ...], ...], ...]:
    curves = cast(CurveMapping, settings.curve_mapping).curves if settings.use_curve_mapping else ()
    return tuple(tuple(point.location.to_tuple() for point in curve.points) for curve in curves)


def _copy_curves(source: ColorManagedViewSettings, target: ColorManagedViewSettings) -> None:
    mapping = cast(CurveMapping, target.curve_mapping)
    for index, points in enumerate(_curves(source)):
        curve = mapping.curves[index]
        curve.points[0].location, curve.points[1].location = points[0], points[-1]
        for point in points[1:-1]:
            curve.points.new(*point)
        mapping.update()
