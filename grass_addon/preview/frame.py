"""All that one picture is drawn from, apart from the fields."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..core.sky import Sky
from ..core.view import View
from . import uploads
from .programs import FRAME, program
from .tone import Tone


@dataclass(frozen=True)
class Frame:
    view: View
    seconds: float
    sky: Sky
    tone: Tone

    @cached_property
    def _uniforms(self) -> Any:
        view, sky = self.view, self.sky
        values = {
            "eye": view.eye,
            "focal": view.focal,
            "backward": view.backward,
            "perspective": view.is_perspective,
            "exposure": self.tone.exposure,
            "sun_direction": sky.sun_direction,
            "sun_color": sky.sun_color,
        }
        values |= zip(("clip_x", "clip_y", "clip_z", "clip_w"), view.clip_from_eye, strict=True)
        values |= zip(("ambient", "ambient_x", "ambient_y", "ambient_z"), sky.ambient, strict=True)
        return uploads.uniforms(FRAME.packed(values))

    def use(self, name: str) -> Any:
        return self.bind(program(name))

    def bind(self, shader: Any) -> Any:
        shader.bind()
        shader.uniform_block("frame", self._uniforms)
        shader.uniform_sampler("grass_tone", self.tone.table)
        return shader
