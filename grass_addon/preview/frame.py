"""All that one picture is drawn from, apart from the fields."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core.view import View, axes_facing
from . import uploads
from .lighting import Lighting
from .programs import AMBIENT, FRAME, LAMPS, program
from .tone import Tone


@dataclass(frozen=True)
class ShadowMap:
    """A square of the scene as the sun sees it."""

    texture: Any
    centre: tuple[float, ...]
    width: float


@dataclass(frozen=True)
class Frame:
    view: View
    seconds: float
    lighting: Lighting
    tone: Tone
    shadows: tuple[ShadowMap, ...] = ()
    """None, or a near one and a far one."""
    viewer: View | None = None
    """While a shadow map is drawn, `view` is the sun's and this is the picture's."""

    @cached_property
    def _blocks(self) -> tuple[Any, Any]:
        view, sky = self.view, self.lighting.sky
        axes = axes_facing(sky.sun_direction)
        values = {
            "eye": view.eye,
            "focal": view.focal,
            "backward": view.backward,
            "perspective": view.is_perspective,
            "exposure": self.tone.exposure,
            "seconds": self.seconds,
            "sun_color": sky.sun_color,
            "near_map": np.zeros(4),
            "far_map": np.zeros(4),
        }
        values |= zip(("sun_x", "sun_y", "sun_direction"), axes, strict=True)
        values |= zip(("clip_x", "clip_y", "clip_z", "clip_w"), view.clip_from_eye, strict=True)
        values |= zip(AMBIENT, sky.ambient, strict=True)
        for name, each in zip(("near_map", "far_map"), self.shadows, strict=False):
            values[name] = [*axes @ (each.centre - view.eye), each.width]
        rows = np.zeros((LAMPS.slots // 3, 12), np.float32)
        for row, lamp in zip(rows, self.lighting.lamps, strict=False):
            row[:] = lamp.row(view.eye)
        return uploads.uniforms(FRAME.packed(values)), uploads.uniforms(rows)

    @property
    def key(self) -> tuple[Any, ...]:
        """Equal for frames that give the same picture."""
        return self._blocks, self.tone.table, self.shadows

    def use(self, name: str, **features: int) -> Any:
        if self.viewer:
            features["CASTING"] = 1
        elif name != "resolve":
            features |= {"SHADOWS": int(bool(self.shadows)), "LAMPS": len(self.lighting.lamps)}
        return self.bind(program(name, tuple(features.items())))

    def bind(self, shader: Any) -> Any:
        shader.bind()
        for name, block in zip(("frame", "lamps"), self._blocks, strict=True):
            shader.uniform_block(name, block)
        shader.uniform_sampler("grass_tone", self.tone.table)
        textures = [each.texture for each in self.shadows] or [uploads.nothing()] * 2
        for name, texture in zip(("near_map", "far_map"), textures, strict=True):
            shader.uniform_sampler(name, texture)
        return shader
