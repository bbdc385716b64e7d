"""Lower levels of detail of the modelled blade."""

from dataclasses import replace

import numpy as np

from .attributes import COPY, CURL, KIND, ROW, H
from .mesh import Mesh, joined, normalized
from .tiles import CHUNK


def segments_of(plant: Mesh) -> int:
    return len(np.unique(plant.extras[ROW].round(4))) - 1


def _is_strip(plant: Mesh) -> bool:
    return len(plant.positions) - 2 == len(plant.triangles) == 2 * segments_of(plant) - 1


def _is_cards(plant: Mesh) -> bool:
    return segments_of(plant) == 2 and 2 * len(plant.positions) == 3 * len(plant.triangles)


def with_fewer_segments(plant: Mesh, segments: int) -> Mesh:
    """The plant, straight or bent, with fewer segments. The artist's own stays as it is."""
    if 0 < segments < segments_of(plant) and KIND not in plant.extras:
        if _is_strip(plant):
            return _shorter_strip(plant, segments)
        if _is_cards(plant):
            return _without_knees(plant)
    return plant


def _without_knees(cards: Mesh) -> Mesh:
    """Each knee falls onto the root that is below it."""
    h = cards.extras[ROW].round(4)
    kept = (h == 0) | (h == 1)
    edges = cards.triangles[:, [0, 1, 1, 2, 2, 0, 1, 0, 2, 1, 0, 2]].reshape(-1, 2)
    above, below = edges.T
    falls = ~kept[above] & (h[below] == 0) & np.isclose(*cards.uvs[edges.T, 0])
    target = np.arange(len(h))
    target[above[falls]] = below[falls]
    triangles = (np.cumsum(kept) - 1)[target[cards.triangles[(h[cards.triangles] == 1).any(1)]]]
    return cards.taken(kept, triangles)


def _shorter_strip(blade: Mesh, segments: int) -> Mesh:
    """It keeps the blade's area."""
    h = blade.extras[ROW]
    order = np.lexsort((blade.positions[:, 0], h.round(4)))
    edges = order[0::2], np.append(order[1::2], order[-1])  # Both edges end at the tip.
    rows = np.linspace(0, 1, segments + 1)

    def resampled(values: np.ndarray) -> np.ndarray:
        columns = values.reshape(len(values), -1).T
        sides = [[np.interp(rows, h[edge], column[edge]) for column in columns] for edge in edges]
        flat = np.transpose(sides, (2, 0, 1)).reshape(-1, *values.shape[1:])
        return flat[:-1].astype(np.float32)

    strip = [
        (i, i + 1, i + 2) if i % 2 == 0 else (i, i + 2, i + 1) for i in range(2 * segments - 1)
    ]
    coarse = Mesh(
        resampled(blade.positions),
        normalized(resampled(blade.normals)),
        resampled(blade.uvs),
        np.array(strip, np.int32),
        {name: resampled(values) for name, values in blade.extras.items()},
    )
    widening = np.array([blade.area / coarse.area, 1, 1], np.float32)
    return replace(coarse, positions=coarse.positions * widening)


def split_plants(plants: Mesh) -> list[Mesh]:
    """The artist's plants, one by one; or the built-in one."""
    if KIND not in plants.extras:
        return [plants]
    kind = plants.extras[KIND][plants.triangles[:, 0]]
    return [plants.part(kind == number) for number in np.unique(kind)]


def lod_levels(blade: Mesh) -> list[Mesh]:
    """The blade, then ever coarser ones down to a single triangle."""
    a, b, c = blade.positions[blade.triangles.T]
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)
    middle = np.average(blade.extras[H][blade.triangles].mean(axis=1), weights=areas)
    found = [replace(blade, extras=blade.extras | {CURL: blade.extras[H]})]
    for segments in (n for n in (6, 3, 2, 1) if n < segments_of(blade)):
        if (mesh := with_fewer_segments(blade, segments)) is blade:
            break
        h, coarseness = mesh.extras[H], 1 / segments**2
        # Fewer pieces move the area's middle. It must still lean and shade as the blade's does.
        curl = h * (1 - (1 - 2 * middle) * coarseness)
        shade = h + (1 - h) * (3 * middle - 1) * coarseness * 0.75 * _is_strip(blade)
        found.append(replace(mesh, extras=mesh.extras | {H: shade, CURL: curl}))
    return found


def chunk_mesh(mesh: Mesh) -> Mesh:
    """One copy for each root of a chunk, all in the same place."""
    numbers = (np.full(len(mesh.positions), number, np.float32) for number in range(CHUNK))
    return joined([replace(mesh, extras=mesh.extras | {COPY: each}) for each in numbers])
