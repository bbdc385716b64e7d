"""The sun's shadow maps. Each is drawn again only when something in it has changed."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import gpu
import numpy as np
from gpu.types import GPUTexture

from ..core.geometry.camera import axes_facing, orthographic_view
from . import scene_meshes
from .device import uploads
from .device.cache import GpuCache
from .device.programs import SHADOW_SIZE, CompileError
from .device.state import bound, state
from .fields import LiveField
from .frame import Frame, ShadowMap

_NEAR, _NEAR_WITH_GRASS = 48.0, 20.0
"""Metres across the sharper map, which lies in front of the eye."""


def shadowed(
    frame: Frame, fields: list[LiveField], occluders: list[scene_meshes.SceneMesh], cache: GpuCache
) -> Frame:
    lit = [field for field in fields if not field.is_unlit]
    if not (frame.lighting.casts and lit):
        return frame
    occluders = [occluder for occluder in occluders if occluder.owner.visible_shadow]
    casters = [field for field in lit if field.values["cast_shadows"]]
    sun, view = frame.lighting.sky.sun_direction, frame.view

    def square(centre: np.ndarray, width: float) -> ShadowMap:
        from_sun = replace(
            frame, view=orthographic_view(centre, sun, width, SHADOW_SIZE), viewer=view
        )
        grass = [(field.key(view), frame.seconds) for field in casters]
        key = (
            from_sun.view.matrix.tobytes(),
            width,
            *(occluder.key for occluder in occluders),
            *grass,
        )
        texture = cache.shadows.get(key, lambda: _drawn(from_sun, occluders, casters))
        return ShadowMap(texture, tuple(centre), width)

    corners = np.array([each for field in lit for each in product(*field.bounds.T)])
    centre = (corners.min(axis=0) + corners.max(axis=0)) / 2
    far = square(centre, 2.02 * np.abs((corners - centre) @ axes_facing(sun)[:2].T).max())
    width = _NEAR_WITH_GRASS if casters else _NEAR
    if far.width <= width or not view.is_perspective:
        return replace(frame, shadows=(far, far))
    step = width / 6  # It moves in steps, so that most frames of a moving view keep it.
    near = square(np.rint((view.eye - view.backward * width / 4) / step) * step, width)
    return replace(frame, shadows=(near, far))


def _drawn(
    frame: Frame, occluders: list[scene_meshes.SceneMesh], casters: list[LiveField]
) -> GPUTexture:
    uploads.COUNTS["shadows"] += 1
    depths = gpu.types.GPUTexture((SHADOW_SIZE,) * 2, format="R32F")
    nearest = gpu.types.GPUTexture((SHADOW_SIZE,) * 2, format="DEPTH_COMPONENT32F")
    target = gpu.types.GPUFrameBuffer(depth_slot=nearest, color_slots=depths)
    with bound(target), state(blend="NONE", write_depth=True):
        target.clear(color=(1e9,) * 4, depth=1.0)
        # What cannot be drawn throws no shadow.
        with suppress(CompileError):
            scene_meshes.draw(occluders, frame)
        for field in casters:
            with suppress(CompileError):
                field.prepare(frame)
                field.draw_grass(frame)
    return depths
