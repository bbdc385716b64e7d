"""Which settings a panel shows for a field, and the Blender property behind each."""

from collections.abc import Iterator
from typing import NamedTuple

from bpy.types import bpy_struct

from ..blender import scenes
from ..core.settings.inputs import OF_SETTING
from ..core.settings.row import Setting
from ..core.settings.table import SETTINGS, applies
from ..field import units
from . import sources
from .status import FieldStatus


class Control(NamedTuple):
    setting: Setting
    """For a ground or a plant, that of the object, even while the collection is shown."""
    holder: bpy_struct
    name: str
    """With `holder`, what `layout.prop` takes."""
    lacks_unit: bool
    """True for a length in metres that Blender shows as a plain number."""
    shows_collection: bool
    """True for a ground or a plant that is switched to a collection."""


def list_controls(status: FieldStatus, panel: str) -> Iterator[Control]:
    """Settings that have no effect are left out, and so are those that an older field lacks."""
    parts, values = status.parts, status.values
    for row in SETTINGS.values():
        if row.panel != panel or row.name in sources.COLLECTION_FOR.values():
            continue
        if row.name == "use_unit_scale" and scenes.unit_scale(scenes.current_scene()) == 1:
            continue
        shows_collection = sources.shows_collection(status, row.name)
        key = OF_SETTING[sources.COLLECTION_FOR[row.name] if shows_collection else row.name]
        if applies(row, values) and key in (part := parts.part(key.owner)):
            lacks_unit = row.unit == "m" and not units.is_shown_as_distance(parts, row)
            yield Control(row, *part.property_of(key), lacks_unit, shows_collection)
