"""Each mask, through the roots that it leaves on a ground of 4 by 4 m and two triangles."""

import math

import bpy
import numpy as np
import pytest
import scenes

from grass_addon import api
from grass_addon.field.read import posed
from grass_addon.studio import demo_scene


def curve(*points):
    data = bpy.data.curves.new("Path", "CURVE")
    data.dimensions = "3D"
    spline = data.splines.new("POLY")
    spline.points.add(len(points) - 1)
    spline.points.foreach_set("co", np.ravel([(*point, 1) for point in points]))
    return scenes.linked("Path", data)


def by_group(ground):
    ground.vertex_groups.new(name="Right").add([1, 3], 1, "REPLACE")
    return {"mask_group": "Right"}, lambda x, y: x > 0


def by_colour(ground):
    layer = ground.data.color_attributes.new("Paint", "FLOAT_COLOR", "POINT")
    layer.data.foreach_set("color", np.repeat([0.0, 0, 1, 1], 4))
    return {"mask_group": "Paint"}, lambda x, y: y > 0


def by_image(_):
    return {"mask_image": scenes.image([[[0] * 3, [1] * 3]])}, lambda x, y: x > 0


def by_material(ground):
    ground.data.materials.append(bpy.data.materials.new("Lawn"))
    ground.data.polygons[0].material_index = 1
    return {"mask_material": ground.data.materials[1]}, lambda x, y: x > y


def by_altitude(ground):
    ground.data.vertices[1].co.z = ground.data.vertices[3].co.z = 1
    return {
        "mask_altitude": True,
        "mask_altitude_low": 0.25,
        "mask_altitude_high": 0.75,
    }, lambda x, y: abs(x) < 1


def by_border(_):
    return {
        "mask_border": True,
        "mask_border_margin": 0.5,
    }, lambda x, y: np.maximum(abs(x), abs(y)) < 1.5


def by_curve(_):
    return {
        "mask_curve": curve((-3, 0, 5), (3, 0, 5)),
        "mask_curve_width": 1,
    }, lambda x, y: abs(y) > 0.5


def by_clearing(_):
    box = scenes.primitive("cube", size=10, location=(-5, 0, 0))
    return {"mask_clear": [box], "mask_clear_margin": 0.5}, lambda x, y: x > 0.5


MASKS = [by_group, by_colour, by_image, by_material, by_altitude, by_border, by_curve, by_clearing]


@pytest.mark.parametrize("mask", MASKS)
def test_a_mask_is_sharp_inverts_softens_and_moves_no_blade(ground, mask):
    settings, inside = mask(ground)
    name = next(iter(settings))
    field = api.add_field(ground, density=300, **scenes.UNIFORM)
    every = field.roots()
    wanted = inside(*every.T[:2])
    for invert in (False, True):
        field.update(**settings, **{f"{name}_soft": 0, f"{name}_invert": invert})
        kept = np.isin(every[:, 0] + 1j * every[:, 1], field.roots() @ (1, 1j, 0))
        assert kept.sum() == field.count
        assert (kept != (wanted ^ invert)).mean() < 0.003
    field.update(**{f"{name}_soft": 0.5, f"{name}_invert": False})
    sizes = posed.posed_blades(field.object)[0].sizes
    assert 0.03 < (sizes < 0.45).mean() < 0.7


def test_the_slope_mask_and_closed_shapes():
    ball = scenes.primitive("ico_sphere", subdivisions=5)
    field = api.add_field(
        ball, slope_limit=180, mask_slope=True, mask_slope_angle=60, mask_slope_soft=0
    )
    assert field.roots()[:, 2].min() == pytest.approx(0.5, abs=0.04)
    field.update(mask_slope_invert=True)
    assert [field.roots()[:, 2].min(), field.roots()[:, 2].max()] == pytest.approx(
        [-1, 0.5], abs=0.04
    )


@pytest.mark.parametrize("cover", [0.2, 0.7])
def test_the_noise_mask_covers_its_share_in_islands(cover):
    field = api.add_field(
        demo_scene.hills(60, 0), density=10, mask_noise=True, mask_noise_cover=cover
    )
    assert field.count / 36_000 == pytest.approx(cover, abs=0.07)
    assert np.histogram2d(*field.roots().T[:2], 40)[0].std() > 6


def test_masks_combine(ground):
    field = api.add_field(ground, **by_curve(ground)[0] | by_image(ground)[0], mask_image_soft=0)
    x, y, _ = field.roots().T
    assert x.min() > 0 and abs(y).min() > 0.5


def test_keep_clear_bares_a_house_and_a_low_deck_but_not_a_high_bridge():
    ground = demo_scene.hills(30, 0)
    ring = [(-13, -3), (-7, -3), (-7, 3), (-13, 3)]
    walls = [(i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4) for i in range(4)]
    scenes.mesh_object([(*xy, z) for z in (-1, 7) for xy in ring], [*walls, (4, 5, 6, 7)])
    for x, z in ((0, 1), (10, 3)):
        scenes.primitive("plane", size=6, location=(x, 0, z))
    everything = bpy.data.collections.new("Level")
    bpy.context.scene.collection.children.link(everything)
    for obj in [obj for obj in bpy.context.scene.objects if obj.type == "MESH"]:
        everything.objects.link(obj)
    field = api.add_field(ground, density=10, mask_clear=everything)
    x, y, _ = field.roots().T
    counts = [((abs(x - at) < 2.5) & (abs(y) < 2.5)).sum() for at in (-10, 0, 10)]
    assert counts == pytest.approx([0, 0, 250], rel=0.2)
    assert field.object.name in everything.all_objects


def test_grass_grows_under_a_deck_that_is_higher_than_the_clearance(ground):
    decks = bpy.data.collections.new("Decks")
    bpy.context.scene.collection.children.link(decks)
    for x, z in ((-1, 1), (1, 2)):
        decks.objects.link(scenes.primitive("plane", size=2, location=(x, 0, z)))
    field = api.add_field(ground, density=100, mask_clear=decks)
    for height, expected in ((0.9, [100, 100]), (1.1, [0, 100]), (2.1, [0, 0])):
        field.update(mask_clear_height=height)
        x, y, _ = field.roots().T
        counts = [((abs(x - at) < 0.5) & (abs(y) < 0.5)).sum() for at in (-1, 1)]
        assert counts == pytest.approx(expected, rel=0.25), height


def test_several_grounds_drop_the_roots_that_another_buries(ground):
    above = demo_scene.hills(4, 0)
    above.location, above.scale.y = (2, 0, 0.3), -1
    field = api.add_field([ground, above], density=100)
    x, _, z = field.roots().T
    assert field.count == pytest.approx(2400, rel=0.05)
    assert x[z < 0.1].max() < 0
    bpy.data.objects.remove(above)
    assert field.count == pytest.approx(1600, rel=0.05)


def test_even_spacing_keeps_roots_apart_at_the_same_density(ground):
    field = api.add_field(ground, density=100, even_spacing=True)
    roots = field.roots()
    apart = np.linalg.norm(roots[:, None] - roots, axis=-1) + np.eye(len(roots))
    assert apart.min() > 0.5 / math.sqrt(100)
    assert field.count == pytest.approx(1600, rel=0.05)


@pytest.mark.parametrize("preset", ["meadow", "shells"])
def test_the_tint_and_the_shells_follow_the_masks(ground, preset):
    settings, _ = by_clearing(ground)
    settings["mask_clear"][0].hide_render = True
    api.add_field(ground, preset, **settings)
    scenes.camera((0, -0.1, 9), ortho=4)
    cover = scenes.cutout(100, 100)[5:-5, :, 3]
    assert cover[:, :55].max() < 0.05 < 0.95 < cover[:, 78:98].min()


def test_a_curve_mask_needs_something_with_a_line(scene, field):
    with pytest.warns(api.GrassWarning, match="Sun is no curve"):
        field.update(mask_curve=scene.objects["Sun"], mask_curve_invert=True)
    assert field.count == 800


def test_what_a_mask_names_may_go_missing(ground):
    path = curve((-3, 0, 0), (3, 0, 0))
    field = api.add_field(ground, density=50, mask_curve=path)
    bpy.context.scene.collection.objects.unlink(path)
    with pytest.warns(api.GrassWarning):
        field.update(mask_group="Nothing")
    assert field.notes == [
        "Path was deleted, so its mask is off.",
        "Nothing is not on the ground, so its mask is off.",
    ]
    assert field.count == pytest.approx(800, rel=0.02)


def test_keeping_clear_of_a_mesh_without_faces_leaves_the_grass(field):
    count = field.count
    field.update(mask_clear=[scenes.mesh_object([(9, 9, 0)], [])])
    assert field.count == count


def test_the_scenes_own_collection_is_refused_with_the_cure(field, scene):
    with pytest.raises(api.GrassError, match="list of its objects"):
        field.update(mask_clear=scene.collection)
