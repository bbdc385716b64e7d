"""What a user can get wrong."""

from collections.abc import Collection
from decimal import Decimal
from difflib import get_close_matches


class GrassError(Exception):
    """A mistake in the input. The message names the cause and the cure."""


class GrassWarning(UserWarning):
    """The job was done, with a change that the user should know of."""


def unknown(what: str, name: object, known: Collection[str]) -> GrassError:
    """The error for a name that does not exist, with the nearest one that does."""
    nearest = get_close_matches(str(name), known, n=1) or get_close_matches(
        str(name).lower(), known, n=1
    )
    if nearest:
        cure = f"Did you mean {nearest[0]!r}?"
    else:
        cure = f"Choose from: {', '.join(sorted(known)) or 'nothing'}."
    return GrassError(f"Unknown {what} {name!r}. {cure}")


def figure(number: float, digits: int = 3) -> str:
    """A number for a message: rounded to so many digits, and never with an exponent."""
    return f"{Decimal(f'{number:.{digits}g}'):,f}"
