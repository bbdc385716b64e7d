"""The one data file of a field, which Godot's and the web's scripts both read.

It is zlib data. Inside are the length of a JSON text in four bytes, that text, and then arrays.
In the JSON, an array has "at", its first byte after the text; "bytes"; and "shape".
"""

import json
import struct
import zlib

import numpy as np

FORMAT = 3


def packed(content: dict[str, object]) -> bytes:
    arrays: list[bytes] = []

    def stored(value: np.ndarray | np.generic) -> object:
        if not isinstance(value, np.ndarray) or not value.ndim:
            return value.item()
        data = value.astype(
            {"f": "<f4", "i": "<i4", "u": "u1"}[value.dtype.kind], copy=False
        ).tobytes()
        arrays.append(data + bytes(-len(data) % 4))
        return {"at": sum(map(len, arrays[:-1])), "shape": value.shape, "bytes": len(data)}

    text = json.dumps({"format": FORMAT} | content, default=stored, allow_nan=False).encode()
    text += b" " * (-len(text) % 4)
    return zlib.compress(b"".join([struct.pack("<I", len(text)), text, *arrays]), 1)
