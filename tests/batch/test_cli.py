import os
import subprocess
import sys

import bpy
import numpy as np
import pytest
import scenes
from toolchain import PROJECT

from grass_addon import api, cli
from grass_addon.scene import images


def recipe(folder, text, name="a.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return ["build", str(folder / name), "--out", str(folder / "out")]


def test_the_command_finds_blender_and_builds_the_meadow(blender, tmp_path):
    command = [sys.executable, "-m", "grass_addon", "build", "--out", tmp_path]
    subprocess.run(command, cwd=PROJECT, env=os.environ | {"BLENDER": str(blender)}, check=True)
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"blade.obj", "blade.glb", "field.glb", "scene.blend", "preview.png"}
    near = scenes.read_png(tmp_path / "preview.png")[:300]
    assert (near[..., 1] > 2 * near[..., 2]).mean() > 0.9


def test_the_installed_extension_has_the_command(blender, shared_window, tmp_path):
    arguments = recipe(tmp_path, 'outputs = ["field.obj"]\n[ground]\nsize = 2')
    subprocess.run([blender, "-c", "grass", *arguments], env=shared_window.environment, check=True)
    assert (tmp_path / "out" / "field.obj").stat().st_size > 100_000


def test_a_recipe_takes_its_ground_from_a_file_beside_it(ground, tmp_path):
    scenes.primitive("cube")
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "prés 1.glb"))
    text = '\ufeffoutputs=["scene.blend"]\r\n[ground]\r\nfile="prés 1.glb"\r\nobject="Ground"\r\n'
    assert cli.main(recipe(tmp_path, text + '[[field]]\r\npreset = "Lawn"\r\ndensity = 100')) == 0
    assert api.fields()[0].count == pytest.approx(1600, rel=0.05)
    assert (tmp_path / "out" / "scene.blend").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("outputs = [", "a.toml"),
        ('outputs = ["feild.glb"]', "Did you mean 'field.glb'"),
        ('[ground]\nfile = "none.glb"', "does not exist"),
        ("[[field]]\ndensty = 1", "Did you mean 'density'"),
        ("[[field]]\ndensity = -1", "density must be"),
    ],
)
def test_a_wrong_recipe_names_its_cause_before_any_work(tmp_path, capsys, text, cause):
    assert cli.main(recipe(tmp_path, text)) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_recipe_writes_every_kind_of_output_for_several_styles(tmp_path):
    (tmp_path / "growth.png").write_bytes(images.to_png(np.full((4, 4, 3), 0.5)))
    text = """
        outputs = ["blade.glb", "field.glb", "godot", "web", "maps"]
        ground = { size = 2 }
        field = [
            { preset = "moss", shell_count = 3 },
            { preset = "cards", growth_map = "growth.png" },
        ]
    """
    assert cli.main(recipe(tmp_path, text)) == 0
    names = {path.name for path in (tmp_path / "out").iterdir()}
    assert names >= {"blade-2.glb", "field.glb", "field-2.glb", "godot", "web", "maps", "maps-2"}
    assert api.get_map(api.fields()[1], "growth") == pytest.approx(0.5, abs=0.01)
