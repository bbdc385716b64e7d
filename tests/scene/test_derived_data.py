"""Whatever a script changes, the next read, export, render or save is that of a fresh field."""

import json
import os
import subprocess
import zlib

import bpy
import numpy as np
import pytest
import scenes
from script_edits import EDITS, Level

from grass_addon import api
from grass_addon.core.settings.inputs import FIELD_IMAGES
from grass_addon.field.parts import Parts
from grass_addon.field.sync.fingerprints import MADE_FROM

SEEDS = range(int(os.environ.get("GRASS_SEEDS", 2)))
SIZE = 48, 48


def read(level, folder):
    return np.append(level.field.roots().ravel(), level.field.count)


def export(level, folder):
    """Every number in an engine's pack."""
    api.export_web(level.field, folder)
    data = zlib.decompress((folder / "grass.grass").read_bytes())
    start = 4 + int.from_bytes(data[:4], "little")

    def numbers(value):
        if isinstance(value, dict) and "at" in value:
            kind = "u1" if value["bytes"] == np.prod(value["shape"]) else "<f4"
            return [np.frombuffer(data, kind, np.prod(value["shape"]), start + value["at"])]
        if isinstance(value, dict | list):
            members = value.values() if isinstance(value, dict) else value
            return [each for member in members for each in numbers(member)]
        return [[value]] if isinstance(value, int | float) else []

    pack = json.loads(data[4:start])
    del pack["to_map"][2:]  # A painted map keeps the height that the ground had when it was made.
    return np.nan_to_num(np.concatenate(numbers(pack)))


def preview(level, folder):
    return scenes.picture(*SIZE)


def render(level, folder):
    return scenes.render(folder / "render.png", *SIZE, samples=1)


def save(level, folder):
    """As a farm renders the file: in a Blender without the add-on."""
    scenes.set_up_render(folder / "render.png", *SIZE, samples=1)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "saved.blend"), copy=True)
    code = "import bpy; bpy.ops.render.render(write_still=True)"
    options = ["-b", "--factory-startup", folder / "saved.blend", "--python-expr", code]
    subprocess.run([bpy.app.binary_path, *options], check=True, capture_output=True)
    return scenes.read_png(folder / "render.png")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("use", [read, export, preview, render, save])
def test_after_random_edits_a_field_equals_a_fresh_one(use, seed, tmp_path_factory, request):
    if use is save:
        request.getfixturevalue("blender")
    new_folder, seed = tmp_path_factory.mktemp, [seed, *use.__name__.encode()]
    order = np.random.default_rng(seed).permutation(len(EDITS))
    rounds = [[EDITS[index] for index in each] for each in np.array_split(order, 4)]
    start = {"open_world": bool(seed[0] % 2)}

    level, results = Level(new_folder("edited"), seed, **start), []
    level.add_field()
    for edits in rounds:
        for edit in edits:
            edit(level)
        results.append(use(level, new_folder("result")))

    use_fresh = render if use is save else use
    for count, result in enumerate(results, 1):
        fresh = Level(new_folder("fresh"), seed, **start)
        for edit in (edit for edits in rounds[:count] for edit in edits):
            edit(fresh)
        fresh.add_field()
        expected, story = (
            use_fresh(fresh, new_folder("result")),
            [e.__name__ for e in rounds[count - 1]],
        )
        assert expected.shape == result.shape, story
        assert np.allclose(result, expected, rtol=0, atol=1e-4), story
        assert expected.any()


@pytest.mark.parametrize("place", ["background scene", "collection instance"])
def test_a_field_that_another_scene_shows_renders_as_edited(scene, ground, tmp_path, place):
    mask = scenes.image(np.ones((4, 4, 4)))
    field = api.add_field(ground, density=600, mask_image=mask, ground_tint=0)
    ground.hide_render = scene.render.film_transparent = True
    scenes.camera((0, -0.1, 9), ortho=4)
    other = bpy.data.scenes.new("Other")
    try:
        scenes.instance_of(field.object, ground)
        if place == "background scene":
            instance = scene.objects["Instance"]
            other.collection.children.link(instance.instance_collection)
            bpy.data.objects.remove(instance)
            scene.background_set = other
        assert scenes.coverage(render(None, tmp_path)[:, :12]) > 0.2
        pixels = np.ones((4, 4, 4), np.float32)
        pixels[:, :2, :3] = 0
        mask.pixels.foreach_set(pixels.ravel())
        after = render(None, tmp_path)
        assert scenes.coverage(after[:, :12]) < 0.05 and scenes.coverage(after[:, 36:]) > 0.2
    finally:
        bpy.data.scenes.remove(other)


def test_a_scripts_animation_follows_a_moving_rock(scene, ground, tmp_path):
    rock = scenes.primitive("cube", size=1.5)
    for frame, x in ((1, -1), (2, 1)):
        rock.location.x = x
        rock.keyframe_insert("location", frame=frame)
    api.add_field(ground, density=100, open_world=True, mask_clear=[rock], color_young="#ff0000")
    rock.hide_render, scene.frame_end = True, 2
    scenes.camera((0, -0.1, 9), ortho=4)
    first = render(None, tmp_path)
    scene.render.filepath = str(tmp_path / "frame")
    bpy.ops.render.render(animation=True)
    scene.frame_set(2)
    second = render(None, tmp_path)
    assert np.abs(first - second).mean() > 0.01
    assert np.allclose(scenes.read_png(tmp_path / "frame0002.png"), second, atol=1e-4)


def test_an_open_world_follows_a_hair_curve_that_is_closed(ground):
    path = scenes.curve([(-1.5, -1.5), (1.5, -1.5), (1.5, 1.5)])
    with bpy.context.temp_override(object=path, selected_editable_objects=[path]):
        bpy.context.view_layer.objects.active = path
        path.select_set(True)
        bpy.ops.object.convert(target="CURVES")
    field = api.add_field(ground, density=100, open_world=True, mask_curve=path)
    before = len(field.roots())
    layers = path.data.attributes
    (layers.get("cyclic") or layers.new("cyclic", "BOOLEAN", "CURVE")).data[0].value = True
    path.data.update_tag()
    assert len(field.roots()) < 0.9 * before


def test_a_new_seed_bakes_again_only_for_the_noise_mask(ground):
    def baked_after(**changes):
        field.update(**changes)
        return Parts(field.object)[FIELD_IMAGES["cover"]][MADE_FROM]

    field = api.add_field(ground, density=20, mask_border=True)
    assert baked_after(seed=1) == baked_after(seed=2)
    assert baked_after(seed=1, mask_noise=True) != baked_after(seed=2)
