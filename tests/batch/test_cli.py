"""The command, with real Blender processes as its workers."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import bpy
import numpy as np
import pytest
import scenes
from recipes import build, record, saved
from toolchain import PROJECT

from grass_addon import cli
from grass_addon.batch import installs
from grass_addon.blender import images
from grass_addon.core.errors import GrassError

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


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("out/maps/density.png", "outputs = 'maps'\nfield.density_map = '{}'"),
        ("out/sheet.png", "field.texture = '{}'\nsweep.seed = [1]"),
        ("out/Preview.PNG", "sky.image = '{}'"),
        ("out/field_texture_1.png", "outputs = 'field.obj'\nfield.texture = '{}'"),
        ("out/0001/thumbnail.png", "outputs = 'blade.glb'\nsweep.texture = ['', '{}']"),
    ],
)
def test_no_picture_that_any_variant_reads_is_written_over(tmp_path, capsys, name, text):
    (path := tmp_path / name).parent.mkdir(parents=True)
    path.write_text("A week's work")
    path.with_name(".grass-files").write_text(path.name)
    recipe, before = saved(tmp_path, text.format(name)), contents(tmp_path)
    options = ["--shard=1/2"] * ("0001" in name)
    assert build(recipe, *options) == 2
    assert f"reads {path}, and the build would write over it" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_no_recipe_and_no_input_of_another_recipe_is_written_over(tmp_path, capsys):
    assert build(saved(tmp_path, "", "record.json"), out=".") == 2
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "field.glb").touch()
    paths = saved(tmp_path, ""), saved(tmp_path, "include = 'a/field.glb'", "b.toml")
    assert cli.main(["build", *map(str, paths), "--out", str(tmp_path)]) == 2
    assert capsys.readouterr().err.count("would write over it") == 2


@pytest.mark.parametrize("spared", ["field.mtl", "preview.png"])
def test_no_file_that_an_input_leads_to_is_written_over(tmp_path, capsys, spared):
    (out := tmp_path / "out" / "0001").mkdir(parents=True)
    triangle = "v 0 0 0\nv 1 0 0\nv 0 0 -1\nusemtl Soil\nf 1 2 3\n"
    (tmp_path / "g.obj").write_text(f"mtllib out/0001/field.mtl\n{triangle}")
    (out / "field.mtl").write_text(f"newmtl Soil\nmap_Kd {out / 'preview.png'}\n")
    (out / "preview.png").write_bytes(images.to_png(np.ones((2, 2, 3))))
    text = f"outputs = '{spared.replace('.mtl', '.obj')}'\nsweep.include = [[], ['g.obj']]"
    recipe, before = saved(tmp_path, text), contents(tmp_path)
    assert build(recipe, *["--shard=1/2"] * (spared == "field.mtl")) == 2
    assert f"{spared}, and the build would write over it" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_a_batch_and_its_dry_run_say_what_the_panel_would(ground, tmp_path, capsys):
    scenes.rolling_ball().name = "Ball"
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"), copy=True)
    text = """
        outputs = "blade.glb"
        ground = { file = "a.blend", object = "Ground" }
        field = [
            { name = "Early", density = 5, pushers = ["Ball"], trails = [1, 3] },
            { name = "Late", density = 5, pushers = ["Ball"], trails = [1, 5] },
            { name = "Dense", keyframes = { density = [[1, 5]] }, density_map = "black.png" },
        ]
    """
    (tmp_path / "black.png").write_bytes(images.to_png(np.zeros((2, 2, 3))))
    assert build(path := saved(tmp_path, text), "--dry-run") == 0
    planned = capsys.readouterr().err
    assert build(path) == 0
    notes = record(out := tmp_path / "out")["notes"]
    assert [note.split(":")[0] for note in notes] == ["Early", "Dense"]
    assert planned == capsys.readouterr().err == "".join(f"grass: {out}: {n}\n" for n in notes)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@scenes.once
@pytest.mark.parametrize(("sent", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_busy_worker_ends_with_the_command(blender, tmp_path, sent, status):
    text = "outputs = ['blade.glb', 'render.png']\nground.size = 2\npicture.samples = 60000"
    with command(blender, "build", saved(tmp_path, text), "--out", tmp_path) as process:
        assert "blade.glb" in process.stdout.readline()
        tasks = Path(f"/proc/{process.pid}/task").iterdir()
        (worker,) = [pid for task in tasks for pid in (task / "children").read_text().split()]
        time.sleep(2)
        process.send_signal(getattr(signal, sent))
        assert process.wait(20) == status
    deadline = time.monotonic() + 30
    while is_running(worker) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not is_running(worker)
    assert not (tmp_path / "render.png").exists()


def test_a_worker_does_not_take_the_numpy_beside_the_package(blender, tmp_path):
    shutil.copytree(PROJECT / "grass_addon", tmp_path / "grass_addon")
    (tmp_path / "numpy.py").write_text("raise ImportError('This is for another Python.')")
    entry = tmp_path / "grass_addon" / "batch" / "entry.py"
    done = subprocess.run(
        [blender, "-b", "--factory-startup", "--python", entry],
        input=b'["check", {}]\n',
        capture_output=True,
        check=True,
    )
    assert b'{"failure": "TypeError: _check() missing' in done.stdout


@pytest.mark.parametrize(
    "place",
    [
        "Programs/Blender Foundation/Blender 5.2/blender.exe",
        "Programs/Steam/steamapps/common/Blender/blender.exe",
        "Applications/Blender 4.5.app/Contents/MacOS/Blender",
        "blender-5.2.2-linux-x64/blender",
    ],
)
def test_an_installed_blender_is_found_without_path(blender, tmp_path, monkeypatch, place):
    (program := tmp_path / place).parent.mkdir(parents=True)
    program.symlink_to(blender)
    (broken := tmp_path / "Programs/Blender Foundation/Blender 9.9/blender.exe").parent.mkdir(
        parents=True
    )
    broken.touch()
    monkeypatch.delenv("BLENDER", raising=False)
    for name, value in {"PATH": "none", "HOME": "", "PROGRAMFILES": "Programs"}.items():
        monkeypatch.setenv(name, str(tmp_path / value))
    assert {program, broken} <= set(installs.installed())
    assert installs.find_blender()[1] >= bpy.app.version
    if ".app" in place:
        monkeypatch.setenv("BLENDER", str(program.parents[2]))
        assert installs.find_blender() == (program, bpy.app.version)
    monkeypatch.setenv("BLENDER", str(broken))
    with pytest.raises(GrassError, match="Set BLENDER"):
        installs.find_blender()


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
