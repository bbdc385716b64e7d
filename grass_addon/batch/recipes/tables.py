"""TOML's tables and lists, as a recipe holds them."""

from typing import Any, TypeVar

from ...core.errors import GrassError

T = TypeVar("T")
Table = dict[str, Any]
"""As read from TOML or JSON. keys.py checks what a recipe's tables hold."""


def listed(value: T | list[T]) -> list[T]:
    """One value stands for a list of it."""
    return value if isinstance(value, list) else [value]


def check_table(name: str, value: object) -> Table:
    if not isinstance(value, dict):
        raise GrassError(f"{name} must be a table, as in [{name}], not {value!r}.")
    return value
