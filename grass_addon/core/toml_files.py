"""Reads and writes the TOML files that users keep: recipes and presets."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import GrassError

BACKSLASHES = (
    "Between double quotes a backslash starts an escape. "
    r"Put a Windows path in single quotes, as in 'C:\maps\hills.png', or write it with /."
)


@contextmanager
def reading_toml(path: Path) -> Iterator[dict[str, Any]]:
    """The file's table. Any mistake found while it is in use is reported with the file's name."""
    try:
        yield _parsed(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise GrassError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise GrassError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except GrassError as error:
        raise GrassError(f"{path}: {error}") from error


def _parsed(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = source.split("\n")[int(place[1]) - 1 if place else -1]
        cure = f" {BACKSLASHES}" if re.search(r'"[^"]*\\', line) else ""
        raise GrassError(f"{error}.{cure}") from error


def check_format(table: dict[str, Any], newest: int, what: str) -> None:
    """Takes `format` out of a file's table."""
    found = table.pop("format", newest)
    if isinstance(found, bool) or not isinstance(found, int | float) or found < 1:
        raise GrassError(f"format must be {newest}, not {found!r}.")
    if found > newest:
        raise GrassError(f"This {what} is from a newer version. Update the add-on.")


def toml_text(table: dict[str, Any]) -> str:
    """Plain values first, and then each table or list of tables as sections."""

    def lines(values: dict[str, Any]) -> str:
        return "".join(f"{key} = {_literal(value)}\n" for key, value in values.items())

    plain, sections = {}, ""
    for key, value in table.items():
        if isinstance(value, dict):
            sections += f"\n[{key}]\n{lines(value)}"
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            sections += "".join(f"\n[[{key}]]\n{lines(each)}" for each in value)
        else:
            plain[key] = value
    return lines(plain) + sections


def _literal(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_literal(k)} = {_literal(v)}' for k, v in value.items())} }}"
    # JSON's values are also TOML, but for this one control character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
