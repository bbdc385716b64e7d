"""All that one picture is drawn from, apart from the fields."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from gpu.types import GPUShader, GPUTexture, GPUUniformBuf

from ..core.geometry.camera import View, axes_facing
from .device import uploads
from .device.programs import AMBIENT, FRAME, LAMPS, SHADOW_MAPS, CompileError, program
from .lighting import Lighting
from .tone import Tone


@dataclass(frozen=True)
class ShadowMap:
    """A square of the scene as the sun sees it."""

    texture: GPUTexture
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
    unit: float = 1.0
    """What the scene's own objects are scaled by, to be in the space of `view`."""

    def in_metres(self, unit: float) -> "Frame":
        """For fields that take one of the scene's units as so many metres."""
        if unit == 1:
            return self
        lamps = tuple(lamp.in_metres(unit) for lamp in self.lighting.lamps)
        lighting = replace(self.lighting, lamps=lamps)
        return replace(self, view=self.view.in_metres(unit), lighting=lighting, unit=unit)

    @cached_property
    def _blocks(self) -> tuple[GPUUniformBuf, GPUUniformBuf]:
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
    def key(self) -> tuple[object, ...]:
        """Equal for frames that give the same picture."""
        return self._blocks, self.tone.table, self.shadows

    def program(self, name: str, **features: int) -> GPUShader:
        """For this frame's light. One that does not compile with shadows goes without them."""
        if self.viewer:
            features["CASTING"] = 1
        elif name != "resolve":
            features["LAMPS"] = len(self.lighting.lamps)
            if self.shadows:
                with suppress(CompileError):
                    return program(name, (*features.items(), ("SHADOWS", 1)))
        return program(name, tuple(features.items()))

    def use(self, name: str, **features: int) -> GPUShader:
        return self.bind(self.program(name, **features))

    def bind(self, shader: GPUShader) -> GPUShader:
        shader.bind()
        for block, values in zip((FRAME, LAMPS), self._blocks, strict=True):
            shader.uniform_block(block.name, values)
        shader.uniform_sampler("grass_tone", self.tone.table)
        textures = [each.texture for each in self.shadows] or [uploads.nothing()] * 2
        for name, texture in zip(SHADOW_MAPS, textures, strict=True):
            shader.uniform_sampler(name, texture)
        return shader
