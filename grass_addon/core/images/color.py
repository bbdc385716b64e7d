"""Users give colours in sRGB. Blender's sockets and the shaders are linear."""

import numpy as np
from numpy.typing import ArrayLike

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def to_linear(srgb: ArrayLike) -> np.ndarray:
    c = np.maximum(srgb, 0.0)
    return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)


def to_srgb(linear: ArrayLike) -> np.ndarray:
    c = np.maximum(linear, 0.0)
    return np.where(c <= 0.0031308, c * 12.92, 1.055 * c ** (1 / 2.4) - 0.055)
