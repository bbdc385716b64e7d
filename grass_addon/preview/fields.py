"""Draws fields into whatever is bound: a viewport, or an offscreen picture."""

from typing import Any

import numpy as np

from ..core import blade, detail, glsl
from ..core.attributes import CURL, H
from ..core.mesh import Mesh, repeated
from ..core.tiles import CHUNK
from ..scene import arrays, evaluated, images, parts
from . import maps, props, uploads
from .frame import Frame
from .planting import Planting
from .state import state
from .store import Store

_PAINTING = ("EDIT", "SCULPT", "WEIGHT_PAINT", "VERTEX_PAINT", "TEXTURE_PAINT")


class LiveField:
    """An evaluated field, with all that it needs on the GPU."""

    def __init__(self, field: parts.Parts, store: Store) -> None:
        self.values = parts.read(field)
        roots, plant, self._turf = (field[owner].object for owner in ("roots", "blade", "turf"))
        self._store = store
        self.planting = store.of(roots, "planting", lambda: Planting(roots.data))
        self.meshes = store.of(
            plant, "meshes", lambda: blade.levels(arrays.triangles(plant.data, H))
        )
        self._batches = store.of(plant, "batches", lambda: [_chunk(mesh) for mesh in self.meshes])
        self.table = detail.table(self.values, self.meshes)
        self._look = uploads.uniforms(glsl.look_block().packed(glsl.look(self.values, self.table)))

    def bind(self, shader: Any) -> Any:
        shader.uniform_block("look", self._look)
        shader.uniform_sampler("grass_roots", self.planting.texture)
        for role in images.GENERATORS:
            shader.uniform_sampler(f"grass_{role}", maps.default(role))
        return shader

    def draw_plants(self, frame: Frame) -> None:
        chunks = self.planting.in_view(self.table, frame.view)
        shader = self.bind(frame.use("plant"))
        shader.uniform_sampler("chunks", chunks.texture)
        shader.uniform_float("seconds", frame.seconds)
        for level, first, count in chunks.runs:
            shader.uniform_int("first_chunk", first)
            self._batches[level].draw_instanced(shader, instance_count=count)
            uploads.COUNTS["draws"] += 1
            uploads.COUNTS["vertices"] += count * CHUNK * len(self.meshes[level].positions)

    def draw_turf(self, frame: Frame) -> None:
        # It would hide the weights, colours or edges that the artist is working on.
        if self.values["ground_tint"] > 0 and self.values["ground"].original.mode not in _PAINTING:
            props.batch_of(self._turf, self._store).draw(self.bind(frame.use("turf")))
            uploads.COUNTS["draws"] += 1


def live(objects: list[Any], store: Store) -> list[LiveField]:
    """Those of the evaluated field objects that have something to draw."""
    fields = (parts.parts_of(obj) for obj in objects if parts.is_whole(obj))
    return [
        LiveField(field, store)
        for field in fields
        if field["field"].modifier.show_viewport
        and evaluated.count(field)
        and field["blade"].object.data.polygons
    ]


def draw(fields: list[LiveField], frame: Frame) -> None:
    with state(blend="NONE", write_depth=True):
        for field in fields:
            field.draw_plants(frame)
    with state(blend="ALPHA", write_depth=False):  # Last, when most of it is hidden.
        for field in fields:
            field.draw_turf(frame)


def _chunk(mesh: Mesh) -> Any:
    vertices = len(mesh.positions)
    copies = np.repeat(np.arange(CHUNK), vertices)
    attributes = {
        "position_copy": np.column_stack([np.tile(mesh.positions, (CHUNK, 1)), copies]),
        "normal_h": np.tile(np.column_stack([mesh.normals, mesh.extras[H]]), (CHUNK, 1)),
        "uv_curl": np.tile(np.column_stack([mesh.uvs, mesh.extras[CURL]]), (CHUNK, 1)),
    }
    return uploads.batch(attributes, repeated(mesh.triangles, vertices, CHUNK))
