"""Measures what a real window shows."""

import numpy as np
from scenes import green

ADD = "bpy.ops.grass.add(); field = api.fields()[0]"


def grass(window):
    return green(window.viewport()).mean()


def change(a, b):
    return (np.abs(a.astype(int) - b).max(axis=-1) > 20).mean()


def motion(window):
    """The change to the next frame that differs. Animate Wind rests as long as a frame took."""
    first = window.viewport().copy()
    return next(filter(None, (change(first, window.viewport()) for _ in range(40))), 0)
