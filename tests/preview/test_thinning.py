import numpy as np
import pytest
import scenes

from grass_addon import api
from grass_addon.preview.device.uploads import COUNTS
from grass_addon.studio import demo_scene

VIEWS = {
    "eye level": ((0, -19, 1.7), (0, 0, -3), {}),
    "raised": ((0, -24, 6), (0, 0, -4), {}),
    "far": ((0, -70, 25), (0, 0, 0), {"lens": 60}),
    "above": ((0, -1, 45), (0, 0, 0), {}),
    "orthographic": ((20, -30, 25), (0, 0, 0), {"ortho": 40}),
}


def drawn(samples):
    before = COUNTS["vertices"]
    return scenes.cutout(480, 270, samples), COUNTS["vertices"] - before


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(("preset", "size"), [("meadow", 1), ("lawn", 0.25)])
def test_thinning_keeps_coverage_and_colour_near_and_far(preset, size, view):
    api.add_field(demo_scene.hills(40 * size, size), preset, ground_tint=0)
    eye, target, options = VIEWS[view]
    options = {key: value * size if key == "ortho" else value for key, value in options.items()}
    scenes.camera(np.multiply(eye, size), np.multiply(target, size), **options)
    check_against_the_whole_field()


def in_tall_grass():
    api.add_field(
        demo_scene.hills(50, 1), size_small=0.8, size_large=1.2, density=90, ground_tint=0
    )
    scenes.camera((0, -23, 0.4), (0, 0, 1))


def a_sphere():
    ball = scenes.primitive("ico_sphere", subdivisions=4, radius=8)
    ball.hide_render = True
    api.add_field(ball, slope_limit=180, align=1, ground_tint=0)
    scenes.camera((0, -32, 8))


def islands():
    spots = np.random.default_rng(0).uniform(-15, 15, (400, 1, 3)) * (1, 1, 0.05)
    corners = spots + np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])
    ground = scenes.mesh_object(
        corners.reshape(-1, 3), np.arange(1600).reshape(-1, 4).tolist(), "Ground"
    )
    api.add_field(ground, ground_tint=0)
    scenes.camera((0, -24, 7), (0, 0, -2))


def a_sculpt():
    x, y = np.meshgrid(*[np.linspace(0, 30, 200)] * 2)
    api.add_field(
        demo_scene.ground_from_heights(np.sin(x / 3) * np.cos(y / 2) + np.sin(5 * x + y) / 20, 30),
        ground_tint=0,
    )
    scenes.camera((0, -20, 7), (0, 0, -2))


def twenty_fields():
    ground = demo_scene.hills(30, 1)
    for seed in range(20):
        api.add_field(ground, density=8, seed=seed, ground_tint=0)
    scenes.camera((0, -20, 5), (0, 0, -2))


@pytest.mark.parametrize("make", [in_tall_grass, a_sphere, islands, a_sculpt, twenty_fields])
def test_thinning_keeps_coverage_and_colour_in_other_places(make):
    make()
    check_against_the_whole_field()


def check_against_the_whole_field():
    thinned, few = drawn(1)
    for field in api.fields():
        field.update(detail=1000)
    whole, many = drawn(3)
    assert few < many / 3
    rows = np.flatnonzero(whole[..., 3].max(axis=1) > 0)
    for band in np.array_split(rows, 2):  # The near half, and the far one.
        ours, full = thinned[band], whole[band]
        assert scenes.coverage(ours) == pytest.approx(scenes.coverage(full), rel=0.03)
        assert scenes.delta_e(scenes.mean_color(ours), scenes.mean_color(full)) < 3


def test_tiles_out_of_view_are_not_drawn():
    api.add_field(demo_scene.hills(40, 0), density=50)
    scenes.camera((0, 25, 1.7), (0, 50, 1))
    assert drawn(1)[1] == 0


def test_no_blade_pops_as_the_camera_backs_away():
    api.add_field(demo_scene.hills(3, 0), ground_tint=0, **scenes.STILL)
    cover = []
    for distance in np.geomspace(6, 30, 24):
        scenes.camera((0, -distance, distance / 2))
        cover.append(scenes.coverage(scenes.cutout(200, 120, 6)) * distance**2)
    assert np.abs(np.diff(np.log(cover))).max() < 0.08


def test_a_tint_that_another_hides_is_not_drawn(ground):
    def picture():
        before = COUNTS["draws"]
        return scenes.picture(64, 40), COUNTS["draws"] - before

    scenes.camera((0, -5, 2))
    below, above = api.add_field(ground, density=5), api.add_field(ground, "autumn", density=5)
    both, draws = picture()
    below.update(ground_tint=0)
    assert np.allclose(both, picture()[0], atol=0.01)
    below.update(ground_tint=1)
    above.update(ground_tint=0.5)
    assert picture()[1] == draws + 1
