"""The command, with real Blender processes as its workers."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import bpy
import pytest
import scenes
from recipes import build, record, saved
from toolchain import PROJECT

from grass_addon import cli

SWEEP = """
    outputs = ["field.glb", "field.obj"]
    picture.size = [64, 40]
    ground = { size = 2, relief = 0.2 }
    [sweep]
    preset = ["meadow", "cards"]
    seed = [1, 2]
"""


def command(blender, *arguments):
    environment = os.environ | {"BLENDER": str(blender)}
    call = [sys.executable, "-m", "grass_addon", *arguments]
    return subprocess.Popen(call, cwd=PROJECT, env=environment, stdout=subprocess.PIPE, text=True)


def meshes(folder, read=lambda path: path.read_bytes()):
    return {path.relative_to(folder): read(path) for path in folder.rglob("field.[go]*")}


def times(folder):
    return meshes(folder, lambda path: path.stat().st_mtime_ns)


def test_the_command_finds_blender_and_quietly_builds_the_meadow(blender, tmp_path):
    with command(blender, "build", "--out", tmp_path) as process:
        *lines, last = process.stdout.read().splitlines()
    assert (process.returncode, last) == (0, "1 built, 0 up to date, 0 failed")
    names = {"blade.obj", "blade.glb", "field.glb", "scene.blend", "preview.png"}
    assert set(lines) == {f"Wrote {tmp_path / name}" for name in names}
    assert {path.name for path in tmp_path.iterdir()} == names | {"record.json"}
    near = scenes.read_png(tmp_path / "preview.png")[:300]
    assert (near[..., 1] > 2 * near[..., 2]).mean() > 0.9


def test_the_installed_extension_has_the_command_and_runs_the_examples(
    blender, shared_window, tmp_path
):
    for script in (PROJECT / "assets" / "scripts").iterdir():
        options = ["-b", "--python-exit-code", "1", "--python", script]
        subprocess.run([blender, *options], env=shared_window.environment, cwd=tmp_path, check=True)
    assert (tmp_path / "frost.glb").stat().st_size > 100_000
    arguments = "grass build crop_circle.toml --out out --set outputs=field.obj".split()  # noqa: SIM905
    subprocess.run(
        [blender, "-c", *arguments], env=shared_window.environment, cwd=tmp_path, check=True
    )
    assert "\nmtllib field.mtl\n" in (tmp_path / "out" / "field.obj").read_text()


@scenes.once
def test_files_are_the_same_after_a_kill_and_in_shards_and_only_changes_are_redone(
    blender, tmp_path, capsys
):
    path, out = saved(tmp_path, SWEEP), tmp_path / "out"
    with command(blender, "build", path, "--out", out) as process:
        while not (out / "0002" / "field.glb").exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    first = (out / "0001" / "field.glb").stat().st_mtime_ns
    assert build(path) == 0
    assert (out / "0001" / "field.glb").stat().st_mtime_ns == first
    assert not list(out.rglob(".grass-*"))
    assert build(path, "--shard=2/2", "--jobs=2", out="shards") == 0
    assert len(meshes(tmp_path / "shards")) == 4
    assert build(path, "--shard=1/2", out="shards") == 0
    assert meshes(out) == meshes(tmp_path / "shards")
    assert len(set(meshes(out).values())) == 8

    last = record(out / "0004")
    assert last["varied"] == {"preset": "cards", "seed": 2}
    assert last["fields"][0]["settings"]["style"] == "cards"
    assert (last["blades"] > 10, last["seconds"] > 0) == (True, True)
    assert last["versions"]["blender"] in bpy.app.version_string
    sheet = scenes.read_png(out / "sheet.png")
    assert (sheet[..., 1] > 2 * sheet[..., 2]).mean() > 0.1
    assert 0.003 < (sheet[:60, :, :3].min(axis=-1) > 0.4).mean() < 0.3  # Letters.

    before = times(out)
    capsys.readouterr()
    assert build(path) == 0
    assert capsys.readouterr().out == "0 built, 4 up to date, 0 failed\n"
    (out / "0001" / "field.obj").write_text("cut short")
    assert (
        build(saved(tmp_path, SWEEP.replace("[1, 2]", "[1, 3]")), "--set", "sun.elevation=9") == 0
    )
    redone = {str(name) for name, when in times(out).items() if when != before[name]}
    assert redone == {"0001/field.obj"} | {
        f"000{n}/field.{e}" for n in (2, 4) for e in ("glb", "obj")
    }


@scenes.once
def test_a_failing_variant_or_output_is_reported_and_the_rest_go_on(tmp_path, capsys):
    path = saved(tmp_path, SWEEP.split("[sweep]")[0] + "sweep.density = [0, 20, 30]")
    (tmp_path / "out" / "0002" / "field.glb").mkdir(parents=True)
    assert build(path) == 1
    complaints = capsys.readouterr().err
    assert re.search(r"0001: No blade grows.*\n.*0002: field.glb: .* is a folder", complaints)
    assert [len(record(tmp_path / "out" / f"000{n}")["outputs"]) for n in (1, 2, 3)] == [0, 2, 3]


@scenes.once
def test_a_blender_that_dies_costs_one_variant(blender, tmp_path):
    path, out = saved(tmp_path, SWEEP), tmp_path / "out"
    with command(blender, "build", path, "--out", out) as process:
        while not (out / "0001" / "field.glb").exists() and process.poll() is None:
            time.sleep(0.01)
        for task in Path(f"/proc/{process.pid}/task").iterdir():
            for child in (task / "children").read_text().split():
                os.kill(int(child), 9)
        assert "3 built, 0 up to date, 1 failed" in process.stdout.read()
    assert process.returncode == 1


def test_a_blend_is_checked_first_runs_no_script_and_counts_by_its_content(
    ground, tmp_path, capsys
):
    ground.driver_add(
        "location", 0
    ).driver.expression = f"len(open({str(tmp_path / 'ran')!r}, 'w').name)"
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "prés 1.blend"), copy=True)
    (tmp_path / "ran").unlink(missing_ok=True)
    text = "outputs = 'field.glb'\nground.file = 'prés 1.blend'\nfield.density = 10\n"
    assert build(saved(tmp_path, text + "sweep.mask_clear = [['Ground'], ['Grund']]")) == 2
    assert (
        "a.toml: Unknown object for field.mask_clear 'Grund'. Did you mean"
        in capsys.readouterr().err
    )
    assert not (tmp_path / "out").exists()
    assert build(path := saved(tmp_path, text)) == 0
    assert not (tmp_path / "ran").exists()
    ground.animation_data_clear()
    ground.scale = 2, 2, 2
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "prés 1.blend"), copy=True)
    assert build(path) == 0
    assert record(tmp_path / "out")["blades"] == 640


def test_every_kind_of_output_is_written_at_about_the_size_that_a_dry_run_tells(tmp_path, capsys):
    text = """
        outputs = ["blade.glb", "field.glb", "godot", "web", "maps", "render.png"]
        frames = { from = 1, to = 9, step = 8 }
        ground.size = 6
        picture = { size = [48, 32], samples = 1 }
        camera = [{ name = "../A" }, {}]
        field = [{ preset = "moss", shell_count = 3 }, { preset = "meadow" }]
    """
    assert build(path := saved(tmp_path, text), "--dry-run") == 0
    assert not (out := tmp_path / "out").exists()
    blades, size = re.search(
        r"([\d,]+) blades, about ([\d.]+) MB", capsys.readouterr().out
    ).groups()
    assert build(path) == 0
    assert f"{record(out)['blades']:,}" == blades
    assert sum(each.stat().st_size for each in out.rglob("*")) == pytest.approx(
        float(size) * 1e6, rel=0.5
    )
    names = {
        "blade-2.glb",
        "field-2-0009.glb",
        "godot",
        "web",
        "maps-2",
        "render-a-0001.png",
        "render-2-0009.png",
    }
    assert {each.name for each in out.iterdir()} >= names
    assert (out / "field-2-0001.glb").read_bytes() != (out / "field-2-0009.glb").read_bytes()


@scenes.once
def test_the_example_recipes_build(tmp_path):
    page = (PROJECT / "docs" / "batch.md").read_text(encoding="utf-8")
    paths = [
        *(PROJECT / "assets" / "recipes").glob("*.toml"),
        saved(tmp_path, page.split("```toml")[1].split("```")[0]),
    ]
    assert (
        cli.main(
            ["build", *map(str, paths), "--out", str(tmp_path), "--set", "picture.size=[64, 40]"]
        )
        == 0
    )
    assert len(list(tmp_path.glob("*/sheet.png"))) == 3
    assert len(list(tmp_path.glob("dataset/*/preview-drone-0025.png"))) == 8


def test_presets_and_settings_are_listed(capsys):
    assert cli.main(["presets"]) == cli.main(["settings"]) == 0
    assert re.search(r"(?ms)^wheat +cards.*^density .*default 160", capsys.readouterr().out)


def test_an_input_is_never_written_over(tmp_path, capsys):
    (tmp_path / "scene.blend").write_text("A week's work")
    assert build(saved(tmp_path, "ground.file = 'scene.blend'"), out=".") == 2
    assert "would write over it" in capsys.readouterr().err
    assert (tmp_path / "scene.blend").read_text() == "A week's work"


@scenes.once
def test_a_moved_project_resumes_and_notices_a_companion_that_was_missing(tmp_path, capsys):
    (old := tmp_path / "old").mkdir()
    (old / "g.obj").write_text("mtllib g.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 -1\nf 1 2 3\n")
    assert build(saved(old, "outputs = 'field.glb'\nground.file = 'g.obj'")) == 0
    new = old.rename(tmp_path / "new")
    assert build(new / "a.toml") == 0
    (new / "g.mtl").write_text("newmtl Soil\n")
    assert build(new / "a.toml") == 0
    assert re.findall(r"(\d) built", capsys.readouterr().out) == ["1", "0", "1"]
