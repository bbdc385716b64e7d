import bpy
import numpy as np
import pytest

from grass_addon.core.geometry import lod_meshes
from grass_addon.field import parts
from grass_addon.field.read import posed


@pytest.mark.parametrize("segments", [1, 2, 5, 16])
def test_the_blade_is_one_unit_high_with_uvs_from_0_to_1(field, segments):
    field.update(blade_segments=segments, blade_width=0.08)
    plant = posed.evaluated_plant(field.object)
    assert len(plant.triangles) == 2 * segments - 1
    assert np.allclose(
        [plant.positions.min(0), plant.positions.max(0)], [[-0.04, 0, 0], [0.04, 0, 1]]
    )
    assert np.allclose([plant.uvs.min(0), plant.uvs.max(0)], [[0, 0], [1, 1]])
    assert np.allclose(plant.uvs[:, 1], plant.positions[:, 2])


def test_the_data_transfer_modifier_rounds_the_normals(field):
    def root_normals():
        plant = posed.evaluated_plant(field.object)
        return plant.normals[[plant.positions[:, 0].argmin(), plant.positions[:, 0].argmax()]]

    assert np.allclose(root_normals(), [(-0.6, -0.8, 0), (0.6, -0.8, 0)], atol=0.03)
    opened = field.open_blade()
    assert opened.visible_get()
    next(each for each in opened.modifiers if each.type == "DATA_TRANSFER").show_viewport = False
    assert np.allclose(root_normals(), (0, -1, 0), atol=0.01)


def test_taper_narrows_the_blade(field):
    areas = []
    for taper in (0.1, 1):
        field.update(blade_taper=taper, blade_width=0.1)
        areas.append(posed.evaluated_plant(field.object).area)
    assert areas[0] > 0.08
    assert areas[1] == pytest.approx(0.05, rel=0.01)


def test_levels_go_down_to_one_triangle_of_the_same_area(field):
    levels = lod_meshes.lod_levels(posed.evaluated_plant(field.object))
    assert [len(level.triangles) for level in levels] == [9, 5, 3, 1]
    assert np.allclose([level.area for level in levels], levels[0].area)
    for level in levels:
        a, b, c = level.positions[level.triangles.T]
        assert (np.cross(b - a, c - a)[:, 1] < 0).all()


def apply_modifier(name):
    return lambda: bpy.ops.object.modifier_apply(modifier=name)


@pytest.mark.parametrize("owner", ["blade", "cylinder"])
@pytest.mark.parametrize(
    "action",
    [
        apply_modifier("Grass"),
        lambda: apply_modifier(bpy.context.object.modifiers[-1].name)(),
        lambda: bpy.ops.object.convert(target="MESH"),
        lambda: bpy.context.object.modifiers.clear(),
        lambda: bpy.data.objects.remove(bpy.context.object),
    ],
    ids=["apply first", "apply last", "convert", "clear", "delete"],
)
def test_the_field_survives_what_is_done_to_the_opened_blade(field, owner, action):
    field.update(blade_segments=3, blade_width=0.2, blade_taper=0.9)
    before, settings = posed.evaluated_plant(field.object), field.settings()
    field.open_blade()
    obj = bpy.context.view_layer.objects.active = parts.Parts(field.object).part(owner).object
    obj.select_set(True)
    action()
    assert (field.settings(), field.count) == (settings, 800)
    after = posed.evaluated_plant(field.object)
    assert np.allclose([after.positions, after.normals], [before.positions, before.normals])
    field.update(blade_segments=2)
    assert len(posed.evaluated_plant(field.object).triangles) == 3
