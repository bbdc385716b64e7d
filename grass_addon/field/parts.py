"""A field's objects, and the inputs of their modifiers. docs/architecture.md lists the objects."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

import bpy
from bpy.types import ID, Mesh, NodesModifier, NodeTree, NodeTreeInterfaceSocket, Object, bpy_struct

from ..blender import compat, meshes, tags, undo
from ..core.errors import GrassError
from ..core.lru import LruCache
from ..core.settings.inputs import (
    LINK_TO,
    LINKS,
    OF_SETTING,
    OPEN_WORLD,
    STYLE,
    Input,
    InputValues,
    role_for,
)
from ..core.settings.row import Owner, Values
from ..core.settings.styles import Style
from ..core.settings.table import SETTINGS, is_open, style_of

T = TypeVar("T")
ON_OBJECT = {OF_SETTING[name]: row for name, row in SETTINGS.items() if row.kind == "collection"}
"""These are the field object's own properties. As an input, a collection that holds the field would
be a dependency cycle. Before format 3 they were inputs."""
_identifiers = LruCache(256)


class Part:
    """One of a field's objects, original or evaluated, and the inputs of its modifier."""

    def __init__(self, obj: Object | None, owner: Owner) -> None:
        modifier = modifier_of(obj, owner)
        if obj is None or modifier is None:
            raise GrassError(
                f"The field has lost its {owner} object. Undo, or add the grass again."
            )
        self.object, self.owner, self.modifier = obj, owner, modifier
        self.tree = cast(NodeTree, cast(NodeTree, modifier.node_group).original)
        self.format = tags.format_of(self.tree)
        if self.format > tags.FORMAT:
            raise GrassError(
                "This field is from a newer version, and is left as it is. Update the add-on."
            )
        key = self.tree.session_uid, self.format, len(compat.interface_items(self.tree))
        self._identifiers = _identifiers.get(key, lambda: _identifiers_of(self.tree))

    @property
    def mesh(self) -> Mesh:
        return meshes.mesh_of(self.object)

    def __contains__(self, key: Input[T]) -> bool:
        return key.title in self._identifiers or self._is_on_object(key)

    def __getitem__(self, key: Input[T]) -> T:
        """An input that the tree lacks, as in a field linked from an older file, is neutral."""
        if identifier := self._identifiers.get(key.title):
            return compat.get_input(self.modifier, identifier)
        if key.owner not in (None, role_for(self.owner)):
            raise KeyError(f"{key.title} is an input of the {key.owner} object.")
        return self.object.get(_property_name(key)) if key in ON_OBJECT else key.neutral

    def __setitem__(self, key: Input[T], value: T) -> None:
        if isinstance(value, ID):
            undo.note_unrecorded()
        if self._is_on_object(key):
            self.object[_property_name(key)] = value
            compat.describe_property(
                self.object,
                _property_name(key),
                id_type="COLLECTION",
                description=ON_OBJECT[key].tooltip,
            )
            self.object.update_tag()
        else:
            compat.set_input(self.modifier, self._identifiers[key.title], value)

    def _is_on_object(self, key: Input[T]) -> bool:
        return key in ON_OBJECT and self.owner == "field" and key.title not in self._identifiers

    def set_if_changed(self, values: InputValues) -> bool:
        """True if any was. Each write makes Blender evaluate the object again."""
        changed = [key for key, value in values.items() if not _are_same(self[key], value)]
        for key in changed:
            self[key] = values[key]
        return bool(changed)

    @contextmanager
    def override(self, values: InputValues) -> Iterator[None]:
        """Sets inputs for a while."""
        before = {key: _copied(self[key]) for key in values}
        try:
            self.set_if_changed(values)
            yield
        finally:
            self.set_if_changed(before)

    def data_path(self, key: Input[T]) -> str:
        """As keyframes and drivers have it."""
        holder, name = self.property_of(key)
        return holder.path_from_id() + (name if name.startswith("[") else f".{name}")

    def property_of(self, key: Input[T]) -> tuple[bpy_struct, str]:
        """The owner and name of an input, for `layout.prop` and `keyframe_insert`."""
        if self._is_on_object(key):
            return self.object, f'["{_property_name(key)}"]'
        return compat.input_property(self.modifier, self._identifiers[key.title])


class Parts:
    """All of a field's objects. Index it by an input, whichever object has that."""

    def __init__(self, field: Object | None) -> None:
        found: dict[Owner, Part] = {"field": Part(field, "field")}
        owners = list(found)
        for owner in owners:
            for link in LINKS.get(owner, ()):
                if link not in found:
                    found[link] = Part(found[owner][LINK_TO[link]], link)
                    owners.append(link)
        self._by_owner = found
        self.field, self.roots, self.ground = found["field"], found["roots"], found["turf"]
        self.blade, self.cylinder, self.wind = found["blade"], found["cylinder"], found["wind"]
        self.outline, self.pushers = found["outline"], found["pushers"]
        self.mask_samples = found["probes"]

    def part(self, owner: Owner | None) -> Part:
        """A link, which has no one owner, is taken as the field object's."""
        return self._by_owner[owner or "field"]

    def __iter__(self) -> Iterator[Part]:
        return iter(self._by_owner.values())

    def __getitem__(self, key: Input[T]) -> T:
        return self.part(key.owner)[key]

    def __setitem__(self, key: Input[T], value: T) -> None:
        self.part(key.owner)[key] = value

    def set_if_changed(self, values: InputValues) -> bool:
        return any([self.part(k.owner).set_if_changed({k: v}) for k, v in values.items()])

    @property
    def style(self) -> Style:
        return style_of({"style": self[STYLE]})

    @property
    def is_open(self) -> bool:
        return is_open({"style": self[STYLE], "open_world": self[OPEN_WORLD]})

    def read_settings(self) -> Values:
        """Every setting, as Blender holds it."""
        values = {
            name: self._by_owner[row.owner][OF_SETTING[name]] for name, row in SETTINGS.items()
        }
        return values | {name: tuple(values[name]) for name in _COLORS}

    def write_settings(self, values: Values) -> None:
        """Leaves alone what is already so, because any write to the roots scatters them again."""
        for name, value in values.items():
            row, key = SETTINGS[name], OF_SETTING[name]
            if row.shown(self[key]) != row.shown(value):
                self[key] = value


_COLORS = [name for name, row in SETTINGS.items() if row.kind == "color"]


def _property_name(key: Input[T]) -> str:
    return f"Grass {key.title}"


def _identifiers_of(tree: NodeTree) -> dict[str, str]:
    """That of each input that holds a value, by its title."""
    return {
        item.name: item.identifier
        for item in compat.interface_items(tree)
        if isinstance(item, NodeTreeInterfaceSocket) and item.socket_type != "NodeSocketGeometry"
    }


def _copied(value: object) -> object:
    """Blender's arrays are views, which would change with the input."""
    return tuple(value) if hasattr(value, "__len__") and not isinstance(value, str) else value  # type: ignore[arg-type]


def _are_same(stored: object, wanted: object) -> bool:
    if isinstance(wanted, tuple):
        return all(map(_are_same, cast(tuple[float, ...], stored), wanted))
    if isinstance(wanted, float):
        return math.isclose(cast(float, stored), wanted, rel_tol=1e-6, abs_tol=1e-8)
    return stored == wanted


def modifier_of(obj: object, owner: Owner) -> NodesModifier | None:
    for modifier in obj.modifiers if isinstance(obj, bpy.types.Object) else ():
        if isinstance(modifier, NodesModifier) and tags.role_of(modifier.node_group) == role_for(
            owner
        ):
            return modifier
    return None


def is_field(obj: object) -> bool:
    return modifier_of(obj, "field") is not None


def is_part(obj: Object) -> bool:
    """True for each of a field's objects."""
    return any(isinstance(m, NodesModifier) and tags.role_of(m.node_group) for m in obj.modifiers)


def try_parts(obj: Object | None) -> Parts | None:
    """None for a field that has lost one of its objects, or is from a newer version."""
    try:
        return Parts(obj)
    except GrassError:
        return None


def is_editable(data: ID) -> bool:
    """An override would keep edits to some of a field's objects, and lose the rest."""
    return not (data.library or data.override_library)


def check_editable(field: Object) -> None:
    if not is_editable(field):
        cure = "Change it there, or duplicate or append it"
        raise GrassError(f"{field.name} is linked from another file. {cure}.")
