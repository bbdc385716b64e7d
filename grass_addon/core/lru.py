"""A small cache."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class LruCache:
    """Keeps the few values that were asked for last."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[Hashable, Any] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        value = self._values[key] = self._values.pop(key) if key in self._values else make()
        if len(self._values) > self._size:
            del self._values[next(iter(self._values))]
        return value
