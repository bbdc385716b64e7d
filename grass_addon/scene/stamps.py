"""Marks the data that we make with its role and format version, so names are free to change."""

from collections.abc import Iterable
from typing import Any

FORMAT = 4
_ROLE, _FORMAT = "grass_role", "grass_format"


def stamp(data: Any, role: str) -> None:
    data[_ROLE], data[_FORMAT] = role, FORMAT


def role_of(data: Any) -> str | None:
    return data.get(_ROLE) if data else None


def format_of(data: Any) -> int:
    return data.get(_FORMAT, 0)


def find(collection: Iterable[Any], role: str) -> Any:
    """This file's own data for a role in the current format, or None."""
    ours = (data for data in collection if role_of(data) == role and not data.library)
    return next((data for data in ours if format_of(data) == FORMAT), None)


def is_painted(image: Any) -> bool:
    """True for a map that holds the artist's strokes. It cannot be made again."""
    return (role_of(image) or "").startswith("painted ")
