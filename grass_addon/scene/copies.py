"""Makes copies of a field whole and independent, however Blender made them."""

from typing import Any

from ..core.setting import Values
from ..core.settings import PAINTS
from . import images, painting, stamps, undo
from .field import wire
from .nodes.graph import link_title
from .parts import Part, parts_of, read, write

_HIDDEN_POINTERS = ("ground", "mask_curve")
"""Settings that a field's hidden objects own. Blender does not point those at a copy of a scene."""


def remember(field: Any, values: Values) -> None:
    """Keeps them on the field's own object too, where Blender does."""
    for name in _HIDDEN_POINTERS:
        if field.get(f"grass_{name}") != values[name]:
            undo.note_new_pointer()
            field[f"grass_{name}"] = values[name]


def duplicate(field: Any) -> Any:
    copy = field.copy()
    for collection in field.users_collection:
        collection.objects.link(copy)
    make_independent(copy)
    return copy


def make_independent(field: Any) -> None:
    """Gives a field its own copy of each of its objects and painted maps. The wind stays shared."""
    objects = {owner: part.object for owner, part in parts_of(field).items()}
    for owner in objects.keys() - {"field", "wind"}:
        objects[owner] = _copied(objects[owner])
    _own_keyframes(field)
    for modifier in objects["blade"].modifiers:
        if modifier.type == "DATA_TRANSFER":
            modifier.object = objects["cylinder"]
    wire(objects)
    own = parts_of(field)
    own["field"][images.input_title("cover")] = None
    maps = {name: read(own)[name] for name in (f"{role}_map" for role in PAINTS)}
    write(
        own, {name: painting.copied(each) for name, each in maps.items() if stamps.is_painted(each)}
    )


def tidy(fields: list[Any]) -> None:
    """Shift+D and a scene's copy share a field's hidden objects, and Append shows them."""
    owners: dict[Any, Any] = {}
    winds: dict[Any, Any] = {}
    for field in sorted(
        (each for each in fields if not each.library), key=lambda each: each.session_uid
    ):
        own = parts_of(field)
        if own["roots"].object.users_collection:
            for part in (each for owner, each in own.items() if owner != "field"):
                for collection in part.object.users_collection:
                    collection.objects.unlink(part.object)
        if owners.setdefault(own["roots"].object, field) != field:
            pointers = {name: field.get(f"grass_{name}") for name in _HIDDEN_POINTERS}
            make_independent(field)
            write(parts_of(field), {name: obj for name, obj in pointers.items() if obj})
        # A scene has one wind, and shares it with no scene of other fields.
        wind, scene = own["wind"].object, field.users_scene[0]
        if scene not in winds:
            winds[scene] = _copied(wind) if wind in winds.values() else wind
        Part(field, "field").keep_all({link_title("wind"): winds[scene]})


def _copied(obj: Any) -> Any:
    copy = obj.copy()
    copy.data = obj.data.copy()
    _own_keyframes(copy)
    return copy


def _own_keyframes(obj: Any) -> None:
    if obj.animation_data and obj.animation_data.action:
        obj.animation_data.action = obj.animation_data.action.copy()
