"""Measures what a real window shows."""

import numpy as np
from scenes import green

ADD = "bpy.ops.grass.add(); field = api.fields()[0]"


def grass(window):
    return green(window.viewport()).mean()


def change(a, b):
    return (np.abs(a.astype(int) - b).max(axis=-1) > 20).mean()
