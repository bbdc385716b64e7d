import math

import bpy
import numpy as np
import pytest
import scenes

from grass_addon import api
from grass_addon.core.settings import inputs
from grass_addon.field import parts
from grass_addon.field.read import posed


def places(field):
    return set(map(tuple, field.roots().round(5).tolist()))


def test_density_counts_square_metres_of_the_world(ground):
    field = api.add_field(ground, density=500)
    assert field.count == pytest.approx(16 * 500, rel=0.02)
    ground.scale = 3, 0.5, 1
    assert field.count == pytest.approx(24 * 500, rel=0.02)
    assert (field.roots().shape, field.roots().dtype) == ((field.count, 3), np.float32)


def test_roots_follow_the_evaluated_ground(ground, field):
    ground.location.z = 5
    assert np.allclose(field.roots()[:, 2], 5)
    for vertex in ground.data.vertices:
        vertex.co.z = vertex.co.x * 0.2
    ground.data.update()
    assert np.allclose(field.roots()[:, 2], 5 + field.roots()[:, 0] * 0.2, atol=1e-4)
    count = field.count
    ground.modifiers.new("Twice", "ARRAY")
    assert field.count == pytest.approx(2 * count, rel=0.05)


def test_the_ground_is_left_as_it_was(ground, field):
    assert not ground.modifiers
    assert not [name for name in ground.data.attributes.keys() if "grass" in name]  # noqa: SIM118


def test_more_density_adds_blades_and_a_seed_moves_them(field):
    few = places(field)
    field.update(density=80)
    assert few < places(field)
    field.update(seed=1)
    assert not few & places(field)


def test_the_slope_limit_removes_blades_and_the_others_stay():
    field = api.add_field(scenes.primitive("ico_sphere", subdivisions=5), slope_limit=180)
    everywhere = places(field)
    assert field.roots()[:, 2].min() < -0.98
    field.update(slope_limit=40)
    assert field.roots()[:, 2].min() == pytest.approx(math.cos(math.radians(40)), abs=0.04)
    assert places(field) < everywhere


@pytest.mark.parametrize("align", [0, 0.5, 1])
def test_alignment_goes_from_upright_to_the_normal(ground, align):
    ground.rotation_euler.x = math.radians(40)
    blades, _ = posed.posed_blades(api.add_field(ground, align=align, **scenes.UNIFORM).object)
    assert np.allclose(
        np.degrees(np.arccos(blades.axes()[:, 2, 2].clip(0, 1))), 40 * align, atol=0.2
    )


def test_yaw_and_size_are_random(field):
    blades, _ = posed.posed_blades(field.object)
    sides = blades.axes()[:, 0]
    assert np.histogram(np.arctan2(sides[:, 1], sides[:, 0]), 8)[0].min() > len(blades) / 14
    assert blades.sizes.std() > 0.1 * blades.sizes.mean()


def test_a_mirrored_ground_has_grass_on_top(ground):
    ground.scale.x = -1
    assert api.add_field(ground).count > 2000


@pytest.mark.parametrize("cause", ["slider", "scale"])
def test_the_nodes_catch_a_field_over_the_limit(ground, field, cause):
    ground.scale = (1e4,) * 3 if cause == "scale" else (10,) * 3
    if cause == "slider":
        parts.Parts(field.object)[inputs.DENSITY] = 100_000.0
    assert field.count == 0
    assert "over the limit of 20,000,000" in field.problem


def test_node_trees_are_laid_out_and_their_links_are_valid(field):
    for tree in bpy.data.node_groups:
        assert all(link.is_valid for link in tree.links)
        assert all(link.from_node.location.x < link.to_node.location.x for link in tree.links)


def test_a_flat_shaded_box_is_grown_to_its_edges():
    field = api.add_field(scenes.primitive("cube"), density=200)
    assert field.count == pytest.approx(800, rel=0.03)
