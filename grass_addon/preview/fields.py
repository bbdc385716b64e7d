"""A field on the GPU, and its draw calls."""

import time
from functools import cached_property
from typing import cast

import gpu
import numpy as np
from bpy.types import Image, Object
from gpu.types import GPUBatch, GPUShader, GPUTexture, GPUUniformBuf

from ..blender import images, meshes
from ..core.geometry.attributes import EXTRUSION_NORMAL
from ..core.geometry.camera import View
from ..core.geometry.mesh import Mesh
from ..core.geometry.tiles import CHUNK
from ..core.lru import LruCache
from ..core.open_world.heightfield import Heightfield
from ..core.settings.inputs import DISPLAY
from ..core.settings.table import DISRUPTION
from ..core.shading import glsl, uniforms
from ..field import parts, units
from ..field.read import stats
from ..field.read.shader_inputs import ShaderInputs
from ..field.sync import heightfield
from . import plant_batches
from .atlas import Atlas
from .device import uploads
from .device.cache import GpuCache
from .device.programs import ATLAS, GROUND_MAPS, PLANT_MAPS, maps_of
from .device.state import state
from .frame import Frame
from .pusher_buffer import PusherBuffer

_PAINTING = ("EDIT", "SCULPT", "WEIGHT_PAINT", "VERTEX_PAINT", "TEXTURE_PAINT")
_FEWEST_LAYERS = 4


class LiveField:
    """An evaluated field, with all that it needs on the GPU."""

    def __init__(self, field: parts.Parts, cache: GpuCache) -> None:
        inputs = ShaderInputs(field)
        self.object = cast(Object, field.field.object.original)
        self.values, self.style = inputs.values, inputs.style
        self.unit = units.metres_per_unit(field)
        self.is_unlit = self.style.is_unlit
        ground, pushers = field.ground.object, field.pushers.object
        self._ground, self._box = cache.for_data(
            ground, "ground", lambda: _ground_batch(meshes.read_ground(field.ground.mesh))
        )
        self._pushers = cache.for_data(pushers, "pushers", lambda: PusherBuffer(field.pushers.mesh))
        self._maps = inputs.maps
        self._atlases = cache.for_data(field.part("style").object, "atlas", lambda: LruCache(1))
        self._atlas: Atlas | None = None
        self.plants = plant_batches.list_batches(field, inputs, cache)
        self.terrain: Heightfield | None = None
        self._terrain_texture: GPUTexture | None = None
        if image := inputs.heightfield:
            baked = cache.for_data(field.part("style").object, "terrain", lambda: LruCache(1))
            self.terrain, self._terrain_texture = baked.get(
                image[images.DIGEST], lambda: _terrain(image)
            )
        self.features = inputs.features | {
            "PAINTED": int(any(self.values[f"{role}_map"] for role in DISRUPTION)),
            "PUSHED": int(self._pushers.is_on),
        }

    @cached_property
    def bounds(self) -> np.ndarray:
        """The low and the high corner of all that it draws."""
        return self._box + np.array([[-1], [1]]) * max(plant.table.reach for plant in self.plants)

    def key(self, view: View) -> tuple[object, ...]:
        """Equal for fields that look the same. Blender does not say when a stroke changes a map."""
        maps = (
            time.monotonic() if each.is_dirty else (each.session_uid, each.get(images.DIGEST))
            for each in self._maps.values()
        )
        buffers = ((plant.roots, plant.batches[0]) for plant in self.plants)
        return (
            self._uniforms(view, 0),
            self._ground,
            self._pushers.texture,
            self.terrain,
            self.style,
            *buffers,
            *maps,
        )

    def prepare(self, frame: Frame) -> None:
        """Must come before drawing. Raises a CompileError if the field cannot be drawn."""
        frame.program("shell" if not self.style.has_roots else "plant", **self.features)
        if self.values["ground_tint"] > 0 and not frame.viewer:
            frame.program("ground_tint", **self.features)
        if self.features["PAINTED"] and not self._atlas:
            maps = [self._maps[role] for role in DISRUPTION]
            sizes = tuple((each.width, each.height) for each in map(gpu.texture.from_image, maps))
            atlas = self._atlases.get(sizes, lambda: Atlas(sizes))
            atlas.update(maps, frame)
            self._atlas = atlas

    def moves_in(self, view: View) -> bool:
        """Whether the wind moves any of it that is in view."""
        view = view.in_metres(self.unit)
        values, is_shells = self.values, not self.style.has_roots
        gusts = values["wind_gusts"] and values["wind_speed"]
        flutters = values["wind_flutter"] and values["wind_flutter_speed"] and not is_shells
        # The gusts' force also scales a flutter that stands still.
        sways = values["wind_flutter"] and values["wind_speed"] and not is_shells
        if not (values["wind_strength"] and (gusts or flutters or sways)):
            return False
        if is_shells or self.terrain:  # Gusts show on an open world's ground tint too.
            low, high = self.bounds
            return bool(view.sees((low + high)[None] / 2, (high - low)[None] / 2)[0])
        return any(
            plant.roots.in_view(plant.table, view, self._centre(view), None).runs
            for plant in self.plants
        )

    def bind(self, shader: GPUShader, view: View, plant_index: int | None = None) -> GPUShader:
        """For drawing one of its plants, or else the ground."""
        shader.uniform_block(glsl.look_block().name, self._uniforms(view, plant_index or 0))
        textures = {
            "roots": self.plants[plant_index or 0].roots.texture,
            "trails": self._pushers.texture,
        }
        if self._terrain_texture is not None:
            textures["terrain"] = self._terrain_texture
        if self._atlas:
            textures["atlas"] = self._atlas.texture
            shader.uniform_block(ATLAS.name, self._atlas.boxes)
        for role in maps_of(GROUND_MAPS if plant_index is None else PLANT_MAPS, self.features):
            image = self._maps.get(role)
            texture = (
                gpu.texture.from_image(image) if image else textures.get(role, uploads.nothing())
            )
            shader.uniform_sampler(f"grass_{role}", texture)
        return shader

    def draw_grass(self, frame: Frame) -> None:
        (self._draw_shells if not self.style.has_roots else self._draw_plants)(frame)

    def draw_ground_tint(self, frame: Frame) -> None:
        # It would hide the weights, colours or edges that the artist is working on.
        ground = self.values["ground"]
        if self.values["ground_tint"] > 0 and not (ground and ground.original.mode in _PAINTING):
            self._ground.draw(self.bind(frame.use("ground_tint", **self.features), frame.view))
            uploads.COUNTS["draws"] += 1

    def hides_tint_of(self, other: "LiveField") -> bool:
        """True if its ground tint is opaque, and on all of the same ground."""
        is_opaque = self.values["ground_tint"] >= 1 and not self.features["MASKED"]
        names = "ground", "grounds", "slope_limit"
        return is_opaque and all(self.values[name] == other.values[name] for name in names)

    def _centre(self, view: View) -> np.ndarray:
        """What the drop-off measures from. Without perspective, the eye may be anywhere."""
        if not self.values["dropoff"]:
            return np.zeros(3)
        if target := self.values["dropoff_target"]:
            return np.array(target.matrix_world.translation) * self.unit
        ahead = 0 if view.is_perspective else (view.eye - self._box.mean(axis=0)) @ view.backward
        return view.eye - view.backward * ahead

    def _uniforms(self, view: View, plant_index: int) -> GPUUniformBuf:
        viewed = {"dropoff_centre": self._centre(view), "shear": uniforms.shear(self.values, view)}
        return uploads.uniforms(
            glsl.look_block().packed(
                self.plants[plant_index].uniforms | self._pushers.uniforms | viewed
            )
        )

    def _draw_plants(self, frame: Frame) -> None:
        viewer = frame.viewer or frame.view
        shader = frame.use("plant", **self.features)
        for number, plant in enumerate(self.plants):
            chunks = plant.roots.in_view(
                plant.table, frame.view, self._centre(viewer), self.terrain
            )
            self.bind(shader, viewer, number).uniform_sampler("u_chunks", chunks.texture)
            for level, first, count in chunks.runs:
                shader.uniform_int("u_first_chunk", first)
                plant.batches[level].draw_instanced(shader, instance_count=count)
                uploads.COUNTS["draws"] += 1
                uploads.COUNTS["vertices"] += count * CHUNK * len(plant.meshes[level].positions)

    def _draw_shells(self, frame: Frame) -> None:
        """Layers that are less than a pixel apart, even at the nearest spot, are left out."""
        view, values = frame.view, self.values
        metres = np.linalg.norm(view.eye - view.eye.clip(*self._box)) if view.is_perspective else 1
        pixels = max(values["size_small"], values["size_large"]) * view.focal / max(metres, 1e-3)
        layers = int(min(values["shell_count"], max(pixels * values["detail"], _FEWEST_LAYERS)))
        shader = self.bind(frame.use("shell", **self.features), view)
        shader.uniform_float("u_layers", float(layers))
        self._ground.draw_instanced(shader, instance_count=layers)
        uploads.COUNTS["draws"] += 1


def list_live_fields(
    objects: list[Object], cache: GpuCache, *, only_live: bool = False
) -> list[LiveField]:
    """Those of the evaluated field objects that have something to draw.

    `only_live` leaves out those that show their instances.
    """
    return [
        LiveField(field, cache)
        for field in filter(None, map(parts.try_parts, objects))
        if field.field.modifier.show_viewport
        and stats.has_grass(field)
        and not (only_live and field[DISPLAY])
    ]


def draw_grass(fields: list[LiveField], frame: Frame) -> None:
    with state(blend="NONE", write_depth=True):
        for field in fields:
            field.draw_grass(frame)


def draw_ground_tint(fields: list[LiveField], frame: Frame) -> None:
    with state(blend="ALPHA", write_depth=False):
        for number, field in enumerate(fields):
            if not any(later.hides_tint_of(field) for later in fields[number + 1 :]):
                field.draw_ground_tint(frame)


def _ground_batch(mesh: Mesh) -> tuple[GPUBatch, np.ndarray]:
    """Its batch and its bounds."""
    attributes = {"position": mesh.positions, "normal": mesh.normals, "uvs": mesh.uvs}
    if mesh.extras[EXTRUSION_NORMAL].ndim == 2:
        attributes["extrusion_normal"] = mesh.extras[EXTRUSION_NORMAL]
    box = np.array([mesh.positions.min(axis=0), mesh.positions.max(axis=0)], float)
    return uploads.batch(attributes, mesh.triangles), box


def _terrain(image: Image) -> tuple[Heightfield, GPUTexture]:
    """Blender would give the GPU its image with mipmaps, and perhaps as half floats."""
    found = heightfield.read_heightfield(image)
    return found, uploads.texture(found.image)
