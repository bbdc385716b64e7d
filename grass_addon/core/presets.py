"""A preset is a TOML file of the settings that differ from the defaults."""

from pathlib import Path

from .documents import document
from .errors import unknown
from .setting import Values
from .settings import SETTINGS, stored

BUILT_IN = Path(__file__).parents[1] / "presets"


def files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILT_IN.glob("*.toml"))}


def load(name: str) -> Values:
    """A value, in user units, for every setting that presets cover."""
    path = files().get(str(name).lower())
    if path is None:
        raise unknown("preset", name, files())
    with document(path) as values:
        stored(values)
    return {row.name: row.default for row in SETTINGS.values() if row.in_presets} | values
