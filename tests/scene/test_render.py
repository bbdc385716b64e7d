import bpy
import pytest
import scenes

from grass_addon import api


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
