"""A recipe: a TOML file that describes a scene, the files to make from it, and its variants."""

import math
from collections.abc import Mapping, Set
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ...core import toml_files
from ...core.errors import GrassError, unknown
from ...core.settings.export_options import RECIPE_FORMAT
from ...core.settings.export_targets import FILE_TARGETS
from ...core.settings.table import SETTINGS, owned_by
from . import keys, series
from .keys import LISTS, TABLES, TOP
from .tables import Table, check_table, listed

BUILT_IN = Path(__file__).with_name("meadow.toml")

_WIND = {row.name: row.name.removeprefix("wind_") for row in owned_by("wind")}
_WHOLE = {"seed", "resolution", "samples", "segments", "max_triangles", "loop", "frames"} | {
    row.name for row in SETTINGS.values() if row.kind == "int"
}


@dataclass(frozen=True)
class Variant:
    name: str
    """Its folder. It is empty for a recipe without a sweep."""
    varied: Table
    recipe: Table
    """Checked, and with every default."""
    home: Path
    """The recipe's folder."""


def variants(path: Path, changes: Mapping[str, object]) -> list[Variant]:
    """Checks all that can be checked without Blender. A key in `changes` is no longer swept."""
    with toml_files.reading_toml(path) as content:
        toml_files.check_format(content, RECIPE_FORMAT, "recipe")
        sweep = dict(_leaves(content.pop("sweep", {})))
        base = _tidied(content)
        fixed = {place for key in changes for place in _places(base, key)}
        axes = _axes({key: each for key, each in sweep.items() if not _places(base, key) <= fixed})
        found = []
        for number, choice in enumerate(product(*axes), 1):
            varied, table = {key: each for part in choice for key, each in part.items()}, base
            for key, value in (*varied.items(), *changes.items()):
                table = _changed(table, key, value)
            name, home = f"{number:04}" * bool(sweep), path.absolute().parent
            found.append(Variant(name, varied, _resolved(table, home), home))
        return found


def _leaves(table: object, prefix: str = "") -> list[tuple[str, object]]:
    """TOML reads `sun.elevation = ...` as a table in a table."""
    if not isinstance(table, dict):
        raise GrassError(f"sweep must be a table, as in [sweep], not {table!r}.")
    found: list[tuple[str, object]] = []
    for key, value in table.items():
        is_group = isinstance(value, dict) and (key in TABLES | LISTS or key.isdecimal())
        found += _leaves(value, f"{prefix}{key}.") if is_group else [(prefix + key, value)]
    return found


def _axes(sweep: Table) -> list[list[Table]]:
    """Lists and ranges multiply. The random keys are drawn together, as one more axis."""
    axes, drawn = [], {}
    for key, value in sweep.items():
        name = f"sweep.{key}"
        whole = key == "picture.size" or key.split(".")[-1].removeprefix("wind_") in _WHOLE
        if isinstance(value, dict) and "samples" in value:
            drawn[key] = series.drawn(name, value, whole)
            continue
        values = series.stepped(name, value, whole) if isinstance(value, dict) else value
        if not (isinstance(values, list) and values):
            raise GrassError(f"{name} must be a list of values or a range, not {value!r}.")
        axes.append([{key: each} for each in values])
    if len(set(map(len, drawn.values()))) > 1:
        raise GrassError(f"{', '.join(drawn)} are drawn together. Give them the same samples.")
    if drawn:
        axes.append(
            [dict(zip(drawn, row, strict=True)) for row in zip(*drawn.values(), strict=True)]
        )
    if (total := math.prod(map(len, axes))) > series.LIMIT:
        raise GrassError(f"The sweep has {total:,} variants. The limit is {series.LIMIT:,}.")
    return axes


def _tidied(content: Table) -> Table:
    """Each section is there. The wind belongs to the scene, though a field may state it."""
    tables = {name: content.get(name, {}) for name in TABLES}
    lists = {name: listed(content.get(name, {})) for name in LISTS}
    for name, each in [*tables.items(), *((n, t) for n, items in lists.items() for t in items)]:
        check_table(name, each)
    for field in lists["field"]:
        tables["wind"] |= {_WIND[key]: field.pop(key) for key in _WIND.keys() & field.keys()}
    return content | tables | lists


def _place(table: Table, key: str) -> tuple[str, int | None, str]:
    """The section, the row of it if just one, and the name that a dotted key stands for."""
    *path, name = key.split(".")
    if not path and name in TOP:
        return "", None, name
    section, *row = path or ["field"]
    if section == "field" and name in _WIND:
        return "wind", None, _WIND[name]
    known = (TABLES | LISTS).get(section, ())
    if name not in known or len(row) > (section in LISTS):
        names = [
            f"{each}.{name}"
            for each, section_keys in (TABLES | LISTS).items()
            for name in section_keys
        ]
        raise unknown("key", key, [*TOP, *LISTS["field"], *_WIND, *names])
    if row and not (row[0].isdecimal() and 1 <= int(row[0]) <= len(table[section])):
        raise GrassError(f"{key}: the number of a {section} runs from 1 to {len(table[section])}.")
    return section, int(row[0]) - 1 if row else None, name


def _places(table: Table, key: str) -> set[tuple[str, int | None, str]]:
    section, row, name = _place(table, key)
    rows = range(len(table[section])) if section in LISTS and row is None else [row]
    return {(section, each, name) for each in rows}


def _changed(table: Table, key: str, value: object) -> Table:
    section, row, name = _place(table, key)
    if section in LISTS:
        rows = enumerate(table[section])
        return table | {section: [t | {name: value} if row in (None, n) else t for n, t in rows]}
    return table | ({section: table[section] | {name: value}} if section else {name: value})


def _resolved(table: Table, folder: Path) -> Table:
    top = {key: value for key, value in table.items() if key not in TABLES | LISTS}
    found = keys.checked("", top, TOP, folder)
    found |= {
        name: keys.checked(name, table[name], section_keys, folder)
        for name, section_keys in TABLES.items()
    }
    for name, section_keys in LISTS.items():
        if not table[name]:
            raise GrassError(f"{name} is an empty list. Add a [[{name}]], or leave the key out.")
        found[name] = [
            keys.checked(
                name if len(table[name]) == 1 else f"{name}.{number}", each, section_keys, folder
            )
            for number, each in enumerate(table[name], 1)
        ]
    _check_together(found, table["ground"].keys())
    return found


def _check_together(recipe: Table, ground_keys: Set[str]) -> None:
    file = recipe["ground"].get("file")
    kind, takes = "made hills", {"size", "relief", "seed"}
    if file and file.suffix.lower() in keys.MESH_FILES:
        kind, takes = "a mesh file", {"object"}
    elif file:
        kind, takes = "a height map", {"size", "relief", "resolution", "heights", "no_data"}
        if file.suffix.lower() in (".r16", ".raw"):
            takes.add("numbers")
        if "relief" not in ground_keys:  # Only the file can tell whether it needs one.
            del recipe["ground"]["relief"]
    if wrong := sorted(ground_keys - takes - {"file"}):
        raise GrassError(
            f"ground.{wrong[0]} does not go with {kind}. Use: {', '.join(sorted(takes))}."
        )
    if len([key for key in ("color", "image", "world") if recipe["sky"].get(key)]) > 1:
        raise GrassError("sky takes one of color, image and world.")
    for camera in recipe["camera"]:
        aims, place = camera.keys() & {"target", "rotation"}, camera.get("location")
        if len(aims) != bool(place) or (
            place and (camera.get("object") or place == camera.get("target"))
        ):
            raise GrassError(
                "A camera takes an object, or a location with either a rotation or another "
                "place as its target."
            )
    for target in FILE_TARGETS.values() if recipe["export"]["instanced"] else ():
        if not target.has_instances and (name := f"field{target.suffix}") in recipe["outputs"]:
            raise GrassError(f"{name} cannot hold instances. Leave it or export.instanced out.")
