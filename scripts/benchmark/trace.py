"""Notes the preview's calls to Blender's `gpu` module, and passes them on. replay.py reads them."""

import hashlib
import itertools
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

import gpu
import numpy as np
from mathutils import Matrix

from grass_addon.blender import images
from grass_addon.preview import __name__

_numbers = itertools.count(1)
_entries: list[list[Any]] = []
_arrays: dict[str, np.ndarray] = {}


class _Traced:
    """A GPU object under its number. The module and all its submodules are number 0."""

    def __init__(self, real: Any, number: int) -> None:
        self.real, self.number = real, number

    def __eq__(self, other: object) -> bool:
        return self.real is _real(other)

    def __hash__(self) -> int:
        return id(self.real)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self.real, name)
        if isinstance(member, ModuleType):
            return _Traced(member, 0)

        def call(*given: Any, **named: Any) -> Any:
            keywords = {key: _real(each) for key, each in named.items()}
            # Some of Blender's constructors refuse even an empty set of keywords.
            result = member(*map(_real, given), **keywords) if named else member(*map(_real, given))
            if name.endswith("_get"):
                return result
            if name == "bind" and result is not None:
                return _bound(result, self.number)
            number = 0 if result is None else next(_numbers)
            _entries.append(["call", number, self.number, name, _plain(given), _plain(named)])
            return _Traced(result, number) if number else None

        return call if callable(member) else member


@contextmanager
def _bound(binding: Any, number: int) -> Iterator[None]:
    with binding:
        _entries.append(["call", 0, number, "enter", [], {}])
        yield
        _entries.append(["call", 0, number, "leave", [], {}])


def _real(value: Any) -> Any:
    return value.real if isinstance(value, _Traced) else value


def _plain(value: Any) -> Any:
    """As JSON can hold it. Equal arrays are stored once."""
    if isinstance(value, _Traced):
        return {"object": value.number}
    if hasattr(value, "pixels"):
        pixels = np.rint(images.pixels_of(value) * 255).astype(np.uint8)
        return [_plain(pixels), not value.colorspace_settings.is_data]
    if isinstance(value, bytes | Matrix):
        value = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else np.array(value)
    if isinstance(value, np.ndarray):
        key = hashlib.sha256(value.tobytes() + repr(value.shape).encode()).hexdigest()
        _arrays[key] = value
        return {"array": key}
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def start() -> Any:
    """From now on the preview's calls are noted, and so are those to the returned module."""
    traced = _Traced(gpu, 0)
    for name, module in sys.modules.items():
        if name.startswith(__name__) and hasattr(module, "gpu"):
            vars(module)["gpu"] = traced
    return traced


def mark(kind: str, *values: Any) -> None:
    _entries.append([kind, *_plain(values)])


def save(path: Path) -> None:
    contents: dict[str, Any] = _arrays | {"entries": json.dumps(_entries)}
    with path.open("wb") as file:
        np.savez_compressed(file, **contents)
