"""Odd grounds give the right grass, or a message that names the cause."""

import bpy
import numpy as np
import pytest
import scenes

from grass_addon import api
from grass_addon.field.read import posed
from grass_addon.studio import demo_scene

SQUARE = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
ALL_OVER = {"slope_limit": 180}
BOTH = pytest.mark.parametrize("is_open", [False, True], ids=["stored", "open"])


def placed(obj, **values):
    for name, value in values.items():
        setattr(obj, name, value)
    return obj


def an_l_shaped_ngon():
    corners = [(0, 0), (8, 0), (8, 4), (4, 4), (4, 8), (0, 8)]
    return scenes.mesh_object([(x, y, 0) for x, y in corners], [range(6)])


def with_flat_faces():
    return scenes.mesh_object(
        [*SQUARE, (0, -1, 0), (0, 0, 0)], [(0, 1, 2, 3), (0, 4, 1), (0, 5, 2)]
    )


def a_filled_circle():
    bpy.ops.curve.primitive_bezier_circle_add(radius=6)
    obj = bpy.context.view_layer.objects.active
    obj.data.dimensions, obj.data.fill_mode = "2D", "BOTH"
    return obj


def an_instanced_collection():
    collection, tile = bpy.data.collections.new("Tiles"), demo_scene.hills(2, 0)
    bpy.context.scene.collection.objects.unlink(tile)
    collection.objects.link(tile)
    empty = scenes.linked("Instance", None)
    return placed(
        empty, instance_type="COLLECTION", instance_collection=collection, scale=(-2, 1, 1)
    )


@BOTH
@pytest.mark.parametrize(
    ("make", "area"),
    [
        (lambda: placed(demo_scene.hills(2, 0), scale=(-1, 2, 1)), 8),
        (lambda: placed(demo_scene.hills(2, 0), scale=(-1, -1, -3)), 4),
        (lambda: placed(demo_scene.hills(2, 1), scale=(3, 0.5, 0)), 6),
        (lambda: placed(demo_scene.hills(2, 0), location=(10_000, -10_000, 500)), 4),
        (lambda: scenes.mesh_object(SQUARE, [(3, 2, 1, 0)]), 4),
        (lambda: placed(scenes.mesh_object(SQUARE, [(3, 2, 1, 0)]), scale=(-1, 1, 1)), 4),
        (lambda: placed(demo_scene.hills(2, 0), rotation_euler=(np.pi, 0, 0)), 4),
        (an_l_shaped_ngon, 48),
        (with_flat_faces, 4),
        (a_filled_circle, 36 * np.pi),
        (an_instanced_collection, 8),
    ],
)
def test_it_grows_upright_at_its_density(make, area, is_open):
    ground = make()
    bpy.context.view_layer.update()
    if ground.scale.z < 0:  # Upside down as well as mirrored, so turn it back.
        ground.rotation_euler.x = np.pi
    field = api.add_field(ground, density=2000 / area, open_world=is_open, **scenes.UNIFORM)
    blades = posed.posed_blades(field.object)[0]
    # An open world keeps a sample away from edges that are not its bounds.
    assert len(blades) == pytest.approx(2000, rel=0.1 if is_open else 0.03)
    assert blades.axes()[:, 2, 2].min() > 0.99


def test_text_grows_its_letters():
    letters = scenes.linked("Text", bpy.data.curves.new("Text", "FONT"))
    letters.data.body, letters.scale = "O", (10, 10, 10)
    roots = api.add_field(letters).roots()
    assert len(roots) > 1000
    assert np.linalg.norm(roots - roots.mean(axis=0), axis=1).min() > 1.5


@BOTH
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: placed(demo_scene.hills(2, 0), scale=(0, 0, 0)), "no faces with any area"),
        (lambda: scenes.mesh_object([*SQUARE[:3], (np.nan, 0, 0)], [(0, 1, 2, 3)]), "not a number"),
        (lambda: scenes.curve([(0, 0), (1, 1)]), "no faces"),
    ],
)
def test_a_ground_without_a_surface_is_refused(make, cause, is_open):
    with pytest.raises(api.GrassError, match=cause):
        api.add_field(make(), open_world=is_open)
    assert not api.fields()


def inside_out():
    ball = scenes.primitive("ico_sphere")
    ball.data.flip_normals()
    return ball


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: scenes.mesh_object(SQUARE, [(0, 1, 2), (3, 2, 0)]), "flipped normals"),
        (inside_out, "flipped normals"),
        (
            lambda: placed(demo_scene.hills(2, 0), rotation_euler=(1.5, 0, 0)),
            "steeper than the slope",
        ),
    ],
)
def test_a_ground_that_stays_bare_is_named_with_the_cure(make, cause):
    with pytest.warns(api.GrassWarning, match=cause):
        api.add_field(make())


def test_an_upside_down_tile_grows_among_others_and_a_ceiling_still_can(ground):
    tile = placed(scenes.mesh_object(SQUARE, [(3, 2, 1, 0)]), location=(9, 0, 0))
    assert api.add_field([ground, tile], density=100).count == pytest.approx(2000, abs=3)
    hanging = api.add_field(tile, slope_limit=180)
    assert posed.posed_blades(hanging.object)[0].grounds[:, 2].max() == pytest.approx(-1)


@pytest.mark.parametrize("copy", ["same", "finer", "lifted", "twice"])
@pytest.mark.parametrize("is_closed", [False, True], ids=["level", "closed"])
def test_grounds_in_one_place_grow_the_grass_of_one(copy, is_closed):
    def make():
        return scenes.primitive("cube" if is_closed else "plane", size=4)

    grounds = [make() for _ in range(3 if copy == "twice" else 2)]
    if copy == "finer":
        grounds[1].modifiers.new("Finer", "SUBSURF").subdivision_type = "SIMPLE"
    grounds[1].location.z = 0.004 * (copy == "lifted")
    settings = {"density": 100, "slope_limit": 180 if is_closed else 55}
    alone, field = api.add_field(grounds[0], **settings), api.add_field(grounds, **settings)
    assert field.count == pytest.approx(alone.count, rel=0.02)


def test_a_copy_of_the_ground_does_not_double_its_shells(ground):
    fields = [api.add_field(each, "shells") for each in (ground, [ground, demo_scene.hills(4, 0)])]
    assert len({api.plan_export(each, "a.glb").triangles for each in fields}) == 1


def bumpy_grid(**values):
    grid = scenes.primitive("grid", size=4)
    for vertex in grid.data.vertices:
        vertex.co.z = 0.1 * np.sin(vertex.index**2)
    return placed(grid, **values)


@pytest.mark.parametrize(
    ("make", "settings", "count", "mean"),
    [
        (bumpy_grid, {}, 685, (0.00356, -0.00975, 0.00011)),
        (lambda: bumpy_grid(scale=(-1, 1, 1)), {}, 685, (0.00864, -0.00975, -0.00036)),
        (bumpy_grid, {"even_spacing": True}, 682, (0.02059, -0.01965, 0.00031)),
        (lambda: scenes.primitive("cylinder", vertices=7), ALL_OVER, 705, (3e-4, 0.0089, -0.0094)),
        (lambda: scenes.primitive("monkey"), ALL_OVER, 496, (-0.01957, -0.06807, 0.18486)),
    ],
)
def test_quads_and_ngons_grow_the_blades_of_blender_5_2_in_any_version(make, settings, count, mean):
    """The figures are those of version 0.3.0 in Blender 5.2."""
    roots = api.add_field(make(), density=40, **settings).roots()
    assert len(roots) == count
    assert roots.mean(axis=0) == pytest.approx(mean, abs=1e-4)


@pytest.mark.parametrize("settings", [{}, {"open_world": True}, {"style": "shells"}], ids=str)
def test_a_ground_keeps_its_grass_while_it_is_in_edit_mode(ground, settings):
    field = api.add_field(ground, density=50, shell_count=4, ground_tint=0, **settings)
    scenes.camera((0, -3, 2))
    before = scenes.picture(64, 40)
    bpy.context.view_layer.objects.active = ground
    bpy.ops.object.mode_set(mode="EDIT")
    try:
        assert field.problem == ""
        assert np.abs(scenes.picture(64, 40) - before)[10:25, 20:44].mean() < 0.01
    finally:
        bpy.ops.object.mode_set(mode="OBJECT")
