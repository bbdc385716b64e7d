"""Smooth edges. A draw handler gets no anti-aliasing, so grass is drawn at twice the size."""

import gpu

from .device import uploads
from .device.cache import GpuCache
from .device.programs import CompileError
from .device.state import bound, state
from .fields import LiveField, draw_grass, draw_ground_tint
from .frame import Frame

_MOST_PIXELS = 4_000_000
"""A viewport with more has pixels so small that it needs no smoothing."""


def is_possible(frame: Frame) -> bool:
    """Metal refuses a shader that writes depth unless it says so, which old Blenders cannot."""
    view = frame.view
    fits = view.width * view.height <= _MOST_PIXELS and max(view.width, view.height) <= 4096
    declared = hasattr(gpu.types.GPUShaderCreateInfo, "depth_write")
    if not (fits and (declared or gpu.platform.backend_type_get() == "OPENGL")):
        return False
    try:
        frame.program("resolve")
    except CompileError:
        return False
    return True


class Samples:
    def __init__(self, width: int, height: int) -> None:
        self.colors = gpu.types.GPUTexture((2 * width, 2 * height), format="SRGB8_A8")
        self.depths = gpu.types.GPUTexture((2 * width, 2 * height), format="DEPTH_COMPONENT32F")
        self.shows: object = None


def draw(fields: list[LiveField], frame: Frame, cache: GpuCache) -> None:
    size = frame.view.width, frame.view.height
    samples = cache.samples.get(size, lambda: Samples(*size))
    key = frame.key, [field.key(frame.view) for field in fields]
    if samples.shows != key:  # Blender redraws a still view many times.
        samples.shows = key
        target = gpu.types.GPUFrameBuffer(depth_slot=samples.depths, color_slots=samples.colors)
        with bound(target):
            target.clear(color=(0, 0, 0, 0), depth=1.0)
            draw_grass(fields, frame)
    draw_ground_tint(fields, frame)
    shader = frame.use("resolve")
    shader.uniform_sampler("u_colors", samples.colors)
    shader.uniform_sampler("u_depths", samples.depths)
    with state(blend="ALPHA", write_depth=False):
        uploads.screen().draw_instanced(shader, instance_count=4)
    uploads.COUNTS["draws"] += 1
