"""The contact sheet: each variant's picture, over what varies in it."""

import math
from pathlib import Path
from typing import cast

import bpy
import numpy as np

from ...blender import images, meshes
from ...blender.temp_data import temporary_data
from ...core import files
from ...studio import demo_scene
from ..recipes.tables import Table

CELL = 256
"""Pixels along a picture's longer side."""
_GAP, _LINE, _FINE = 8, 17, 3
_PAPER, _INK, _ALARM = (0.13, 0.13, 0.13), (0.92, 0.92, 0.92), (1.0, 0.45, 0.4)


def write(path: Path, cells: list[Table]) -> None:
    demo_scene.clear()
    pictures = [
        _picture(path.parent / each["picture"]) if each["picture"] else None for each in cells
    ]
    high = max((len(each) for each in pictures if each is not None), default=CELL // 2)
    columns = math.ceil(len(cells) ** 0.5)
    step = high + _LINE * (1 + max(len(each["labels"]) for each in cells)) + _GAP
    rows = math.ceil(len(cells) / columns)
    sheet = np.full((rows * step + _GAP, columns * (CELL + _GAP) + _GAP, 3), _PAPER, np.float32)
    for number, (cell, picture) in enumerate(zip(cells, pictures, strict=True)):
        row, column = divmod(number, columns)
        block = sheet[_GAP + row * step :, _GAP + column * (CELL + _GAP) :][:, :CELL]
        if picture is not None:
            block[: len(picture), : picture.shape[1]] += (picture[..., :3] - _PAPER) * picture[
                ..., 3:
            ]
        result = "failed" if cell["failed"] else f"{cell['blades']:,} blades" * bool(cell["blades"])
        for line, label in enumerate([f"{cell['name']}: {result}".strip(": "), *cell["labels"]]):
            ink = np.subtract(_ALARM if cell["failed"] else _INK, _PAPER)
            block[high + line * _LINE :][:_LINE] += _lettering(label)[..., None] * ink
    with files.replacing(path) as draft:
        draft.write_bytes(images.to_png(sheet[::-1]))


def _picture(path: Path) -> np.ndarray:
    """RGBA, with the top row first."""
    with temporary_data() as temporary:
        image = temporary(images.load_image(path))
        size = images.size_of(image)
        image.scale(*(max(side * CELL // max(size), 1) for side in size))
        return images.pixels_of(image)[::-1]


def _lettering(text: str) -> np.ndarray:
    """The coverage of each pixel of a line. A long one is squeezed. `blf` would need a GPU."""
    with temporary_data() as temporary:
        letters = temporary(cast(bpy.types.TextCurve, bpy.data.curves.new("Label", "FONT")))
        letters.body, letters.size, letters.resolution_u = " ".join(text.split())[:120], 15, 3
        mesh = temporary(bpy.data.objects.new("Label", letters)).to_mesh()
        corners = meshes.read_array(mesh.loop_triangles, "vertices", 3, dtype=np.int32)
        x, y = meshes.positions(mesh)[corners].transpose(2, 0, 1)[:2].reshape(2, -1, 3) * _FINE
    x *= min(1, CELL * _FINE / x.max(initial=1))
    # Along each row of samples, every edge that crosses it winds the count up or down.
    levels = (_LINE - 4) * _FINE - 0.499 - np.arange(_LINE * _FINE)[:, None]
    (x0, y0), (x1, y1) = np.reshape([x, y], (2, -1)), np.roll([x, y], 1, axis=2).reshape(2, -1)
    row, edge = np.nonzero((y0 < levels) != (y1 < levels))
    at = x0[edge] + (levels[row, 0] - y0[edge]) / (y1 - y0)[edge] * (x1 - x0)[edge]
    winding = np.zeros((_LINE * _FINE, CELL * _FINE + 1))
    np.add.at(winding, (row, np.rint(at).astype(int).clip(0, CELL * _FINE)), np.sign(y1 - y0)[edge])
    inside = winding.cumsum(axis=1)[:, :-1] != 0
    return inside.reshape(_LINE, _FINE, CELL, _FINE).mean(axis=(1, 3)) ** 0.7
