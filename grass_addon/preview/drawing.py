"""Draws fields into whatever is bound: a viewport, a picture, or a Render Preview."""

from ..core.errors import GrassError
from . import scene_meshes, shadows, smoothing
from .device.cache import GpuCache
from .device.programs import CompileError
from .fields import LiveField, draw_grass, draw_ground_tint
from .frame import Frame

Failures = dict[LiveField, str]
"""The fields that could not be drawn, and why."""


def draw(
    fields: list[LiveField], occluders: list[scene_meshes.SceneMesh], frame: Frame, cache: GpuCache,
    *, smooth: bool = False, with_occluders: bool = False,
) -> Failures:  # fmt: skip
    """`frame` is in the scene's units. Occluders throw shadows, and may be drawn too."""
    failures: Failures = {}
    for number, unit in enumerate(sorted({field.unit for field in fields}) or [1.0]):
        group = [field for field in fields if field.unit == unit]
        in_metres = shadows.shadowed(frame.in_metres(unit), group, occluders, cache)
        if with_occluders and number == 0:
            scene_meshes.draw(occluders, in_metres)
        failures |= _draw_fields(group, in_metres, cache, smooth)
    return failures


def _draw_fields(fields: list[LiveField], frame: Frame, cache: GpuCache, smooth: bool) -> Failures:
    """A field whose program does not compile is left out, and costs the others nothing."""
    failures = {}
    for field in fields:
        try:
            field.prepare(frame)
        except CompileError as error:
            failures[field] = str(error)
    working = [field for field in fields if field not in failures]
    if smooth and smoothing.is_possible(frame):
        smoothing.draw(working, frame, cache)
    else:
        draw_grass(working, frame)
        draw_ground_tint(working, frame)  # Last, when most of it is hidden.
    return failures


def raise_first(failures: Failures) -> None:
    """A picture that lacks a field must not pass for a whole one."""
    for field, cause in failures.items():
        raise GrassError(f"Cannot draw {field.object.name}. {cause}")
