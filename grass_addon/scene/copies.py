"""Makes copies of a field whole and independent, however Blender made them."""

from typing import Any

from ..core.setting import Values
from ..core.settings import PAINTS, SETTINGS
from . import images, inputs, members, painting, stamps, undo
from .field import wire
from .nodes.graph import link_title
from .parts import Part, is_editable, parts_of, read, write

_HIDDEN_POINTERS = ("ground", "mask_curve", "mask_material")
"""Settings that a field's hidden objects own. Blender does not point those at a copy of a scene."""
_COLLECTIONS = [row.name for row in SETTINGS.values() if row.kind == "collection"]
"""Nor does it copy a collection that we made from a list, which is in no scene."""


def remember(field: Any, values: Values) -> None:
    """Keeps what those point at on the field's own object too, where Blender does follow."""
    wanted = {name: values[name] for name in _HIDDEN_POINTERS}
    for name in _COLLECTIONS:
        listed = members.of(values[name]) if stamps.role_of(values[name]) == "list" else []
        wanted[name] = {str(number): obj for number, obj in enumerate(listed)} or None
    for name, value in wanted.items():
        if _remembered(field, name) != value:
            undo.note_unrecorded()
            field[f"grass_{name}"] = value


def _remembered(field: Any, name: str) -> Any:
    value = field.get(f"grass_{name}")
    return dict(value.items()) if value and name in _COLLECTIONS else value


def _recall(field: Any) -> None:
    values = {name: _remembered(field, name) for name in _HIDDEN_POINTERS}
    for name in _COLLECTIONS:
        if listed := list(filter(None, (_remembered(field, name) or {}).values())):
            values[name] = inputs.checked(name, listed)
    write(parts_of(field), {name: value for name, value in values.items() if value})


def duplicate(field: Any) -> Any:
    copy = _plain_copy(field)
    homes = [each for each in field.users_collection if is_editable(each)]
    for collection in homes or [field.users_scene[0].collection]:
        collection.objects.link(copy)
    make_independent(copy)
    return copy


def make_independent(field: Any) -> None:
    """Gives a field its own copy of each of its objects and painted maps. The wind stays shared."""
    objects = {owner: part.object for owner, part in parts_of(field).items()}
    if objects["roots"].library and field.users_scene:
        _bring_along(field, read(parts_of(field)))
    for owner, obj in objects.items():
        if owner != "field" and (owner != "wind" or obj.library):
            objects[owner] = _copied(obj)
        if (tree := Part(objects[owner], owner).modifier.node_group).library:
            tree.make_local()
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
    for field in sorted(filter(is_editable, fields), key=lambda each: each.session_uid):
        own = parts_of(field)
        if own["roots"].object.users_collection:
            for part in (each for owner, each in own.items() if owner != "field"):
                for collection in part.object.users_collection:
                    collection.objects.unlink(part.object)
        if owners.setdefault(own["roots"].object, field) != field:
            make_independent(field)
            _recall(field)
        # A scene has one wind, and shares it with no scene of other fields.
        wind, scene = own["wind"].object, field.users_scene[0]
        if scene not in winds:
            winds[scene] = _copied(wind) if wind in winds.values() else wind
        Part(field, "field").keep_all({link_title("wind"): winds[scene]})


def _plain_copy(data: Any) -> Any:
    """A copy of an override would be one too."""
    copy = data.copy()
    return copy.make_local(clear_liboverride=True) if copy.override_library else copy


def _bring_along(field: Any, values: Values) -> None:
    """As Append does, with the objects of another file that a field uses. Or they seem deleted."""
    used = [values[row.name] for row in SETTINGS.values() if row.kind == "object"]
    used += [obj for name in _COLLECTIONS if values[name] for obj in values[name].all_objects]
    for obj in set(filter(None, used)):
        if obj.library and not obj.users_scene:
            field.users_scene[0].collection.objects.link(obj)


def _copied(obj: Any) -> Any:
    copy = _plain_copy(obj)
    copy.data = _plain_copy(obj.data)
    _own_keyframes(copy)
    return copy


def _own_keyframes(obj: Any) -> None:
    if obj.animation_data and obj.animation_data.action:
        obj.animation_data.action = obj.animation_data.action.copy()
