import bpy
import numpy as np
import pytest
import scenes
from scenes import cutout, outline

from grass_addon import api
from grass_addon.field import maps
from grass_addon.field.read import posed
from grass_addon.field.tools import paint_maps

STYLES = ["meadow", "stylized", "cards", "shells"]


def left(value, plain=0):
    return [[value] * 16 + [plain] * 16]


def heights():
    scenes.camera((0, -5, 0.51), (0, 0, 0.5), ortho=4)
    pixels = cutout(400, 100)
    return outline(pixels[:, :100])[3] / outline(pixels[:, 300:])[3]


@pytest.mark.parametrize("preset", STYLES)
def test_flatten_cut_growth_and_burn_lower_each_style(ground, preset):
    field = api.add_field(ground, preset, **scenes.UNIFORM | {"card_width": 0.2})
    for name, value, low, high in [
        ("flatten", 1, 0, 0.4),
        ("cut", 0.6, 0.33, 0.47),
        ("growth", 0.5, 0.43, 0.57),
        ("burn", 1, 0.1, 0.25),
    ]:
        api.set_map(field, name, left(value, plain=name == "growth"))
        assert low < heights() < high, name
        field.update(**{f"{name}_map": None})


@pytest.mark.parametrize("preset", STYLES)
def test_burning_goes_through_yellow_to_black_and_density_leaves_bare_ground(ground, preset):
    field = api.add_field(ground, preset)
    api.set_map(field, "burn", np.repeat([[0, 0.35, 1, 0]], 16, axis=1))
    api.set_map(field, "density", np.repeat([[1, 1, 1, 0]], 16, axis=1))
    scenes.camera((0, -0.1, 9), ortho=4)
    pixels = cutout(200, 100)
    fresh, dry, black = (scenes.mean_color(pixels[:, start:][:, :10]) for start in (15, 73, 128))
    assert fresh[1] > fresh[0] and dry[0] > dry[1] > 2 * dry[2]
    assert black.max() < 0.25 * fresh.max()
    assert scenes.coverage(pixels[:, 185:]) < 0.03


def test_painting_moves_turns_and_recolours_no_other_blade(field):
    before = posed.posed_blades(field.object)[0]
    api.set_map(field, "density", left(0, 1))
    after = posed.posed_blades(field.object)[0]
    assert 0.45 < len(after) / len(before) < 0.55
    same = before.take(np.flatnonzero(np.isin(before.ranks, after.ranks)))
    for name in ("positions", "rotations", "keep", "tint"):
        assert np.array_equal(getattr(same, name), getattr(after, name))


def test_flattened_grass_is_out_of_the_wind(scene, field):
    api.set_map(field, "flatten", [[1]])
    scenes.camera((0, -3, 2))
    first = cutout()
    scene.frame_set(30)
    assert np.abs(cutout() - first).mean() < 1e-4


def test_a_map_sticks_to_the_ground(ground, field):
    api.set_map(field, "density", left(0, 1))
    ground.rotation_euler.z, ground.location.x = np.pi / 2, 10
    for index in (1, 3):
        ground.data.vertices[index].co.x = 6
    ground.data.update()
    assert field.roots()[:, 1].min() == pytest.approx(0, abs=0.1)


def test_a_box_layout_tells_the_sides_of_a_closed_shape_apart():
    field = api.add_field(scenes.primitive("cube"), slope_limit=180, density=50)
    grey = np.zeros((200, 300))
    grey[100:, :100] = 1
    api.set_map(field, "density", grey)
    assert field.count == pytest.approx(200, rel=0.05)
    assert np.allclose(field.roots()[:, 2], -1)


def test_the_top_layout_paints_straight_down_through_a_closed_shape():
    field = api.add_field(scenes.primitive("cube"), slope_limit=180, density=50, map_layout="top")
    api.set_map(field, "density", left(0, 1))
    x, _, z = field.roots().T
    assert x.min() > -0.05
    assert [(z > 0.999).sum(), (z < -0.999).sum()] == pytest.approx([100, 100], rel=0.2)


def test_the_box_layout_gives_level_ground_the_cell_of_the_top_side(ground):
    field = api.add_field(ground, density=50, map_layout="box")
    grey = np.zeros((200, 300))
    grey[:100, :50] = 1  # The left half of the first of six cells.
    api.set_map(field, "density", grey)
    x, y, _ = field.roots().T
    assert [x.min(), x.max(), y.min(), y.max()] == pytest.approx([-2, 0, -2, 2], abs=0.1)


def test_a_disruption_map_fills_four_maps_even_where_its_alpha_is_zero(field):
    api.load_disruption_map(field, scenes.image([[(0.2, 0.4, 0.6, 0), (0, 0, 0, 1)]]))
    found = [api.get_map(field, name)[0] for name in ("flatten", "cut", "burn", "growth")]
    assert np.allclose(found, [(0.2, 0), (0.4, 0), (0.6, 0), (0, 1)], atol=0.003)


def test_an_export_shows_new_strokes(field, tmp_path):
    def top():
        api.export_field(field, tmp_path / "a.obj")
        bpy.ops.wm.obj_import(filepath=str(tmp_path / "a.obj"))
        return scenes.world_mesh([bpy.context.view_layer.objects.active])[0][..., 2].max()

    field.update(**scenes.UNIFORM)
    image = paint_maps.paintable_map(field.object, "cut")
    assert top() == pytest.approx(0.5, abs=0.01)
    image.pixels.foreach_set(np.tile(np.float32([0.6, 0.6, 0.6, 1]), len(image.pixels) // 4))
    assert top() == pytest.approx(0.2, abs=0.01)


def test_a_painted_map_is_not_purged_when_its_slot_is_cleared(field):
    name = paint_maps.paintable_map(field.object, "burn").name
    field.update(burn_map=None)
    assert name in bpy.data.images


@pytest.mark.parametrize("values", [[1, 2], [[2]], [[float("nan")]], "text", [[]]])
def test_a_wrong_map_is_refused(field, values):
    with pytest.raises(api.GrassError, match="rows of numbers"):
        api.set_map(field, "cut", values)


def test_a_deleted_map_or_plant_gives_a_note_and_a_cleared_one_does_not(field):
    plant = scenes.leaf()
    plant.name = "Plane"
    field.update(plant=plant)
    for name in ("burn", "cut"):
        api.set_map(field, name, [[1]])
    field.update(cut_map=None)
    bpy.data.batch_remove([plant, field.settings()["burn_map"]])
    assert field.notes == [
        "Grass Burn was deleted, so Burn Map is empty.",
        "Plane was deleted, so Plant is empty.",
    ]
    field.update(plant=None, burn_map=None)
    assert field.notes == []


@pytest.mark.parametrize("is_open", [False, True], ids=["stored", "open"])
@pytest.mark.parametrize("kind", ["mesh", "curve"])
@pytest.mark.parametrize("step", ["location", "rotation", "scale", "origin"])
def test_paint_stays_through_what_moves_nothing_in_the_world(step, kind, is_open):
    if kind == "mesh":
        ground = scenes.primitive("plane")
    else:
        bpy.ops.curve.primitive_bezier_circle_add()
        ground = bpy.context.object
        ground.data.dimensions, ground.data.fill_mode = "2D", "BOTH"
    ground.location.x, ground.rotation_euler.z, ground.scale = 1, 1, (5, 4, 5)
    field = api.add_field(ground, density=20, open_world=is_open)
    api.set_map(field, "density", left(0, 1))
    edge, count = field.roots()[:, 0].min(), len(field.roots())
    if step == "origin":
        bpy.context.scene.cursor.location = -5, -5, 0
        bpy.ops.object.origin_set(type="ORIGIN_CURSOR")
    elif kind == "mesh" or step == "scale":  # A flat curve can apply nothing else.
        bpy.ops.object.transform_apply(**{n: n == step for n in ("location", "rotation", "scale")})
    assert field.roots()[:, 0].min() == pytest.approx(edge, abs=0.1)
    assert len(field.roots()) == pytest.approx(count, rel=0.05)


def test_replaced_maps_do_not_stay_in_memory_unless_they_hold_strokes(field):
    api.set_map(field, "cut", [[0]])
    count = len(bpy.data.images)
    for number in range(5):
        api.set_map(field, "cut", [[number / 10]])
    assert len(bpy.data.images) == count
    other = api.add_field(**field.settings())
    api.set_map(field, "cut", [[1]])
    assert api.get_map(other, "cut") == pytest.approx(0.4, abs=0.01)
    (brushed := field.settings()["cut_map"])[maps.BRUSHED] = True
    api.set_map(field, "cut", [[0]])
    assert brushed.pixels[0] == 1


@pytest.mark.parametrize("setting", ["mask_image", "density_map", "growth_map", "cut_map"])
@pytest.mark.parametrize("hidden", [0, 1], ids=["black below", "white below"])
@pytest.mark.parametrize("stroke", [0, 1], ids=["black strokes", "white strokes"])
def test_a_map_on_a_clear_layer_counts_only_where_it_shows(field, setting, hidden, stroke):
    field.update(**scenes.UNIFORM)
    layer = [[(stroke, stroke, stroke, 1)] * 16 + [(hidden, hidden, hidden, 0)] * 16]
    field.update(**{setting: scenes.image(layer)})
    blades = posed.posed_blades(field.object)[0]
    lengths = [blades.sizes[blades.positions[:, 0] * side > 0.2].sum() for side in (-1, 1)]
    if setting == "cut_map":
        assert api.get_map(field, "cut")[0, [0, -1]].tolist() == [stroke, 0]
    else:
        assert (lengths[1 - stroke] > 100, lengths[stroke]) == (True, 0)
