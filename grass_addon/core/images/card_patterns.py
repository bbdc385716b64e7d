"""The built-in pictures for cards: (rows, columns, sRGB and alpha), bottom row first.

All but the flowers are nearly white, so the field's colours decide.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

SIZE = 512
_AXIS = (np.arange(SIZE, dtype=np.float32) + 0.5) / SIZE


class _Canvas:
    def __init__(self, seed: int) -> None:
        self.random = np.random.RandomState(seed)
        self.pixels = np.zeros((SIZE, SIZE, 4), np.float32)

    def stroke(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        width: Callable[[np.ndarray], np.ndarray],
        color: ArrayLike,
        curve: float = 1.0,
    ) -> None:
        """A rising stroke, whose half width is a function of the way along it."""
        rows = slice(max(int(start[1] * SIZE), 0), min(int(end[1] * SIZE) + 1, SIZE))
        along = ((_AXIS[rows, None] - start[1]) / (end[1] - start[1])).clip(1e-4, 1)
        slope = (end[0] - start[0]) * curve * along ** (curve - 1) / (end[1] - start[1])
        aside = (_AXIS - start[0] - (end[0] - start[0]) * along**curve) / np.hypot(1, slope)
        half = np.maximum(width(along), 1e-6)
        cover = ((half - np.abs(aside)) * SIZE + 0.5).clip(0, np.minimum(half * SIZE * 2, 1))
        row, column = np.nonzero(cover)
        fold = 0.94 + 0.06 * (aside / half * 3)[row, column, None].clip(-1, 1)
        paint = np.hstack([fold * np.ones(3) * color, np.ones_like(fold)])
        under = self.pixels[rows]
        under[row, column] += (paint - under[row, column]) * cover[row, column, None]

    def leaves(self, count: int, height: float, width: float, color: ArrayLike = 1.0) -> None:
        """A fan of leaves. Those behind are taller and darker."""
        for depth in np.linspace(1, 0, count):
            foot = self.random.uniform(-0.3, 0.3)
            top = height * self.random.uniform(0.35 + 0.3 * depth, 0.75 + 0.25 * depth)
            tip = np.clip(foot * 1.2 + self.random.normal(0, 0.2) * top, -0.48, 0.48)
            half = width * self.random.uniform(0.6, 1.2)
            shade = self.random.uniform(0.84, 1) - 0.14 * depth
            self.stroke(
                (0.5 + foot, 0), (0.5 + tip, top), _tapered(half), np.multiply(color, shade), 2.2
            )

    def stalks(self, count: int, low: float, high: float, color: ArrayLike) -> np.ndarray:
        """Thin stems. For each, the X and Y of its top, and its slope there."""
        feet = np.linspace(0.2, 0.8, count) + self.random.normal(0, 0.02, count)
        tops = self.random.uniform(low, high, count)
        drifts = (feet - 0.5) * 0.12 + self.random.uniform(-0.05, 0.05, count)
        for foot, top, drift in zip(feet, tops, drifts, strict=True):
            self.stroke((foot, 0), (foot + drift, top), lambda t: 0.0036 - 0.0014 * t, color, 2)
        return np.column_stack([feet + drifts, tops, 2 * drifts / tops])

    def finished(self) -> np.ndarray:
        self.pixels[..., :3] /= np.maximum(self.pixels[..., 3:], 1e-6)
        return self.pixels.clip(0, 1)


def _tapered(half: float) -> Callable[[np.ndarray], np.ndarray]:
    return lambda t: half * (0.7 + 0.6 * t) * (1 - t**2.2)


def _oval(half: float) -> Callable[[np.ndarray], np.ndarray]:
    return lambda t: half * 2 * np.sqrt(t * (1 - t))


def tuft() -> np.ndarray:
    canvas = _Canvas(1)
    canvas.leaves(56, 0.99, 0.0125)
    return canvas.finished()


def wheat() -> np.ndarray:
    canvas = _Canvas(2)
    canvas.leaves(16, 0.6, 0.008, 0.8)
    for x, y, slope in canvas.stalks(8, 0.52, 0.8, 0.8):
        shade = canvas.random.uniform(0.8, 1)
        for step in range(11, -1, -1):
            side, rise = (-1) ** step, step * 0.008
            foot = x + slope * rise + side * 0.001, y + rise - 0.005
            if step % 3 != 1:
                awn = foot[0] + slope * 0.1 + side * (0.04 - 0.003 * step), foot[1] + 0.1
                canvas.stroke(foot, awn, _tapered(0.0011), shade)
            grain = foot[0] + side * (0.012 - 0.0005 * step), foot[1] + 0.024
            canvas.stroke(foot, grain, _oval(0.0068), shade * 0.72)
            canvas.stroke(foot, grain, _oval(0.0046), shade * (0.95 + 0.05 * side))
    return canvas.finished()


def plumes() -> np.ndarray:
    canvas = _Canvas(3)
    canvas.leaves(70, 0.8, 0.0052, 0.95)
    for x, y, slope in canvas.stalks(7, 0.6, 0.85, 0.85):
        for rise in np.linspace(0, 0.1, 16):
            foot = x + slope * rise * (1 + 3 * rise), y + rise - 0.01
            spread = canvas.random.uniform(-1, 1) * 0.022 * (1 - 6 * rise) + slope * 0.06
            tip = foot[0] + spread, foot[1] + 0.045
            canvas.stroke(foot, tip, _oval(0.0022), canvas.random.uniform(0.8, 1), 1.3)
    return canvas.finished()


def flowers() -> np.ndarray:
    canvas, green = _Canvas(4), (0.56, 0.74, 0.25)
    canvas.leaves(48, 0.85, 0.011, green)
    kinds = [(0.98, 0.97, 0.94), (0.98, 0.82, 0.16), (0.98, 0.97, 0.94), (0.56, 0.5, 0.9)]
    for petal, (x, y, _) in zip(kinds, canvas.stalks(4, 0.6, 0.92, green), strict=True):
        for turn in np.arange(9) * 2 * np.pi / 9:
            at = x + 0.02 * np.cos(turn), y + 0.014 * np.sin(turn)
            canvas.stroke((at[0], at[1] - 0.009), (at[0], at[1] + 0.009), _oval(0.01), petal)
        canvas.stroke((x, y - 0.008), (x, y + 0.008), _oval(0.01), (0.95, 0.68, 0.1))
    return canvas.finished()


PATTERNS = {"tuft": tuft, "wheat": wheat, "plumes": plumes, "flowers": flowers}
