"""Does the pool's jobs, inside Blender."""

import json
import os
import shutil
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import bpy

from ...core.errors import GrassError
from ..pool import MARK
from ..recipes.outputs import Output
from ..recipes.tables import Table
from . import building, grounds, notes, sheet, writing

Events = Iterator[Table]
_SentOutput = tuple[str, str, int, int, int]
"""An `Output`, after its way through JSON."""
_PULSE_SECONDS = 0.25
_sending = threading.Lock()


def serve() -> None:
    preferences = bpy.context.preferences
    assert preferences
    preferences.filepaths.use_scripts_auto_execute = False  # For the bpy wheel.
    preferences.edit.undo_steps = 0
    if sys.platform != "win32":  # It would end the process before its temporary files are gone.
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    temporary = bpy.app.tempdir
    threading.Thread(target=_pulse, args=(temporary,), daemon=True).start()
    # Only this thread reads: on Windows, another that waits for input can block loading a DLL.
    with suppress(OSError):  # The pool has gone.
        for line in sys.stdin:
            kind, job = json.loads(line)
            failure = ""
            try:
                for event in _JOBS[kind](**job):
                    _send(json.dumps(event))
            except Exception as error:
                failure = _told(error)
            _send(json.dumps({"failure": failure}))
    _leave(temporary)


def _pulse(temporary: str) -> None:
    """Ends the process when nobody reads its output, even in the middle of a job."""
    with suppress(OSError):
        while True:
            time.sleep(_PULSE_SECONDS)
            _send("")
    _leave(temporary)


def _leave(temporary: str) -> NoReturn:
    shutil.rmtree(temporary, ignore_errors=True)
    os._exit(0)


def _send(text: str) -> None:
    with _sending:
        print(MARK + text, flush=True)


def _told(error: Exception) -> str:
    if isinstance(error, GrassError):
        return str(error)
    traceback.print_exc()
    return f"{type(error).__name__}: {str(error).strip()} (--verbose shows where)"


def _check(recipe: Table, names: list[list[str]]) -> Events:
    building.ground(recipe)
    for key, kind, name in names:
        building.named(key, kind, name)
    yield {"read": grounds.companions(recipe)}


def _plan(recipe: Table, wanted: list[_SentOutput]) -> Events:
    with notes.collecting_notes() as said:
        fields = building.scene(recipe).fields
    sizes = {(Path(name).suffix, what, field): 0 for name, what, field, *_ in wanted}
    for suffix, what, field in sizes:
        sizes[suffix, what, field] = writing.size(suffix, what, fields[field], recipe)
    size = sum(sizes[Path(name).suffix, what, field] for name, what, field, *_ in wanted)
    yield {"blades": sum(each.count for each in fields), "bytes": size, "notes": said}


def _build(recipe: Table, wanted: list[_SentOutput], folder: str) -> Events:
    """An output that fails does not stop the rest."""
    with notes.collecting_notes() as said:
        built = building.scene(recipe)
    fields = [
        {"name": each.object.name, "blades": each.count, "settings": _plain(each.settings())}
        for each in built.fields
    ]
    yield {
        "blades": sum(each["blades"] for each in fields),
        "fields": fields,
        "notes": said,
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
    def plain(value: object) -> object:
        if isinstance(value, bpy.types.Collection):
            return sorted(value.all_objects.keys())
        return getattr(value, "name", value)

    return {name: plain(value) for name, value in settings.items()}


def _sheet(path: str, cells: list[Table]) -> Events:
    sheet.write(Path(path), cells)
    return iter(())


_JOBS: dict[str, Callable[..., Events]] = {
    "check": _check, "plan": _plan, "build": _build, "sheet": _sheet,
}  # fmt: skip
