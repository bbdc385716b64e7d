"""Keeps what was made from Blender data, until that data changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar, cast

from bpy.types import ID

from ...core.lru import LruCache

T = TypeVar("T")


class GpuCache:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.shadows, self.samples = LruCache(4), LruCache(4)
        self._by_data: dict[int, dict[Hashable, object]] = defaultdict(dict)
        self._for_scene: dict[Hashable, object] = {}

    def __bool__(self) -> bool:
        return bool(self._by_data or self._for_scene)

    def for_data(self, data: ID, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave for this piece of data since it last changed."""
        # Each view layer evaluates a copy of its own, perhaps at another frame.
        return _cached(self._by_data[_uid_of(data)], (data.as_pointer(), key), make)

    def for_scene(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave since the last change to anything in the scene."""
        return _cached(self._for_scene, key, make)

    def invalidate(self, data: ID) -> None:
        self._by_data.pop(_uid_of(data), None)

    def invalidate_scene(self) -> None:
        self._for_scene.clear()

    def free_deleted(self, remaining: Iterable[ID]) -> None:
        """Frees what was made from any other data."""
        if self._by_data:
            for uid in self._by_data.keys() - {data.session_uid for data in remaining}:
                del self._by_data[uid]


def _uid_of(data: ID) -> int:
    return cast(ID, data.original).session_uid


def _cached(values: dict[Hashable, object], key: Hashable, make: Callable[[], T]) -> T:
    if key not in values:
        values[key] = make()
    return cast(T, values[key])
