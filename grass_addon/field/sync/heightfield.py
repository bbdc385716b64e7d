"""Bakes an open world's heightfield from its ground and masks, into an image in the file."""

import uuid
from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import Image, Mesh

from ...blender import images, meshes, tags
from ...core.errors import figure
from ...core.geometry.attributes import GAP, HIT, MASK, NORMAL, SOIL_UV
from ...core.open_world import bake
from ...core.open_world.heightfield import Heightfield
from ...core.settings.inputs import MASK_WORKS, SCATTER_IMAGES
from ...core.settings.row import Values
from .. import maps
from ..parts import Parts
from ..read import stats
from ..read.evaluate import evaluating
from .coverage_map import copy_masks_to_samples

_NOTES = "grass_notes"
_AT_ONCE = 500_000
"""Samples. More would only take more memory."""
_TEST_POINTS = 20_000


def is_heightfield(image: Image | None) -> bool:
    return tags.role_of(image).startswith("terrain ")


def read_heightfield(image: Image) -> Heightfield:
    return Heightfield(images.pixels_of(image))


def heightfield_notes(image: Image) -> list[str]:
    return image.get(_NOTES, "").splitlines()


def bake_heightfield(parts: Parts, image: Image | None) -> Image:
    """Into `image`, because deleting that would make Blender evaluate the field again."""
    values = parts.read_settings()
    with evaluating(parts.field.object) as (evaluated, _):
        mesh = evaluated.ground.mesh
        vertices = meshes.positions(mesh)
        triangles = meshes.read_array(mesh.loops, "vertex_index", dtype=np.int32).reshape(-1, 3)
        site = bake.Site(
            vertices,
            _open_edges(evaluated.outline.mesh),
            _sample_spacing(parts, values, vertices),
            maps.world_to_map(evaluated),
        )
    copy_masks_to_samples(parts)

    def sample(spots: np.ndarray) -> np.ndarray:
        top = vertices[:, 2].max() + 1
        blocks = np.array_split(spots, len(spots) // _AT_ONCE + 1)
        return np.concatenate(
            [_sample_ground(parts, block, top, values["use_ground_color"]) for block in blocks]
        )

    try:
        heightfield, error = bake.bake_heightfield(site, sample)
        notes = list(_bare_ground_notes(vertices, triangles, values["slope_limit"], sample))
    finally:
        parts.mask_samples.mesh.clear_geometry()
    if error > 0.05:
        off = figure(error, 2)
        notes.append(f"The ground is too detailed for an open world: roots may be {off} m off it.")
    image = _stored(image, heightfield)
    image[_NOTES] = "\n".join(notes)
    return image


def _sample_ground(parts: Parts, spots: np.ndarray, top: float, with_uvs: bool) -> np.ndarray:
    mesh = parts.mask_samples.mesh
    mesh.clear_geometry()
    mesh.vertices.add(len(spots))
    starts = np.column_stack([spots, np.full(len(spots), top, np.float32)])
    meshes.write_attribute(mesh, "position", starts)
    mesh.update()
    with evaluating(parts.field.object) as (evaluated, _):
        found = evaluated.mask_samples.mesh
        share, hit, gap, normals, uvs = (
            meshes.attribute(found, name) for name in (MASK, HIT, GAP, NORMAL, SOIL_UV)
        )
        gap[hit == 0] = 1e4
        heights, uvs = meshes.positions(found)[:, 2], uvs[:, :2] * bool(with_uvs)
        return np.column_stack([heights, share, hit, normals[:, :2], uvs, gap])


def _open_edges(outline: Mesh) -> np.ndarray:
    """A seam, where the mesh is only split, has two edges in one place."""
    edges = meshes.read_array(outline.edges, "vertices", 2, dtype=np.int32)
    ends = meshes.positions(outline)[edges]
    _, first, counts = np.unique(
        np.rint(ends.sum(axis=1) * 200), axis=0, return_index=True, return_counts=True
    )
    return ends[first[counts == 1]]


def _sample_spacing(parts: Parts, values: Values, vertices: np.ndarray) -> float:
    spacing = values["mask_noise_size"] / 4 if values["mask_noise"] else np.inf
    if parts[MASK_WORKS["image"]] and (mask := parts[SCATTER_IMAGES["mask"]]):
        spacing = min(
            spacing, *(np.ptp(vertices[:, axis]) / images.size_of(mask)[axis] for axis in (0, 1))
        )
    return spacing


def _bare_ground_notes(
    vertices: np.ndarray, triangles: np.ndarray, limit: float, sample: bake.Sampler
) -> Iterator[str]:
    """Finds, by random points, the ground that should have grass but is not seen from above."""
    a, b, c = vertices[triangles[:: len(triangles) // (10 * _TEST_POINTS) + 1].T].astype(float)
    normals = np.cross(b - a, c - a) / 2 * len(triangles) / len(a)
    areas = np.linalg.norm(normals, axis=1)
    areas *= normals[:, 2] >= areas * np.cos(limit)
    if not areas.any():
        return
    random = np.random.RandomState(0)
    rows = random.choice(len(areas), _TEST_POINTS, p=areas / areas.sum())
    weights = random.dirichlet((1, 1, 1), _TEST_POINTS)
    points = np.einsum("ij,jik->ik", weights, np.array([a[rows], b[rows], c[rows]]))
    top = sample(points[:, :2].astype(np.float32))
    is_wall = normals[rows, 2] < 0.1 * areas[rows]
    hidden = is_wall | (top[:, bake.HIT] * (top[:, bake.Z] - points[:, 2]) > 0.05)
    if hidden.sum() > 2:
        x, y, z = points[hidden][0]
        area = figure(hidden.mean() * areas.sum(), 2)
        yield (
            f"About {area} m² are walls or lie under other ground, as at ({x:.0f}, {y:.0f}, "
            f"{z:.0f}). They stay bare: an open world grows only on what is seen from above. "
            "Give them a field of their own."
        )


def _stored(image: Image | None, heightfield: Heightfield) -> Image:
    rows, width, _ = heightfield.image.shape
    if image is None:
        image = bpy.data.images.new(
            "Grass Heightfield", width, rows, alpha=True, float_buffer=True, is_data=True
        )
        image.alpha_mode, image.use_half_precision = "CHANNEL_PACKED", False
        tags.set_role(image, f"terrain {uuid.uuid4().hex}")
    elif images.size_of(image)[1] != rows:
        image.scale(width, rows)
    images.replace_pixels(image, heightfield.texels)
    image[stats.HEADER] = heightfield.texels[:5].ravel().tolist()
    image[images.DIGEST] = uuid.uuid4().hex
    return image
