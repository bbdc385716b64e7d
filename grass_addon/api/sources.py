"""Switches a field's ground, or its plant, between one object and a collection.

Each is two settings, and the collection wins if both are set. So the switch stands on Collection
whenever there is one, whoever has set it. The rest of the switch is kept in properties of the
field's object, where undo and saving cover it.
"""

from ..core.settings.inputs import OF_SETTING
from ..field.parts import Parts
from .field import Field, editing
from .status import FieldStatus

COLLECTION_FOR = {"ground": "grounds", "plant": "plants"}
"""For each setting that takes one object, its twin that takes a collection."""
_SHOWS_COLLECTION = "grass_shows_{}"
"""It keeps the switch on Collection while none is chosen."""
_SET_ASIDE = "grass_unused_{}"
"""The collection from before a switch to Object, for the switch back."""


def shows_collection(status: FieldStatus, name: str) -> bool:
    """`name` is that of the setting for one object. It is False for any other setting."""
    twin = COLLECTION_FOR.get(name)
    return bool(twin and (status.values[twin] or status.object.get(_SHOWS_COLLECTION.format(twin))))


def switch_source(field: Field, name: str, *, to_collection: bool) -> None:
    """Neither the object nor the collection is forgotten, so switching back restores the field."""
    twin = COLLECTION_FOR[name]
    key, set_aside = OF_SETTING[twin], _SET_ASIDE.format(twin)
    with editing(field) as obj:
        parts = Parts(obj)
        if to_collection:
            parts[key] = parts[key] or obj.get(set_aside)
            obj[set_aside] = None
        elif parts[key]:
            obj[set_aside], parts[key] = parts[key], None
        obj[_SHOWS_COLLECTION.format(twin)] = to_collection
