import bpy
import pytest
import scenes

from grass_addon import api
from grass_addon.blender import tags
from grass_addon.field import migrate
from grass_addon.field.sync import update
from grass_addon.studio import demo_scene


def test_settings_read_back_and_give_the_same_field(ground):
    field = api.add_field(ground, "Lawn", density=100, seed=1, color_old="#804020", lean=20)
    values = field.settings()
    assert (values["density"], values["seed"], values["lean"]) == (100, 1, 20)
    assert values["color_old"] == pytest.approx((128 / 255, 64 / 255, 32 / 255), abs=1e-4)
    twin = api.add_field(**values)
    assert twin.settings() == values
    assert (twin.roots() == field.roots()).all()
    assert api.fields() == [field, twin]


def test_fields_share_the_wind_but_not_their_response(ground, field):
    other = api.add_field(ground)
    field.update(wind_direction=90, wind_strength=2)
    assert (other.settings()["wind_direction"], other.settings()["wind_strength"]) == (90, 0.5)


@pytest.mark.parametrize(
    ("make", "options", "cause"),
    [
        (lambda: None, {}, "must be a mesh object"),
        (lambda: bpy.data.objects["Sun"], {}, "of type light"),
        (lambda: scenes.mesh_object([(0, 0, 0)], []), {}, "no faces"),
        (lambda: demo_scene.hills(4, 0), {"preset": "moon"}, "Unknown preset 'moon'"),
        (lambda: demo_scene.hills(4, 0), {"hight": 1}, "Unknown setting 'hight'"),
        (lambda: demo_scene.hills(4, 0), {"bend": 9}, "bend must be a number from 0 to 1"),
        (
            lambda: demo_scene.hills(2000, 0),
            {"density": 100, "open_world": False},
            "over the limit",
        ),
    ],
)
def test_bad_input_names_its_cause_and_leaves_the_scene_alone(make, options, cause):
    update.purge_unused()
    ground, before = make(), scenes.inventory()
    with pytest.raises(api.GrassError, match=cause):
        api.add_field(ground, **options)
    assert scenes.inventory() == before


def test_a_failed_update_changes_nothing(ground, field):
    ground.scale = 10, 10, 10
    before = field.settings()
    for changes in ({"bend": 0.1, "lean": -1}, {"bend": 0.1, "density": 100_000}):
        with pytest.raises(api.GrassError):
            field.update(**changes)
    assert field.settings() == before


def test_a_huge_ground_with_walls_gets_a_lower_density_and_a_word_about_it():
    with pytest.warns(api.GrassWarning, match="the density is now 2.5"):
        field = api.add_field(demo_scene.hills(2000, 0), slope_limit=180)
    assert field.count == pytest.approx(10_000_000, rel=0.01)


def test_a_script_that_copies_a_fields_object_changes_only_the_copy(scene, field):
    scene.collection.objects.link(copy := field.object.copy())
    api.Field(copy).update(density=10)
    assert (field.count, api.Field(copy).count) == (800, 160)


def test_a_duplicate_is_independent_but_for_the_wind(field):
    api.set_map(field, "cut", [[0.2]])
    copy = field.duplicate()
    assert (copy.roots() == field.roots()).all()
    copy.update(density=10, blade_width=0.3, slope_limit=10, wind_speed=9)
    copy.settings()["cut_map"].pixels[0] = 1
    values = field.settings()
    assert [values[name] for name in ("density", "blade_width", "slope_limit", "wind_speed")] == [
        50,
        0.05,
        55,
        9,
    ]
    assert api.get_map(field, "cut") == pytest.approx(0.2)
    field.remove()
    assert copy.count == 160


def test_a_hidden_field_still_has_its_blades(field):
    count = field.count
    field.object.hide_viewport = True
    field.update(density=100)
    assert field.count == pytest.approx(2 * count, rel=0.05)


def test_removing_a_field_leaves_only_what_others_use(ground, field):
    before = scenes.inventory()
    other = api.add_field(ground)
    other.remove()
    assert scenes.inventory() == before
    with pytest.raises(api.GrassError, match="was removed"):
        other.update(bend=0)
    field.remove()
    assert sorted(bpy.data.objects.keys()) == ["Ground", "Sun"]


def test_an_older_node_tree_is_rebuilt_with_its_values(field, monkeypatch):
    field.update(bend=0.25, seed=4)
    values, roots = field.settings(), field.roots()
    for tree in bpy.data.node_groups:
        if tags.role_of(tree) != "step":
            tree.nodes.clear()
    monkeypatch.setattr(tags, "FORMAT", tags.FORMAT + 1)
    migrate.upgrade()
    assert field.settings() == values
    assert (field.roots() == roots).all()
    bpy.data.batch_remove(bpy.data.node_groups)


@pytest.mark.parametrize("language", ["de_DE", "ja_JP", "zh_HANS", "ru_RU"])
def test_grass_grows_in_any_language(ground, language):
    view = bpy.context.preferences.view
    before, view.language = view.language, language
    try:
        assert bpy.app.translations.pgettext_data("Geometry") != "Geometry"
        bpy.data.batch_remove([*bpy.data.node_groups, *bpy.data.materials])
        assert api.add_field(ground, "cards", density=10).count == 160
    finally:
        view.language = before


@pytest.mark.parametrize(
    "step", ["material_for", "camera_inputs", "coverage_map.bake_coverage_map"]
)
def test_any_failure_of_add_field_leaves_the_scene_as_it_was(
    scene, ground, field, monkeypatch, step
):
    def state():
        return scenes.inventory(), field.settings(), scene.cycles.transparent_max_bounces

    scene.cycles.transparent_max_bounces = 8
    before = state()
    monkeypatch.setattr(f"grass_addon.field.sync.update.{step}", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        api.add_field([ground], "wheat", wind_speed=9, mask_noise=True)
    assert state() == before


@pytest.mark.parametrize("preset", api.preset_names())
def test_a_preset_keeps_its_colour_through_every_style(preset):
    def hue():
        color = scenes.mean_color(scenes.cutout(48, 32))
        return color / color.sum()

    ground = demo_scene.hills(2, 0)
    scenes.camera((0, -2, 1.5))
    field = api.add_field(ground, preset)
    before = hue()
    for style in ("blades", "stylized", "cards", "shells"):
        field.update(preset)
        field.restyle(style)
        assert abs(hue() - before).max() < 0.13, style


def test_a_figure_in_a_message_has_no_exponent():
    with pytest.raises(api.GrassError, match=r"lower the density to 1,990\."):
        api.add_field(demo_scene.hills(100, 0), density=5000, open_world=False)
