"""Bakes an open world's terrain from its ground and masks, into an image that the file keeps."""

import uuid
import zlib
from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np

from ..core import survey
from ..core.attributes import GAP, HIT, MASK, NORMAL, SOIL_UV
from ..core.errors import figure
from ..core.setting import Values
from ..core.settings import SETTINGS
from ..core.terrain import Terrain
from . import arrays, cover, evaluated, grounds, images, measures, members, painting, parts, stamps
from .nodes.mask_nodes import LINKED, switch_title

_NOTES, _MADE_FROM = "grass_notes", "grass_made_from"
_AT_ONCE = 500_000
"""Samples. More would only take more memory."""
_WITNESSES = 20_000


def is_one(image: Any) -> bool:
    return (stamps.role_of(image) or "").startswith("terrain ")


def read(image: Any) -> Terrain:
    return Terrain(images.pixels_of(image))


def notes(image: Any) -> list[str]:
    return image.get(_NOTES, "").splitlines()


def image(own: parts.Parts, values: Values) -> Any:
    """The field's present one, if nothing that it was made from has changed."""
    current = own["field"][images.input_title("cover")]
    with evaluated.evaluated(own["field"].object) as (live, depsgraph):
        if not measures.has_ground(live):
            return images.default("black")
        mesh, made_from = live["turf"].object.data, _fingerprint(live, values, depsgraph)
        if is_one(current) and current[_MADE_FROM] == made_from:
            return current
        vertices = arrays.positions(mesh)
        triangles = arrays.read(mesh.loops, "vertex_index", dtype=np.int32).reshape(-1, 3)
        site = survey.Site(
            vertices,
            _borders(live["outline"].object.data),
            _spacing(own, values, vertices),
            painting.world_to_map(live),
        )
    cover.match_scatter(own)

    def sample(spots: np.ndarray) -> np.ndarray:
        top = vertices[:, 2].max() + 1
        blocks = np.array_split(spots, len(spots) // _AT_ONCE + 1)
        return np.concatenate(
            [_sampled(own, block, top, values["use_ground_color"]) for block in blocks]
        )

    try:
        terrain, error = survey.surveyed(site, sample)
        found = list(_bare(vertices, triangles, values["slope_limit"], sample))
    finally:
        own["probes"].object.data.clear_geometry()
    if error > 0.05:
        off = figure(error, 2)
        found.append(f"The ground is too detailed for an open world: roots may be {off} m off it.")
    result = _stored(current if is_one(current) else None, terrain)
    result[_MADE_FROM], result[_NOTES] = made_from, "\n".join(found)
    return result


def _sampled(own: parts.Parts, spots: np.ndarray, top: float, with_uvs: bool) -> np.ndarray:
    mesh = own["probes"].object.data
    mesh.clear_geometry()
    mesh.vertices.add(len(spots))
    arrays.store(mesh, "position", np.column_stack([spots, np.full(len(spots), top, np.float32)]))
    mesh.update()
    with evaluated.evaluated(own["field"].object) as (live, _):
        found = live["probes"].object.data
        share, hit, gap, normals, uvs = (
            arrays.attribute(found, name) for name in (MASK, HIT, GAP, NORMAL, SOIL_UV)
        )
        gap[hit == 0] = 1e4
        return np.column_stack(
            [
                arrays.positions(found)[:, 2],
                share,
                hit,
                normals[:, :2],
                uvs[:, :2] * bool(with_uvs),
                gap,
            ]
        )


def _borders(outline: Any) -> np.ndarray:
    """A seam, where the mesh is only split, has two edges in one place."""
    ends = arrays.positions(outline)[arrays.read(outline.edges, "vertices", 2, dtype=np.int32)]
    _, first, counts = np.unique(
        np.rint(ends.sum(axis=1) * 200), axis=0, return_index=True, return_counts=True
    )
    return ends[first[counts == 1]]


def _spacing(own: parts.Parts, values: Values, vertices: np.ndarray) -> float:
    spacing = values["mask_noise_size"] / 4 if values["mask_noise"] else np.inf
    if own["roots"]["Image Works"]:
        size = own["roots"][images.input_title("mask")].size
        spacing = min(spacing, *(np.ptp(vertices[:, axis]) / size[axis] for axis in (0, 1)))
    return spacing


def _bare(
    vertices: np.ndarray, triangles: np.ndarray, limit: float, sample: survey.Sampler
) -> Iterator[str]:
    """Finds, by random points, the ground that should have grass but is not seen from above."""
    a, b, c = vertices[triangles[:: len(triangles) // (10 * _WITNESSES) + 1].T].astype(float)
    normals = np.cross(b - a, c - a) / 2 * len(triangles) / len(a)
    areas = np.linalg.norm(normals, axis=1)
    areas *= normals[:, 2] >= areas * np.cos(limit)
    if not areas.any():
        return
    random = np.random.RandomState(0)
    rows = random.choice(len(areas), _WITNESSES, p=areas / areas.sum())
    weights = random.dirichlet((1, 1, 1), _WITNESSES)
    points = np.einsum("ij,jik->ik", weights, np.array([a[rows], b[rows], c[rows]]))
    top = sample(points[:, :2].astype(np.float32))
    is_wall = normals[rows, 2] < 0.1 * areas[rows]
    hidden = is_wall | (top[:, survey.HIT] * (top[:, survey.Z] - points[:, 2]) > 0.05)
    if hidden.sum() > 2:
        x, y, z = points[hidden][0]
        area = figure(hidden.mean() * areas.sum(), 2)
        yield (
            f"About {area} m² are walls or lie under other ground, as at ({x:.0f}, {y:.0f}, "
            f"{z:.0f}). They stay bare: an open world grows only on what is seen from above. "
            "Give them a field of their own."
        )


def _fingerprint(live: parts.Parts, values: Values, depsgraph: Any) -> str:
    names = [name for name, row in SETTINGS.items() if row.panel == "Masks" and row.is_number]
    facts = [values[name] for name in (*names, "slope_limit", "use_ground_color", "mask_group")]
    facts += [
        values["mask_noise"] and values["seed"],
        stamps.role_of(live["roots"][images.input_title("mask")]),
    ]
    facts += [getattr(values["mask_material"], "name", ""), live["turf"]["Map Stuck"]]
    turf = live["turf"].object.data
    facts += [getattr(each, "name", "") for each in turf.materials if values["mask_material"]]
    facts += [live["roots"][switch_title(name)] for name in LINKED if name != "density"]
    layers = ["position", ".corner_vert", *["material_index"] * bool(values["mask_material"])]
    layers += [values["mask_group"], *[SOIL_UV] * bool(values["use_ground_color"])]
    facts += [
        zlib.crc32(arrays.attribute(turf, name).data) for name in layers if name in turf.attributes
    ]
    clear = live["roots"]["Clear in Use"]
    shapes = (
        members.of(clear and clear.original) + [values["mask_curve"]] * live["roots"]["Curve Works"]
    )
    for obj in (each.evaluated_get(depsgraph) for each in shapes):
        facts.append(_shape(obj))
    instancers = {obj for obj in shapes if obj.is_instancer or obj.modifiers}
    for each in depsgraph.object_instances if instancers else ():
        if each.is_instance and each.parent.original in instancers:
            facts.append(
                (np.array(each.matrix_world).tolist(), np.array(each.object.bound_box).tolist())
            )
    return f"{zlib.crc32(repr(facts).encode()):x}"


def _shape(obj: Any) -> list[Any]:
    facts = np.array(obj.matrix_world).tolist()
    if obj.type in grounds.SURFACES and (mesh := obj.to_mesh()):
        facts += zlib.crc32(arrays.positions(mesh).data), len(mesh.loops), len(mesh.edges)
        obj.to_mesh_clear()
    return facts


def _stored(image: Any, terrain: Terrain) -> Any:
    """In place, because deleting the old image would make Blender evaluate the field again."""
    rows, width, _ = terrain.image.shape
    if image is None:
        image = bpy.data.images.new(
            "Grass Terrain", width, rows, alpha=True, float_buffer=True, is_data=True
        )
        image.alpha_mode, image.use_half_precision = "CHANNEL_PACKED", False
        stamps.stamp(image, f"terrain {uuid.uuid4().hex}")
    elif image.size[1] != rows:
        image.scale(width, rows)
    image.pixels.foreach_set(terrain.texels.ravel())
    image.pack()
    image.update_tag()
    image[measures.HEADER] = terrain.texels[:5].ravel().tolist()
    image[images.DIGEST] = uuid.uuid4().hex
    return image
