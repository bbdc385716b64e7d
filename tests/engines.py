"""Runs exports in real Godot and real Chromium, and returns what they show."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import bpy
import scenes

from grass_addon import api
from grass_addon.blender.scenes import current_seconds

SIZE = 480, 300
SCRIPT = """extends SceneTree
func _initialize():
\tvar main = load({scene}).instantiate()
\troot.add_child(main)
\tif not {staged}:
\t\troot.transparent_bg = true
\t\tmain.get_node("Sky").environment.background_mode = Environment.BG_CLEAR_COLOR
\tvar field = main.get_node("Fields").get_child(0)
\tfor each in main.get_node("Fields").get_children():
\t\teach.playing = false
\t\tassert(each.shows_ground)
\t\teach.shows_ground = {staged}
\t\teach.seconds = {seconds}
\tawait process_frame
{steps}
\tquit()
"""
SHOT = """\t{step}
\tfor _frame in 2:
\t\tawait RenderingServer.frame_post_draw
\troot.get_texture().get_image().save_png({path})"""


def _prepared():
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    bpy.context.view_layer.update()
    return current_seconds(scene)


def godot(*arguments):
    scenes.require(shutil.which("godot") and shutil.which("xvfb-run"), "godot and xvfb-run")
    command = [
        "xvfb-run",
        "-a",
        "godot",
        "--audio-driver",
        "Dummy",
        "--resolution",
        "{}x{}".format(*SIZE),
    ]
    done = subprocess.run(
        [*command, *arguments], capture_output=True, text=True, timeout=200, check=False
    )
    output = done.stdout + done.stderr
    # The virtual screen has no V-Sync.
    complaints = [
        line
        for line in output.splitlines()
        if re.search("ERROR|WARNING", line) and "V-Sync" not in line
    ]
    assert (done.returncode, complaints) == (0, []), output[-3000:]


def game(folder):
    """A project of the user's, with the export somewhere inside it. Returns the scene's path."""
    _prepared()
    api.export_godot(api.fields(), folder / "exported", project=True)
    shutil.copytree(
        folder / "exported",
        folder / "game" / "art" / "my grass",
        ignore=shutil.ignore_patterns("project.godot"),
    )
    settings = "config_version=5\n[rendering]\nanti_aliasing/quality/msaa_3d=2\n"
    (folder / "game" / "project.godot").write_text(settings)
    return "res://art/my grass/main.tscn"


def in_godot(folder, *steps, method="forward_plus", staged=False, packed=False):
    paths = [folder / f"godot{number}.png" for number in range(len(steps))]
    shots = (
        SHOT.format(step=step or "pass", path=json.dumps(str(path)))
        for step, path in zip(steps, paths, strict=True)
    )
    script = SCRIPT.format(
        scene=json.dumps(game(folder)),
        seconds=_prepared(),
        steps="\n".join(shots),
        staged=json.dumps(staged),
    )
    (folder / "game" / "shots.gd").write_text(script)
    source = "--path", folder / "game"
    if packed:
        preset = '[preset.0]\nname="Linux"\nplatform="Linux"\nexport_filter="all_resources"\n'
        preset += 'include_filter=""\nexclude_filter=""\nrunnable=true\n[preset.0.options]\na=0\n'
        (folder / "game" / "export_presets.cfg").write_text(preset)
        godot(*source, "--headless", "--export-pack", "Linux", folder / "game.pck")
        shutil.rmtree(folder / "game")
        source = "--main-pack", folder / "game.pck"
    godot(*source, "--rendering-method", method, "-s", "res://shots.gd")
    return [scenes.read_png(path) for path in paths]


def in_browser(folder, *steps, staged=False, title=None):
    scenes.require(shutil.which("chromium") and shutil.which("node"), "chromium and node")
    seconds = _prepared()
    api.export_web(api.fields(), folder / "web")
    job = {
        "chromium": shutil.which("chromium"), "page": str(folder / "web" / "index.html"),
        "size": SIZE, "steps": steps, "seconds": seconds, "out": str(folder), "staged": staged,
    }  # fmt: skip
    script = Path(__file__).parent / "export" / "browse.js"
    report = json.loads(
        subprocess.check_output(["node", script], input=json.dumps(job).encode(), timeout=200)
    )
    assert report["complaints"] == []
    assert title in (None, report["title"])
    return [scenes.read_png(folder / f"web{number}.png") for number in range(len(steps))]
