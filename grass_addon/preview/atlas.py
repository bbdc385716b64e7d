"""A field's painted maps side by side in one texture, so that together they take one sampler."""

from collections.abc import Hashable
from pathlib import Path

import gpu
import numpy as np
from bpy.types import Image

from .device import uploads
from .device.programs import program
from .device.state import bound, state
from .frame import Frame

_COLUMNS = 2


class Atlas:
    """Each map keeps its own size, and is copied on the GPU, where a stroke shows at once."""

    def __init__(self, sizes: tuple[tuple[int, int], ...]) -> None:
        self._boxes = np.zeros((len(sizes), 4), np.float32)
        self._boxes[:, 2:] = sizes
        for first in range(0, len(sizes), _COLUMNS):
            row = self._boxes[first : first + _COLUMNS]
            row[:, 0] = row[:, 2].cumsum() - row[:, 2]
            row[:, 1] = (self._boxes[:first, 1] + self._boxes[:first, 3]).max(initial=0)
        self._size = (self._boxes[:, :2] + self._boxes[:, 2:]).max(axis=0)
        self.texture = gpu.types.GPUTexture(self._size.astype(int).tolist(), format="R16F")
        if hasattr(self.texture, "filter_mode"):  # Before 5.1 every texture is smooth.
            self.texture.filter_mode(True)
        self.boxes = uploads.uniforms(self._boxes)
        self._copied: dict[int, Hashable] = {}

    def update(self, maps: list[Image], frame: Frame) -> None:
        """Copies the maps that may have changed."""
        versions = dict(enumerate(map(_version, maps)))
        stale = [index for index in versions if versions[index] != self._copied.get(index)]
        if not stale:
            return
        shader = frame.bind(program("atlas", ()))
        target = gpu.types.GPUFrameBuffer(color_slots=self.texture)
        with bound(target), state(blend="NONE", write_depth=False):
            if not self._copied:  # Filtering may touch what lies between the maps.
                target.clear(color=(0, 0, 0, 0))
            for index in stale:
                shader.uniform_sampler("u_map", gpu.texture.from_image(maps[index]))
                box = self._boxes[index] / np.tile(self._size, 2)
                shader.uniform_float("u_box", box.tolist())
                uploads.square().draw(shader)
        self._copied = versions


def _version(image: Image) -> Hashable:
    """Blender makes a new texture after any change but a stroke, which leaves the image dirty."""
    if image.is_dirty:
        return object()
    # It may have been painted and saved while no viewport was open.
    file = Path(image.filepath_from_user())
    saved = image.packed_file.size if image.packed_file else file.is_file() and file.stat().st_mtime
    return gpu.texture.from_image(image), saved
