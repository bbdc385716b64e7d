"""What a TIFF's header says of its numbers. Blender reads the pixels, but tells none of this."""

import struct
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from ...core.errors import GrassError

_BITS, _SAMPLE_FORMAT, _GDAL_NO_DATA = 258, 339, 42113
_TEXT = 2
_KINDS = {2: "i", 3: "f"}


class Header(NamedTuple):
    numbers: np.dtype
    no_data: float | None


def header(path: Path) -> Header | None:
    """Nothing for a file of another format."""
    with path.open("rb") as file:
        if not (order := {b"II": "<", b"MM": ">"}.get(file.read(2))):
            return None
        try:
            tags = _tags(file, order)
            bits, kind = (
                struct.unpack_from(f"{order}H", tags[tag])[0] if tag in tags else 1
                for tag in (_BITS, _SAMPLE_FORMAT)
            )
            size = next(size for size in (1, 2, 4, 8) if bits <= 8 * size)
            no_data = tags.get(_GDAL_NO_DATA, b"").strip(b"\0 ")
            numbers = np.dtype(f"{_KINDS.get(kind, 'u')}{size}")
            return Header(numbers, float(no_data) if no_data else None)
        except (struct.error, ValueError, TypeError, StopIteration) as error:
            raise GrassError(f"{path} has a damaged header. Export it again.") from error


def _tags(file: BinaryIO, order: str) -> dict[int, bytes]:
    """The three that matter, from the first picture of a TIFF or a BigTIFF."""

    def read(layout: str) -> tuple:
        return struct.unpack(order + layout, file.read(struct.calcsize(order + layout)))

    is_big = read("H") == (43,)
    file.seek(read("4xQ" if is_big else "I")[0])
    (length,) = read("Q" if is_big else "H")
    entries = [read("HHQ8s" if is_big else "HHI4s") for _ in range(length)]
    found = {}
    for tag, kind, count, value in entries:
        if tag in (_BITS, _SAMPLE_FORMAT, _GDAL_NO_DATA):
            size = count * (1 if kind == _TEXT else 2)
            if size > len(value):  # Then the entry holds the value's place.
                file.seek(int.from_bytes(value, "little" if order == "<" else "big"))
                value = file.read(min(size, 64))
            found[tag] = value[:size]
    return found
