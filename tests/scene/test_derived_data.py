"""Whatever a script changes, the next read, export, render or save is that of a fresh field."""

import json
import os
import zlib

import bpy
import numpy as np
import pytest
import scenes
from script_edits import EDITS, Level

from grass_addon import api
from grass_addon.field import handlers

SEEDS = range(int(os.environ.get("GRASS_SEEDS", 2)))
SIZE = 48, 48


def read(level, folder):
    return np.append(level.field.roots().ravel(), level.field.count)


def export(level, folder):
    """Every number in an engine's pack."""
    api.export_web(level.field, folder)
    data = zlib.decompress((folder / "grass.grass").read_bytes())
    start = 4 + int.from_bytes(data[:4], "little")

    def numbers(value):
        if isinstance(value, dict) and "at" in value:
            kind = "u1" if value["bytes"] == np.prod(value["shape"]) else "<f4"
            return [np.frombuffer(data, kind, np.prod(value["shape"]), start + value["at"])]
        if isinstance(value, dict | list):
            members = value.values() if isinstance(value, dict) else value
            return [each for member in members for each in numbers(member)]
        return [[value]] if isinstance(value, int | float) else []

    pack = json.loads(data[4:start])
    del pack["to_map"][2:]  # A painted map keeps the height that the ground had when it was made.
    return np.nan_to_num(np.concatenate(numbers(pack)))


def preview(level, folder):
    return scenes.picture(*SIZE)


def render(level, folder):
    return scenes.render(folder / "render.png", *SIZE, samples=1)


def save(level, folder):
    """The file is rendered later, as that needs it open."""
    bpy.ops.wm.save_as_mainfile(
        filepath=str(folder / "saved.blend"), copy=True, relative_remap=False
    )
    (folder / "map.png").write_bytes(level.file.read_bytes())
    return folder


def render_without_the_add_on(folder, level):
    handlers.unregister()
    level.file.write_bytes((folder / "map.png").read_bytes())
    bpy.ops.wm.open_mainfile(filepath=str(folder / "saved.blend"))
    pixels = render(None, folder)
    bpy.ops.wm.read_homefile(use_empty=True)
    return pixels


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("use", [read, export, preview, render, save])
def test_after_random_edits_a_field_equals_a_fresh_one(use, seed, tmp_path_factory):
    new_folder, seed = tmp_path_factory.mktemp, [seed, *use.__name__.encode()]
    order = np.random.default_rng(seed).permutation(len(EDITS))
    rounds = [[EDITS[index] for index in each] for each in np.array_split(order, 4)]
    start = {"open_world": bool(seed[0] % 2)}

    level, results = Level(new_folder("edited"), seed, **start), []
    level.add_field()
    for edits in rounds:
        for edit in edits:
            edit(level)
        results.append(use(level, new_folder("result")))
    if use is save:
        results, use = [render_without_the_add_on(each, level) for each in results], render

    for count, result in enumerate(results, 1):
        fresh = Level(new_folder("fresh"), seed, **start)
        for edit in (edit for edits in rounds[:count] for edit in edits):
            edit(fresh)
        fresh.add_field()
        expected, story = use(fresh, new_folder("result")), [e.__name__ for e in rounds[count - 1]]
        assert expected.shape == result.shape, story
        assert np.allclose(result, expected, rtol=0, atol=1e-4), story
        assert expected.any()
