"""Fields that are linked, overridden or made local."""

from pathlib import Path

import bpy
import numpy as np
import pytest
import scenes

from grass_addon import api
from grass_addon.field import parts
from grass_addon.field.read import diagnostics
from grass_addon.field.sync import update
from grass_addon.studio import demo_scene

OLD = str(Path(__file__).parents[1] / "stored" / "field-1.blend")


@pytest.fixture(autouse=True)
def without_their_node_trees():
    before = set(bpy.data.node_groups)
    yield
    bpy.data.batch_remove(set(bpy.data.node_groups) - before)


@pytest.fixture
def linked(scene):
    with bpy.data.libraries.load(OLD, link=True) as (_, target):
        target.objects = ["Grass"]
    scene.collection.objects.link(target.objects[0])
    return target.objects[0]


@pytest.mark.parametrize("is_overridden", [False, True], ids=["linked", "overridden"])
def test_no_edit_is_taken_that_saving_would_lose(linked, is_overridden):
    count = api.Field(linked).count
    field = api.Field(linked.override_create(remap_local_usages=True) if is_overridden else linked)
    for edit in (
        lambda: field.update("shells"),
        lambda: field.keyframe("density", 1),
        lambda: api.set_map(field, "density", [[0.5]]),
        lambda: api.record_trails(field),
        lambda: api.bake_trails(field),
    ):
        with pytest.raises(api.GrassError, match="linked from another file"):
            edit()
    assert field.count == count > 1000


@pytest.mark.parametrize(
    "own",
    [
        lambda obj: api.Field(obj.make_local()),
        lambda obj: api.Field(obj).duplicate(),
        lambda obj: api.Field(obj.override_create(remap_local_usages=True)).duplicate(),
    ],
    ids=["made local", "duplicated", "overridden and duplicated"],
)
def test_a_linked_field_becomes_wholly_this_files_own(linked, own):
    before = api.Field(linked).count
    field = own(linked)
    assert field.count == before
    assert not any(part.object.library for part in parts.Parts(field.object))
    field.update(open_world=True)
    assert len(field.roots()) == pytest.approx(before, rel=0.15)


def test_an_instanced_collection_shows_its_grass_or_says_why_not(scene):
    field, level = (
        api.add_field(demo_scene.hills(4, 0), density=50),
        bpy.data.collections.new("Level"),
    )
    scenes.camera((0, -3, 2))
    direct = scenes.picture(64, 40)
    for obj in (field.object, field.settings()["ground"]):
        scene.collection.objects.unlink(obj)
        level.objects.link(obj)
    empty = scenes.linked("Level", None)
    empty.instance_type, empty.instance_collection = "COLLECTION", level
    assert np.abs(scenes.picture(64, 40) - direct).mean() < 0.002
    assert diagnostics.why_no_grass(empty) == ""
    empty.location.x = 1
    bpy.context.view_layer.update()
    assert "only in renders" in diagnostics.why_no_grass(empty)


def test_what_blenders_own_tools_do_to_a_field_is_named(field, tmp_path):
    bpy.context.view_layer.objects.active = field.object
    bpy.ops.object.modifier_copy(modifier="Grass")
    with pytest.raises(api.GrassError, match="two Grass modifiers"):
        api.export_field(field, tmp_path / "a.glb")
    field.object.modifiers.remove(field.object.modifiers[1])
    scenes.primitive("cube")
    field.object.select_set(True)
    bpy.context.view_layer.objects.active = field.object
    bpy.ops.object.join()
    assert "joined into the field" in field.notes[0]
    update.update_field(field.object)
    bpy.ops.object.modifier_apply(modifier="Grass")
    assert "lost its Grass modifier" in diagnostics.why_no_grass(field.object)
