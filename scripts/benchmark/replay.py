"""Draws traced frames again through EGL, with the GPU's own clock running, and without Blender."""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from grass_addon.core.images.color import to_srgb

from .egl import FUNCTIONS, gl

_WORK = ("draw", "draw_instanced", "clear")
_WARM_UP = 3


class _Player:
    def __init__(self, path: Path) -> None:
        self._arrays = dict(np.load(path))
        self.entries = json.loads(str(self._arrays["entries"]))
        self._objects: dict[int, Any] = {}
        self._clock = gl.query(time=True)

    def real(self, value: Any) -> Any:
        if isinstance(value, dict):
            return (
                self._arrays[value["array"]] if "array" in value else self._objects[value["object"]]
            )
        return list(map(self.real, value)) if isinstance(value, list) else value

    def play(self, entries: list[list[Any]]) -> float:
        """The GPU's seconds for the grass."""
        seconds, is_grass = 0.0, False
        for kind, *call in entries:
            if kind != "call":
                is_grass = kind == "grass"
                if kind == "clear":
                    gl.fbo.depth_mask = True
                    gl.fbo.clear()
            elif is_grass and call[2] in _WORK:
                with self._clock:
                    self._call(*call)
                seconds += self._clock.elapsed / 1e9
            else:
                self._call(*call)
        return seconds

    def _call(self, number: int, owner: int, name: str, given: Any, named: Any) -> None:
        function = getattr(self._objects[owner], name) if owner else FUNCTIONS[name]
        self._objects[number] = function(
            *self.real(given), **{key: self.real(each) for key, each in named.items()}
        )


def frames(path: Path, runs: int) -> Iterator[tuple[str, float, float, Image.Image]]:
    """Each one's name, median seconds, mean distance from Blender's picture, and picture."""
    player, start, repeated = _Player(path), 0, 0
    for index, (kind, *values) in enumerate(player.entries):
        if kind == "frame":
            player.play(player.entries[start:index])
            repeated = index
        elif kind == "picture":
            times = [player.play(player.entries[repeated:index]) for _ in range(_WARM_UP + runs)]
            name, blenders = player.real(values)
            floats = np.frombuffer(gl.fbo.read(dtype="f4"), np.float32)
            ours = to_srgb(floats.reshape(*gl.fbo.size[::-1], 3).clip(0, 1)) * 255
            apart = float(np.abs(ours[::3, ::3] - blenders).mean())
            picture = Image.fromarray(np.rint(ours[::-1]).astype(np.uint8))
            yield name, statistics.median(times[_WARM_UP:]), apart, picture
            start = index


def rows(path: Path, runs: int, pictures: Path | None) -> Iterator[str]:
    yield f"{gl.info['GL_RENDERER']}, OpenGL {gl.info['GL_VERSION']}\n"
    yield (
        "| Frame | Ours | Full detail | Ratio | From Blender's picture, of 255 |\n"
        + "|---" * 5
        + "|"
    )
    found = list(frames(path, runs))
    for number, (name, seconds, apart, picture) in enumerate(found):
        if name:
            baselines = [each[1] for each in found[number + 1 :][:1] if not each[0]]
            against = "".join(f"{each * 1e3:.2f} ms | {each / seconds:.1f}×" for each in baselines)
            yield f"| {name} | {seconds * 1e3:.2f} ms | {against or '|'} | {apart:.2f} |"
            if pictures:
                picture.save(pictures / f"{number}.png")
