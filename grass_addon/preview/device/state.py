"""Sets the GPU's state for a while, and leaves it as Blender had it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Literal, cast

import gpu
from gpu.types import GPUFrameBuffer, GPUOffScreen


def bound(target: GPUFrameBuffer | GPUOffScreen) -> AbstractContextManager[None]:
    """Draws into the target for a while. The stubs do not know that `bind` gives a context."""
    return cast(Any, target).bind()


@contextmanager
def state(*, blend: Literal["NONE", "ALPHA"], write_depth: bool) -> Iterator[None]:
    gl: Any = gpu.state  # The stubs' setters refuse what their getters give.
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
