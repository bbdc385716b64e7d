"""Each part of the Cards style, measured in pictures from the real shader."""

import math

import numpy as np
import probe
import pytest
import scenes
from scenes import brightness, coverage, cutout, face, lone, outline

from grass_addon import api
from grass_addon.core.geometry import lod_meshes
from grass_addon.field.read import posed
from grass_addon.studio import demo_scene

UNBENT = {"perspective_min": 0, "perspective_max": 0}


def solid():
    return scenes.image(np.ones((4, 4, 4)))


def test_the_model_is_a_quad_with_a_knee_or_crossed_quads():
    field = lone("cards", texture=solid(), card_count=1, card_width=1.6)
    face(field)
    assert outline(cutout(200, 200)) == pytest.approx([0.1, 0.9, 0.25, 0.75], abs=0.015)
    assert np.unique(posed.evaluated_plant(field.object).positions[:, 2].round(3)) == pytest.approx(
        [0, 0.2, 1]
    )
    face(field, (1, 0, 0))
    assert coverage(cutout(200, 200)) < 0.01
    field.update(card_count=2)
    assert coverage(cutout(200, 200)) == pytest.approx(0.4, rel=0.03)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_each_card_has_round_normals_and_a_level_without_its_knee(count):
    full, far = lod_meshes.lod_levels(
        posed.evaluated_plant(lone("cards", card_count=count, blade_roundness=1).object)
    )
    assert (len(full.triangles), len(far.triangles)) == (4 * count, 2 * count)
    assert far.area == pytest.approx(full.area)
    a, b, c = full.positions[full.triangles.T]
    facing = np.cross(b - a, c - a)
    cosines = np.einsum(
        "ij,ikj->ik", facing / np.linalg.norm(facing, axis=1)[:, None], full.normals[full.triangles]
    )
    assert np.allclose(cosines, 0.83, atol=0.06)


def test_cards_grow_on_any_object():
    ball = scenes.primitive("ico_sphere", subdivisions=3)
    ball.name = "Ground"
    api.add_field(ball, "cards", slope_limit=180, align=1, **scenes.UNIFORM | UNBENT)
    scenes.camera((0, -5, 0), ortho=4)
    assert outline(cutout(200, 200)) == pytest.approx([0.125, 0.875] * 2, abs=0.04)


def test_the_texture_is_cut_out_and_tinted_from_base_to_tip():
    picture = np.ones((16, 16, 4))
    picture[:, :8, 3], picture[..., 1] = 0, 0.5
    ramp = {"color_root": (1, 0, 0), "color_middle": (1, 1, 1), "color_tip": (0, 0, 1)}
    field = lone("cards", texture=scenes.image(picture), card_count=1, occlusion=0, **ramp)
    field.update(backlight=(0, 0, 0), card_width=1)
    face(field)
    scenes.sun_from((0, 0, 1), 0, 1)
    pixels = cutout(200, 200)
    assert outline(pixels)[:2] == pytest.approx([0.5, 0.75], abs=0.015)
    assert np.allclose(
        pixels[[50, 100, 149], 125, :3], [(1, 0, 0), (1, 0.214, 1), (0, 0, 1)], atol=0.06
    )


@pytest.mark.parametrize("preset", ["cards", "meadow", "shells"])
def test_the_growth_map_scales_the_height(ground, preset):
    growth = scenes.image([[[0.4] * 3] * 16 + [[1] * 3] * 16])
    api.add_field(ground, preset, growth_map=growth, **scenes.UNIFORM)
    scenes.camera((0, -5, 0.51), (0, 0, 0.5), ortho=4)
    pixels = cutout(400, 100)
    low, high = outline(pixels[:, :130])[3], outline(pixels[:, 270:])[3]
    assert low / high == pytest.approx(0.4, abs=0.05)


@pytest.mark.parametrize("preset", ["cards", "meadow", "shells"])
def test_density_drops_off_along_the_gradient_around_the_view_or_a_target(preset):
    def rings():
        cover = cutout(200, 200)[..., 3]
        return np.array([cover[np.abs(radius - stop) < 0.4].mean() for stop in (0, 4, 8)])

    radius = np.hypot(*np.meshgrid(*[np.linspace(-10, 10, 200)] * 2))
    field = api.add_field(demo_scene.hills(20, 0), preset, ground_tint=0)
    scenes.camera((0, 0, 5), ortho=20)
    before = rings()
    field.update(
        dropoff=True, dropoff_range=8, dropoff_25=0.5, dropoff_50=0, dropoff_75=1, dropoff_100=1
    )
    middle, gap, outer = rings() / before
    assert middle > 0.7 and gap < 0.4 and outer > 0.97
    target = scenes.linked("Target", None)
    target.location.x = 30
    field.update(dropoff_target=target)
    assert rings() == pytest.approx(before, rel=0.02)


def test_perspective_bend_raises_coverage_from_above_and_changes_nothing_at_eye_level(ground):
    def covers(pitches):
        found = []
        for pitch in np.radians(pitches):
            scenes.camera(
                (0, -5 * math.cos(pitch), 0.2 + 5 * math.sin(pitch)), (0, 0, 0.2), ortho=2
            )
            found.append(coverage(cutout(160, 160)))
        return np.array(found)

    field = api.add_field(ground, "cards", density=6, **scenes.UNIFORM)
    pitches = [0, 1, 45, 89, 90]
    bent = covers(pitches)
    field.update(**UNBENT)
    gains = bent - covers(pitches)
    assert gains[0] == 0
    assert abs(gains[1]) < 0.003 < 0.02 < gains[2] < gains[3]
    assert gains[4] == pytest.approx(gains[3], abs=0.02)


def test_gusts_scroll_along_the_wind_with_speed_and_strength_apart(scene):
    field = api.add_field(
        demo_scene.hills(24, 0), "cards", density=4, wind_flutter=0, wind_direction=0
    )
    field.update(**scenes.UNIFORM | {"wind_strength": 0.3, "wind_speed": 2})
    here = probe.values(field, "grass_gust(base.xy, grass_seconds)")
    tilts = np.arccos(probe.values(field, "pose.up")[:, 2])
    assert np.corrcoef(np.hypot(*here.T[:2]), tilts)[0, 1] > 0.99
    scene.frame_set(1 + scene.render.fps)
    assert np.allclose(
        probe.values(field, "grass_gust(base.xy + vec2(2.0, 0.0), grass_seconds)"), here, atol=0.02
    )
    assert np.abs(probe.values(field, "grass_gust(base.xy, grass_seconds)") - here).mean() > 0.05
    scene.frame_set(1)
    field.update(wind_strength=0.6)
    assert np.arccos(probe.values(field, "pose.up")[:, 2]).mean() == pytest.approx(
        2 * tilts.mean(), rel=0.02
    )


@pytest.mark.parametrize("preset", ["cards", "shells"])
def test_the_wind_highlight_starts_at_its_threshold(ground, preset):
    def gain(strength):
        field.update(wind_strength=strength, wind_highlight=0)
        plain = brightness(cutout(100, 60))
        field.update(wind_highlight=0.25)
        return brightness(cutout(100, 60)) - plain

    field = api.add_field(ground, preset, wind_gusts=0, wind_flutter=0)
    scenes.camera((0, -2, 2))
    assert gain(0.19) == 0  # A steady wind bends by half its strength.
    assert gain(1) > 0.02
