import bpy
import numpy as np
import probe
import pytest
import scenes
from mathutils.bvhtree import BVHTree

from grass_addon import api
from grass_addon.core.open_world import bake
from grass_addon.field.read import posed
from grass_addon.preview.device.uploads import COUNTS
from grass_addon.studio import demo_scene


def world(size=2000, relief=0, **settings):
    return api.add_field(demo_scene.hills(size, relief), open_world=True, **settings)


def test_a_huge_ground_becomes_an_open_world_at_full_density(tmp_path):
    with pytest.warns(api.GrassWarning, match="is an open world"):
        field = api.add_field(demo_scene.hills(2000, 0))
    assert (field.settings()["density"], field.count) == (160, 640_000_000)
    assert len(field.roots((990, -5, 1010, 5))) == pytest.approx(16_000, rel=0.02)
    assert api.export_field(field, tmp_path / "a.glb", region=(0, 0, 4, 4)).blades == 2560
    with pytest.raises(api.GrassError, match="Choose a region"):
        api.export_field(field, tmp_path / "a.glb")


@pytest.mark.parametrize("density", [0.02, 3, 700])
def test_any_density_is_met(density):
    side = (5000 / density) ** 0.5
    assert len(world(density=density).roots((0, 0, side, side))) == pytest.approx(5000, rel=0.05)


def test_a_slope_gets_the_density_of_its_own_surface():
    ground = demo_scene.hills(20, 0)
    ground.rotation_euler.x = 0.8
    field = api.add_field(ground, open_world=True, density=30)
    assert [field.count, len(field.roots())] == pytest.approx([12_000] * 2, rel=0.03)


def test_roots_sit_on_a_rough_ground_and_follow_it():
    ground = demo_scene.ground_from_heights(np.random.default_rng(0).random((40, 40)) * 0.2, 30)
    field = api.add_field(ground, open_world=True, density=4)
    mesh = BVHTree.FromObject(ground, bpy.context.evaluated_depsgraph_get())
    roots = field.roots()
    assert len(roots) == pytest.approx(3600, rel=0.05)
    assert max(mesh.find_nearest(root)[3] for root in roots) < 0.02
    ground.location.z = 3
    assert field.roots()[:, 2].mean() == pytest.approx(3.1, abs=0.02)


@pytest.mark.slow
def test_a_narrow_path_and_a_small_rock_stay_sharp_on_two_kilometres():
    rock = scenes.primitive("cube", size=0.8, location=(-403, 205, 0))
    path = scenes.curve([(-1000, -997), (1000, 1003)])
    field = world(mask_curve=path, mask_curve_soft=0, mask_clear=[rock], mask_clear_soft=0)
    x, y, _ = field.roots((600, 600, 620, 620)).T
    away = np.abs(y - x - 3) / 2**0.5
    counts = np.histogram(away, [0, 0.3, 0.75, 1.05, 2, 2.3])[0]
    assert counts[0] == 0
    assert counts[2] == pytest.approx(counts[4], rel=0.15)
    assert len(field.roots((-403.3, 204.7, -402.7, 205.3))) == 0
    assert len(field.roots((-402, 204, -400, 206))) == pytest.approx(640, rel=0.1)
    rock.location.x = 0
    assert len(field.roots((-403.3, 204.7, -402.7, 205.3))) > 30


def test_an_overhang_is_named_and_no_blade_hangs_beside_it():
    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
    ground = scenes.mesh_object(
        [*corners * 20, *(corners * 5 + (0.1, 0.1, 4))], [(0, 1, 2, 3), (4, 5, 6, 7)]
    )
    with pytest.warns(api.GrassWarning, match=r"About (100|9\d|110) m² .* stay bare"):
        field = api.add_field(ground, open_world=True, density=20)
    assert set(field.roots()[:, 2].round(2)) == {0, 4}


def test_the_glsl_and_the_nodes_grow_the_same_blades_also_from_a_saved_file(tmp_path):
    ground = demo_scene.hills(60, 9)
    ground.location, ground.rotation_euler.z = (-7000, 7000, 900), 0.4
    ground.data.materials.clear()
    soil = scenes.image(np.random.default_rng(1).random((4, 4, 3)))
    field = api.add_field(
        ground, open_world=True, density=40, mask_noise=True, use_ground_color=True
    )
    field.update(ground_image=soil, mask_noise_cover=0.7)
    api.set_map(field, "density", [[1, 0.3], [0.6, 1]])
    bpy.data.libraries.write(str(tmp_path / "a.blend"), {field.object})
    block = -7008, 7000, 8
    places, sizes, soils = (
        probe.values(field, each, block) for each in ("base", "vec3(pose.size)", "root.soil")
    )
    field.remove()
    with bpy.data.libraries.load(str(tmp_path / "a.blend")) as (_, target):
        target.objects = ["Grass"]
    bpy.context.scene.collection.objects.link(target.objects[0])
    blades = posed.posed_blades(
        target.objects[0], np.array([(-7007.9, 7000.1), (-7000.1, 7007.9)])
    )[0]
    assert len(blades) == pytest.approx(len(places), rel=0.01)
    assert len(blades) > 500
    gaps = np.linalg.norm(blades.positions[:, None] - places, axis=2)
    same, nearest = gaps.min(axis=1) < 2e-3, gaps.argmin(axis=1)
    assert same.mean() > 0.99
    assert np.allclose(blades.sizes[same], sizes[nearest[same], 0], rtol=0.05)
    assert np.allclose(blades.soils[same], soils[nearest[same]], atol=0.03)


def test_no_two_cells_are_alike():
    field = world()
    cells = [
        field.roots((x, y, x + 2, y + 2))[:, :2] - (x, y) for x in (0, 2, 16) for y in (0, 2, 16)
    ]
    counts = [np.histogram2d(*each.T, 12, [(0, 2)] * 2)[0].ravel() for each in cells]
    assert np.abs(np.corrcoef(counts) - np.eye(9)).max() < 0.35


def test_a_render_shows_the_previews_blades_and_path(scene, tmp_path):
    scene.render.resolution_x, scene.render.resolution_y = 320, 200
    path = scenes.curve([(1, -50), (1, 50)])
    field = world(density=5, blade_width=0.25, edge_widening=0, ground_tint=0, mask_curve=path)
    scenes.camera((0, -3, 1.6))
    assert scenes.overlap(scenes.cutout(320, 200, 3), scenes.render(tmp_path / "a.png")) > 0.8
    field.update("meadow")
    scenes.camera((0, 0, 200), (0, 1, 0), lens=70)
    ours, theirs = scenes.cutout(320, 200, 3), scenes.render(tmp_path / "a.png")
    assert ours[20:-20, :, 3].min(axis=1).max() < 0.2
    assert np.abs(ours[..., 3] - theirs[..., 3]).max() < 0.5
    assert scenes.delta_e(scenes.mean_color(ours), scenes.mean_color(theirs)) < 5


def test_the_cost_does_not_follow_the_size_and_nothing_pops_on_the_way():
    field, costs = world(**scenes.STILL), []
    for scale in (1, 0.25):
        field.settings()["ground"].scale = (scale,) * 3
        scenes.camera((0, 0, 1.7), (0, 9, 1))
        before = COUNTS["vertices"]
        scenes.picture()
        costs.append(COUNTS["vertices"] - before)
    assert costs[0] == pytest.approx(costs[1], rel=0.05)
    # The blocks are divided anew as the eye crosses 6 m from their edge.
    pictures = []
    for y in (1.9997, 1.9999, 2.0001, 2.0003):
        scenes.camera((0, y, 0.4), (0, 9, 0.4))
        pictures.append(scenes.picture())
    changes = (np.abs(np.diff(pictures, axis=0)).max(axis=-1) > 0.05).mean(axis=(1, 2))
    assert changes[1] < 1.5 * changes[[0, 2]].max() + 0.01


def test_a_ground_past_the_budget_says_how_far_off_its_roots_are(monkeypatch):
    monkeypatch.setattr(bake, "BUDGET", 2000)
    with pytest.warns(api.GrassWarning, match="too detailed"):
        api.add_field(
            demo_scene.ground_from_heights(np.random.default_rng(0).random((60, 60)), 100),
            open_world=True,
        )


def test_the_terrain_follows_a_material_slot_and_instances_that_it_keeps_clear_of():
    ground, rock = demo_scene.hills(20, 0), scenes.primitive("cube", location=(5, 5, 0))
    spots = scenes.linked("Rocks", None)
    spots.instance_type, spots.instance_collection = "COLLECTION", bpy.data.collections.new("Rocks")
    spots.instance_collection.objects.link(rock)
    field = api.add_field(ground, open_world=True, density=20, mask_clear=[spots])
    assert len(field.roots((4.5, 4.5, 5.5, 5.5))) == 0
    rock.location.x = -9
    assert len(field.roots((4.5, 4.5, 5.5, 5.5))) > 10
    ground.data.materials.append(other := bpy.data.materials.new("Other"))
    field.update(mask_material=other)
    assert field.count == 0
    ground.data.materials[0] = other
    assert field.count > 7000


def test_the_estimate_follows_a_mask_on_a_ground_that_is_smaller_than_a_page():
    field = world(6, mask_clear=[scenes.primitive("cube", size=2.5)])
    assert field.count == pytest.approx(len(field.roots()), rel=0.05)
