"""The engines show what Blender showed."""

import bpy
import numpy as np
import pytest
import scenes
from engines import SIZE, game, godot, in_browser, in_godot
from scenes import delta_e, mean_color, overlap

from grass_addon import api
from grass_addon.studio import demo_scene

pytestmark = pytest.mark.skipif(
    bpy.app.version < (5, 2), reason="The engines come with Debian's 5.2"
)
STYLES = ["meadow", "stylized", "cards", "shells"]
LATER = {in_godot: "field.seconds += 0.5", in_browser: "seconds += 0.5"}
ENGINES = pytest.mark.parametrize("engine", [in_godot, in_browser], ids=["godot", "web"])


@ENGINES
def test_fifty_plants_have_blenders_outline_unless_the_wind_is_out_of_step(scene, tmp_path, engine):
    ground = demo_scene.hills(2, 0.2)
    ground.location = 7, -3, 1
    field = api.add_field(ground, density=12, blade_width=0.14, wind_strength=1.2, ground_tint=0)
    api.set_map(field, "cut", [[0.4, 0], [0, 0]])
    scenes.camera((7.5, -5.4, 2), (7, -3, 1.1))
    scene.frame_set(37)
    ours, (same, later) = scenes.cutout(*SIZE, 2), engine(tmp_path, "", LATER[engine])
    assert 45 < field.count < 55
    assert overlap(ours, same) > 0.9 > 0.7 > overlap(ours, later)


@ENGINES
@pytest.mark.parametrize("preset", STYLES)
def test_a_full_field_of_each_style_has_blenders_colour_and_cover(tmp_path, engine, preset):
    api.add_field(demo_scene.hills(10, 0.5), preset, shell_count=12)
    scenes.camera((0, -5, 2.2), (0, 0, 0.8))
    ours, (theirs,) = scenes.cutout(*SIZE, 2), engine(tmp_path, "")
    assert delta_e(mean_color(ours), mean_color(theirs)) < 5
    assert overlap(ours, theirs) > 0.95


@pytest.mark.parametrize("method", ["mobile", "gl_compatibility"])
def test_godots_other_renderers_show_each_style_with_lights_and_shadows(tmp_path, method):
    for number, preset in enumerate(STYLES):
        ground = demo_scene.hills(2, 0)
        ground.location = number % 2 * 2 - 1, number // 2 * 2 - 1, 0
        api.add_field(ground, preset, shell_count=12)
    scenes.camera((0, -3.5, 3))
    bpy.data.lights["Sun"].use_shadow = False
    roof = "; ".join([
        "var roof = MeshInstance3D.new(); roof.mesh = BoxMesh.new(); main.add_child(roof)",
        "roof.scale = Vector3(30, 1, 30); roof.position.y = 5",
        'main.get_node("Sun").shadow_enabled = true',
    ])  # fmt: skip
    lamp = "var lamp = OmniLight3D.new(); main.add_child(lamp); lamp.position.y = 1.5"
    lamp += "; lamp.light_energy = 4"
    plain, shaded, lit = in_godot(tmp_path, "", roof, lamp, method=method, staged=True)
    near = np.s_[60:200, 140:340]
    assert delta_e(mean_color(scenes.picture(*SIZE, 2)[near]), mean_color(plain[near])) < 5
    assert scenes.brightness(shaded[near]) < 0.8 * min(
        scenes.brightness(each[near]) for each in (plain, lit)
    )


def test_the_web_refuses_a_field_from_another_version(field, tmp_path):
    """The grass stays in the picture only if the message is right."""
    step = """
        const text = new TextEncoder().encode('{"format": 2, "name": "Old"}');
        let said = "";
        try { new field.constructor(new Uint8Array([text.length, 0, 0, 0, ...text]).buffer); }
        catch (error) { said = error.message; }
        field.visible = said.startsWith("Old and grass.js are from different versions");
    """
    scenes.camera((0, -4, 2))
    assert scenes.coverage(in_browser(tmp_path, step)[0]) > 0.05


@pytest.mark.parametrize("cast_shadows", [False, True])
def test_the_web_page_has_the_shadows_of_hills_and_of_grass(tmp_path, cast_shadows):
    api.add_field(demo_scene.hills(10, 0.1 if cast_shadows else 4), cast_shadows=cast_shadows)
    scenes.sun_from((-1, 0.2, 0.25), 8, 0.2)
    scenes.camera((0, -4, 9), lens=50)
    ours = scenes.picture(*SIZE, 2)
    same, unshaded = in_browser(tmp_path, "", "scene.children[0].castShadow = false", staged=True)

    def apart(theirs):
        return np.abs((ours - theirs).reshape(10, 30, 16, 30, -1).mean(axis=(1, 3))).mean()

    assert apart(same) < 0.5 * apart(unshaded)


@ENGINES
def test_a_game_can_set_the_wind_push_cut_burn_flatten_and_regrow(tmp_path, engine):
    api.add_field(demo_scene.hills(4, 0), dropoff=True, dropoff_range=20, **scenes.UNIFORM)
    scenes.camera((0, -4, 3))
    at = "Vector3(1, 0, 1)" if engine is in_godot else "new THREE.Vector3(1, 0, 1)"
    steps = [
        "",
        *(
            f"field.regrow({at}, 9); field.{name}({at}, 0.8)"
            for name in ("cut", "burn", "flatten", "regrow")
        ),
    ]
    if engine is in_godot:
        steps += [
            f"var ball = Node3D.new(); main.add_child(ball); ball.position = {at}; "
            "field.add_pusher(ball, 0.5)",
            "field.remove_pusher(ball); field.set_wind(0, 1, 1)",
            "ball.position.x = 99; field.dropoff_target = ball",
        ]
    else:
        steps += [
            f"window.ball = new THREE.Object3D(); ball.position.copy({at}); "
            "field.addPusher(ball, 0.5)",
            "field.removePusher(ball); field.setWind(0, 1, 1)",
            "ball.position.x = 99; field.dropoffTarget = ball",
        ]
    plain, cut, burnt, flat, regrown, pushed, windy, far = engine(tmp_path, *steps)
    for changed in (cut, burnt, flat, pushed):
        change = np.abs(changed - plain).max(axis=-1)
        assert change[70:130, 320:380].mean() > 0.05 > 0.001 > change[:, :220].mean()
    assert np.abs(regrown - plain).mean() < 1e-4 < 0.02 < np.abs(windy - plain).mean()
    assert scenes.coverage(far) == 0


@ENGINES
def test_a_game_burns_the_side_of_a_closed_shape_that_it_names(tmp_path, engine):
    api.add_field(
        scenes.primitive("cube"), slope_limit=180, align=1, size_large=0.1, size_small=0.1
    )
    scenes.camera((0, -6, 0))
    vector = "Vector3" if engine is in_godot else "new THREE.Vector3"
    burns = (f"field.burn({vector}(0.5, 0.5, {z}), 0.4, 1, {vector}(0, 0, {z}))" for z in (-1, 1))
    plain, behind, front = engine(tmp_path, "", *burns, staged=True)
    spot, rest = np.s_[185:205, 275:295], np.s_[80:150, 170:310]
    assert np.abs(front - plain)[spot].mean() > 0.02 > 0.001 > np.abs(front - plain)[rest].mean()
    assert np.abs(behind - plain)[spot].mean() < 0.001


@ENGINES
def test_own_plants_and_odd_names_survive_the_games_export(ground, tmp_path, engine):
    name = 'Prés "1"/\\\n</title><script>$x {y} %s'
    plants = [scenes.leaf((1, 0, 0)), scenes.leaf((0, 0, 1))]
    api.add_field(ground, plants=plants).object.name = name
    api.add_field(ground, plants=plants, seed=1).object.name = name.replace("/", ":")
    scenes.camera((0, -4, 2))
    title = ", ".join(" ".join(field.object.name.split()) for field in api.fields())
    (theirs,) = engine(
        tmp_path, "", **({"packed": True} if engine is in_godot else {"title": title})
    )
    ours = scenes.cutout(*SIZE, 2)
    assert overlap(ours, theirs) > 0.9
    assert delta_e(mean_color(ours), mean_color(theirs)) < 5


def test_the_scene_opens_in_godots_editor(field, tmp_path):
    scene = game(tmp_path)
    godot("--path", tmp_path / "game", "--headless", "--editor", scene, "--quit-after", "120")
    assert list((tmp_path / "game" / ".godot" / "editor").glob("main.tscn-*"))


@ENGINES
def test_an_open_world_far_from_the_origin_has_blenders_blades_and_horizon(tmp_path, engine):
    ground = demo_scene.hills(2000, 30)
    ground.location = 7000, -7000, 0
    path = scenes.curve([(7001, -7100), (7001, -6900)])
    field = api.add_field(
        ground, open_world=True, density=6, blade_width=0.2, ground_tint=0, mask_curve=path
    )
    z = field.roots((6998, -7002, 7000, -7000))[:, 2].mean()
    scenes.camera((7000, -7003, z + 1.5), (7000, -7000, z))
    assert overlap(scenes.cutout(*SIZE, 2), engine(tmp_path / "sparse", "")[0]) > 0.85
    field.update("meadow")
    scenes.camera((7000, -7003, z + 9), (7000, -6970, z))
    ours, (theirs,) = scenes.cutout(*SIZE, 2), engine(tmp_path / "full", "")
    assert overlap(ours, theirs) > 0.95
    for band in (np.s_[:150], np.s_[200:]):
        assert delta_e(mean_color(ours[band]), mean_color(theirs[band])) < 5
    assert (
        max(file.stat().st_size for file in (tmp_path / "full").rglob("*") if file.is_file()) < 4e6
    )


@ENGINES
def test_a_scene_in_centimetres_lines_up_with_its_level(scene, tmp_path, engine):
    scene.unit_settings.scale_length = 0.01
    api.add_field(demo_scene.hills(200, 20), density=12, blade_width=0.14, ground_tint=0)
    scenes.camera((50, -240, 100), (0, 0, 10))
    scene.camera.data.clip_start = 5
    ours, (theirs,) = scenes.cutout(*SIZE, 2), engine(tmp_path, "")
    assert scenes.coverage(ours) > 0.02
    assert overlap(ours, theirs) > 0.9
