"""Notices when data that a setting pointed at is deleted. Blender just clears the setting."""

import bpy
from bpy.types import Object

from ...core.settings.row import DATA_LISTS, Values
from ...core.settings.table import SETTINGS

_last: dict[tuple[int, str], tuple[int, str]] = {}
"""For each field and setting, the identity and name of what it pointed at."""


def deletion_notes(field: Object, values: Values) -> list[str]:
    """A line for each, until the setting is given again, or `forget_all`."""
    found = []
    for name, row in SETTINGS.items():
        key = field.session_uid, name
        if row.kind not in DATA_LISTS or name == "ground":  # The diagnostics name a lost ground.
            continue
        if values[name]:
            _last[key] = values[name].session_uid, values[name].name
        elif key in _last:
            if any(
                data.session_uid == _last[key][0]
                for data in getattr(bpy.data, DATA_LISTS[row.kind])
            ):
                del _last[key]  # The artist cleared the setting.
            else:
                found.append(f"{_last[key][1]} was deleted, so {row.label_in_messages} is empty.")
    return found


def forget(field: Object, names: list[str]) -> None:
    for name in names:
        _last.pop((field.session_uid, name), None)


def forget_all() -> None:
    """For an undo or another file, which take data away that nobody has deleted."""
    _last.clear()
