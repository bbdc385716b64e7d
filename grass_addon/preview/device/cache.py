"""Keeps what was made from Blender data, until that data changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from ...core.lru import LruCache

T = TypeVar("T")


class GpuCache:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.shadows, self.samples = LruCache(4), LruCache(4)
        self._by_data: dict[int, dict[Hashable, Any]] = defaultdict(dict)
        self.passing: dict[Hashable, Any] = {}
        """What any change to the scene may spoil."""

    def __bool__(self) -> bool:
        return bool(self._by_data or self.passing)

    def of(self, data: Any, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave for this piece of data since it last changed."""
        # Each view layer evaluates a copy of its own, perhaps at another frame.
        return _kept(self._by_data[data.original.session_uid], (data.as_pointer(), key), make)

    def of_scene(self, key: Hashable, make: Callable[[], T]) -> T:
        return _kept(self.passing, key, make)

    def forget(self, data: Any) -> None:
        self._by_data.pop(data.original.session_uid, None)

    def keep_only(self, living: Iterable[Any]) -> None:
        """Frees what was made from data that has been deleted."""
        if self._by_data:
            for uid in self._by_data.keys() - {data.session_uid for data in living}:
                del self._by_data[uid]


def _kept(shelf: dict[Hashable, Any], key: Hashable, make: Callable[[], T]) -> T:
    if key not in shelf:
        shelf[key] = make()
    return shelf[key]
