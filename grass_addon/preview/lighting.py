"""The light and the view transform of a picture, as Blender would choose them."""

from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

import numpy as np
from mathutils import Matrix

from ..core import sky
from ..core.color import LUMINANCE
from ..core.mesh import normalized
from ..scene import sky_probe
from . import tone

T = TypeVar("T")


class Measure(Protocol):
    """Gets a value that takes temporary data to find. A draw handler has to put that off."""

    def __call__(
        self, slot: Hashable, key: Hashable, make: Callable[[], T], meanwhile: Callable[[], T]
    ) -> T: ...


def at_once(slot: Hashable, key: Hashable, make: Callable[[], T], meanwhile: Callable[[], T]) -> T:
    return make()


def sky_of(scene: Any, lights: list[Any], shading: Any, measure: Measure) -> sky.Sky:
    """`lights` are the evaluated light objects in view. No `shading` stands for a render."""
    own_lights, own_world = _uses_scene(shading)
    suns = [light for light in lights if light.data.type == "SUN"] if own_lights else []
    if not suns and shading and shading.type == "SOLID":
        return sky.DAYLIGHT
    result = _world(scene, measure) if own_world else _studio(shading, measure)
    if suns:
        sun = max(suns, key=lambda light: _color(light.data) @ LUMINANCE)
        result = result.with_sun(normalized(np.array(sun.matrix_world)[:3, 2]), _color(sun.data))
    return result


def tone_of(scene: Any, shading: Any, measure: Measure) -> tone.Tone:
    original = scene.original
    table = measure(("tone", original.session_uid), tone.key(original),
                    lambda: tone.baked(original), tone.plain)  # fmt: skip
    exposed = any(_uses_scene(shading))
    return tone.Tone(table, 2**scene.view_settings.exposure if exposed else 1.0)


def _uses_scene(shading: Any) -> tuple[bool, bool]:
    """Whether the scene's lights count, and whether its world does."""
    if shading and shading.type == "MATERIAL":
        return shading.use_scene_lights, shading.use_scene_world
    if shading and shading.type == "RENDERED":
        return shading.use_scene_lights_render, shading.use_scene_world_render
    return True, True


def _color(light: Any) -> np.ndarray:
    color = np.array(light.color) * light.energy / np.pi
    if getattr(light, "use_temperature", False):  # This and exposure came in 4.5.
        color *= light.temperature_color
    return color * 2 ** getattr(light, "exposure", 0)


def _world(scene: Any, measure: Measure) -> sky.Sky:
    if (plain := sky_probe.plain(scene.world)) is not None:
        return plain
    world = scene.world.original
    return measure(world.session_uid, None, lambda: sky_probe.of_world(world), lambda: sky.DAYLIGHT)


def _studio(shading: Any, measure: Measure) -> sky.Sky:
    path = shading.selected_studio_light.path
    light = measure(path, None, lambda: sky_probe.of_image(path), lambda: sky.DAYLIGHT)
    turn = np.array(Matrix.Rotation(-shading.studiolight_rotate_z, 3, "Z"))
    return light.turned(turn).scaled(shading.studiolight_intensity)
