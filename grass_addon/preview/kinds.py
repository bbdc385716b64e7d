"""Each of a field's plants on the GPU, with the roots that it grows from."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core import blade, detail
from ..core.attributes import CURL, H
from ..core.mesh import Mesh, repeated
from ..core.setting import Values
from ..core.tiles import CHUNK
from ..scene import arrays, parts
from ..scene.pose_nodes import SHARES
from . import uploads
from .planting import Planting
from .store import Recent, Store


@dataclass(frozen=True)
class Kind:
    """One of a field's plants."""

    planting: Planting
    meshes: list[Mesh]
    """Its levels of detail."""
    batches: list[Any]
    table: detail.Table


def of(field: parts.Parts, values: Values, filled: float, store: Store) -> list[Kind]:
    roots, plant = field["roots"].object, field["blade"].object
    levels = store.of(
        plant, "levels", lambda: list(map(blade.levels, blade.kinds(arrays.plant(plant.data))))
    )
    batches = store.of(plant, "batches", lambda: [list(map(_chunk, meshes)) for meshes in levels])
    tickets = tuple(field["field"][title] for title in SHARES[: len(levels) - 1])
    plantings = store.of(roots, "plantings", lambda: Recent(1)).get(
        tickets, lambda: list(map(Planting, arrays.roots(roots.data).by_plant(tickets)))
    )
    tables = (detail.table(values, meshes, filled) for meshes in levels)
    return list(map(Kind, plantings, levels, batches, tables))


def _chunk(mesh: Mesh) -> Any:
    vertices = len(mesh.positions)
    copies = np.repeat(np.arange(CHUNK), vertices)
    attributes = {
        "position_copy": np.column_stack([np.tile(mesh.positions, (CHUNK, 1)), copies]),
        "normal_h": np.tile(np.column_stack([mesh.normals, mesh.extras[H]]), (CHUNK, 1)),
        "uv_curl": np.tile(np.column_stack([mesh.uvs, mesh.extras[CURL]]), (CHUNK, 1)),
    }
    return uploads.batch(attributes, repeated(mesh.triangles, vertices, CHUNK))
