"""Writes previews of a scene's frames to its output path, in its output format."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from ...blender import images
from ...blender.temp_data import temporary_data
from ...core import files
from ...core.errors import GrassError
from ...core.images import color
from .capture import Capture


def frames_of(scene: Scene) -> range:
    """As in Viewport Render, a preview range goes before the scene's."""
    if scene.use_preview_range:
        return range(scene.frame_preview_start, scene.frame_preview_end + 1, scene.frame_step)
    return range(scene.frame_start, scene.frame_end + 1, scene.frame_step)


def paths_of(scene: Scene) -> list[Path]:
    """One for each frame, or one video."""
    paths = (
        scene.render.frame_path(frame=frame, preview=scene.use_preview_range)
        for frame in frames_of(scene)
    )
    return [Path(path).absolute() for path in dict.fromkeys(paths)]


def write(capture: Capture) -> Generator[int, None, None]:
    """Yields the count of frames done, after each. However it ends, the frame is as before."""
    scene = capture.scene
    if not scene.render.filepath:
        raise GrassError("The scene has no output path. Set one under Output Properties.")
    if scene.render.filepath.startswith("//") and not bpy.data.filepath:
        raise GrassError(
            "The output path is relative to a file that is not saved. "
            "Save the file, or choose a full path under Output Properties."
        )
    before = scene.frame_current, scene.frame_subframe
    try:
        yield from (_write_video if scene.render.is_movie_format else _write_images)(capture)
    finally:
        scene.frame_set(before[0], subframe=before[1])


def _write_images(capture: Capture) -> Iterator[int]:
    scene = capture.scene
    for done, (frame, path) in enumerate(zip(frames_of(scene), paths_of(scene), strict=True), 1):
        if scene.render.use_overwrite or not path.exists():
            scene.frame_set(frame)
            pixels = capture.picture()
            with files.replacing(path) as draft, _writer(scene, path) as writer:
                _save(pixels, draft, writer)
        yield done


def _save(pixels: np.ndarray, path: Path, writer: Scene) -> None:
    # Blender takes floats as linear and premultiplied. They keep what a deep format can hold.
    light = pixels.copy()
    light[..., :3] = color.to_linear(pixels[..., :3]) * pixels[..., 3:]
    with temporary_data() as temporary:
        image = temporary(images.from_pixels("Grass Frame", light, floats=True))
        image.save_render(str(path), scene=writer)


def _write_video(capture: Capture) -> Iterator[int]:
    """Python can reach Blender's encoder only through the sequencer."""
    scene, frames = capture.scene, frames_of(capture.scene)
    (path,) = paths_of(scene)
    with files.replacing(path) as draft:
        stills = [draft.with_name(f"{frame}.png") for frame in frames]
        for done, (frame, still) in enumerate(zip(frames, stills, strict=True), 1):
            scene.frame_set(frame)
            still.write_bytes(images.to_png(capture.picture()))
            yield done
        with _writer(scene, path) as writer:
            _lay_out(writer, stills, frames)
            # Blender would put frame numbers in place of a # in the name.
            writer.render.filepath = str(video := draft.with_name("video"))
            _render(writer)
        if not video.is_file():
            raise GrassError(f"Cannot write {path}. Check the encoding under Output Properties.")
        video.replace(draft)
        for still in stills:
            still.unlink()


def _render(writer: Scene) -> None:
    """It leaves no empty Render Result behind."""
    before = set(bpy.data.images)
    try:
        bpy.ops.render.render(animation=True, scene=writer.name)
    finally:
        bpy.data.batch_remove(list(set(bpy.data.images) - before))


def _lay_out(writer: Scene, stills: list[Path], frames: range) -> None:
    """Makes the stills all that a scene's sequencer shows. Its sounds stay."""
    # The stubs know only the names of Blender 5.
    editor: Any = writer.sequence_editor or writer.sequence_editor_create()
    strips = editor.strips if hasattr(editor, "strips") else editor.sequences  # Renamed in 4.4.
    for strip in strips:
        strip.mute |= strip.type != "SOUND"
    channel = max((strip.channel for strip in strips), default=0) + 1
    editor.channels[channel].mute = False
    shown = strips.new_image("Preview", str(stills[0]), channel, frames.start, fit_method="STRETCH")
    for frame in range(1, frames[-1] - frames.start + 1):
        shown.elements.append(stills[frame // frames.step].name)
    writer.frame_start, writer.frame_end = frames.start, frames[-1]
    writer.render.use_sequencer = True


@contextmanager
def _writer(scene: Scene, path: Path) -> Iterator[Scene]:
    """An empty scene with the same output format, which leaves colours as they are."""
    with temporary_data() as temporary:
        writer = temporary(scene.copy())
        writer.animation_data_clear()
        for obj in writer.collection.objects[:]:
            writer.collection.objects.unlink(obj)
        for child in writer.collection.children[:]:
            writer.collection.children.unlink(child)
        render = writer.render
        render.use_compositing = render.use_multiview = render.use_border = False
        render.use_file_extension = render.use_stamp = False
        render.image_settings.color_management = "FOLLOW_SCENE"
        render.dither_intensity = 0
        view: Any = writer.view_settings  # The stubs know no transforms, looks or displays.
        display: Any = writer.display_settings
        display.display_device = "sRGB"
        view.view_transform, view.look, view.exposure, view.gamma = "Standard", "None", 0, 1
        view.use_curve_mapping = view.use_white_balance = False
        try:
            yield writer
        except RuntimeError as error:
            cause = str(error).strip().removeprefix("Error: ")
            raise GrassError(f"Cannot write {path}: {cause}. Check Output Properties.") from error
