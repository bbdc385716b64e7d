"""The scene's time."""

from typing import Any


def seconds(scene: Any) -> float:
    """What the Scene Time node gives."""
    return scene.frame_current_final * frame_seconds(scene)


def frame_seconds(scene: Any) -> float:
    return scene.render.fps_base / scene.render.fps
