"""A recipe: a TOML file that describes a scene and the files to make from it."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core import presets, settings
from ..core.documents import document
from ..core.errors import GrassError, unknown
from ..core.setting import Setting, Values

BUILT_IN = Path(__file__).with_name("meadow.toml")
OUTPUTS = (
    "blade.obj", "blade.glb", "field.obj", "field.glb", "scene.blend", "preview.png", "render.png",
    "godot", "web", "maps",
)  # fmt: skip
DEFAULT_OUTPUTS = ["blade.obj", "field.glb", "scene.blend", "preview.png"]
GROUND_FORMATS = (".blend", ".glb", ".gltf", ".obj", ".fbx")
_SIZE = Setting("size", "float", 20.0, "Side of a made ground", low=0.01, high=100_000, unit="m")
_RELIEF = Setting("relief", "float", 0.0, "Height of a made ground's hills", high=10_000, unit="m")


@dataclass(frozen=True)
class Ground:
    file: Path | None
    object: str | None
    size: float
    relief: float


@dataclass(frozen=True)
class Recipe:
    path: Path
    outputs: list[str]
    ground: Ground
    fields: list[Values]


def load(path: Path) -> Recipe:
    """Checks all that can be checked without Blender."""
    with document(path) as content:
        _table(content, "recipe", ("outputs", "ground", "field"))
        outputs = _listed(content.get("outputs", DEFAULT_OUTPUTS))
        for output in outputs:
            if output not in OUTPUTS:
                raise unknown("output", output, OUTPUTS)
        fields = [_field(table, path.parent) for table in _listed(content.get("field", {}))]
        return Recipe(path, outputs, _ground(content.get("ground", {}), path.parent), fields)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _table(value: Any, name: str, keys: Collection[str]) -> None:
    if not isinstance(value, dict):
        raise GrassError(f"{name} must be a table, as in [{name}], not {value!r}.")
    for key in value:
        if key not in keys:
            raise unknown(f"{name} key", key, keys)


def _field(table: Any, folder: Path) -> Values:
    keys = {
        name
        for name, row in settings.SETTINGS.items()
        if row.kind not in ("object", "collection", "material")
    }
    _table(table, "field", {"preset", *keys})
    values = dict(table)
    for key, value in table.items():
        if presets.is_path(value) if key == "preset" else settings.SETTINGS[key].kind == "image":
            values[key] = _file(folder, value, key)
    presets.load(values.get("preset", "meadow"))
    settings.stored({name: value for name, value in table.items() if name != "preset"})
    return values


def _file(folder: Path, name: Any, what: str) -> Path:
    path = (folder / Path(str(name)).expanduser()).absolute()
    if not path.is_file():
        raise GrassError(f"The {what} file {path} does not exist. Paths start at the recipe.")
    return path


def _ground(table: Any, folder: Path) -> Ground:
    _table(table, "ground", ("file", "object", "size", "relief"))
    file = _file(folder, table["file"], "ground") if "file" in table else None
    if table.keys() & ({"size", "relief"} if file else {"object"}):
        raise GrassError("ground takes either file and object, or size and relief.")
    if file and file.suffix.lower() not in GROUND_FORMATS:
        raise unknown("ground format", file.suffix, GROUND_FORMATS)
    size, relief = (row.stored(table.get(row.name, row.default)) for row in (_SIZE, _RELIEF))
    return Ground(file, table.get("object"), size, relief)
