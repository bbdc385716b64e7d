"""Render Preview Animation a frame at a time, so that Blender stays responsive between frames."""

from pathlib import Path

import bpy

from ..preview.pictures import animation
from ..preview.pictures.capture import Capture


class PreviewJob:
    """For the current viewport. Call `close` at the end, to go back to the frame from before."""

    def __init__(self) -> None:
        capture = Capture(bpy.context)
        self._scene, self._steps = capture.scene, animation.write(capture)
        self.frame_count = len(animation.frames_of(self._scene))

    @property
    def paths(self) -> list[Path]:
        """One for each frame, or one video."""
        return animation.paths_of(self._scene)

    def write_frame(self) -> int | None:
        """Returns how many frames are written so far, or None if none was left."""
        return next(self._steps, None)

    def close(self) -> None:
        self._steps.close()
