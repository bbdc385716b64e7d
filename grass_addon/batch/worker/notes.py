"""What Blender's panel and status bar would say, for a batch to say."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from ... import api
from ...core.errors import GrassWarning


@contextmanager
def collecting_notes() -> Iterator[list[str]]:
    """Afterward the list holds the warnings given meanwhile, and the notes of each field."""
    found: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", GrassWarning)
        yield found
        lines = [(field, line) for field in api.fields() for line in _field_notes(field)]
    # A field also warns of its notes as it is made, but without its name.
    known = {line for _, line in lines}
    warned = (str(each.message) for each in caught if each.category is GrassWarning)
    found += dict.fromkeys(line for line in warned if line not in known)
    found += [_named(field, line) for field, line in lines]


def list_notes(fields: list[api.Field]) -> list[str]:
    return [_named(field, line) for field in fields for line in _field_notes(field)]


def _named(field: api.Field, line: str) -> str:
    return f"{field.object.name}: {line}" if len(api.fields()) > 1 else line


def _field_notes(field: api.Field) -> list[str]:
    lines = [field.problem, *field.notes]
    if field.settings()["pushers"] and api.trails_are_stale(field):
        lines.append(
            "The trails do not match the scene's frames or pushers. "
            "Give all fields the same trails, and bake any simulation that moves a pusher."
        )
    return list(filter(None, lines))
