"""The artist's own presets, in Blender's folder for presets."""

import re
from pathlib import Path

import bpy

from ..core import files
from ..core.errors import GrassError, unknown
from ..core.settings import presets
from ..core.settings.row import Values


def folder() -> Path:
    return Path(bpy.utils.user_resource("SCRIPTS", path="presets/game_grass"))


def load(name: str | Path) -> Values:
    return presets.load(name, folder())


def listed() -> dict[str, Path]:
    return presets.files(folder())


def save(name: str, values: Values, *, overwrite: bool) -> Path:
    name = name.strip().lower()
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        raise GrassError(f"{name!r} cannot name a preset. Use up to 60 letters, digits and spaces.")
    if name in presets.files():
        raise GrassError(f"{name!r} is a built-in preset. Choose another name.")
    if name in listed() and not overwrite:
        raise GrassError(
            f"You already have a preset {name!r}. Choose another name, or overwrite it."
        )
    path = listed().get(name, folder() / f"{name}.toml")
    with files.replacing(path) as draft:
        draft.write_text(presets.text(values), encoding="utf-8")
    return path


def is_user_preset(name: str) -> bool:
    return name in listed() and listed()[name].parent == folder()


def remove(name: str) -> None:
    if not is_user_preset(name.lower()):
        raise unknown("preset of your own", name, list(filter(is_user_preset, listed())))
    path = listed()[name.lower()]
    path.with_suffix(".png").unlink(missing_ok=True)
    path.unlink()
