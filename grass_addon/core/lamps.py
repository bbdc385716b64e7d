"""Lights other than the main sun, and how the shader takes them."""

from dataclasses import dataclass, replace

import numpy as np

from .color import LUMINANCE


@dataclass(frozen=True)
class Lamp:
    position: np.ndarray | None
    """None for a sun."""
    axis: np.ndarray
    """Against the way that it shines."""
    color: np.ndarray
    """Irradiance over pi, at one metre."""
    radius: float = 0.0
    cone: tuple[float, float] = (-3.0, -2.0)
    """The cosines between which it fades in. The default shines all round."""

    def strength_at(self, point: np.ndarray) -> float:
        squared = 1.0 if self.position is None else float(((self.position - point) ** 2).sum())
        return float(self.color @ LUMINANCE) / max(squared, 1.0)

    def in_metres(self, unit: float) -> "Lamp":
        """`unit` is the metres in one of the scene's units."""
        if self.position is None:
            return self
        position, color = self.position * unit, self.color * unit**2
        return replace(self, position=position, color=color, radius=self.radius * unit)

    def row(self, eye: np.ndarray) -> list[float]:
        """For grass_lamp in shaders/viewport/frame.glsl."""
        place = [0, 0, 0, -1] if self.position is None else [*(self.position - eye), self.radius**2]
        return [*place, *self.axis, self.cone[0], *self.color, self.cone[1]]
