"""A preset is one TOML file: the settings that differ from the defaults, and its images."""

import base64
import os
from pathlib import Path

from .. import toml_files
from ..errors import GrassError, unknown
from .row import Values
from .table import SETTINGS, stored_values

BUILT_IN = Path(__file__).parents[2] / "presets"
FORMAT = 1
LAST = "grass_preset"
"""A field's property: the name of the preset that it last took."""
_DEFAULTS = {row.name: row.default for row in SETTINGS.values() if row.in_presets}
_WHEN_LACKING = {name: SETTINGS[name].when_lacking for name in _DEFAULTS}
"""A user's preset may be from before a setting existed."""


def files(*folders: Path) -> dict[str, Path]:
    """The built-in presets by name, and then those in the folders."""
    found = (path for folder in (BUILT_IN, *folders) for path in sorted(folder.glob("*.toml")))
    return {path.stem.lower(): path for path in found}


def is_path(name: object) -> bool:
    return isinstance(name, os.PathLike) or str(name).lower().endswith(".toml")


def load(name: str | Path, *folders: Path) -> Values:
    """A value, in user units, for every setting that presets cover. An image is a PNG's bytes."""
    path = Path(name) if is_path(name) else files(*folders).get(str(name).lower())
    if path is None:
        raise unknown("preset", name, files(*folders))
    with toml_files.reading_toml(path) as values:
        toml_files.check_format(values, FORMAT, "preset")
        stored_values(values)
        for key, value in values.items():
            if key not in _DEFAULTS:
                raise GrassError(f"{key} belongs to a scene, and cannot be in a preset.")
            if SETTINGS[key].kind == "image":
                values[key] = _decoded(key, value)
    return (_DEFAULTS if path.parent == BUILT_IN else _WHEN_LACKING) | values


def text(values: Values) -> str:
    """All values are written, so that a later change of a default does not change the look."""
    plain = {key: values[key] for key in _DEFAULTS if values[key] is not None}
    for key, value in plain.items():
        if isinstance(value, bytes):
            plain[key] = base64.b64encode(value).decode()
    return toml_files.toml_text({"format": FORMAT, **plain})


def _decoded(key: str, value: str) -> bytes:
    try:
        return base64.b64decode(value, validate=True)
    except (TypeError, ValueError) as error:
        raise GrassError(f"{key} must be a PNG in base64. Save the preset again.") from error
