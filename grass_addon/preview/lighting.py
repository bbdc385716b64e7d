"""The light and the view transform of a picture, as Blender would choose them."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar, cast

import numpy as np
from bpy.types import (
    AreaLight,
    Object,
    Scene,
    SpotLight,
    StudioLight,
    SunLight,
    View3DShading,
    World,
)
from mathutils import Matrix

from ..blender.color_management import view_settings_of
from ..blender.object_data import is_sun, light_of
from ..core.geometry.camera import View
from ..core.geometry.mesh import normalized
from ..core.shading.lights import DAYLIGHT, Lamp, Sky
from ..studio import world_light
from . import tone
from .device.programs import MOST_LAMPS

T = TypeVar("T")


class Measure(Protocol):
    """Gets a value that takes temporary data to find. A draw handler has to put that off."""

    def __call__(
        self, slot: Hashable, key: Hashable, make: Callable[[], T], meanwhile: Callable[[], T]
    ) -> T: ...


def at_once(slot: Hashable, key: Hashable, make: Callable[[], T], meanwhile: Callable[[], T]) -> T:
    return make()


@dataclass(frozen=True)
class Lighting:
    sky: Sky
    lamps: tuple[Lamp, ...] = ()
    casts: bool = False
    """Whether the sun is the scene's own, and throws shadows."""


def scene_lighting(
    scene: Scene, lights: list[Object], shading: View3DShading | None, view: View, measure: Measure
) -> Lighting:
    """`lights` are the evaluated light objects in view. No `shading` stands for a render."""
    uses_lights, uses_world = _uses_scene(shading)
    lamps = {light: _lamp(light) for light in lights if uses_lights}
    ranked = sorted(lamps, key=lambda light: -lamps[light].strength_at(view.eye))
    sun = next((light for light in ranked if is_sun(light)), None)
    if sun is None and shading and shading.type == "SOLID":
        return Lighting(DAYLIGHT)
    far = _world(scene, measure) if uses_world or not shading else _studio(shading, measure)
    others = tuple(lamps[light] for light in ranked if light != sun)[:MOST_LAMPS]
    if sun is None:
        return Lighting(far, others)
    return Lighting(
        far.with_sun(lamps[sun].axis, lamps[sun].color), others, light_of(sun).use_shadow
    )


def tone_of(scene: Scene, shading: View3DShading | None, measure: Measure) -> tone.Tone:
    slot = "tone", scene.session_uid
    table = measure(slot, tone.key(scene), lambda: tone.baked(scene), tone.plain)
    exposed = any(_uses_scene(shading))
    return tone.Tone(table, 2 ** view_settings_of(scene).exposure if exposed else 1.0)


def _uses_scene(shading: View3DShading | None) -> tuple[bool, bool]:
    """Whether the scene's lights count, and whether its world does."""
    if shading and shading.type == "MATERIAL":
        return shading.use_scene_lights, shading.use_scene_world
    if shading and shading.type == "RENDERED":
        return shading.use_scene_lights_render, shading.use_scene_world_render
    return True, True


def _lamp(obj: Object) -> Lamp:
    light, matrix = light_of(obj), np.array(obj.matrix_world)
    position, axis = matrix[:3, 3], normalized(matrix[:3, 2])
    color = np.array(light.color) * light.energy / np.pi * 2 ** getattr(light, "exposure", 0)
    if getattr(light, "use_temperature", False):  # This and exposure came in 4.5.
        color *= light.temperature_color
    if isinstance(light, SunLight):
        return Lamp(None, axis, color)
    if isinstance(light, AreaLight):
        return Lamp(position, axis, color / np.pi, light.size / 2, (-0.1, 1.1))
    lamp = Lamp(position, axis, color / (4 * np.pi), light.shadow_soft_size)
    if isinstance(light, SpotLight):
        edge = math.cos(light.spot_size / 2)
        return replace(lamp, cone=(edge, edge + (1 - edge) * light.spot_blend + 1e-4))
    return lamp


def _world(scene: Scene, measure: Measure) -> Sky:
    if (plain := world_light.plain_light(scene.world)) is not None:
        return plain
    world = cast(World, scene.world)  # The lack of one is a plain light.
    return measure(
        world.session_uid, None, lambda: world_light.measured_light(world), lambda: DAYLIGHT
    )


def _studio(shading: View3DShading, measure: Measure) -> Sky:
    path = cast(StudioLight, shading.selected_studio_light).path
    light = measure(path, None, lambda: world_light.panorama_light(path), lambda: DAYLIGHT)
    turn = np.array(Matrix.Rotation(-shading.studiolight_rotate_z, 3, "Z"))
    return light.turned(turn).scaled(shading.studiolight_intensity)
