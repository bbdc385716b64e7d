import shutil

import bpy
import numpy as np
import pytest
import scenes
from recipes import in_this_blender, saved
from toolchain import PROJECT

from grass_addon import api
from grass_addon.core.settings.table import PAINTS
from grass_addon.field.read import posed
from grass_addon.studio import demo_scene


@pytest.fixture(autouse=True)
def plain_pictures(scene):
    yield
    scene.render.fps, scene.render.fps_base, scene.frame_start = 24, 1, 1


def test_a_height_map_keeps_all_its_16_bits(tmp_path):
    shutil.copy(PROJECT / "assets" / "recipes" / "valley.png", tmp_path)
    np.array([[0, 1], [65535, 65535]], "<u2").tofile(tmp_path / "two.r16")
    for name, levels in {"valley.png": 10_000, "two.r16": 3}.items():
        text = f"ground = {{ file = '{name}', size = 10, relief = 2 }}\nfield.density = 5"
        field = in_this_blender(saved(tmp_path, text)).fields[0]
        heights = scenes.world_mesh([field.settings()["ground"]])[0][..., 2]
        assert len(np.unique(heights)) >= levels
        assert heights.mean() == pytest.approx(1, abs=0.03)  # No gamma curve.
        assert (heights.min(), heights.max()) == pytest.approx((0, 2))
    _, y, z = field.roots().T
    assert z == pytest.approx(1 - y / 5, abs=1e-3)  # The first row is the farthest.


def test_light_and_cameras_are_as_the_recipe_says(tmp_path, scene):
    text = """
        ground.size = 2
        sun = { azimuth = 90, elevation = 30, strength = 2 }
        sky = { color = "#ff0000", strength = 0.5 }
        picture.view_transform = "standard"
        camera = { location = [0, -3, 0.5], target = [0, 0, 3], lens = 50 }
    """
    in_this_blender(saved(tmp_path, text))
    assert scenes.picture(32, 20)[-1, 0, :3] == pytest.approx((0.5, 0, 0), abs=0.02)
    assert scene.objects["Sun"].matrix_world.col[2][:3] == pytest.approx((0, 0.866, 0.5), abs=1e-3)


def test_a_saved_recipe_builds_the_same_grass_and_picture(tmp_path, scene):
    ground, ball = demo_scene.hills(5, 0.2), scenes.rolling_ball()
    rock = scenes.primitive("cube", size=0.6, location=(1, 1, 0))
    rock.name = 'Rock "1"\n[x] 🪨'
    field = api.add_field(
        ground, "autumn", density=60, mask_clear=[rock], pushers=[ball], wind_speed=7
    )
    api.set_map(field, "cut", np.pad([[0.6]], ((1, 3), (2, 2))))
    ground.rotation_euler.z = 0.5  # The map turns with it.
    field.keyframe("color_old", 1)
    field.update(color_old="#2040ff")
    field.keyframe("color_old", 30)
    api.record_trails(field)
    leaves = [scenes.leaf((1, 0, 0)), scenes.leaf((0, 0, 1))]
    leaves[0]["grass_weight"] = 5.0
    api.add_field(ground, plants=leaves, seed=2)
    scene.frame_set(30)
    scenes.camera((0, -5, 3))

    def looks():
        return scenes.picture(), [posed.posed_blades(each.object)[0] for each in api.fields()]

    (picture, blades), before = looks(), scenes.inventory()
    api.save_recipe(tmp_path / "my grass.toml")
    assert scenes.inventory() == before
    in_this_blender(tmp_path / "my grass.toml")
    again, others = looks()
    assert np.abs(picture - again).mean() < 0.002
    for own, other in zip(blades, others, strict=True):
        for column in ("positions", "rotations", "sizes", "tint"):
            assert np.allclose(getattr(own, column), getattr(other, column), atol=2e-3), column


def test_a_saved_recipe_keeps_each_pixel_of_an_open_worlds_density_map(tmp_path, field):
    stripes = np.tile(np.float32([0, 1]), (2, 2048))
    api.set_map(field, "density", stripes)
    api.save_recipe(tmp_path / "a.toml")
    (again,) = in_this_blender(tmp_path / "a.toml").fields
    assert np.array_equal(api.get_map(again, "density"), stripes)


def test_a_blend_with_grass_in_it_gives_only_its_other_objects(tmp_path, field):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "old.blend"), copy=True)
    built = in_this_blender(saved(tmp_path, "ground.file = 'old.blend'\nfield.density = 10"))
    assert api.fields() == built.fields
    assert built.fields[0].count == 160


@pytest.mark.parametrize("name", list(PAINTS))
@pytest.mark.parametrize("kind", ["large", "dark", "black"])
def test_a_saved_recipe_gives_back_any_painted_map(tmp_path, ground, field, name, kind):
    api.add_field(ground, density=5)  # A recipe in which nothing grows is an error.
    random = np.random.default_rng(0)
    rows = {"large": random.random((3, 8192)), "dark": np.full((4, 4), 0.012), "black": [[0]]}
    api.set_map(field, name, rows[kind])
    painted, roots = api.get_map(field, name), field.roots()
    api.save_recipe(tmp_path / "a.toml")
    again = in_this_blender(tmp_path / "a.toml").fields[0]
    assert np.array_equal(api.get_map(again, name), painted)
    assert np.array_equal(again.roots(), roots)


def test_blends_in_other_units_come_at_their_true_size(tmp_path, scene):
    ground = demo_scene.hills(400, 0)
    scene.unit_settings.scale_length = 0.01
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "ground.blend"), copy=True)
    bpy.data.objects.remove(ground)
    scene.unit_settings.scale_length = 1
    scenes.primitive("cube", size=2, location=(1, 1, 0)).name = "Rock"
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "rock.blend"), copy=True)
    text = "include = 'rock.blend'\nground.file = 'ground.blend'\n[field]\nmask_clear = ['Rock']\n"
    (field,) = in_this_blender(
        saved(tmp_path, text + "mask_clear_margin = 0\nmask_clear_soft = 0")
    ).fields
    assert field.count == pytest.approx(0.75 * 2560, rel=0.03)
