"""Each part of the Stylized style, measured in pictures from the real shader."""

import numpy as np
import probe
import pytest
import scenes
from scenes import cutout, face, lone, outline

from grass_addon import api

RAMP = {
    "color_root": (1, 0, 0),
    "color_middle": (0, 1, 0),
    "color_tip": (0, 0, 1),
    "middle_height": 0.5,
}


def test_the_model_is_one_triangle_or_takes_an_alpha_texture():
    field = lone("stylized", blade_width=1)
    face(field)
    assert scenes.coverage(cutout(200, 200)) == pytest.approx(0.125, rel=0.03)
    field.update(texture=scenes.image([[(1, 1, 1, 1)] * 8 + [(1, 1, 1, 0)] * 8]))
    assert scenes.coverage(cutout(200, 200)) == pytest.approx(0.0625, rel=0.05)


def test_the_colour_is_an_unlit_ramp():
    field = lone("stylized", blade_width=1, **RAMP)
    face(field)
    pixels = cutout(200, 200)
    assert np.allclose(pixels[[51, 100, 147], 100, :3], np.eye(3), atol=0.12)
    scenes.sun_from((1, 0, 0), 0)
    assert np.array_equal(cutout(200, 200), pixels)


@pytest.mark.parametrize("preset", ["stylized", "meadow", "cards", "shells"])
def test_roots_take_the_colour_of_the_grounds_texture(ground, preset):
    tree = ground.active_material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = scenes.image([[(1, 0, 0)] * 16 + [(0, 0, 1)] * 16])
    surface = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    tree.links.new(texture.outputs[0], surface.inputs["Base Color"])
    api.add_field(ground, preset, use_ground_color=True, ground_blend=2, ground_tint=0)
    scenes.camera((0, -4, 4), ortho=4)
    pixels = cutout()
    left, right = scenes.mean_color(pixels[:, 40:130]), scenes.mean_color(pixels[:, 190:280])
    assert (left.argmax(), right.argmax()) == (0, 2)


def test_the_grounds_texture_lies_by_the_chosen_uv_map(ground):
    mirrored = ground.data.uv_layers.new(name="Mirrored")  # It starts as a copy.
    for corner in mirrored.uv:
        corner.vector.x = 1 - corner.vector.x
    field = api.add_field(ground, "stylized", use_ground_color=True, ground_blend=2, ground_tint=0)
    red_and_blue = scenes.image([[(1, 0, 0)] * 16 + [(0, 0, 1)] * 16])
    field.update(ground_image=red_and_blue, ground_color=(1, 1, 1))
    scenes.camera((0, -4, 4), ortho=4)
    for name, expected in ((ground.data.uv_layers[0].name, [0, 2]), ("Mirrored", [2, 0])):
        field.update(ground_uv=name)
        halves = np.split(cutout(80, 50), 2, axis=1)
        assert [scenes.mean_color(half).argmax() for half in halves] == expected


def test_roots_stay_still_while_tips_move(scene):
    field = lone("stylized", blade_width=0.1, wind_strength=0.6)
    face(field)
    pictures = []
    for frame in range(1, 100, 12):
        scene.frame_set(frame)
        pictures.append(cutout(200, 200)[..., 3])
    roots = [np.flatnonzero(each[50]).mean() for each in pictures]
    tips = [np.flatnonzero(each[each.any(axis=1)][-1]).mean() for each in pictures]
    assert np.ptp(roots) < 4 < 25 < np.ptp(tips)


def test_at_randomness_0_all_blades_move_alike_and_at_1_each_goes_its_own_way(ground):
    field = api.add_field(
        ground, "stylized", **scenes.UNIFORM | {"wind_strength": 0.5, "density": 20}
    )
    field.update(wind_randomness=0)
    assert np.ptp(probe.values(field, "pose.up"), axis=0).max() < 1e-4
    assert probe.values(field, "pose.up")[0, 2] < 0.999
    field.update(wind_randomness=1)
    assert probe.values(field, "pose.up")[:, :2].std(axis=0).min() > 0.1
    scenes.camera((0, -5, 0.25), (0, 0, 0.25), ortho=5)
    assert outline(cutout())[3] > 0.5
