"""What users stored with a released version opens whole. Add to tests/stored, and never change it.

Each .blend was saved by Blender 4.3. Its .json has what `api` said of it then.
scripts/new_format.py writes those of a new format.
"""

import json
import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest
import scenes
import tree_digests
from recipes import in_this_blender

from grass_addon import api
from grass_addon.blender import tags
from grass_addon.core import toml_files
from grass_addon.core.settings import inputs, presets
from grass_addon.core.settings.table import SETTINGS
from grass_addon.field import migrate
from grass_addon.field.parts import Parts
from grass_addon.field.sync import update
from grass_addon.studio import demo_scene

STORED = Path(__file__).with_name("stored")
EXACT = {("field-2", "World"): 505}
"""The blades that 0.2.0 grew in an open world whose .json has only an estimate."""


def each_of(pattern):
    return pytest.mark.parametrize("path", sorted(STORED.glob(pattern)), ids=lambda path: path.name)


@pytest.fixture(autouse=True)
def without_their_node_trees():
    before = set(bpy.data.node_groups)
    yield
    bpy.data.batch_remove(set(bpy.data.node_groups) - before)


def check(fields, path):
    then = json.loads(path.with_suffix(".json").read_bytes())
    assert {field.object.name for field in fields} == then.keys()
    for field in fields:
        own, now = then[field.object.name], field.settings()
        for name, value in own["settings"].items():
            assert getattr(now[name], "name", now[name]) == pytest.approx(value, abs=1e-5), name
        blades = EXACT.get((path.stem, field.object.name), own["blades"])
        assert len(field.roots()) == pytest.approx(blades, rel=0.001)
        if own["mean"]:
            assert field.roots().mean(axis=0) == pytest.approx(own["mean"], abs=2e-3)


@each_of("field-*.blend")
@pytest.mark.parametrize("link", [False, True], ids=["own", "linked"])
def test_a_blend_has_its_settings_keyframes_blades_and_maps(path, link):
    with bpy.data.libraries.load(str(path), link=link) as (source, target):
        target.scenes = source.scenes
    stored = target.scenes[0]
    try:
        with bpy.context.temp_override(scene=stored, view_layer=stored.view_layers[0]):
            stored.frame_set(20)
            check(api.fields(), path)
            assert not any(field.notes for field in api.fields())
            grass = api.Field(stored.objects["Grass"])
            assert api.get_map(grass, "cut").max() == pytest.approx(0.6, abs=0.01)
            assert scenes.picture(64, 40)[:20, :, 1].mean() > 0.05
            if not link:
                assert not api.trails_are_stale(grass)
                holder, name = Parts(grass.object).roots.property_of(inputs.DENSITY)
                if name == "value":
                    tooltip = holder.bl_rna.properties[name].description
                else:
                    tooltip = holder.id_properties_ui(name[2:-2]).as_dict()["description"]
                is_upgraded = path.stem != f"field-{tags.FORMAT}"
                assert tooltip == SETTINGS["density"].tooltip or not is_upgraded
                grass.update(open_world=True)
                assert len(grass.roots()) > 1500
    finally:
        bpy.data.scenes.remove(stored)


@each_of("preset-*.toml")
def test_a_preset_has_its_values(path, field):
    field.update(path)
    with toml_files.reading_toml(path) as then:
        del then["format"]
        assert (then.pop("noise_image")[:4], field.settings()["noise_image"].size[0]) == ("iVBO", 8)
    for name, value in then.items():
        assert field.settings()[name] == pytest.approx(value, abs=1e-5), name


@each_of("recipe-?.toml")
def test_a_recipe_builds_its_blades(path):
    built = in_this_blender(path)
    then = json.loads(path.with_suffix(".json").read_bytes())
    assert [each.count for each in built.fields] == pytest.approx(
        [each["blades"] for each in then.values()], rel=0.001
    )
    assert np.allclose(built.fields[0].roots().mean(axis=0), then["Grass"]["mean"], atol=2e-3)


def test_a_newer_field_says_so_and_is_not_changed(field, monkeypatch):
    def state():
        return scenes.inventory(), [(len(tree.nodes), dict(tree)) for tree in bpy.data.node_groups]

    before = state()
    monkeypatch.setattr(tags, "FORMAT", tags.FORMAT - 1)
    migrate.upgrade()
    update.purge_unused()
    for action in (lambda: field.count, lambda: field.update(bend=0), field.remove):
        with pytest.raises(api.GrassError, match="from a newer version"):
            action()
    assert state() == before


def test_a_newer_preset_says_so(tmp_path):
    path = Path(shutil.copy(STORED / "preset-1.toml", tmp_path))
    path.write_text(path.read_text().replace("format = 1", "format = 99"))
    with pytest.raises(api.GrassError, match="from a newer version"):
        presets.load(path)


def test_an_older_field_in_centimetres_keeps_its_size():
    with bpy.data.libraries.load(str(STORED / "field-3.blend")) as (source, target):
        target.scenes = source.scenes
    stored = target.scenes[0]
    stored.unit_settings.scale_length = 0.01
    try:
        with bpy.context.temp_override(scene=stored, view_layer=stored.view_layers[0]):
            stored.frame_set(20)
            check(api.fields(), STORED / "field-3.blend")
    finally:
        bpy.data.scenes.remove(stored)


def test_the_node_trees_are_those_of_their_format():
    """Files keep their trees until the format changes, so a changed tree needs a new one."""
    cure = "Raise FORMAT, and run scripts/new_format.py."
    path = STORED / f"trees-{tags.FORMAT}.json"
    assert path.exists() and (STORED / f"field-{tags.FORMAT}.blend").exists(), cure
    stored = json.loads(path.read_bytes())
    if tree_digests.VERSION not in stored:
        pytest.skip("Other versions of Blender have other nodes.")
    assert tree_digests.current() == stored[tree_digests.VERSION], cure


def test_a_setting_that_a_field_lacks_is_neutral_and_stays_so_through_an_upgrade():
    """`use_unit_scale` is on by default, and off in a field from before it."""
    for link in (True, False):
        with bpy.data.libraries.load(str(STORED / "field-3.blend"), link=link) as (source, target):
            target.scenes = source.scenes
        stored = target.scenes[0]
        stored.unit_settings.scale_length = 0.01
        try:
            field = api.Field(stored.objects["Grass"])
            assert field.settings()["use_unit_scale"] is False
            migrate.upgrade()
            assert field.settings()["use_unit_scale"] is False
        finally:
            bpy.data.scenes.remove(stored)
        demo_scene.clear()
