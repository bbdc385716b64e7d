"""The scene's time."""

from typing import Any


def seconds(scene: Any) -> float:
    """What the Scene Time node gives."""
    return scene.frame_current_final * frame_seconds(scene)


def frame_seconds(scene: Any) -> float:
    return scene.render.fps_base / scene.render.fps


def go_to(scene: Any, frame: int) -> None:
    if scene.frame_current != frame:
        scene.frame_set(frame)
