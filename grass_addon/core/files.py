"""Writes files so that a failure leaves the earlier ones whole."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import GrassError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft path with the same name. On success it, and all written beside it, move in."""
    try:
        if path.is_dir():
            raise GrassError(f"Cannot write {path}: it is a folder. Give a file name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise GrassError(f"Cannot write {path}: it is read-only. Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".grass-", dir=path.parent) as drafts:
            yield Path(drafts, path.name)
            # The main file moves last, so it never points at companions that are not there.
            for draft in sorted(Path(drafts).iterdir(), key=lambda file: file.name == path.name):
                draft.replace(path.with_name(draft.name))
    except OSError as error:
        cause = "part of it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise GrassError(f"Cannot write {path}: {cause}. Choose another place.") from error
