"""A scene for recipes and thumbnails: a made ground, the sun, the sky and a camera."""

import math
from collections.abc import Callable
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Camera, Image, Object, Scene, World
from mathutils import Vector

from ..blender import compat, images, meshes, scenes, tags
from ..blender.object_data import light_of
from ..core.geometry.mesh import Mesh, normalized
from ..core.shading.lights import DAYLIGHT
from ..nodes.builder.graph import Graph, Operand

_SCENE_DATA = (
    "objects", "meshes", "collections", "materials", "images", "node_groups", "lights", "cameras",
    "worlds", "actions", "armatures", "curves", "texts", "fonts", "textures", "libraries",
)  # fmt: skip


_AZIMUTH = math.atan2(DAYLIGHT.sun_direction[1], DAYLIGHT.sun_direction[0])
_ELEVATION = math.asin(DAYLIGHT.sun_direction[2])


def clear() -> None:
    """Loading the factory's file instead would also unload this add-on.

    What every field needs stays, since it takes long to make: node trees, and the default images
    with their materials.
    """
    everything = [data for kind in _SCENE_DATA for data in getattr(bpy.data, kind)]
    bpy.data.batch_remove([data for data in everything if not _is_standard(data)])


def _is_standard(data: ID) -> bool:
    words = (tags.role_of(data) or "").split()
    if not words or data.library or tags.format_of(data) != tags.FORMAT:
        return False
    pictures = {"MATERIAL": words[2:], "IMAGE": words}.get(data.id_type)
    return data.id_type == "NODETREE" or bool(pictures and set(pictures) <= {"-", *images.DEFAULTS})


def hills(size: float, relief: float, seed: int = 0) -> Object:
    """A square of rolling ground around the origin. Each seed gives other hills."""
    x, y = np.meshgrid(*[np.linspace(-0.5, 0.5, 65 if relief else 2)] * 2)
    turn, first, second = np.random.RandomState(seed).uniform(0, math.tau, 3) * bool(seed)
    x, y = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
    waves = 0.3 * np.sin(6.5 * x + 2.2 + first) + 0.35 * np.sin(5 * y + 2.5 * x - 0.3 + second)
    return ground_from_heights(relief * (waves + 0.4 * y), size)


def ground_from_heights(z: np.ndarray, size: float) -> Object:
    """A ground around the origin, from rows of heights. Its longer side is `size`."""
    (rows, n), cells = z.shape, max(z.shape) - 1
    u, v = np.meshgrid(np.linspace(-0.5, 0.5, n), np.linspace(-0.5, 0.5, rows))
    slopes = np.gradient(z, size / cells)
    normals = normalized(np.stack([-slopes[1], -slopes[0], np.ones_like(z)], axis=-1))
    corners = np.arange(z.size).reshape(z.shape)[:-1, :-1].reshape(-1, 1)
    mesh = Mesh(
        np.stack(
            [u * size * ((n - 1) / cells), v * size * ((rows - 1) / cells), z], axis=-1
        ).reshape(-1, 3),
        normals.reshape(-1, 3),
        np.stack([u, v], axis=-1).reshape(-1, 2) + 0.5,
        (corners + np.array([0, 1, n + 1, 0, n + 1, n])).reshape(-1, 3),
    )
    obj = _linked("Ground", meshes.new_mesh("Ground", mesh))
    soil: Any = bpy.data.materials.new("Soil")  # The stubs refuse a tuple as its colour.
    soil.diffuse_color = 0.09, 0.06, 0.035, 1
    surface = next(n for n in compat.shader_tree(soil).nodes if n.type == "BSDF_PRINCIPLED")
    surface.inputs["Base Color"].default_value = soil.diffuse_color
    surface.inputs["Roughness"].default_value = 1
    meshes.mesh_of(obj).materials.append(soil)
    return obj


def daylight(scene: Scene) -> None:
    sun(scene)
    view: Any = scene.view_settings  # The stubs know no view transforms.
    scene.world, view.view_transform = sky(), "Standard"


def sun(scene: Scene, azimuth: float = _AZIMUTH, elevation: float = _ELEVATION) -> Object:
    """The angles, in radians, say where it stands: from X toward Y, and above the horizon."""
    obj = bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN"))
    scene.collection.objects.link(obj)
    strongest = DAYLIGHT.sun_color.max()
    light = light_of(obj)
    light.color, light.energy = DAYLIGHT.sun_color / strongest, strongest * np.pi
    obj.rotation_euler = math.pi / 2 - elevation, 0, azimuth + math.pi / 2
    return obj


def sky(look: tuple[float, ...] | Image | None = None, strength: float = 1.0) -> World:
    """A world: of one linear colour, of a panorama, or else a clear day."""
    world = bpy.data.worlds.new("Sky")
    g = Graph(compat.shader_tree(world))
    g.tree.nodes.clear()
    if isinstance(look, tuple):
        color: Operand = (*look, 1)
    elif look:
        color = g.node("ShaderNodeTexEnvironment", image=look)
    else:
        height = g.node("ShaderNodeTexCoord")["Generated"].xyz()[2]
        color = g.mix((0.6, 0.72, 0.85), (0.2, 0.36, 0.7), g.smoothstep(-0.1, 0.45, height))
        color *= g.smoothstep(-1, 0, height)
    light = g.node("ShaderNodeBackground", {"Color": color, "Strength": strength})
    g.node("ShaderNodeOutputWorld", {0: light})
    return world


def camera(scene: Scene, roots: np.ndarray, height: float) -> None:
    """It stands among the roots toward their near edge, and looks across grass of that height."""
    low, high = roots.min(axis=0), roots.max(axis=0)
    spots = [low + (high - low) * (0.5, share, 0.5) for share in (0.08, 0.6)]
    near, far = (Vector(roots[np.abs(roots - spot)[:, :2].sum(axis=1).argmin()]) for spot in spots)
    data = bpy.data.cameras.new("Camera")
    scene.camera = _linked("Camera", data)
    unit = scenes.unit_scale(scene)
    data.lens, data.clip_start = 30, 0.05 / unit
    data.clip_end = 1000 / unit + 2 * float((high - low).max())
    scene.camera.location = near + Vector((0, 0, (0.3 + 1.6 * height) / unit))
    aim = (far - scene.camera.location).normalized() - Vector((0, 0, 0.06))
    scene.camera.rotation_euler = aim.to_track_quat("-Z", "Y").to_euler()


def portrait(scene: Scene, grow: Callable[[Object], float]) -> None:
    """Stages a look for its picture. `grow` plants it on a ground, and returns its height."""
    ground = hills(1, 0.05)
    size = 0.12 + grow(ground)
    ground.scale = (30 * size,) * 3
    daylight(scene)
    data = bpy.data.cameras.new("Camera")
    scene.camera = _linked("Camera", data)
    data.lens, data.clip_start = 34, 0.02
    scene.camera.location = 0, -12 * size, 1.25 * size
    scene.camera.rotation_euler = math.radians(81), 0, 0


def _linked(name: str, data: bpy.types.Mesh | Camera) -> Object:
    obj = bpy.data.objects.new(name, data)
    scenes.current_scene().collection.objects.link(obj)
    return obj
