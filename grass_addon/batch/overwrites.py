"""Keeps a run from writing over a file that it reads."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..core import files
from ..core.errors import GrassError
from . import records
from .records import Record

_OF_AN_OBJ = re.compile(r"(\.mtl|_texture_\d+\.png)$")


class Targets:
    """The files that are there already, and that a run may replace or delete."""

    def __init__(self, batch: Iterable[Record], sheets: Iterable[Path]) -> None:
        paths = [path for record in batch for path in _targets(record)]
        paths += [path for path in sheets if path.parent.is_dir()]
        self._places = set(map(_place, paths))

    def __bool__(self) -> bool:
        return bool(self._places)

    def check_spared(self, recipe: Path, inputs: Iterable[Path]) -> None:
        for path in sorted(set(inputs)):
            if _place(path) in self._places and path.exists():
                raise GrassError(
                    f"{recipe} reads {path}, and the build would write over it. "
                    "Move that file, or choose another --out."
                )


def files_in(value: object) -> Iterator[Path]:
    """All that a checked recipe names."""
    if isinstance(value, Path):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from files_in(each)


def _targets(record: Record) -> Iterator[Path]:
    names = {records.NAME, *(each.name for each in record.outputs)}
    for path in record.folder.glob("*"):
        if _OF_AN_OBJ.sub(".obj", files.folded(path.name)) in names:
            # An export to a folder replaces only the files that it has listed there.
            yield from files.written(path) if path.is_dir() else [path]


def _place(path: Path) -> str:
    return files.folded(os.path.realpath(path))
