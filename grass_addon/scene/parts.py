"""Finds a field's objects, and reads and writes the settings that they own."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

from ..core.errors import GrassError
from ..core.recent import Recent
from ..core.setting import Owner, Values
from ..core.settings import SETTINGS
from . import stamps, undo, versions
from .nodes.graph import link_title
from .nodes.trees import LINKS, role_for

_ADDED_SWITCHES = ("Open World", "Use Unit Scale")


ON_OBJECT = {row.title: row for row in SETTINGS.values() if row.kind == "collection"}
"""These are the field object's own properties. As an input, a collection that holds the field would
be a dependency cycle."""
_identifiers = Recent(256)


class Part:
    """One of a field's objects, original or evaluated, and the inputs of its modifier."""

    def __init__(self, obj: Any, owner: Owner) -> None:
        self.object, self.owner = obj, owner
        self.modifier = modifier_of(obj, owner)
        if self.modifier is None:
            raise GrassError(
                f"The field has lost its {owner} object. Undo, or add the grass again."
            )
        tree = self.modifier.node_group.original
        if stamps.format_of(tree) > stamps.FORMAT:
            raise GrassError(
                "This field is from a newer version, and is left as it is. Update the add-on."
            )
        key = tree.session_uid, stamps.format_of(tree), len(tree.interface.items_tree)
        self._identifiers = _identifiers.get(key, lambda: _inputs_of(tree))

    def __contains__(self, title: str) -> bool:
        return title in self._identifiers or self._is_on_object(title)

    def __getitem__(self, title: str) -> Any:
        if self._is_on_object(title):
            return self.object.get(_key(title))
        if title in _ADDED_SWITCHES and title not in self:
            return False  # A field that is linked from an older file cannot be upgraded.
        return versions.get_input(self.modifier, self._identifiers[title])

    def __setitem__(self, title: str, value: Any) -> None:
        if isinstance(value, bpy.types.ID):
            undo.note_unrecorded()
        if self._is_on_object(title):
            self.object[_key(title)] = value
            self.object.id_properties_ui(_key(title)).update(
                id_type="COLLECTION", description=ON_OBJECT[title].tooltip
            )
            self.object.update_tag()
        else:
            versions.set_input(self.modifier, self._identifiers[title], value)

    def _is_on_object(self, title: str) -> bool:
        """Before format 3 they were inputs."""
        return title in ON_OBJECT and self.owner == "field" and title not in self._identifiers

    def keep_all(self, values: Values) -> bool:
        """Writes those values, by title, that are not there already. True if there were any."""
        differing = [title for title, value in values.items() if not _same(self[title], value)]
        for title in differing:
            self[title] = values[title]
        return bool(differing)

    @contextmanager
    def holding(self, values: Values) -> Iterator[None]:
        """Sets inputs for a while."""
        before = {title: self[title] for title in values}
        try:
            self.keep_all(values)
            yield
        finally:
            self.keep_all(before)

    def inputs(self) -> Values:
        return {title: self[title] for title in self._identifiers}

    def path(self, title: str) -> str:
        """An input's data path, as keyframes and drivers have it."""
        holder, name = self.property(title)
        return holder.path_from_id() + (name if name.startswith("[") else f".{name}")

    def property(self, title: str) -> tuple[Any, str]:
        if self._is_on_object(title):
            return self.object, f'["{_key(title)}"]'
        return versions.input_property(self.modifier, self._identifiers[title])


def _key(title: str) -> str:
    return f"Grass {title}"


def _inputs_of(tree: Any) -> dict[str, str]:
    """The identifier of each that holds a value, by its title."""
    sockets = (item for item in tree.interface.items_tree if item.item_type == "SOCKET")
    return {s.name: s.identifier for s in sockets if s.socket_type != "NodeSocketGeometry"}


def _same(a: Any, b: Any) -> bool:
    if isinstance(b, tuple):
        return all(map(_same, a, b))
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-8) if isinstance(b, float) else a == b


Parts = dict[Owner, Part]


def modifier_of(obj: Any, owner: Owner) -> Any:
    modifiers = (m for m in getattr(obj, "modifiers", ()) if m.type == "NODES")
    return next((m for m in modifiers if stamps.role_of(m.node_group) == role_for(owner)), None)


def is_field(obj: Any) -> bool:
    return modifier_of(obj, "field") is not None


def is_part(obj: Any) -> bool:
    """True for each of a field's objects."""
    return any(m.type == "NODES" and stamps.role_of(m.node_group) for m in obj.modifiers)


def whole(obj: Any) -> Parts | None:
    """None for a field that has lost one of its objects, or is from a newer version."""
    try:
        return parts_of(obj)
    except GrassError:
        return None


def any_fields() -> bool:
    """A file without grass pays only for this look at its node groups."""
    return any(stamps.role_of(tree) == "field" for tree in bpy.data.node_groups)


def fields_in(scene: Any) -> list[Any]:
    return [obj for obj in scene.objects if is_field(obj)] if any_fields() else []


def whole_fields() -> list[Any]:
    """Of all scenes."""
    return list(filter(whole, {each for scene in bpy.data.scenes for each in fields_in(scene)}))


def parts_of(field: Any) -> Parts:
    parts: Parts = {"field": Part(field, "field")}
    owners = list(parts)
    for owner in owners:
        for link in LINKS.get(owner, ()):
            if link not in parts:
                parts[link] = Part(parts[owner][link_title(link)], link)
                owners.append(link)
    return parts


def read(parts: Parts) -> Values:
    """Every setting, as Blender holds it."""
    return {
        name: tuple(parts[row.owner][row.title])
        if row.kind == "color"
        else parts[row.owner][row.title]
        for name, row in SETTINGS.items()
    }


def write(parts: Parts, values: Values) -> None:
    """Leaves alone what is already so, because any write to the roots scatters them again."""
    for name, value in values.items():
        setting = SETTINGS[name]
        if setting.shown(parts[setting.owner][setting.title]) != setting.shown(value):
            parts[setting.owner][setting.title] = value


def is_editable(data: Any) -> bool:
    """An override would keep edits to some of a field's objects, and lose the rest."""
    return not (data.library or data.override_library)


def check_editable(field: Any) -> None:
    if not is_editable(field):
        cure = "Change it there, or duplicate or append it"
        raise GrassError(f"{field.name} is linked from another file. {cure}.")
