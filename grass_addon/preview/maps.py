"""The noise images on the GPU."""

from typing import Any

import numpy as np

from ..scene import images
from . import uploads


@uploads.kept
def default(role: str) -> Any:
    pixels = np.rint(images.GENERATORS[role]() * 255) / 255  # As the packed image holds them.
    return uploads.repeating(np.dstack([pixels, np.ones(pixels.shape[:2])]))
