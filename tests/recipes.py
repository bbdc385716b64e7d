"""Writes recipes, and builds them."""

import json

from grass_addon import cli
from grass_addon.batch.recipes import recipe
from grass_addon.batch.worker import building


def saved(folder, text, name="a.toml"):
    (folder / name).write_text(text, encoding="utf-8", newline="")
    return folder / name


def variants(folder, text, **changes):
    return recipe.variants(saved(folder, text), changes)


def in_this_blender(path):
    return building.scene(recipe.variants(path, {})[0].recipe)


def build(path, *options, out="out"):
    return cli.main(["build", str(path), "--out", str(path.parent / out), *options])


def record(folder):
    return json.loads((folder / "record.json").read_bytes())
