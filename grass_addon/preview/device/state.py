"""Sets the GPU's state for a while, and leaves it as Blender had it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gpu


@contextmanager
def state(*, blend: Any, write_depth: bool) -> Iterator[None]:
    gl: Any = gpu.state
    before = gl.blend_get(), gl.depth_test_get(), gl.depth_mask_get()
    gl.blend_set(blend)
    gl.depth_test_set("LESS_EQUAL")
    gl.depth_mask_set(write_depth)
    try:
        yield
    finally:
        gl.blend_set(before[0])
        gl.depth_test_set(before[1])
        gl.depth_mask_set(before[2])
