"""Does the pool's jobs, inside Blender."""

import json
import os
import queue
import shutil
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import bpy

from ..core.errors import GrassError, GrassWarning
from ..core.settings import SETTINGS
from . import building, grounds, sheet, writing
from .outputs import Output
from .pool import MARK
from .recipe import Table

Events = Iterator[dict[str, Any]]


def serve() -> None:
    context: Any = bpy.context
    context.preferences.filepaths.use_scripts_auto_execute = False  # For the bpy wheel.
    context.preferences.edit.undo_steps = 0
    lines: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(lines, bpy.app.tempdir), daemon=True).start()
    while True:
        kind, job = json.loads(lines.get())
        failure = ""
        try:
            for event in _JOBS[kind](**job):
                _send(event)
        except Exception as error:
            failure = _told(error)
        _send({"failure": failure})


def _listen(lines: queue.SimpleQueue[str], temporary: str) -> None:
    """Ends the process when the pool has gone, even in the middle of a job."""
    for line in sys.stdin:
        lines.put(line)
    shutil.rmtree(temporary, ignore_errors=True)
    os._exit(0)


def _send(event: dict[str, Any]) -> None:
    print(MARK + json.dumps(event), flush=True)


def _told(error: Exception) -> str:
    if isinstance(error, GrassError):
        return str(error)
    traceback.print_exc()
    return f"{type(error).__name__}: {str(error).strip()} (--verbose shows where)"


def _check(recipe: Table, names: list[list[str]]) -> Events:
    building.ground(recipe)
    for key, kind, name in names:
        building.named(key, kind, name)
    return iter(())


def _plan(recipe: Table, wanted: list[list[Any]]) -> Events:
    with warnings.catch_warnings(action="ignore", category=GrassWarning):
        fields = building.scene(recipe).fields
    sizes = {(Path(name).suffix, what, field): 0 for name, what, field, *_ in wanted}
    for suffix, what, field in sizes:
        sizes[suffix, what, field] = writing.size(suffix, what, fields[field], recipe)
    size = sum(sizes[Path(name).suffix, what, field] for name, what, field, *_ in wanted)
    yield {"blades": sum(each.count for each in fields), "bytes": size}


def _build(recipe: Table, wanted: list[list[Any]], folder: str) -> Events:
    """An output that fails does not stop the rest."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", GrassWarning)
        built = building.scene(recipe)
    fields = [
        {"name": each.object.name, "blades": each.count, "settings": _plain(each.settings())}
        for each in built.fields
    ]
    yield {
        "blades": sum(each["blades"] for each in fields),
        "fields": fields,
        "notes": list(dict.fromkeys(str(n.message) for n in notes if n.category is GrassWarning)),
        "read": grounds.companions(recipe),
    }
    for output in map(Output._make, wanted):
        try:
            paths = writing.write(output, Path(folder), built, recipe)
        except Exception as error:
            yield {"error": f"{output.name}: {_told(error)}"}
        else:
            sizes = {path.relative_to(folder).as_posix(): path.stat().st_size for path in paths}
            yield {"wrote": output.name, "files": sizes}


def _plain(settings: Table) -> Table:
    def plain(name: str, value: Any) -> Any:
        if value and SETTINGS[name].kind == "collection":
            return sorted(value.all_objects.keys())
        return getattr(value, "name", value)

    return {name: plain(name, value) for name, value in settings.items()}


def _sheet(path: str, cells: list[Table]) -> Events:
    sheet.write(Path(path), cells)
    return iter(())


_JOBS: dict[str, Callable[..., Events]] = {
    "check": _check, "plan": _plan, "build": _build, "sheet": _sheet,
}  # fmt: skip
