import subprocess

import bpy
import numpy as np
import pytest
import scenes
from glb_file import Glb

from grass_addon import api
from grass_addon.field.read import posed
from grass_addon.studio import demo_scene


def test_a_render_shows_the_sizes_colours_and_wind_of_the_preview(scene, ground, tmp_path):
    field = api.add_field(
        ground, density=6, blade_width=0.12, wind_strength=1, ground_tint=0, edge_widening=0
    )
    field.object.location.x = 3  # The grass stays on its ground.
    scenes.camera((0, -4, 1.2), (0, 0, 0.2))
    scene.frame_set(40)
    preview, rendered = scenes.cutout(480, 300, 3), scenes.render(tmp_path / "a.png", 480, 300)
    assert scenes.overlap(preview, rendered) > 0.8
    assert scenes.delta_e(scenes.mean_color(preview), scenes.mean_color(rendered)) < 5
    scene.frame_set(70)
    assert scenes.overlap(scenes.cutout(480, 300, 3), rendered) < 0.6


@pytest.mark.parametrize("eye", [(0, -2, 1.2), (0, -10, 25)])
def test_a_render_shows_the_tinted_ground(ground, tmp_path, eye):
    api.add_field(ground)
    scenes.camera(eye, lens=50 if eye[2] < 2 else 300)
    rendered = scenes.render(tmp_path / "a.png")
    assert (
        scenes.delta_e(scenes.mean_color(scenes.picture(320, 200, 2)), scenes.mean_color(rendered))
        < 5
    )


def test_the_viewport_gets_an_outline_and_no_instances(field):
    depsgraph = bpy.context.evaluated_depsgraph_get()
    assert not [each for each in depsgraph.object_instances if each.is_instance]
    assert field.object.evaluated_get(depsgraph).dimensions[:2] == pytest.approx((4, 4))


@pytest.mark.parametrize("preset", ["stylized", "cards", "shells"])
def test_a_render_of_each_style_has_the_colour_of_its_preview(ground, tmp_path, preset):
    api.add_field(ground, preset, perspective_min=0, perspective_max=0, edge_widening=0)
    scenes.camera((0, -2, 1.2), lens=50)
    rendered = scenes.render(tmp_path / "a.png", 160, 100)
    assert scenes.delta_e(scenes.mean_color(scenes.picture()), scenes.mean_color(rendered)) < 5


def instances():
    depsgraph = bpy.context.evaluated_depsgraph_get()
    return sum(each.is_instance for each in depsgraph.object_instances)


@pytest.mark.slow
@pytest.mark.skipif(
    bpy.app.version < (5, 2), reason="EEVEE's shaders take 20 s to compile, so once"
)
def test_eevee_shows_each_style_as_the_preview_does(scene, tmp_path):
    for number, preset in enumerate(["meadow", "stylized", "cards", "shells"]):
        ground = demo_scene.hills(2, 0)
        ground.location.x = 2 * number - 3
        api.add_field(ground, preset, shell_count=8, perspective_min=0, perspective_max=0)
    scenes.camera((0, -4, 4), ortho=8)
    scene.eevee.taa_render_samples = 4
    preview = scenes.picture(320, 40, 2)
    rendered = scenes.render(tmp_path / "a.png", 320, 40, "BLENDER_EEVEE")
    for start in range(10, 320, 80):
        assert (
            scenes.delta_e(
                *(scenes.mean_color(each[:, start:][:, :60]) for each in (preview, rendered))
            )
            < 6
        )


@pytest.mark.parametrize("preset", ["meadow", "shells"])
def test_a_render_has_the_maps_the_trails_and_the_drop_off(scene, ground, tmp_path, preset):
    field = api.add_field(
        ground, preset, pushers=[scenes.rolling_ball()], shell_count=8, edge_widening=0
    )
    scenes.camera((0, -0.1, 9), ortho=4)
    scene.frame_set(49)
    api.set_map(field, "burn", [[0.35, 0, 0, 0], *[[0] * 4] * 3])
    target = scenes.linked("Target", None)
    target.location.y = -2
    field.update(
        dropoff=True, dropoff_target=target, dropoff_range=6, dropoff_75=0.3, ground_tint=0
    )
    before = scenes.cutout(96, 96, 3), scenes.render(tmp_path / "a.png", 96, 96)
    api.record_trails(field)
    after = scenes.cutout(96, 96, 3), scenes.render(tmp_path / "a.png", 96, 96)
    for part in (np.s_[:16, :16], np.s_[42:54, 30:70], np.s_[80:]):
        assert scenes.delta_e(*(scenes.mean_color(each[part]) for each in after)) < 8
    for old, new in zip(before, after, strict=True):
        change = np.abs((new - old)[..., 1].reshape(24, 4, 24, 4).mean(axis=(1, 3)))  # Less noisy.
        assert change[11:13, 8:17].mean() > 0.03
        assert 3 * change[:5].mean() < 0.02


def test_the_wind_loops_without_a_jump(scene, field):
    def ups(frame):
        scene.frame_set(frame)
        return posed.posed_blades(field.object)[0].axes()[:, 2]

    field.update(wind_loop=48)
    assert np.allclose(ups(7), ups(7 + 96), atol=1e-3) and np.allclose(ups(0), ups(48), atol=1e-3)
    assert (
        np.abs(ups(47) - ups(48)).mean()
        < 1.5 * np.abs(ups(20) - ups(21)).mean()
        < np.abs(ups(7) - ups(31)).mean()
    )


def test_motion_blur_smears_the_tips(scene, ground, tmp_path):
    def blurred():
        alpha = scenes.render(tmp_path / "a.png", samples=32)[..., 3]
        return alpha.mean(), ((alpha > 0.05) & (alpha < 0.95)).mean()

    api.add_field(
        ground, density=4, blade_width=0.2, wind_strength=2, wind_flutter_speed=2, ground_tint=0
    )
    scenes.camera((0, -4, 1.2), (0, 0, 0.2))
    scenes.cutout()
    cover, edges = blurred()
    scene.render.use_motion_blur = True
    same, more = blurred()
    scene.render.use_motion_blur = False
    assert same == pytest.approx(cover, rel=0.1) and more > 1.3 * edges


@pytest.mark.slow
def test_culling_and_thinning_save_instances_and_keep_the_picture_steady(scene, tmp_path):
    field = api.add_field(demo_scene.hills(30, 0), density=40, display="instances", ground_tint=0)
    scenes.camera((0, -10, 1.5), (0, 0, 0), lens=50)
    scenes.cutout()
    whole = scenes.render(tmp_path / "a.png")
    assert instances() == field.count
    field.update(render_cull=True)
    assert instances() < 0.45 * field.count
    assert np.abs(scenes.render(tmp_path / "a.png") - whole).mean() < 1e-3
    culled = instances()
    field.update(render_thin=True)
    thinned = scenes.render(tmp_path / "a.png")
    assert instances() < 0.5 * culled
    assert scenes.coverage(thinned) == pytest.approx(scenes.coverage(whole), rel=0.03)
    scene.camera.location.y += 0.002
    assert scenes.overlap(scenes.render(tmp_path / "a.png"), thinned) > 0.97
    assert (
        api.plan_export(field, "a.glb").blades
        == len(posed.posed_blades(field.object)[0])
        == field.count
    )


def test_the_margin_keeps_that_many_metres_of_grass_around_the_view():
    field = api.add_field(demo_scene.hills(16, 0), density=20, display="instances")
    scenes.camera((0, -0.01, 9), ortho=2)
    reaches = []
    for margin in (0, 1, 4):
        field.update(render_cull=True, render_margin=margin)
        drawn = bpy.context.evaluated_depsgraph_get().object_instances
        reaches.append(max(each.matrix_world.translation.x for each in drawn if each.is_instance))
    assert 1 < reaches[0] < 2.5  # A blade that can lean into the view is always kept.
    assert np.diff(reaches) == pytest.approx([1, 3], abs=0.1)


def test_a_saved_file_renders_without_the_add_on(scene, blender, ground, tmp_path):
    field = api.add_field(
        ground, "cards", density=3, wind_strength=1.5, mask_border=True, ground_tint=0
    )
    api.set_map(field, "burn", [[0, 0.3]])
    scenes.camera((0, -4, 1.2), (0, 0, 0.2))
    scenes.cutout()
    here = scenes.render(tmp_path / "here.png")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"), copy=True)
    command = [
        blender,
        "-b",
        "--factory-startup",
        "-Y",
        tmp_path / "a.blend",
        "-o",
        tmp_path / "#",
        "-f",
        "1,9",
    ]
    subprocess.run(command, check=True)
    first, later = (scenes.read_png(tmp_path / f"{frame}.png") for frame in (1, 9))
    assert scenes.coverage(first) > 0.03
    assert np.abs(first - here).mean() < 1e-3
    assert scenes.overlap(first, later) < 0.9


@pytest.mark.parametrize("preset", ["stylized", "cards", "shells"])
def test_a_converted_field_is_an_ordinary_mesh_that_looks_the_same(ground, tmp_path, preset):
    field = api.add_field(ground, preset, shell_count=6, ground_tint=0)
    scenes.camera((0, -4, 2))
    scenes.cutout()
    before = scenes.render(tmp_path / "a.png", 160, 100)
    obj = api.convert_to_mesh(field)
    after = scenes.render(tmp_path / "a.png", 160, 100)
    assert not obj.modifiers and not field.object.visible_get()
    assert scenes.overlap(before, after) > 0.85
    assert scenes.delta_e(scenes.mean_color(before), scenes.mean_color(after)) < 15


@pytest.mark.parametrize("renders", [True, False])
def test_a_converted_field_that_is_shown_again_renders_as_it_did(field, renders):
    field.object.hide_render = not renders
    api.convert_to_mesh(field)
    assert api.shown_fields() == []
    field.object.hide_set(False)
    assert api.shown_fields() == [field] * renders


def test_a_scene_is_exported_with_its_grass_and_left_as_it_was(field, tmp_path):
    before = scenes.inventory()
    api.export_scene(tmp_path / "a.glb")
    glb = Glb(tmp_path / "a.glb")
    assert sum(len(glb.array(each["indices"])) for each in glb.primitives) == 3 * (
        2 + 18 * field.count
    )
    assert (
        sum("COLOR_0" in each["attributes"] for each in glb.primitives) == len(glb.primitives) - 1
    )
    assert "Grass" in [node["name"] for node in glb.json["nodes"]]
    assert scenes.inventory() == before and not field.object.hide_render
    assert field.object.name == "Grass"


def test_a_picture_leaves_out_a_collection_that_does_not_render(scene, field):
    scenes.camera((0, -5, 2))
    assert scenes.coverage(scenes.cutout(64, 40)) > 0.1
    scene.collection.objects.unlink(field.object)
    scene.collection.children.link(hidden := bpy.data.collections.new("Hidden"))
    hidden.objects.link(field.object)
    hidden.hide_render = True
    assert scenes.coverage(scenes.cutout(64, 40)) == 0
    assert api.shown_fields() == []
