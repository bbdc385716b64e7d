"""Tags the data that we make with its role and format version, so names are free to change."""

from collections.abc import Iterable
from typing import TypeVar

from bpy.types import ID

FORMAT = 4
"""Of the node trees. After raising it, run scripts/new_format.py."""
_ROLE, _FORMAT = "grass_role", "grass_format"
Data = TypeVar("Data", bound=ID)


def set_role(data: ID, role: str) -> None:
    data[_ROLE], data[_FORMAT] = role, FORMAT


def role_of(data: ID | None) -> str:
    """Nothing for data that is not ours."""
    return data.get(_ROLE, "") if data else ""


def format_of(data: ID) -> int:
    return data.get(_FORMAT, 0)


def find_by_role(collection: Iterable[Data], role: str) -> Data | None:
    """This file's own data for a role in the current format."""
    ours = (data for data in collection if role_of(data) == role and not data.library)
    return next((data for data in ours if format_of(data) == FORMAT), None)


def is_painted(image: ID | None) -> bool:
    """True for a map that holds the artist's strokes. It cannot be made again."""
    return role_of(image).startswith("painted ")
