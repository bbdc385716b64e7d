import numpy as np
import pytest
import scenes

from grass_addon import api
from grass_addon.preview.uploads import COUNTS
from grass_addon.scene import stage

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
    field = api.add_field(stage.hills(40 * size, size), preset, ground_tint=0)
    eye, target, options = VIEWS[view]
    options = {key: value * size if key == "ortho" else value for key, value in options.items()}
    scenes.camera(np.multiply(eye, size), np.multiply(target, size), **options)
    thinned, few = drawn(1)
    field.update(detail=1000)
    whole, many = drawn(3)
    assert few < many / 3
    rows = np.flatnonzero(whole[..., 3].max(axis=1) > 0)
    for band in np.array_split(rows, 2):  # The near half, and the far one.
        ours, full = thinned[band], whole[band]
        assert scenes.coverage(ours) == pytest.approx(scenes.coverage(full), rel=0.03)
        assert scenes.delta_e(scenes.mean_color(ours), scenes.mean_color(full)) < 3


def test_tiles_out_of_view_are_not_drawn():
    api.add_field(stage.hills(40, 0), density=50)
    scenes.camera((0, 25, 1.7), (0, 50, 1))
    assert drawn(1)[1] == 0


def test_no_blade_pops_as_the_camera_backs_away():
    api.add_field(stage.hills(3, 0), ground_tint=0, **scenes.STILL)
    cover = []
    for distance in np.geomspace(6, 30, 24):
        scenes.camera((0, -distance, distance / 2))
        cover.append(scenes.coverage(scenes.cutout(200, 120, 6)) * distance**2)
    assert np.abs(np.diff(np.log(cover))).max() < 0.08
