"""Tells a whole file from one that was cut short, by what its format says about its end."""

import os
import struct
from pathlib import Path
from typing import BinaryIO

_ZSTD = b"\x28\xb5\x2f\xfd"
_SEEK_TABLE_END = b"\xb1\xea\x92\x8f"
"""Blender ends a compressed file with a table of its frames."""


def is_whole(path: Path) -> bool:
    """Of a .png, .glb or .blend. Any other file counts as whole."""
    check = {".png": _png, ".glb": _glb, ".blend": _blend}.get(path.suffix.lower())
    with path.open("rb") as file:
        return check is None or check(file, path.stat().st_size)


def _png(file: BinaryIO, size: int) -> bool:
    """Each chunk leads to the next, and the last one ends with the file."""
    start, kind = 8, b""
    while start + 12 <= size:
        file.seek(start)
        length, kind = struct.unpack(">I4s", file.read(8))
        start += 12 + length
    return (start, kind) == (size, b"IEND")


def _glb(file: BinaryIO, size: int) -> bool:
    return size > 12 and int.from_bytes(file.read(12)[8:], "little") == size


def _blend(file: BinaryIO, size: int) -> bool:
    is_compressed = file.read(4) == _ZSTD
    file.seek(-min(size, 32), os.SEEK_END)
    tail = file.read()
    # The last block has 32 bytes from Blender 5.0, and 24 before.
    return tail.endswith(_SEEK_TABLE_END) if is_compressed else b"ENDB" in (tail[:4], tail[8:12])
