"""What the styles share, measured in pictures from the real shaders."""

from itertools import combinations

import numpy as np
import probe
import pytest
import scenes
from scenes import brightness, coverage, cutout, face, lone

from grass_addon import api
from grass_addon.studio import demo_scene


def test_a_back_face_keeps_the_upward_part_of_its_normal():
    field = lone(blade_width=0.4, bend=0.5, backlight=(0, 0, 0), specular=0)
    scenes.sun_from((0, 0, 1))
    face(field)
    front = brightness(cutout())
    face(field, (0, 1, 0))
    assert brightness(cutout()) == pytest.approx(front, rel=0.05)


def test_a_clump_shares_height_lean_and_colour(ground):
    field = api.add_field(ground, density=200, **scenes.UNIFORM | {"clumping": 1, "patch_color": 1})
    field.update(noise_image=scenes.image(np.full((4, 4, 3), 0.5)))
    places = probe.values(field, "base")[:1500, :2]
    apart = np.linalg.norm(places[:, None] - places, axis=-1) + 9 * np.eye(len(places))
    for expression in ("vec3(pose.size)", "pose.up", "pose.tint"):
        values = probe.values(field, expression)[:1500, 0]
        assert np.corrcoef(values, values[apart.argmin(axis=1)])[0, 1] > 0.6


def test_a_blade_seen_edge_on_is_widened():
    field = lone(blade_width=0.2)
    face(field)
    whole = coverage(cutout())
    face(field, (1, 0.001, 0))
    assert coverage(cutout()) < 0.02 * whole
    field.update(edge_widening=0.5)
    assert coverage(cutout()) == pytest.approx(whole / 2, rel=0.1)


def test_the_ground_tint_leaves_no_bald_ground_and_no_edge_at_the_drop_off():
    field = api.add_field(demo_scene.hills(60, 0), density=100)
    scenes.camera((0, -28, 14), (0, 0, 0), lens=50)
    full = scenes.picture()[110:140]
    field.update(dropoff=True, dropoff_range=25)
    assert scenes.delta_e(scenes.mean_color(scenes.picture()[110:140]), scenes.mean_color(full)) < 8
    field.update(ground_tint=0)
    assert (
        scenes.delta_e(scenes.mean_color(scenes.picture()[110:140]), scenes.mean_color(full)) > 25
    )


def test_distant_grass_sparkles_less_than_the_true_blades_would():
    def flicker(samples):
        pictures = []
        for x in (0, 0.03):
            scenes.camera((x, -30, 14), (x, 0, 0), lens=80)
            pictures.append(scenes.picture(320, 200, samples)[..., 1])
        return np.abs(pictures[0] - pictures[1]).mean() / pictures[0].mean()

    field = api.add_field(demo_scene.hills(40, 0))
    calm = flicker(2)  # As in the viewport.
    field.update(detail=1000)
    assert calm < 0.4 * flicker(1)


def test_there_are_ten_presets_that_differ_and_have_thumbnails():
    from grass_addon.core.settings import presets

    thumbnails = {
        name: scenes.read_png(path.with_suffix(".png")) for name, path in presets.files().items()
    }
    assert len(thumbnails) >= 10
    assert {"stylized", "cards", "shells", "savanna", "wheat", "moss"} <= thumbnails.keys()
    for a, b in combinations(thumbnails.values(), 2):
        assert np.abs(a - b).mean() > 0.02
