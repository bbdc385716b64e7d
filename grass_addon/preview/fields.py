"""Draws fields into whatever is bound: a viewport, or an offscreen picture."""

from functools import cached_property
from typing import Any

import gpu
import numpy as np

from ..core import blade, detail, glsl, look
from ..core.attributes import CURL, SWELL, H
from ..core.mesh import Mesh, repeated
from ..core.settings import style_of
from ..core.tiles import CHUNK
from ..core.view import View
from ..scene import arrays, evaluated, images, parts
from . import uploads
from .frame import Frame
from .planting import Planting
from .state import state
from .store import Store

_PAINTING = ("EDIT", "SCULPT", "WEIGHT_PAINT", "VERTEX_PAINT", "TEXTURE_PAINT")
_FEWEST_LAYERS = 4


class LiveField:
    """An evaluated field, with all that it needs on the GPU."""

    def __init__(self, field: parts.Parts, store: Store) -> None:
        self.values = look.effective(parts.read(field))
        self.style = style_of(self.values)
        self.is_unlit = self.style == "stylized"
        roots, plant, turf = (field[owner].object for owner in ("roots", "blade", "turf"))
        self.planting = store.of(roots, "planting", lambda: Planting(roots.data))
        self.meshes = store.of(
            plant, "meshes", lambda: blade.levels(arrays.triangles(plant.data, H))
        )
        self._batches = store.of(plant, "batches", lambda: [_chunk(mesh) for mesh in self.meshes])
        self._turf, self._box = store.of(turf, "turf", lambda: _turf(arrays.turf(turf.data)))
        maps = {role: field["field"][images.input_title(role)] for role in glsl.MAPS}
        self._maps = {role: image.original for role, image in maps.items() if image}
        self._is_textured = "texture" in self._maps and self.style != "shells"
        *mean, filled = self._maps["texture"][images.MEAN] if self._is_textured else (1.0,) * 4
        self.table = detail.table(self.values, self.meshes, filled)
        self._look = self.values | look.derived(self.values, self.table, tuple(mean))

    @cached_property
    def bounds(self) -> np.ndarray:
        """The low and the high corner of all that it draws."""
        return self._box + np.array([[-1], [1]]) * self.table.reach

    def key(self, view: View) -> tuple[Any, ...]:
        """Equal for fields that look the same."""
        maps = (image.session_uid for image in self._maps.values())
        return self._uniforms(view), self.planting, self._batches[0], self._turf, self.style, *maps

    def bind(self, shader: Any, view: View) -> Any:
        shader.uniform_block("look", self._uniforms(view))
        shader.uniform_sampler("grass_roots", self.planting.texture)
        for role in glsl.MAPS:
            image = self._maps.get(role)
            texture = gpu.texture.from_image(image) if image else uploads.nothing()
            shader.uniform_sampler(f"grass_{role}", texture)
        return shader

    def draw_grass(self, frame: Frame) -> None:
        (self._draw_shells if self.style == "shells" else self._draw_plants)(frame)

    def draw_turf(self, frame: Frame) -> None:
        # It would hide the weights, colours or edges that the artist is working on.
        if self.values["ground_tint"] > 0 and self.values["ground"].original.mode not in _PAINTING:
            self._turf.draw(self.bind(frame.use("turf", UNLIT=int(self.is_unlit)), frame.view))
            uploads.COUNTS["draws"] += 1

    def _centre(self, view: View) -> np.ndarray:
        """What the drop-off measures from. Without perspective, the eye may be anywhere."""
        if not self.values["dropoff"]:
            return np.zeros(3)
        if target := self.values["dropoff_target"]:
            return np.array(target.matrix_world.translation)
        ahead = 0 if view.is_perspective else (view.eye - self._box.mean(axis=0)) @ view.backward
        return view.eye - view.backward * ahead

    def _uniforms(self, view: View) -> Any:
        viewed = {"dropoff_centre": self._centre(view), "shear": look.shear(self.values, view)}
        return uploads.uniforms(glsl.look_block().packed(self._look | viewed))

    def _draw_plants(self, frame: Frame) -> None:
        viewer = frame.viewer or frame.view
        chunks = self.planting.in_view(self.table, frame.view, self._centre(viewer))
        features = {"TEXTURED": int(self._is_textured), "UNLIT": int(self.is_unlit)}
        shader = self.bind(frame.use("plant", **features), viewer)
        shader.uniform_sampler("chunks", chunks.texture)
        for level, first, count in chunks.runs:
            shader.uniform_int("first_chunk", first)
            self._batches[level].draw_instanced(shader, instance_count=count)
            uploads.COUNTS["draws"] += 1
            uploads.COUNTS["vertices"] += count * CHUNK * len(self.meshes[level].positions)

    def _draw_shells(self, frame: Frame) -> None:
        """Layers that are less than a pixel apart, even at the nearest spot, are left out."""
        view, values = frame.view, self.values
        metres = np.linalg.norm(view.eye - view.eye.clip(*self._box)) if view.is_perspective else 1
        pixels = max(values["size_small"], values["size_large"]) * view.focal / max(metres, 1e-3)
        layers = int(min(values["shell_count"], max(pixels * values["detail"], _FEWEST_LAYERS)))
        shader = self.bind(frame.use("shell"), view)
        shader.uniform_float("layers", float(layers))
        self._turf.draw_instanced(shader, instance_count=layers)
        uploads.COUNTS["draws"] += 1


def live(objects: list[Any], store: Store) -> list[LiveField]:
    """Those of the evaluated field objects that have something to draw."""
    fields = (parts.parts_of(obj) for obj in objects if parts.is_whole(obj))
    return [
        LiveField(field, store)
        for field in fields
        if field["field"].modifier.show_viewport and evaluated.has_grass(field)
    ]


def draw(fields: list[LiveField], frame: Frame) -> None:
    draw_grass(fields, frame)
    draw_turf(fields, frame)  # Last, when most of it is hidden.


def draw_grass(fields: list[LiveField], frame: Frame) -> None:
    with state(blend="NONE", write_depth=True):
        for field in fields:
            field.draw_grass(frame)


def draw_turf(fields: list[LiveField], frame: Frame) -> None:
    with state(blend="ALPHA", write_depth=False):
        for field in fields:
            field.draw_turf(frame)


def _turf(mesh: Mesh) -> tuple[Any, np.ndarray]:
    """Its batch and its bounds."""
    attributes = {"position": mesh.positions, "normal": mesh.normals, "uvs": mesh.uvs}
    if mesh.extras[SWELL].ndim == 2:
        attributes["swell"] = mesh.extras[SWELL]
    box = np.array([mesh.positions.min(axis=0), mesh.positions.max(axis=0)], float)
    return uploads.batch(attributes, mesh.triangles), box


def _chunk(mesh: Mesh) -> Any:
    vertices = len(mesh.positions)
    copies = np.repeat(np.arange(CHUNK), vertices)
    attributes = {
        "position_copy": np.column_stack([np.tile(mesh.positions, (CHUNK, 1)), copies]),
        "normal_h": np.tile(np.column_stack([mesh.normals, mesh.extras[H]]), (CHUNK, 1)),
        "uv_curl": np.tile(np.column_stack([mesh.uvs, mesh.extras[CURL]]), (CHUNK, 1)),
    }
    return uploads.batch(attributes, repeated(mesh.triangles, vertices, CHUNK))
