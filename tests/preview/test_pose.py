"""Holds the two implementations of the look together: the GLSL and the pose nodes."""

import numpy as np
import probe
import pytest
import scenes

from grass_addon import api
from grass_addon.core.attributes import H
from grass_addon.core.posed import Copies, colors
from grass_addon.core.settings import PLANTS, SETTINGS
from grass_addon.scene import baked, stage

# The full range of these gives no blades or millions, or gusts smaller than float32 can place.
RANGES = {
    "density": (20, 40), "slope_limit": (50, 180), "clump_size": (0.2, 3), "patch_scale": (0.5, 30),
    "wind_gust_size": (1, 30), "wind_speed": (0, 15),
}  # fmt: skip


def random_settings(random):
    values = {}
    for name, row in SETTINGS.items():
        low, high = RANGES.get(name, (row.low, row.high))
        if row.kind in ("float", "angle"):
            values[name] = random.uniform(low, high)
        elif row.kind == "int":
            values[name] = int(random.integers(low, high))
        elif row.kind == "color":
            values[name] = random.random(3)
        elif row.kind == "bool":
            values[name] = random.random() < 0.5
        elif row.kind == "image" and name != "texture" and random.random() < 0.5:
            values[name] = scenes.image(0.2 + 0.8 * random.random((5, 4, 3)))
    return values | {"style": random.choice(PLANTS)}


@pytest.mark.parametrize("seed", range(12))
def test_tips_and_colours_agree(scene, seed):
    random = np.random.default_rng(seed)
    ground = stage.hills(6, random.uniform(0, 3))
    ground.location, ground.rotation_euler.z = random.normal(0, 20, 3), random.uniform(0, 6)
    field = api.add_field(ground, **random_settings(random))
    scene.frame_set(int(random.integers(1, 500)))
    blades, meshes = baked.posed(field.object)
    blades, copies = blades.take(np.argsort(blades.ranks, kind="stable")), Copies(meshes)
    tip = copies.plant.extras[H] == 1
    assert len(blades) > 500
    assert np.allclose(probe.values(field, "base"), blades.positions, atol=1e-3)
    misses = probe.values(field, "tip.offset") - copies.offsets(blades, blades.axes())[:, tip].mean(
        1
    )
    assert (np.linalg.norm(misses, axis=1) / blades.sizes).max() < 0.05
    ours = probe.values(field, "grass_albedo(vec4(pose.tint, pose.keep), root.soil, 1.0)").clip(
        0, 1
    )
    assert np.abs(ours - colors(copies.plant, blades.terms)[:, tip.argmax(), :3]).max() < 0.03
