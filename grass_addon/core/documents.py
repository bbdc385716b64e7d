"""Reads the TOML files that users write: recipes and presets."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import GrassError


@contextmanager
def document(path: Path) -> Iterator[dict[str, Any]]:
    """The file's table. Any mistake found while it is in use is reported with the file's name."""
    try:
        yield tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise GrassError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise GrassError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (tomllib.TOMLDecodeError, GrassError) as error:
        raise GrassError(f"{path}: {error}") from error
