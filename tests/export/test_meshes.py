import os

import bpy
import numpy as np
import pytest
import scenes
from glb_file import Glb
from mathutils import kdtree

from grass_addon import api
from grass_addon.blender.meshes import read_triangles
from grass_addon.core.geometry.posed import Copies
from grass_addon.field.read import posed
from grass_addon.studio import demo_scene

TO_BLENDER = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])


@pytest.fixture
def hillside():
    ground = demo_scene.hills(12, 2)
    ground.location = 30, -7, 2
    return api.add_field(ground, density=60)


def imported(path):
    before = set(bpy.data.objects)
    (bpy.ops.wm.obj_import if path.suffix == ".obj" else bpy.ops.import_scene.gltf)(
        filepath=str(path)
    )
    return [obj for obj in set(bpy.data.objects) - before if obj.type == "MESH"]


def nearest(points, wanted):
    tree = kdtree.KDTree(len(points))
    for index, point in enumerate(points):
        tree.insert(point, index)
    tree.balance()
    return [[index for _, index, _ in tree.find_range(point, 1e-4)] for point in wanted]


@pytest.mark.parametrize("kind", ["obj", "glb"])
def test_the_blade_comes_back_straight_with_its_normals_and_uvs(field, tmp_path, kind):
    api.export_blade(field, tmp_path / f"blade.{kind}")
    (obj,) = imported(tmp_path / f"blade.{kind}")
    positions, normals = (each.reshape(-1, 3) for each in scenes.world_mesh([obj]))
    assert np.allclose(
        [positions.min(0), positions.max(0)], [(-0.025, 0, 0), (0.025, 0, 1)], atol=1e-5
    )
    assert np.allclose(normals[positions[:, 0].argmax()], (0.6, -0.8, 0), atol=0.03)
    mesh = read_triangles(obj.data)
    expected = positions[:, ::2] * (20, 1) + (0.5, 0)
    assert np.allclose(mesh.uvs[mesh.triangles].reshape(-1, 2), expected, atol=1e-3)


@pytest.mark.parametrize(("kind", "sides"), [("obj", 1), ("glb", 2)])
def test_the_field_comes_back_with_its_count_bounds_and_normals(hillside, tmp_path, kind, sides):
    path = tmp_path / f"field.{kind}"
    plan = api.export_field(hillside, path)
    objects = imported(path)
    positions, normals = (each.reshape(-1, 3) for each in scenes.world_mesh(objects))
    assert len(positions) == hillside.count * 9 * sides * 3 == plan.triangles * 3
    assert path.stat().st_size == pytest.approx(plan.bytes, rel=0.1)
    assert all(obj.data.color_attributes for obj in objects)

    blades, meshes = posed.posed_blades(hillside.object)
    copies, axes = Copies(meshes), blades.axes()
    places = (copies.offsets(blades, axes) + blades.positions[:, None]).reshape(-1, 3)
    assert np.allclose(
        [positions.min(0), positions.max(0)], [places.min(0), places.max(0)], atol=1e-4
    )
    for side in copies.lifted(copies.turned_normals(blades, axes), blades.grounds)[:sides]:
        pairs = zip(nearest(positions, places[::501]), side.reshape(-1, 3)[::501], strict=True)
        assert min((normals[rows] @ normal).max() for rows, normal in pairs) > 0.999


@pytest.mark.parametrize("options", [None, {}, {"instanced": True}, {"segments": 1}])
def test_the_khronos_validator_finds_nothing(hillside, tmp_path, options):
    if options is None:
        api.export_blade(hillside, tmp_path / "a.glb")
    else:
        api.export_field(hillside, tmp_path / "a.glb", **options)
    assert Glb(tmp_path / "a.glb").complaints == []


def test_merged_tiles_are_lit_from_both_sides_and_carry_wind_channels(hillside, tmp_path):
    api.export_field(hillside, tmp_path / "a.glb")
    glb, roots = Glb(tmp_path / "a.glb"), []
    assert len(glb.json["meshes"]) > 1
    assert not glb.json["materials"][0]["doubleSided"]
    for node in (node for node in glb.json["nodes"] if "mesh" in node):
        front, back = glb.json["meshes"][node["mesh"]]["primitives"]
        assert (
            glb.array(front["indices"]).reshape(-1, 3)[:, ::-1].ravel()
            == glb.array(back["indices"]).ravel()
        ).all()
        assert all(
            glb.array(side["attributes"]["NORMAL"])[:, 1].mean() > 0.5 for side in (front, back)
        )
        own = {name: glb.array(index) for name, index in front["attributes"].items()}
        (y, length), (x, z), (h, random) = (own[f"TEXCOORD_{n}"].T for n in (1, 2, 3))
        reach = np.linalg.norm(
            own["POSITION"] + node["translation"] - np.column_stack([x, y, z]), axis=1
        )
        assert (np.abs(reach / length - h) < 0.25).all()
        assert np.allclose(h, 1 - own["TEXCOORD_0"][:, 1], atol=1e-5)
        assert 0 <= random.min() < 0.05 < 0.95 < random.max() <= 1
        assert own["COLOR_0"][h == 1, 1].mean() > 4 * own["COLOR_0"][h == 0, 1].mean()
        roots.append(np.column_stack([x, y, z])[h == 1] @ TO_BLENDER)
    assert np.allclose(np.sort(np.concatenate(roots), axis=0), np.sort(hillside.roots(), axis=0))


def test_instances_stand_where_the_merged_blades_do(field, tmp_path):
    api.export_field(field, tmp_path / "merged.glb")
    api.export_field(field, tmp_path / "instanced.glb", instanced=True)
    assert Glb(tmp_path / "instanced.glb").json["extensionsRequired"] == ["EXT_mesh_gpu_instancing"]
    merged, instanced = (
        np.sort(scenes.world_mesh(imported(tmp_path / name))[0].reshape(-1, 3), axis=0)
        for name in ("merged.glb", "instanced.glb")
    )
    assert np.allclose(merged, instanced, atol=1e-4)


def test_a_budget_takes_segments_first_and_blades_last(field, tmp_path):
    def written(**options):
        plan = api.export_field(field, tmp_path / "a.glb", **options)
        glb = Glb(tmp_path / "a.glb")
        assert sum(len(glb.array(each["indices"])) for each in glb.primitives) == plan.triangles * 3
        return plan.blades, plan.segments

    assert written() == (field.count, 5)
    assert written(max_triangles=field.count * 7) == (field.count, 2)
    assert written(max_triangles=200) == (100, 1)
    right = int((field.roots()[:, 0] >= 0).sum())
    assert written(region=(0, -9, 9, 9)) == (right, 5)
    assert written(region=scenes.primitive("cube", size=18, location=(9, 0, 50))) == (right, 5)


def test_what_gltf_cannot_hold_is_refused(tmp_path):
    field = api.add_field(demo_scene.hills(100, 0), density=300, blade_segments=16)
    with pytest.raises(api.GrassError, match="at most 4 GiB"):
        api.export_field(field, tmp_path / "a.glb")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ["obj", "glb"])
def test_a_failed_export_names_its_cause_and_keeps_the_earlier_file(field, tmp_path, kind):
    earlier = tmp_path / f"a.{kind}"
    earlier.write_text("earlier")
    (tmp_path / f"folder.{kind}").mkdir()
    before = scenes.inventory()
    failures = [
        (earlier / f"b.{kind}", {}, "part of it is a file"),
        (tmp_path / f"folder.{kind}", {}, "it is a folder"),
        (tmp_path / "a.fbx", {}, "End its name with .glb or .obj"),
        (earlier, {"region": (50, 50, 60, 60)}, "No blade of Grass is in the region"),
        (earlier, {"segments": -1}, "segments must be"),
    ]
    for path, options, cause in failures:
        with pytest.raises(api.GrassError, match=cause):
            api.export_field(field, path, **options)
    assert earlier.read_text() == "earlier"
    assert sorted(os.listdir(tmp_path)) == [earlier.name, f"folder.{kind}"]  # noqa: PTH208
    api.export_field(field, earlier)
    assert scenes.inventory() == before


def test_a_name_stays_text(field, tmp_path):
    field.object.name = 'Prés "x"\nv 9 9 9'
    api.export_blade(field, tmp_path / "é b.obj")
    assert "\nv 9 9 9" not in (tmp_path / "é b.obj").read_text(encoding="utf-8")
    api.export_field(field, tmp_path / "é b.glb")
    assert Glb(tmp_path / "é b.glb").json["nodes"][-1]["name"] == field.object.name
