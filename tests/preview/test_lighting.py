import bpy
import numpy as np
import pytest
import scenes
from scenes import brightness, delta_e, mean_color

from grass_addon import api
from grass_addon.blender import compat
from grass_addon.studio import demo_scene


def lamp(kind, energy, location=(0, 0, 2), color=(1, 1, 1)):
    obj = scenes.linked(kind, bpy.data.lights.new(kind, kind))
    obj.data.energy, obj.data.color, obj.location = energy, color, location
    return obj


@pytest.fixture
def turf(ground):
    """Almost bare, so that Cycles and the shader light the same surface."""
    scenes.camera((0, -0.5, 4), lens=45)
    return api.add_field(ground, density=1, occlusion=0)


@pytest.mark.parametrize(
    ("kind", "energy"), [("SUN", 2), ("POINT", 100), ("SPOT", 150), ("AREA", 25)]
)
def test_a_lamp_at_night_lights_what_it_does_in_cycles(turf, tmp_path, kind, energy):
    scenes.sun_from((0, 0, 1), 0, 0.01)
    lamp("SUN", 30 if kind == "SUN" else 1, color=(0, 0, 1))  # The main one.
    lamp(kind, energy, (0.5, 0, 2), (1, 0.6, 0.2)).rotation_euler.y = 0.1
    ours = scenes.picture(40, 25, 2)
    theirs = scenes.render(tmp_path / "a.png", 40, 25, samples=1024)
    assert brightness(ours) > 0.02
    assert np.abs(ours - theirs)[..., :2].mean() < 0.15 * theirs[..., :2].mean()


@pytest.mark.parametrize("preset", ["meadow", "cards", "shells"])
def test_the_four_strongest_lamps_light_each_style(preset):
    api.add_field(demo_scene.hills(10, 0), preset, ground_tint=0)
    scenes.sun_from((0, 0, 1), 0)
    scenes.camera((0, -3, 9), ortho=10)
    for x in (-4, -2, 0, 2, 4):
        lamp("SPOT", 20 if x == 0 else 200, (x, 0, 2))
    columns = scenes.cutout(100, 20)[..., 1].reshape(20, 5, 20).mean(axis=(0, 2))
    assert columns[2] < 0.001 < 0.02 < np.delete(columns, 2).min()


def test_the_world_gives_the_ambient_light_whatever_its_nodes(scene, turf, tmp_path):
    demo_scene.daylight(scene)
    bpy.data.batch_remove([obj for obj in scene.objects if obj.type == "LIGHT"])
    assert len(compat.shader_tree(scene.world).nodes) > 3
    assert (
        delta_e(mean_color(scenes.picture()), mean_color(scenes.render(tmp_path / "a.png", 80, 50)))
        < 2
    )


@pytest.mark.parametrize("transform", ["Standard", "AgX", "Filmic"])
def test_exposure_and_the_view_transform_match_a_render(scene, turf, tmp_path, transform):
    scene.view_settings.view_transform, scene.view_settings.exposure = transform, 1
    assert (
        delta_e(mean_color(scenes.picture()), mean_color(scenes.render(tmp_path / "a.png", 80, 50)))
        < 2
    )


@pytest.mark.parametrize(
    ("preset", "size"), [("meadow", 8), ("cards", 8), ("shells", 8), ("cards", 200)]
)
def test_an_object_throws_the_suns_shadow_onto_the_grass(preset, size):
    api.add_field(demo_scene.hills(size, 0), preset, density=4 if size > 8 else 40)
    scenes.sun_from((0, 1, 1), 3, 0.1)
    scenes.camera((0, -2, 4))
    lit = scenes.picture(100, 60)
    roof = scenes.primitive("plane", size=6, location=(-3, 6, 6))
    shaded = scenes.picture(100, 60)
    assert brightness(shaded[20:40, :40]) < 0.3 * brightness(lit[20:40, :40])
    assert brightness(shaded[:, 60:]) == pytest.approx(brightness(lit[:, 60:]), rel=0.01)
    roof.visible_shadow = False
    bpy.data.lights["Sun"].use_shadow = False
    assert brightness(scenes.picture(100, 60)) == pytest.approx(brightness(lit), rel=0.01)


@pytest.mark.parametrize("preset", ["meadow", "cards"])
def test_grass_casts_its_own_shadows_on_request(ground, preset):
    field = api.add_field(ground, preset)
    scenes.sun_from((1, 0, 0.7), 3, 0.1)
    scenes.camera((0, -2, 2), lens=50)
    plain = brightness(scenes.picture())
    field.update(cast_shadows=True)
    assert 0.25 * plain < brightness(scenes.picture()) < 0.85 * plain
    assert field.object.visible_shadow
