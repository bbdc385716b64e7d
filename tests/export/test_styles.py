import bpy
import numpy as np
import pytest
import scenes
from glb_file import Glb

from grass_addon import api
from grass_addon.studio import demo_scene


@pytest.mark.parametrize("preset", ["stylized", "cards", "shells"])
def test_each_style_is_a_valid_glb_with_its_material(tmp_path, preset):
    field = api.add_field(demo_scene.hills(2, 0.2), preset, shell_count=6)
    api.export_blade(field, tmp_path / "blade.glb")
    api.export_field(field, tmp_path / "field.glb")
    if preset != "shells":
        api.export_field(field, tmp_path / "instanced.glb", instanced=True, segments=1)
    for path in tmp_path.iterdir():
        glb = Glb(path)
        assert glb.complaints == []
        material = glb.json["materials"][0]
        assert ("KHR_materials_unlit" in material.get("extensions", ())) == (preset == "stylized")
        assert (material.get("alphaMode") == "MASK") == (preset != "stylized")


@pytest.mark.parametrize("kind", ["glb", "obj"])
@pytest.mark.parametrize("preset", ["cards", "shells"])
def test_an_imported_field_has_the_outline_of_the_preview(scene, tmp_path, preset, kind):
    options = {"perspective_min": 0, "perspective_max": 0, "strand_size": 0.1, "shell_count": 24}
    field = api.add_field(
        demo_scene.hills(1, 0), preset, **scenes.UNIFORM | options | {"density": 4}
    )
    scenes.camera((0, -2, 1.5), (0, 0, 0.2))
    preview = scenes.cutout(160, 120, 3)
    api.export_field(field, tmp_path / f"my field.{kind}")
    field.remove()
    (bpy.ops.wm.obj_import if kind == "obj" else bpy.ops.import_scene.gltf)(
        filepath=str(tmp_path / f"my field.{kind}")
    )
    assert scenes.overlap(scenes.render(tmp_path / "a.png", 160, 120), preview) > 0.8


def test_shells_are_stacked_layers_within_their_budget(ground, tmp_path):
    field = api.add_field(ground, "shells", **scenes.UNIFORM)
    assert api.export_field(field, tmp_path / "a.glb").segments == 36
    plan = api.export_field(field, tmp_path / "a.glb", max_triangles=9)
    glb = Glb(tmp_path / "a.glb")
    heights = [glb.array(each["attributes"]["POSITION"])[0, 1] for each in glb.primitives]
    assert (plan.triangles, heights) == (8, pytest.approx([0.125, 0.25, 0.375, 0.5]))
    assert np.all(np.diff([each["alphaCutoff"] for each in glb.json["materials"]]) > 0)
    with pytest.raises(api.GrassError, match="Shells have no instances"):
        api.export_field(field, tmp_path / "a.glb", instanced=True)
