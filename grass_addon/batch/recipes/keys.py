"""The keys of a recipe's tables, each with its default and its check.

A check returns a plain value, which is the same however the user spelled it. Files become paths.
"""

import math
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...core import toml_files
from ...core.errors import GrassError, unknown
from ...core.settings import presets
from ...core.settings.export_options import BUDGET, LARGEST_PICTURE, SEGMENTS
from ...core.settings.export_targets import FILE_TARGETS, FOLDER_TARGETS, MESH_SUBJECTS
from ...core.settings.row import Kind, Setting
from ...core.settings.table import PAINTS, SETTINGS, owned_by
from . import series
from .tables import Table, check_table, listed

OUTPUTS = (
    *(subject + target.suffix for subject in MESH_SUBJECTS for target in FILE_TARGETS.values()),
    *FOLDER_TARGETS, "scene.blend", "preview.png", "render.png",
)  # fmt: skip
MESH_FILES = (".blend", ".glb", ".gltf", ".obj", ".fbx")
HEIGHT_MAPS = (".png", ".tif", ".tiff", ".exr", ".r16", ".raw")
RAW_NUMBERS = {
    "uint16": "<u2", "int16": "<i2", "float32": "<f4",
    "uint16-be": ">u2", "int16-be": ">i2", "float32-be": ">f4",
}  # fmt: skip

Check = Callable[[str, object, Path], Any]
"""From the key's name, the user's value and the recipe's folder."""


class Key(NamedTuple):
    check: Check
    default: object = None


def _setting(row: Setting) -> Check:
    def check(name: str, value: object, _folder: Path) -> object:
        try:
            return row.shown(row.stored(value))
        except GrassError as error:
            raise GrassError(str(error).replace(row.name, name, 1)) from None

    return check


def _plain(
    kind: Kind,
    default: object,
    low: float = 0,
    high: float = 1,
    *,
    unit: str = "",
    choices: tuple[str, ...] = (),
) -> Key:
    return Key(
        _setting(Setting("value", kind, default, "", low, high, unit, choices=choices)), default
    )


def _each(check: Check, *counts: int) -> Check:
    """For a list. Without `counts` it has any length, and one value stands for a list of it."""

    def each(name: str, value: object, folder: Path) -> list[object]:
        if counts and not (isinstance(value, list) and len(value) in counts):
            raise GrassError(f"{name} must be a list of {counts[0]} numbers, not {value!r}.")
        return [check(name, item, folder) for item in listed(value)]

    return each


def _file(*endings: str) -> Check:
    def check(name: str, value: object, folder: Path) -> Path | None:
        if not isinstance(value, str):
            raise GrassError(f"{name} must be the path of a file, not {value!r}.")
        if not value:
            return None
        if re.search(r"[\x00-\x1f]", value):  # As in "C:\new\table.png".
            raise GrassError(f"{name}: {value!r} has a control character. {toml_files.BACKSLASHES}")
        path = folder / os.path.expanduser(value.replace("\\", "/"))  # noqa: PTH111 (Path's own raises)
        if not path.is_file():
            near = [each.name for each in path.parent.glob("*")]
            hint = f" {unknown('file', path.name, near)}" if 0 < len(near) < 20 else ""
            raise GrassError(f"{name}: {path} does not exist. Paths start at the recipe.{hint}")
        if endings and path.suffix.lower() not in endings:
            raise unknown(f"format of {name}", path.suffix, endings)
        return path

    return check


_name = _plain("text", "").check
_number = _plain("float", 0, -1e7, 1e7).check
_frame = _plain("int", 1, 0, 1_000_000).check


def _names(name: str, value: object, folder: Path) -> str | list[str]:
    """A collection's name, or a list of objects' names."""
    return (_each(_name) if isinstance(value, list) else _name)(name, value, folder)


def _frames(name: str, value: object, folder: Path) -> list[int]:
    values = series.stepped(name, value, whole=True) if isinstance(value, dict) else value
    if not (frames := _each(_frame)(name, values, folder)):
        raise GrassError(f"{name} must hold a frame, as in [1].")
    return sorted(set(frames))


def _outputs(name: str, value: object, folder: Path) -> list[str]:
    check = _plain("choice", "", choices=OUTPUTS).check
    return list(dict.fromkeys(_each(check)("output", value, folder)))


def _preset(name: str, value: object, folder: Path) -> str | Path:
    if presets.is_path(value):
        presets.load(path := _file()(name, value, folder))
        return path
    return _plain("choice", "", choices=_PRESETS).check(name, value, folder)


def _weights(name: str, value: object, folder: Path) -> dict[str, float]:
    check = _plain("float", 1, 0, math.inf).check
    return {
        key: check(f"{name}.{key}", each, folder) for key, each in check_table(name, value).items()
    }


def _keyframes(name: str, value: object, folder: Path) -> dict[str, list[object]]:
    found: dict[str, list[object]] = {}
    for key, pairs in check_table(name, value).items():
        if key not in (numbers := [row.name for row in SETTINGS.values() if row.is_number]):
            raise unknown(f"setting in {name}", key, numbers)
        if not all(isinstance(pair, list) and len(pair) == 2 for pair in listed(pairs)):
            raise GrassError(f"{name}.{key} must be a list of [frame, value], not {pairs!r}.")
        check = _setting(SETTINGS[key])
        found[key] = [
            [_number(name, frame, folder), check(f"{name}.{key}", each, folder)]
            for frame, each in pairs
        ]
    return found


def _field_key(row: Setting) -> Key:
    checks = {"image": _file(), "collection": _names, "object": _name, "material": _name}
    return Key(checks.get(row.kind) or _setting(row))


_PRESETS = tuple(presets.files())
_SIDE = _plain("int", 1, 1, LARGEST_PICTURE).check

TOP = {
    "outputs": Key(_outputs, ["blade.obj", "field.glb", "scene.blend", "preview.png"]),
    "frames": Key(_frames, [1]),
    "fps": _plain("float", 24.0, 1, 1000),
    "include": Key(_each(_file(*MESH_FILES)), []),
    "hide": Key(_each(_name), []),
}
TABLES: dict[str, dict[str, Key]] = {
    "ground": {
        "file": Key(_file(*MESH_FILES, *HEIGHT_MAPS)),
        "object": Key(_names),
        "size": _plain("float", 20.0, 0.01, 100_000, unit="m"),
        "relief": _plain("float", 0.0, 0, 10_000, unit="m"),
        "seed": _plain("int", 0, 0, 2**31 - 1),
        "resolution": _plain("int", 1025, 2, 4097),
        "heights": _plain("choice", None, choices=("shades", "metres", "terrain-rgb", "terrarium")),
        "numbers": _plain("choice", None, choices=tuple(RAW_NUMBERS)),
        "no_data": _plain("float", None, -3.4e38, 3.4e38),
    },
    "wind": {row.name.removeprefix("wind_"): Key(_setting(row)) for row in owned_by("wind")},
    "sun": {
        "azimuth": _plain("angle", None, -360, 360, unit="°"),
        "elevation": _plain("angle", None, -90, 90, unit="°"),
        "strength": _plain("float", None, 0, 1e6),
        "color": _plain("color", None),
        "shadows": _plain("bool", True),
    },
    "sky": {
        "color": _plain("color", None),
        "image": Key(_file()),
        "world": Key(_name),
        "strength": _plain("float", 1.0, 0, 1e6),
    },
    "picture": {
        "size": Key(_each(_SIDE, 2), [1280, 720]),
        "samples": _plain("int", 32, 1, 65_536),
        "view_transform": Key(_name, "Standard"),
        "exposure": _plain("float", 0.0, -32, 32),
        "transparent": _plain("bool", False),
    },
    "export": {
        "instanced": _plain("bool", False),
        "segments": Key(_setting(SEGMENTS), 0),
        "max_triangles": Key(_setting(BUDGET), 0),
        "region": Key(_each(_number, 4)),
    },
}
LISTS: dict[str, dict[str, Key]] = {
    "field": {
        "preset": Key(_preset, "meadow"),
        "name": Key(_name),
        "weights": Key(_weights),
        "trails": Key(_each(_frame, 2)),
        "keyframes": Key(_keyframes),
        "painted": Key(_each(_plain("choice", "", choices=tuple(PAINTS)).check)),
        "map_frame": Key(_each(_number, 12)),
    }
    | {row.name: _field_key(row) for row in SETTINGS.values() if row.owner != "wind"},
    "camera": {
        "name": Key(_name),
        "object": Key(_name),
        "location": Key(_each(_number, 3)),
        "target": Key(_each(_number, 3)),
        "rotation": Key(_each(_number, 3)),
        "lens": _plain("float", None, 1, 5000, unit="mm"),
        "ortho": _plain("float", None, 0.001, 1e6, unit="m"),
    },
}


def checked(name: str, given: Table, keys: Mapping[str, Key], folder: Path) -> Table:
    """A table's values and the defaults. A key that has neither is left out."""
    found = {key: each.default for key, each in keys.items() if each.default is not None}
    for key, value in given.items():
        if key not in keys:
            raise unknown(
                f"{name or 'recipe'} key", key, keys if name else [*TOP, *TABLES, *LISTS, "sweep"]
            )
        found[key] = keys[key].check(f"{name}.{key}".lstrip("."), value, folder)
    return found
