"""Each part of the Shells style, measured in pictures from the real shader."""

import numpy as np
import pytest
import scenes
from scenes import brightness, coverage, cutout, outline

from grass_addon import api
from grass_addon.preview.device.uploads import COUNTS
from grass_addon.studio import demo_scene


def shells(ground, **settings):
    return api.add_field(ground, "shells", **scenes.UNIFORM | {"strand_tufts": 0} | settings)


def grey(level):
    return scenes.image(np.full((4, 4, 3), level))


@pytest.mark.parametrize("cuts", [2, 60])
def test_the_height_is_in_metres_whatever_the_triangles_and_one_draw_makes_all_layers(cuts):
    ground = scenes.primitive("grid", x_subdivisions=cuts, y_subdivisions=cuts, size=0.2)
    ground.name, ground.scale = "Ground", (10, 10, 3)
    shells(ground, texture=grey(1))
    scenes.camera((0, -5, 0.53), (0, 0, 0.5), ortho=1)
    before = COUNTS["draws"]
    assert outline(cutout(200, 200))[3] == pytest.approx(0.5, abs=0.015)
    assert COUNTS["draws"] - before == 1


def test_layers_rise_along_the_smooth_normal_and_stay_closed_at_hard_edges():
    ball = scenes.primitive("ico_sphere", subdivisions=3)
    ball.name = "Ground"
    shells(ball, texture=grey(1), slope_limit=180, shell_count=2)
    scenes.camera((0, -5, 0), ortho=4)
    assert coverage(cutout(200, 200)) == pytest.approx(np.pi * 1.5**2 / 16, rel=0.04)


def test_strands_end_where_the_noise_does_and_brighten_with_height(ground):
    field = shells(ground, texture=grey(0.3))
    scenes.camera((0, -5, 0.505), (0, 0, 0.5), ortho=1)
    assert outline(cutout(200, 200))[3] == pytest.approx(0.15, abs=0.02)
    scenes.camera((0, 0, 5), ortho=1)
    low = brightness(cutout(64, 64))
    field.update(texture=grey(0.9))
    assert brightness(cutout(64, 64)) > 2.5 * low


def test_the_coarse_noise_makes_tufts(ground):
    def blotchiness():
        return cutout(128, 128)[..., 1].reshape(16, 8, 16, 8).mean(axis=(1, 3)).std()

    field = shells(ground)
    scenes.camera((0, 0, 5), ortho=1.2)
    even = blotchiness()
    field.update(strand_tufts=0.8)
    assert blotchiness() > 2 * even


def test_the_flow_map_shifts_the_tops_and_grey_is_calm_across_the_wind(ground):
    def stripe():
        row = cutout(200, 8)[4, :, 1]
        return np.flatnonzero(row > 0.95 * row.max()).mean()

    ridge = np.full((4, 64, 3), 0.05)
    ridge[:, 30:34] = 1
    field = shells(ground, texture=scenes.image(ridge), strand_size=1 / 32, strand_relief=0)
    scenes.camera((0.5, -0.05, 5), (0.5, 0, 0), ortho=1)
    still = stripe()
    field.update(flow_image=grey(0.5), wind_strength=0.5, wind_gusts=1, wind_direction=0)
    assert (stripe() - still) / 200 == pytest.approx(0.4 * 0.5 * 0.5, abs=0.02)
    field.update(wind_direction=90)
    assert stripe() == pytest.approx(still, abs=2)


def test_normals_follow_the_strands_slope(ground):
    def difference():
        pictures = []
        for side in (-1, 1):
            scenes.sun_from((side, 0, 1))
            pictures.append(cutout(100, 100)[..., 1])
        return np.abs(pictures[0] - pictures[1]).mean()

    field = shells(ground, strand_relief=0, specular=0)
    scenes.camera((0, 0, 5), ortho=0.3)
    assert difference() < 0.002
    field.update(strand_relief=1)
    assert difference() > 0.02


def test_layers_do_not_show_as_slices_at_a_grazing_angle():
    shells(demo_scene.hills(6, 0), shell_count=8, size_small=0.2, size_large=0.2, strand_size=0.05)
    scenes.camera((0, -5, 0.6), (0, 0, 0.1), ortho=0.5)
    rows = cutout(200, 200, 2)[..., 1].mean(axis=1)
    # Neighbouring layers are 10 rows apart, and each would be a step in brightness.
    assert np.abs(np.diff(rows[20:180], 2)).mean() < 0.05 * rows.mean()


def test_far_strands_do_not_alias():
    def flicker():
        pictures = []
        for x in (0, 0.02):
            scenes.camera((x, -8, 8), (x, 0, 0), ortho=8)
            pictures.append(cutout(160, 100, 2)[..., 1])
        return np.abs(pictures[0] - pictures[1]).mean() / pictures[0].mean()

    shells(demo_scene.hills(20, 0), size_small=0.2, size_large=0.2)
    assert flicker() < 0.06
