"""Each of a field's plants on the GPU, with the roots that it grows from."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core import blade, detail
from ..core.attributes import COPY, CURL, H
from ..core.mesh import Mesh
from ..core.recent import Recent
from ..core.setting import Values
from ..scene import arrays, parts
from ..scene.reading import Reading
from . import uploads
from .planting import Planting
from .store import Store


@dataclass(frozen=True)
class Kind:
    """One of a field's plants."""

    planting: Planting
    meshes: list[Mesh]
    """Its levels of detail."""
    batches: list[Any]
    table: detail.Table
    uniforms: Values


def of(field: parts.Parts, reading: Reading, store: Store) -> list[Kind]:
    roots, plant = field["roots"].object, field["blade"].object
    levels = store.of(
        plant, "levels", lambda: list(map(blade.levels, blade.kinds(arrays.plant(plant.data))))
    )
    batches = store.of(plant, "batches", lambda: [list(map(_chunk, meshes)) for meshes in levels])
    tickets, side = reading.tickets(len(levels)), reading.values["patch_side"] * reading.is_open
    plantings = store.of(roots, "plantings", lambda: Recent(1)).get(
        tickets, lambda: [Planting(own, side) for own in arrays.roots(roots.data).by_plant(tickets)]
    )
    tables = list(map(reading.table, levels))
    return list(
        map(Kind, plantings, levels, batches, tables, map(reading.uniforms, levels, tables))
    )


def _chunk(mesh: Mesh) -> Any:
    chunk = blade.chunk(mesh)
    attributes = {
        "position_copy": np.column_stack([chunk.positions, chunk.extras[COPY]]),
        "normal_h": np.column_stack([chunk.normals, chunk.extras[H]]),
        "uv_curl": np.column_stack([chunk.uvs, chunk.extras[CURL]]),
    }
    return uploads.batch(attributes, chunk.triangles)
