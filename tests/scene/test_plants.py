import bpy
import numpy as np
import pytest
import scenes
from glb_file import Glb
from scenes import leaf

from grass_addon import api
from grass_addon.blender import meshes
from grass_addon.field.read import posed


def test_any_height_origin_and_transform_gives_an_upright_plant_with_its_texture(tmp_path):
    picture = scenes.image(
        [[(1, 0, 0, 1)] * 8 + [(0, 0, 0, 0)] * 8] * 8 + [[(0, 0, 1, 1)] * 16] * 8
    )
    field = scenes.lone(plant=leaf(image=picture), occlusion=0, specular=0)
    scenes.face(field)
    scenes.sun_from((0, 0, 1), 0, 0.5)
    for pixels in (scenes.cutout(200, 200), scenes.render(tmp_path / "a.png", 200, 200)):
        assert scenes.outline(pixels) == pytest.approx([0.4, 0.6, 0.25, 0.75], abs=0.012)
        assert pixels[70, 90, :3].argmax() == 0 and pixels[130, 90, :3].argmax() == 2
        assert pixels[70, 110, 3] == 0


def test_a_collection_mixes_its_plants_by_weight_in_the_preview_a_render_and_an_export(
    ground, tmp_path
):
    red, blue = leaf((1, 0, 0)), leaf((0, 0, 1))
    red["grass_weight"] = 3
    field = api.add_field(ground, plants=[red, blue], density=30, wind_strength=1, specular=0)
    assert field.settings()["size_large"] == pytest.approx(0.5)
    scenes.camera((0, -5, 3))
    preview, rendered = scenes.cutout(320, 200, 2), scenes.render(tmp_path / "a.png")
    assert scenes.overlap(preview, rendered) > 0.85
    for pixels in (preview, rendered):
        r, g, b = scenes.mean_color(pixels)
        assert r / b == pytest.approx(3, rel=0.25) and g < 0.1 * r
    for options in ({}, {"instanced": True}):
        api.export_field(field, tmp_path / "a.glb", **options)
        assert Glb(tmp_path / "a.glb").complaints == []
    api.export_blade(field, tmp_path / "a.obj")
    assert (tmp_path / "a_texture_1.png").exists()


def test_a_plant_without_a_material_takes_the_fields_colours_and_follows_edits(ground):
    plant = leaf()
    field = api.add_field(ground, plant=plant)
    scenes.camera((0, -5, 3))
    assert scenes.mean_color(scenes.cutout()).argmax() == 1
    plant.scale.x *= 2
    assert field.count and np.ptp(
        posed.evaluated_plant(field.object).positions[:, 0]
    ) == pytest.approx(0.8)


def test_the_tint_gives_a_white_plant_the_fields_colours(tmp_path):
    red = dict.fromkeys(("color_root", "color_middle", "color_young", "color_tip"), (1, 0, 0))
    field = scenes.lone(plant=leaf((1, 1, 1)), occlusion=0, specular=0, **red)
    scenes.face(field)
    scenes.sun_from((0, 0, 1), 0, 0.5)
    for tint in (0, 0.5, 1):
        field.update(plant_tint=tint)
        for pixels in (scenes.cutout(40, 40), scenes.render(tmp_path / "a.png", 40, 40)):
            r, g, _ = scenes.mean_color(pixels)
            assert g / r == pytest.approx(1 - tint, abs=0.05)


# The cylinder touches the leaf, with a radius of 2/3 of its width. An edge is 1/2 from the middle,
# so its nearest point has the normal (3, -4) / 5. But Data Transfer measures in the leaf's own
# space. With the scale of 1 to 50 not applied, the nearest point is straight behind, at X = 3/4.
@pytest.mark.parametrize(("is_applied", "x", "y"), [(True, 0.6, -0.8), (False, 0.75, -0.66)])
def test_round_normals_and_unwrap(ground, is_applied, x, y):
    plant = leaf()
    if is_applied:
        bpy.ops.object.transform_apply(location=False, rotation=False, scale=True)
    own_uvs = plant.data.uv_layers[0].name  # Blender translates it.
    plant.data.uv_layers[0].uv.foreach_set("vector", np.full(8, 7.0))
    api.round_normals(plant)
    api.round_normals(plant)
    api.unwrap(plant)
    assert [each.type for each in plant.modifiers] == ["DATA_TRANSFER"]
    assert (meshes.attribute(plant.data, own_uvs) == 7).all()
    mesh = posed.evaluated_plant(api.add_field(ground, plant=plant).object)
    assert np.allclose(mesh.normals[:, 0], np.sign(mesh.positions[:, 0]) * x, atol=0.02)
    assert np.allclose(mesh.normals[:, 1], y, atol=0.02)
    assert np.allclose(mesh.uvs, mesh.positions[:, ::2] * (2.5, 1) + (0.5, 0), atol=1e-4)


@pytest.mark.parametrize("arch", [0.25, 0.9, -0.9])
def test_an_arching_leaf_gets_round_normals_on_its_front_and_uvs_across_it(ground, arch):
    sides = [(-0.08, 0, 0), (0.08, 0, 0), (0.15, arch / 5, 0.5), (-0.15, arch / 5, 0.5)]
    plant = scenes.mesh_object([*sides, (0, arch, 1)], [(0, 1, 2, 3), (3, 2, 4)])
    api.round_normals(plant)
    api.unwrap(plant)
    mesh = posed.evaluated_plant(api.add_field(ground, plant=plant).object)
    assert (mesh.normals[:, 1] < -0.5).all()
    assert np.corrcoef(mesh.positions[:, 0], mesh.normals[:, 0])[0, 1] > 0.7
    assert np.corrcoef(mesh.positions[:, 0], mesh.uvs[:, 0])[0, 1] > 0.99


def test_a_deleted_or_flat_plant_gives_a_note_and_the_built_in_blade(ground):
    plant = leaf()
    field = api.add_field(ground, plant=plant)
    plant.rotation_euler.x = 0
    assert "must stand up" in field.notes[0]
    plant.users_collection[0].objects.unlink(plant)
    assert "was deleted" in field.notes[0]
    assert len(posed.evaluated_plant(field.object).triangles) == 9
