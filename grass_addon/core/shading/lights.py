"""The sky, its sun and other lamps, as the shaders take them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..geometry.mesh import normalized
from ..images.color import LUMINANCE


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


@dataclass(frozen=True)
class Sky:
    """Colours are irradiance over pi: what a white matte surface gives back."""

    ambient: np.ndarray
    """Five colours, which weigh 1, and the normal's X, Y, Z and Z²."""
    sun_direction: np.ndarray
    """Toward the sun."""
    sun_color: np.ndarray

    def scaled(self, factor: float) -> "Sky":
        return Sky(self.ambient * factor, self.sun_direction, self.sun_color * factor)

    def turned(self, rotation: np.ndarray) -> "Sky":
        """About Z."""
        ambient = np.vstack([self.ambient[:1], rotation @ self.ambient[1:4], self.ambient[4:]])
        return Sky(ambient, rotation @ self.sun_direction, self.sun_color)

    def with_sun(self, direction: np.ndarray, color: np.ndarray) -> "Sky":
        """The sky's own sun, if it has one, becomes part of the ambient light."""
        spread = np.outer([0.25, *(self.sun_direction / 2), 0], self.sun_color)
        return Sky(self.ambient + spread, direction, color)


def even_sky(color: ArrayLike) -> Sky:
    return Sky(np.outer([1, 0, 0, 0, 0], np.asarray(color)), np.array([0.0, 0.0, 1.0]), np.zeros(3))


def fitted_sky(normals: np.ndarray, light: np.ndarray) -> Sky:
    """The sky that best explains the light measured on a white ball."""
    smooth = np.column_stack([np.ones(len(normals)), normals, normals[:, 2] ** 2])
    direction = normalized(np.linalg.lstsq(smooth, light @ LUMINANCE, rcond=None)[0][1:4])
    # Only a sun leaves a crease in the shading. Try each place for one, and take the best.
    places = np.vstack([direction, normals[normals @ direction > 0.3]])
    creases = np.maximum(normals @ places.T, 0)
    creases -= smooth @ np.linalg.lstsq(smooth, creases, rcond=None)[0]
    fits = creases.T @ light / np.maximum((creases**2).sum(axis=0), 1e-9)[:, None]
    best = np.argmax(fits @ LUMINANCE)
    sun = np.maximum(fits[best], 0)
    rest = light - np.outer(np.maximum(normals @ places[best], 0), sun)
    return Sky(np.linalg.lstsq(smooth, rest, rcond=None)[0], places[best], sun)


DAYLIGHT = even_sky((0.36, 0.44, 0.56)).with_sun(
    normalized(np.array([-0.5, 0.35, 0.7])), np.array([1.4, 1.3, 1.1])
)
"""For Solid view, in a scene that has no sun."""
