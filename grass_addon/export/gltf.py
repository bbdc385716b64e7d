"""Streams arrays into a .glb file."""

import json
import struct
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

LIMIT = 2**32 - 1
"""Bytes. The file's header holds its length in 32 bits."""
VERTICES, INDICES = 34962, 34963
Y_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]], np.float32)
"""Multiply row vectors by it to turn Blender's axes into glTF's."""
_REPEAT, _CLAMP = 10497, 33071
_COMPONENTS = {"uint16": 5123, "uint32": 5125, "float32": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}


def y_up(vectors: np.ndarray) -> np.ndarray:
    """As `vectors @ Y_UP`, but faster for many."""
    return np.moveaxis(np.array([vectors[..., 0], vectors[..., 2], -vectors[..., 1]]), 0, -1)


def bounds(positions: np.ndarray) -> dict[str, list[float]]:
    axes = [positions[..., axis] for axis in range(3)]
    return {
        "min": [float(each.min()) for each in axes],
        "max": [float(each.max()) for each in axes],
    }


def shorts(rgba: np.ndarray) -> np.ndarray:
    return (rgba * np.float32(0xFFFF)).astype("u2").reshape(-1, 4)


def quaternions(rows: np.ndarray) -> np.ndarray:
    """From Blender's axes with W first, to glTF's with W last."""
    return rows[:, [1, 3, 2, 0]] * np.array([1, 1, -1, 1], np.float32)


class Document:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.length = 0
        self.lists: dict[str, list[Any]] = defaultdict(list)

    def add(self, kind: str, item: object) -> int:
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def accessor(self, rows: np.ndarray, target: int | None = VERTICES, **more: object) -> int:
        """Writes (count, components) values."""
        view = {"buffer": 0, "byteOffset": self.length, "byteLength": rows.nbytes}
        if target:
            view["target"] = target
        if target == VERTICES:
            view["byteStride"] = rows[0].nbytes
        self.length += self._file.write(np.ascontiguousarray(rows).data)
        self.length += self._file.write(bytes(-self.length % 4))
        layout = {"componentType": _COMPONENTS[rows.dtype.name], "type": _TYPES[rows.shape[1]]}
        described = {"bufferView": self.add("bufferViews", view), "count": len(rows)}
        return self.add("accessors", described | layout | more)

    def start_of(self, accessor: int, count: int) -> int:
        """An accessor for the first values of another."""
        whole = self.lists["accessors"][accessor]
        return (
            accessor if whole["count"] == count else self.add("accessors", whole | {"count": count})
        )

    def positions(self, rows: np.ndarray) -> int:
        return self.accessor(rows, VERTICES, **bounds(rows))

    def indices(self, triangles: np.ndarray) -> int:
        small = triangles.max() < 0xFFFF  # That value itself would restart the primitive.
        return self.accessor(triangles.astype("u2" if small else "u4").reshape(-1, 1), INDICES)

    def colors(self, rgba: np.ndarray) -> int:
        return self.accessor(shorts(rgba), normalized=True)

    def uvs(self, uvs: np.ndarray) -> int:
        return self.accessor((uvs * (1, -1) + (0, 1)).astype(np.float32))

    def texture(self, png: bytes, *, repeats: bool) -> int:
        view = {"buffer": 0, "byteOffset": self.length, "byteLength": len(png)}
        self.length += self._file.write(png + bytes(-len(png) % 4))
        image = {"bufferView": self.add("bufferViews", view), "mimeType": "image/png"}
        wrap = _REPEAT if repeats else _CLAMP
        sampler = self.add("samplers", {"wrapS": wrap, "wrapT": wrap})
        return self.add("textures", {"source": self.add("images", image), "sampler": sampler})

    def uses(self, extension: str, *, required: bool = False) -> None:
        for kind in ["extensionsUsed", "extensionsRequired"][: 1 + required]:
            self.add(kind, extension)


def text_room(meshes: int) -> int:
    """Bytes that are enough for the JSON of so many meshes."""
    return 4096 + 2048 * meshes


@contextmanager
def writing(path: Path, name: str, meshes: int) -> Iterator[Document]:
    """The JSON comes first but is known last, so room is kept for it. All nodes get one parent."""
    room = text_room(meshes)
    with path.open("wb") as file:
        file.seek(12 + 8 + room + 8)
        document = Document(file)
        yield document
        nodes = list(range(len(document.lists["nodes"])))
        if len(nodes) > 1:
            nodes = [document.add("nodes", {"children": nodes})]
        document.lists["nodes"][-1]["name"] = name
        content = {
            "asset": {"version": "2.0", "generator": "Game Grass"},
            "scene": 0,
            "scenes": [{"nodes": nodes}],
            "buffers": [{"byteLength": document.length}],
        } | document.lists
        text = json.dumps(content, separators=(",", ":"), allow_nan=False).encode().ljust(room)
        assert len(text) == room, "text_room is too small"
        file.seek(0)
        file.write(struct.pack("<4sII", b"glTF", 2, 28 + room + document.length))
        file.write(struct.pack("<I4s", room, b"JSON") + text)
        file.write(struct.pack("<I4s", document.length, b"BIN\0"))
