"""Makes copies of a field whole and independent, however Blender made them."""

from typing import cast

from bpy.types import Action, Mesh, Object, Scene

from ..blender import tags, undo
from ..blender.tags import Data
from ..core.settings.inputs import FIELD_IMAGES, LINK_TO
from ..core.settings.row import Values
from ..core.settings.table import PAINTS, SETTINGS
from . import create, maps, validate
from .collections import list_members
from .parts import Part, Parts, is_editable

_HIDDEN_POINTERS = ("ground", "mask_curve", "mask_material")
"""Settings that a field's hidden objects own. Blender does not point those at a copy of a scene."""
_COLLECTIONS = [row.name for row in SETTINGS.values() if row.kind == "collection"]
"""Nor does it copy a collection that we made from a list, which is in no scene."""


def remember_pointers(field: Object, values: Values) -> None:
    """Keeps what those point at on the field's own object too, where Blender does follow."""
    wanted = {name: values[name] for name in _HIDDEN_POINTERS}
    for name in _COLLECTIONS:
        listed = list_members(values[name]) if tags.role_of(values[name]) == "list" else []
        wanted[name] = {str(number): obj for number, obj in enumerate(listed)} or None
    remembered = _remembered(field)
    for name, value in wanted.items():
        if remembered[name] != value:
            undo.note_unrecorded()
            field[f"grass_{name}"] = value


def _remembered(field: Object) -> Values:
    values = {name: field.get(f"grass_{name}") for name in (*_HIDDEN_POINTERS, *_COLLECTIONS)}
    return values | {name: dict(values[name].items()) for name in _COLLECTIONS if values[name]}


def _restore_pointers(field: Object) -> None:
    values = _remembered(field)
    for name in _COLLECTIONS:
        listed = list(filter(None, (values[name] or {}).values()))
        values[name] = listed and validate.checked_value(name, listed)
    Parts(field).write_settings({name: value for name, value in values.items() if value})


def duplicate_field(field: Object) -> Object:
    copy = _plain_copy(field)
    homes = list(filter(is_editable, field.users_collection))
    for collection in homes or [field.users_scene[0].collection]:
        collection.objects.link(copy)
    make_independent(copy)
    return copy


def make_independent(field: Object) -> None:
    """Gives a field its own copy of each of its objects and painted maps. The wind stays shared."""
    parts = Parts(field)
    objects = {part.owner: part.object for part in parts}
    if parts.roots.object.library and field.users_scene:
        _link_used_objects(field.users_scene[0], parts.read_settings())
    for owner, obj in objects.items():
        if owner != "field" and (owner != "wind" or obj.library):
            objects[owner] = _copied_part(obj)
        if (tree := Part(objects[owner], owner).tree).library:
            tree.make_local()
    _copy_keyframes(field)
    for transfer in create.transfers_of(objects["blade"]):
        transfer.object = objects["cylinder"]
    create.link_parts(objects)
    parts = Parts(field)
    parts[FIELD_IMAGES["cover"]] = None
    values = parts.read_settings()
    painted = [name for role in PAINTS if tags.is_painted(values[name := f"{role}_map"])]
    parts.write_settings({name: maps.copied_map(values[name]) for name in painted})


def separate_copies(fields: list[Object]) -> None:
    """Shift+D and a scene's copy share a field's hidden objects, and Append shows them."""
    owners: dict[Object, Object] = {}
    winds: dict[Scene, Object] = {}
    for field in sorted(filter(is_editable, fields), key=lambda each: each.session_uid):
        parts = Parts(field)
        if parts.roots.object.users_collection:
            for obj in (part.object for part in parts if part is not parts.field):
                for collection in obj.users_collection:
                    collection.objects.unlink(obj)
        if owners.setdefault(parts.roots.object, field) != field:
            make_independent(field)
            _restore_pointers(field)
        # A scene has one wind, and shares it with no scene of other fields.
        wind, scene = parts.wind.object, field.users_scene[0]
        if scene not in winds:
            winds[scene] = _copied_part(wind) if wind in winds.values() else wind
        Part(field, "field").set_if_changed({LINK_TO["wind"]: winds[scene]})


def _plain_copy(data: Data) -> Data:
    """A copy of an override would be one too."""
    copy = data.copy()
    return cast(Data, copy.make_local(clear_liboverride=True) if copy.override_library else copy)


def _link_used_objects(scene: Scene, values: Values) -> None:
    """As Append does, with the objects of another file that a field uses. Or they seem deleted."""
    used = [values[row.name] for row in SETTINGS.values() if row.kind == "object"]
    used += [obj for name in _COLLECTIONS if values[name] for obj in values[name].all_objects]
    for obj in set(filter(None, used)):
        if obj.library and not obj.users_scene:
            scene.collection.objects.link(obj)


def _copied_part(obj: Object) -> Object:
    copy = _plain_copy(obj)
    copy.data = _plain_copy(cast(Mesh, obj.data))
    _copy_keyframes(copy)
    return copy


def _copy_keyframes(obj: Object) -> None:
    if obj.animation_data and obj.animation_data.action:
        obj.animation_data.action = cast(Action, obj.animation_data.action.copy())
