"""Writes files so that a failure leaves the earlier ones whole."""

import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from .errors import GrassError

_RECORD, _DRAFTS = ".grass-files", ".grass-drafts-"
DRAFT = "~"
"""A file's name starts with this until it is whole."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft's path. On success it, and all drafts written beside it, move in."""
    try:
        if path.is_dir():
            raise GrassError(f"Cannot write {path}: it is a folder. Give a file name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise GrassError(f"Cannot write {path}: it is read-only. Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_DRAFTS, dir=path.parent) as drafts:
            yield (main := Path(drafts, DRAFT + path.name))
            # The main file moves last, so it never points at companions that are not there.
            for draft in sorted(Path(drafts).iterdir(), key=lambda file: file == main):
                draft.replace(path.with_name(draft.name.removeprefix(DRAFT)))
    except OSError as error:
        cause = "part of it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise GrassError(f"Cannot write {path}: {cause}. Choose another place.") from error


def write_folder(folder: Path, contents: Mapping[str, bytes | str]) -> None:
    """Replaces what an earlier call wrote there, and leaves all else alone."""
    record = folder / _RECORD
    with replacing(record) as draft:
        earlier = {path.name for path in written(folder)}
        present = {path.name: path for path in folder.iterdir()}
        for name in contents.keys() & present.keys():
            if name not in earlier or not present[name].is_file():
                raise GrassError(
                    f"{present[name]} is not from an export of grass. Choose another folder."
                )
        # If the moves are cut short, the next export must still know these files as its own.
        with replacing(record) as claim:
            claim.write_text("\n".join(sorted({*earlier, *contents})), encoding="utf-8")
        for name, content in contents.items():
            draft.with_name(DRAFT + name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )
        draft.write_text("\n".join(sorted(contents)), encoding="utf-8")
    for name in (earlier & present.keys()) - contents.keys():
        present[name].unlink()


def written(folder: Path) -> list[Path]:
    """The files of the last `write_folder` there."""
    record = folder / _RECORD
    names = record.read_text(encoding="utf-8").split() if record.is_file() else []
    return [folder / name for name in names]


def remove_drafts(folder: Path) -> None:
    """Those that a killed process left in a folder, or one level down."""
    for drafts in [*folder.glob(f"{_DRAFTS}*"), *folder.glob(f"*/{_DRAFTS}*")]:
        shutil.rmtree(drafts, ignore_errors=True)


def slugs(names: list[str]) -> list[str]:
    """For each name, a different one of plain letters, which any file system and language takes."""
    found: list[str] = []
    for name in names:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        slug = "_".join(re.findall(r"[a-z0-9]+", plain)) or "field"
        while slug in found:
            slug += "_2"
        found.append(slug)
    return found
