"""Writes files so that a failure leaves the earlier ones whole."""

import errno
import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from . import endings
from .errors import GrassError

_RECORD, _DRAFTS = ".grass-files", ".grass-drafts-"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_TRIAL_MEGABYTES = 64
DRAFT = "~"
"""A file's name starts with this until it is whole."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft's path. On success it, and all drafts written beside it, move in if whole."""
    try:
        if path.is_dir():
            raise GrassError(f"Cannot write {path}: it is a folder. Give a file name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise GrassError(f"Cannot write {path}: it is read-only. Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        # Not tempfile: on Windows it hangs in a protected folder, and its files are for one user.
        (drafts := path.parent / (_DRAFTS + secrets.token_hex(4))).mkdir()
        try:
            yield (main := drafts / (DRAFT + path.name))
            # The main file moves last, so it never points at companions that are not there.
            ready = [*sorted(set(drafts.iterdir()) - {main}), main]
            for draft in ready:
                if not endings.is_whole(draft):
                    fail_as_cut_short(draft)
            for draft in ready:
                draft.replace(path.with_name(draft.name.removeprefix(DRAFT)))
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
    except OSError as error:
        cause = "part of it is a file" if isinstance(error, FileExistsError) else error.strerror
        cure = "Make room, or choose" if error.errno in _NO_ROOM else "Choose"
        shown = path.parent if path.name == _RECORD else path
        raise GrassError(
            f"Cannot write {shown}: {cause or error}. {cure} another place."
        ) from error


def fail_as_cut_short(draft: Path) -> NoReturn:
    _write_on(draft)
    raise OSError(errno.ENOSPC, "it was cut short, as on a full disk")


@contextmanager
def written_by_blender(draft: Path) -> Iterator[None]:
    """For use inside `replacing`, which then reports Blender's failure as any other."""
    try:
        yield
    except (RuntimeError, OSError) as error:
        _write_on(draft)
        # An exporter in Python reports its whole traceback, and then its place.
        last = str(error).partition("\nLocation:")[0].strip().rpartition("\n")[2]
        cause = last.removeprefix("Error: ").rstrip(".")
        raise OSError(f"Blender reports {cause!r}, perhaps for a full disk") from error


def _write_on(draft: Path) -> None:
    """Makes the system say why writing fails. Blender says nothing, or gives an earlier error."""
    with draft.open("ab") as file:
        for _ in range(_TRIAL_MEGABYTES):
            file.write(bytes(1 << 20))


def folded(name: str) -> str:
    """Equal for names that Windows or macOS take for the same file."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def write_folder(folder: Path, contents: Mapping[str, bytes | str]) -> None:
    """Replaces what an earlier call wrote there, and leaves all else alone."""
    record = folder / _RECORD
    with replacing(record) as draft:
        earlier = {path.name for path in written(folder)}
        present = {path.name: path for path in folder.iterdir()}
        wanted = set(map(folded, contents))
        for name, path in present.items():
            if folded(name) in wanted and not (name in earlier and path.is_file()):
                raise GrassError(f"{path} is not from an export of grass. Choose another folder.")
        # If the moves are cut short, the next export must still know these files as its own.
        with replacing(record) as claim:
            claim.write_text("\n".join(sorted({*earlier, *contents})), encoding="utf-8")
        for name, content in contents.items():
            draft.with_name(DRAFT + name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )
        draft.write_text("\n".join(sorted(contents)), encoding="utf-8")
    for name in (earlier & present.keys()) - contents.keys():
        try:
            present[name].unlink()
        except OSError as error:
            message = f"Cannot remove {present[name]}: {error.strerror}. It is no longer used."
            raise GrassError(f"{message} Delete it yourself.") from error


def written(folder: Path) -> list[Path]:
    """The files of the last `write_folder` there."""
    record = folder / _RECORD
    names = record.read_text(encoding="utf-8").splitlines() if record.is_file() else []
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
