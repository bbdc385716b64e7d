"""A scene in centimetres gets the grass of the same scene in metres."""

import json

import bpy
import numpy as np
import pytest
import scenes
from mathutils import Matrix
from recipes import in_this_blender

from grass_addon import api
from grass_addon.field import parts
from grass_addon.studio import demo_scene

KINDS = pytest.mark.parametrize(
    "settings", [{}, {"open_world": True}, {"preset": "shells", "shell_count": 6}], ids=str
)


def level(**settings):
    """A field with each kind of thing that it reads from the scene."""
    ground, rock = demo_scene.hills(4, 0.3), scenes.primitive("cube", size=0.8, location=(1, 1, 0))
    ball = scenes.primitive("ico_sphere", radius=0.4, location=(-1, 0, 0.2))
    lamp = scenes.linked("Lamp", bpy.data.lights.new("Lamp", "POINT"))
    lamp.location, lamp.data.energy = (0, -1, 1.5), 60
    scenes.camera((0, -4, 2.5))
    uses = {
        "mask_clear": [rock],
        "pushers": [ball],
        "mask_curve": scenes.curve([(-3, -1), (3, -1)]),
    }
    uses |= {"mask_curve_width": 0.3, "dropoff": True, "dropoff_range": 12, "render_cull": True}
    field = api.add_field(ground, density=60, **uses | settings)
    api.set_map(field, "burn", np.pad([[0.4]], ((3, 0), (0, 3))))
    return field


def to_centimetres(scene):
    bpy.context.view_layer.update()
    for obj in scene.objects:
        if obj.type in ("LIGHT", "CAMERA"):
            obj.location *= 100
        elif not parts.is_field(obj):
            obj.matrix_world = Matrix.Scale(100, 4) @ obj.matrix_world
    bpy.data.lights["Lamp"].energy *= 100**2  # Blender's lamps ignore the Unit Scale.
    scene.camera.data.clip_start, scene.camera.data.clip_end = 5, 300_000
    scene.unit_settings.scale_length = 0.01


@KINDS
def test_it_has_the_same_roots_picture_and_render(scene, tmp_path, settings):
    def looks():
        roots = field.roots()
        return roots, scenes.picture(160, 100, 2), scenes.render(tmp_path / "a.png", 80, 50)

    field = level(**settings)
    before = looks()
    to_centimetres(scene)
    roots, picture, render = looks()
    assert field.notes == []
    assert roots / 100 == pytest.approx(before[0], abs=1e-3)
    assert np.abs(picture - before[1]).mean() < 0.002
    # In blocks, since the dither of shells follows the last bits of a position.
    assert np.abs((render - before[2]).reshape(5, 10, 8, 10, -1).mean(axis=(1, 3))).mean() < 0.002


@KINDS
@pytest.mark.parametrize("name", ["a.glb", "a.obj"])
def test_an_export_stands_on_the_ground_that_blenders_exporter_writes(
    scene, tmp_path, settings, name
):
    def exported(unit):
        api.export_field(field, tmp_path / name, region=np.array([-2, -2, 0.5, 2]) / unit)
        return read(tmp_path / name)

    field = level(**settings)
    before = exported(1)
    to_centimetres(scene)
    assert exported(0.01) / 100 == pytest.approx(before, abs=2e-3)
    for obj in scene.objects:
        obj.select_set(obj.name == "Ground")
    if name == "a.glb":
        bpy.ops.export_scene.gltf(filepath=str(tmp_path / name), use_selection=True)
    else:
        bpy.ops.wm.obj_export(filepath=str(tmp_path / name), export_selected_objects=True)
    assert read(tmp_path / name)[:, :2].ravel() == pytest.approx((-200, -200, 200, 200), abs=0.1)


def read(path):
    """The bounds of a file's own numbers."""
    units = bpy.context.scene.unit_settings
    before, scale, units.scale_length = set(bpy.data.objects), units.scale_length, 1
    importer = bpy.ops.import_scene.gltf if path.suffix == ".glb" else bpy.ops.wm.obj_import
    importer(filepath=str(path))
    new = set(bpy.data.objects) - before
    points = scenes.world_mesh([obj for obj in new if obj.type == "MESH"])[0].reshape(-1, 3)
    bpy.data.batch_remove(new)
    units.scale_length = scale
    return np.array([points.min(axis=0), points.max(axis=0)])


def test_the_scene_the_maps_and_a_recipe_are_in_its_units(scene, tmp_path):
    def exported():
        api.export_scene(tmp_path / "a.glb")
        api.export_maps(field, tmp_path)
        facts = json.loads((tmp_path / "maps.json").read_bytes())
        rows = np.loadtxt(tmp_path / "transforms.csv", delimiter=",", skiprows=1)
        spots = np.column_stack([rows[:, :3], np.ones(len(rows))]) @ np.transpose(
            facts["world_to_map"]
        )
        return read(tmp_path / "a.glb"), rows[:, [0, 1, 2, 7]], spots

    field = level()
    before = exported()
    to_centimetres(scene)
    for now, then, scale in zip(exported(), before, (100, 100, 1), strict=True):
        assert now / scale == pytest.approx(then, abs=2e-3)
    roots = field.roots()
    api.save_recipe(tmp_path / "a.toml")
    scene.unit_settings.scale_length = 1
    assert in_this_blender(tmp_path / "a.toml").fields[0].roots() == pytest.approx(roots, abs=0.1)


def test_own_plants_keep_their_size_and_the_panel_shows_metres(scene, ground):
    scene.unit_settings.scale_length, ground.scale = 0.01, (100,) * 3
    (leaf := scenes.leaf()).scale *= 100
    field = api.add_field(ground, plant=leaf)
    assert field.settings()["size_large"] == pytest.approx(0.5)
    inputs = parts.Part(field.object, "field").modifier.node_group.interface.items_tree
    assert inputs["Size Large"].subtype == "NONE"  # As a distance, it would read 0.005 m.
    field.update(use_unit_scale=False, density=0.01)
    assert (field.count, inputs["Size Large"].subtype) == (1600, "DISTANCE")
    assert field.settings()["size_large"] == pytest.approx(0.5)
