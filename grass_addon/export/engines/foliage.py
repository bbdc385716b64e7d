"""What other engines' original foliage tools take: baked maps, and a table of transforms."""

import json

import numpy as np
from bpy.types import Object

from ...blender import images
from ...core.geometry.attributes import H
from ...core.geometry.posed import Posed, colors
from ...core.images import filters
from ...core.images.color import to_srgb
from ...core.settings.inputs import AS_STORED, IS_CUT, LINK_TO, TEXTURE_MEAN
from ...field import maps, parts, units
from ...field.read import diagnostics, evaluate, posed
from ...field.read.shader_inputs import ShaderInputs
from ...field.sync import coverage_map
from ...nodes.look.shape import BENDS, CUT_STEP, CUTS
from ..gltf import Y_UP, quaternions
from . import field_data


def contents(field: Object) -> dict[str, bytes | str]:
    original = parts.Parts(field)
    cuts = CUTS if original[IS_CUT] else 1
    with evaluate.evaluating(field) as (evaluated, _):
        diagnostics.check_grown(field, evaluated)
        inputs, to_map = ShaderInputs(evaluated), maps.world_to_map(evaluated)
    grid, unit = coverage_map.mask_samples(original), units.metres_per_unit(original)
    with (
        coverage_map.sampling_masks(original, grid.size),
        original.field.override({LINK_TO["roots"]: original.mask_samples.object, AS_STORED: True}),
    ):
        samples, meshes = posed.posed_blades(field)
    lengths = _lengths(samples, cuts)
    plant = meshes[BENDS // 2]
    middle = [np.abs(plant.extras[H] - 0.6).argmin()]
    tints = colors(plant, samples.terms, middle)[:, 0, :3] * tuple(original[TEXTURE_MEAN])
    painted = images.pixels_of(inputs.maps["density"])[..., 0]
    gentle = np.arccos(samples.grounds[:, 2].clip(-1, 1)) < inputs.values["slope_limit"] + 1e-3
    density = (
        grid.mapped(grid.shares * gentle, elsewhere=0)
        * filters.smoothly_resized(painted, grid.size)[..., None]
    )
    longest = max(float(lengths.max()), 1e-6)
    pictures_by_name = {
        "density": density.repeat(3, axis=-1),
        "height": grid.mapped(lengths / longest).repeat(3, axis=-1),
        "color": to_srgb(np.dstack([grid.mapped(channel) for channel in tints.T])),
        "disruption": field_data.disruptions(inputs.maps),
    }
    facts = {
        "density_at_white": inputs.values["density"] * unit**2,
        "height_at_white": longest,
        "layout": "box" if maps.is_boxed(inputs.values) else "top",
        "world_to_map": np.column_stack([to_map[:, :3] @ Y_UP * unit, to_map[:, 3]]).tolist(),
    }
    found: dict[str, bytes | str] = {
        f"{name}.png": images.to_png(each) for name, each in pictures_by_name.items()
    }
    found["maps.json"] = json.dumps(facts, indent=1)
    if inputs.style.has_roots and not inputs.is_open:
        found["transforms.csv"] = _table(posed.posed_blades(field)[0], cuts)
    return found


def _lengths(blades: Posed, cuts: int) -> np.ndarray:
    """The length that is left after the cut."""
    return blades.sizes * CUT_STEP ** (blades.bent // BENDS % cuts)


def _table(blades: Posed, cuts: int) -> str:
    plants = blades.bent // BENDS // cuts
    rotations = quaternions(blades.rotations)
    rows = np.column_stack([blades.positions @ Y_UP, rotations, _lengths(blades, cuts), plants])
    line = "%.4f,%.4f,%.4f,%.5f,%.5f,%.5f,%.5f,%.4f,%d\n"
    blocks = np.array_split(rows, len(rows) // 100_000 + 1)
    return "x,y,z,qx,qy,qz,qw,scale,plant\n" + "".join(
        line * len(block) % tuple(block.ravel().tolist()) for block in blocks
    )
