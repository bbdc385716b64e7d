"""What other engines' own foliage tools take: baked maps, and a table of transforms."""

import json
from typing import Any

import numpy as np

from ..core import pictures, posed
from ..core.attributes import H
from ..core.color import to_srgb
from ..scene import baked, cover, evaluated, faults, images, painting, parts, units, upkeep
from ..scene.nodes.field_nodes import AS_STORED
from ..scene.nodes.graph import link_title
from ..scene.nodes.shape_nodes import BENDS, CUT_STEP, CUTS
from ..scene.reading import Reading
from . import engine
from .gltf import Y_UP, quaternions


def contents(field: Any) -> dict[str, bytes | str]:
    upkeep.refresh(field, thorough=True)
    own = parts.parts_of(field)
    cuts = CUTS if own["field"]["Is Cut"] else 1
    with evaluated.evaluated(field) as (live, _):
        faults.check_grown(field, live)
        reading, to_map = Reading(live), painting.world_to_map(live)
    probes, unit = cover.probes(own), units.of_field(own)
    with (
        cover.probing(own, probes.size),
        own["field"].holding({link_title("roots"): own["probes"].object, AS_STORED: True}),
    ):
        samples, meshes = baked.posed(field)
    lengths = _lengths(samples, cuts)
    plant = meshes[BENDS // 2]
    middle = [np.abs(plant.extras[H] - 0.6).argmin()]
    colors = posed.colors(plant, samples.terms, middle)[:, 0, :3] * tuple(
        own["field"]["Texture Mean"]
    )
    painted = images.pixels_of(reading.maps["density"])[..., 0]
    gentle = np.arccos(samples.grounds[:, 2].clip(-1, 1)) < reading.values["slope_limit"] + 1e-3
    density = (
        probes.mapped(probes.shares * gentle, elsewhere=0)
        * pictures.smoothly_resized(painted, probes.size)[..., None]
    )
    longest = max(float(lengths.max()), 1e-6)
    pictures_by_name = {
        "density": density.repeat(3, axis=-1),
        "height": probes.mapped(lengths / longest).repeat(3, axis=-1),
        "color": to_srgb(np.dstack([probes.mapped(channel) for channel in colors.T])),
        "disruption": engine.disruptions(reading.maps),
    }
    facts = {
        "density_at_white": reading.values["density"] * unit**2,
        "height_at_white": longest,
        "layout": "box" if painting.is_boxed(reading.values) else "top",
        "world_to_map": np.column_stack([to_map[:, :3] @ Y_UP * unit, to_map[:, 3]]).tolist(),
    }
    found: dict[str, bytes | str] = {
        f"{name}.png": images.to_png(each) for name, each in pictures_by_name.items()
    }
    found["maps.json"] = json.dumps(facts, indent=1)
    if reading.style != "shells" and not reading.is_open:
        found["transforms.csv"] = _table(baked.posed(field)[0], cuts)
    return found


def _lengths(blades: posed.Posed, cuts: int) -> np.ndarray:
    """The length that is left after the cut."""
    return blades.sizes * CUT_STEP ** (blades.bent // BENDS % cuts)


def _table(blades: posed.Posed, cuts: int) -> str:
    plants = blades.bent // BENDS // cuts
    rotations = quaternions(blades.rotations)
    rows = np.column_stack([blades.positions @ Y_UP, rotations, _lengths(blades, cuts), plants])
    line = "%.4f,%.4f,%.4f,%.5f,%.5f,%.5f,%.5f,%.4f,%d\n"
    blocks = np.array_split(rows, len(rows) // 100_000 + 1)
    return "x,y,z,qx,qy,qz,qw,scale,plant\n" + "".join(
        line * len(block) % tuple(block.ravel().tolist()) for block in blocks
    )
