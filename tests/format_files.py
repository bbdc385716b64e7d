"""Writes the files of tests/stored for the current format. scripts/new_format.py runs it."""

import json
from pathlib import Path

import bpy
import scenes
import tree_digests

from grass_addon import api
from grass_addon.blender import tags
from grass_addon.studio import demo_scene

STORED = Path(__file__).with_name("stored")


def write_digests():
    path = STORED / f"trees-{tags.FORMAT}.json"
    known = json.loads(path.read_bytes()) if path.exists() else {}
    known[tree_digests.VERSION] = tree_digests.current()
    path.write_text(json.dumps(known, indent=1) + "\n")


def write_field():
    """Fields with some of all that a file keeps: keyframes, masks, paint, trails and a plant."""
    demo_scene.clear()
    scene, ground = bpy.context.scene, demo_scene.hills(6, 0.3)
    scene.frame_end = 50
    demo_scene.daylight(scene)
    scenes.camera((0, -5, 2))
    rock = scenes.primitive("cube", size=0.8, location=(1, 1, 0))
    grass = api.add_field(ground, density=80, mask_clear=[rock], pushers=[scenes.rolling_ball()])
    for frame, strength in ((1, 0.2), (40, 1.5)):
        grass.update(wind_strength=strength)
        grass.keyframe("wind_strength", frame)
    api.set_map(grass, "cut", [[0.6, 0], [0, 0]])
    api.record_trails(grass)
    api.add_field(ground, plant=scenes.leaf((1, 0, 0)), seed=2).object.name = "Leaves"
    api.add_field(ground, "cards", open_world=True).object.name = "World"
    scene.frame_set(20)
    facts = {}
    for field in api.fields():
        roots = field.roots()
        settings = {name: getattr(each, "name", each) for name, each in field.settings().items()}
        mean = roots.mean(axis=0).tolist()
        facts[field.object.name] = {"settings": settings, "blades": len(roots), "mean": mean}
    path = STORED / f"field-{tags.FORMAT}.blend"
    draft = Path(bpy.app.tempdir, path.name)  # A .blend holds the path that it was saved to.
    bpy.ops.wm.save_as_mainfile(filepath=str(draft), compress=True, copy=True)
    path.write_bytes(draft.read_bytes())
    path.with_suffix(".json").write_text(json.dumps(facts, indent=1) + "\n")
