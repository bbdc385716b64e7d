import json

import bpy
import numpy as np
import pytest
import scenes

from grass_addon import api
from grass_addon.core.images.color import to_srgb
from grass_addon.studio import demo_scene


def listing(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("export", [api.export_godot, api.export_web])
def test_exporting_again_updates_the_folder_and_leaves_other_files_alone(field, tmp_path, export):
    (tmp_path / "mine.txt").write_text("mine")
    export([field], tmp_path)
    field.object.name = "../Moor"
    export([field], tmp_path)
    names = listing(tmp_path).keys()
    assert "mine.txt" in names
    assert any(name.startswith("moor.") for name in names)
    assert not names & {"grass.res", "grass.grass"}


def test_a_failed_export_leaves_the_earlier_one_whole(ground, field, tmp_path):
    api.export_godot(field, tmp_path)
    (tmp_path / "project.godot").write_text("the user's own")
    before = listing(tmp_path)
    field.update(density=5)
    with pytest.raises(api.GrassError, match=r"project\.godot is not from an export"):
        api.export_godot(field, tmp_path, project=True)
    with pytest.raises(api.GrassError, match="has no blades"):
        api.export_godot([field, api.add_field(ground, density=0)], tmp_path)
    with pytest.raises(api.GrassError, match="no field"):
        api.export_godot([], tmp_path)
    assert listing(tmp_path) == before


def test_a_blade_takes_at_most_32_bytes(tmp_path):
    field = api.add_field(demo_scene.hills(40, 2))
    api.export_godot(field, tmp_path)
    assert sum(map(len, listing(tmp_path).values())) < 32 * field.count


@pytest.mark.parametrize("preset", ["meadow", "shells"])
def test_baked_maps_and_transforms(ground, tmp_path, preset):
    field = api.add_field(
        ground, preset, **scenes.UNIFORM | {"mask_border": True, "mask_border_soft": 0}
    )
    api.set_map(field, "cut", [[0.6] * 16 + [0] * 16])
    api.set_map(field, "burn", [[0]] * 16 + [[0.35]] * 16)
    api.export_maps(field, tmp_path)
    density, height, color = (
        to_srgb(scenes.read_png(tmp_path / f"{name}.png"))
        for name in ("density", "height", "color")
    )
    facts, n = json.loads((tmp_path / "maps.json").read_text()), len(density) // 4
    assert density[2, 2 * n, 0] == 0 and density[2 * n, 2 * n, 0] == pytest.approx(1)
    assert height[n, [n, 3 * n], 0] * facts["height_at_white"] == pytest.approx(
        [0.2, 0.5], abs=0.01
    )
    assert (color[n, 3 * n, :3].argmax(), color[3 * n, 3 * n, :3].argmax()) == (1, 0)
    assert np.array(facts["world_to_map"])[:2] @ (1, 0, 2, 1) == pytest.approx([0.75, 0])
    if preset == "meadow":
        rows = np.loadtxt(tmp_path / "transforms.csv", delimiter=",", skiprows=1)
        assert np.allclose(rows[:, [0, 2, 1]] * (1, -1, 1), field.roots(), atol=1e-3)
        assert np.allclose(rows[rows[:, 0] > 0.2, 7], 0.5, atol=1e-3)


def test_a_sun_that_does_not_render_does_not_light_the_exported_scene(field, scene, tmp_path):
    def exported():
        api.export_godot(field, tmp_path, project=True)
        return (tmp_path / "main.tscn").read_text()

    lit, sun, off = exported(), scene.objects["Sun"], bpy.data.collections.new("Off")
    scene.collection.children.link(off)
    scene.collection.objects.unlink(sun)
    off.objects.link(sun)
    off.hide_render = True
    hidden = exported()
    bpy.data.objects.remove(sun)
    assert lit != hidden == exported()


def test_only_a_ready_projects_own_scene_shows_the_ground(field, tmp_path):
    api.export_godot(field, tmp_path, project=True)
    shown = [
        "shows_ground" in (tmp_path / name).read_text() for name in ("main.tscn", "grass.tscn")
    ]
    assert shown == [True, False]
