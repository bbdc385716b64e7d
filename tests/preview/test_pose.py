"""Holds the two implementations of the look together: the GLSL and the pose nodes."""

import numpy as np
import probe
import pytest
import scenes

from grass_addon import api
from grass_addon.core.geometry.attributes import ROW
from grass_addon.core.geometry.posed import Copies, colors
from grass_addon.core.settings.table import PLANTS, SETTINGS
from grass_addon.field.read import posed
from grass_addon.studio import demo_scene

# The full range of these gives no blades or millions, or gusts smaller than float32 can place.
RANGES = {
    "density": (20, 40), "slope_limit": (50, 180), "clump_size": (0.2, 3), "patch_scale": (0.5, 30),
    "wind_gust_size": (1, 30), "wind_speed": (0, 15), "wind_loop": (0, 300),
}  # fmt: skip
COLOR = """grass_burnt(
    grass_albedo(vec4(pose.tint, pose.ramp_share), root.soil, grass_cut_height(pose, 1.0)),
    pose.burn
) * grass_ambient_occlusion(grass_cut_height(pose, 1.0))"""


def random_settings(random):
    values = {}
    for name, row in SETTINGS.items():
        if row.panel == "Masks" or name in ("density_map", "cut_map", "burn_map", "open_world"):
            continue  # Masks only remove blades, and cuts and open worlds have tests of their own.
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
    return values | {"style": random.choice(PLANTS), "trail_seconds": random.uniform(1, 9)}


@pytest.mark.parametrize("seed", range(12))
def test_tips_and_colours_agree(scene, seed):
    random = np.random.default_rng(seed)
    ground = demo_scene.hills(6, random.uniform(0, 3))
    ground.location, ground.rotation_euler.z = random.normal(0, 20, 3), random.uniform(0, 6)
    field = api.add_field(ground, **random_settings(random))
    scene.frame_set(int(random.integers(1, 500)))
    assert field.count > 500
    tips, colours = disagreement(field)
    assert tips.max() < 0.05
    assert colours.max() < 0.03


def disagreement(field):
    """For each blade: between the tips, as a share of its height; and between their colours."""
    blades, meshes = posed.posed_blades(field.object)
    blades = blades.take(np.argsort(blades.ranks, kind="stable"))
    assert np.allclose(probe.values(field, "base"), blades.positions, atol=1e-3)
    copies = Copies(meshes)
    tip = copies.plant.extras[ROW] == 1
    misses = probe.values(field, "tip.offset") - copies.offsets(blades, blades.axes())[:, tip].mean(
        1
    )
    ours = probe.values(field, COLOR).clip(0, 1)
    theirs = np.empty_like(ours)
    for bent in np.unique(blades.bent):
        rows = blades.bent == bent
        theirs[rows] = colors(meshes[bent], blades.terms[rows])[:, tip.argmax(), :3]
    return np.linalg.norm(misses, axis=1) / probe.values(field, "vec3(pose.size)")[:, 0], np.abs(
        ours - theirs
    )


@pytest.mark.parametrize("preset", ["meadow", "cards"])
def test_they_agree_on_cut_and_burnt_grass(ground, preset):
    field, random = api.add_field(ground, preset, density=50), np.random.default_rng(0)
    for name in ("cut", "burn", "flatten"):
        api.set_map(field, name, random.random((6, 6)) ** 2)
    tips, colours = disagreement(field)
    assert tips.max() < 0.05
    assert colours.max() < 0.05


@pytest.mark.parametrize("frame", [10, 40, 70])
def test_they_agree_on_pushers_and_trails(scene, ground, frame):
    still = scenes.linked("Empty", None)
    still.location, still.scale = (1, -1, 0.1), (0.3,) * 3
    field = api.add_field(ground, density=100, pushers=[scenes.rolling_ball(), still])
    api.record_trails(field)
    scene.frame_set(frame)
    assert (probe.values(field, "pose.up")[:, 2] < 0.4).sum() > 30
    tips, _ = disagreement(field)
    # The viewport reads a trail from a grid, which rounds off its sharpest turns.
    assert np.quantile(tips, 0.99) < 0.05
