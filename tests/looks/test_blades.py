"""Each part of the Blades style, measured in pictures from the real shader."""

import numpy as np
import pytest
import scenes
from scenes import brightness, cutout, face, lone, outline

from grass_addon import api
from grass_addon.studio import demo_scene

PLAIN = {"blade_width": 0.4, "occlusion": 0, "specular": 0, "backlight": (0, 0, 0)}


def shot():
    return cutout(200, 200)


def test_the_model_tapers_to_a_tip_and_both_sides_are_drawn():
    field = lone(blade_width=0.4, detail=100)
    for side in (-1, 1):
        face(field, (0, side, 0))
        widths = shot()[..., 3].sum(axis=1)
        assert np.flatnonzero(widths)[[0, -1]] == pytest.approx((50, 149), abs=2)
        assert widths[51] == pytest.approx(40, abs=2)
        assert widths[51] > widths[110] > widths[145]


def test_cylinder_normals_shade_the_flat_blade_as_round():
    def left_to_right(roundness):
        field.update(blade_roundness=roundness)
        root = shot()[52:60]
        return brightness(root[:, 82:92]) / brightness(root[:, 108:118])

    field = lone(**PLAIN)
    x, y, _ = face(field)
    scenes.sun_from((x + y, y - x, 0.1), 2, 0.1)
    assert left_to_right(0) == pytest.approx(1, abs=0.05)
    assert left_to_right(0.5) > 1.5


def test_the_bend_grows_with_the_square_of_the_height_and_keeps_the_length():
    field = lone(bend=0.3, blade_segments=16, edge_widening=1, blade_taper=0.05)
    face(field, (1, 0.01, 0))
    cover = cutout(400, 400)[..., 3]
    rows = np.flatnonzero(cover.any(axis=1))
    middles = cover[rows] @ np.arange(400) / cover[rows].sum(axis=1)
    aside = np.abs(middles - middles[0])
    assert 0.1 < aside[-1] / 200 < 0.5
    assert aside[len(rows) // 2] == pytest.approx(aside[-1] / 4, rel=0.2)
    assert np.hypot(np.diff(middles[::10]), 10).sum() == pytest.approx(200, rel=0.08)


def test_patches_mix_size_and_colour():
    def halves(**noise):
        field = api.add_field(
            ground, **scenes.UNIFORM | {"size_small": 0.2, "patch_color": 1} | noise
        )
        pixels = cutout(200, 200)
        field.remove()
        return pixels[:, :90], pixels[:, 110:]

    ground = demo_scene.hills(2, 0)
    scenes.camera((0, -5, 0.5), (0, 0, 0.5), ortho=2)
    old, young = halves(noise_image=scenes.image([[[0] * 3] * 32 + [[1] * 3] * 32]), patch_scale=1)
    assert [outline(each)[3] * 2 - 0.5 for each in (young, old)] == pytest.approx(
        [0.2, 0.5], abs=0.03
    )
    red, green, _ = scenes.mean_color(old) / scenes.mean_color(young)
    assert red > 2 * green > 2


def test_occlusion_darkens_the_roots_and_the_ground():
    field = lone(**PLAIN | {"occlusion": 1})
    face(field)
    scenes.sun_from((0, 0, 1), 0, 1)
    pixels = shot()
    assert brightness(pixels[70:80]) / brightness(pixels[120:130]) == pytest.approx(1 / 3, rel=0.1)
    turf = api.add_field(demo_scene.hills(2, 0), density=1)
    scenes.camera((0, 0, 1), ortho=1)
    dark = brightness(shot())
    turf.update(occlusion=0)
    assert dark < 0.4 * brightness(shot())


def test_backlight_passes_its_colour_through_the_blade():
    field = lone(**PLAIN | {"color_young": (1, 1, 1)})
    scenes.sun_from(-face(field), 1)
    assert brightness(shot()) < 0.005
    field.update(backlight=(1, 0, 0))
    red, green, _ = scenes.mean_color(shot())
    assert red > 0.2 > 0.005 > green


def test_tips_turn_up_and_glint():
    field = lone(**PLAIN | {"color_young": (0, 0, 0), "specular": 0.6})
    x, y, _ = face(field)
    scenes.camera((x, y, 1.25), (0, 0, 0.25), ortho=0.5)
    scenes.sun_from((-x, -y, 1.4))
    pixels = shot()
    assert brightness(pixels[140:]) > 10 * brightness(pixels[:60])
    field.update(specular=0)
    assert brightness(shot()) < 0.001


def test_settings_alone_reach_from_a_lawn_to_old_tall_clumps():
    def skyline(preset):
        field = api.add_field(ground, preset, ground_tint=0)
        cover = cutout(200, 100)[..., 3]
        field.remove()
        return (cover * np.arange(100)[:, None]).max(axis=0)[40:160] * 0.02

    ground = demo_scene.hills(3, 0)
    scenes.camera((0, -5, 1), (0, 0, 1), ortho=4)
    lawn, tussock = skyline("lawn"), skyline("tussock")
    assert lawn.mean() < 0.12 < 0.5 < tussock.mean()
    assert tussock.std() > 4 * lawn.std()
