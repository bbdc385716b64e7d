"""Lists, saves and shares presets."""

import warnings
from contextlib import suppress
from pathlib import Path

from ..blender import images
from ..blender.temp_data import temporary_scene
from ..core.errors import GrassError, GrassWarning
from ..core.settings import presets
from ..core.settings.styles import STYLES
from ..core.settings.table import SETTINGS
from ..field.sync import textures
from ..studio import demo_scene
from . import user_presets
from .exports import save_preview
from .field import Field, FilePath, absolute, add_field, object_of


def preset_names() -> list[str]:
    return list(user_presets.listed())


def save_preset(field: Field, name: str, *, overwrite: bool = False) -> Path:
    """Saves the field's look among the user's presets, and returns the one file that holds it."""
    values = Field(object_of(field)).settings()
    for key, image in values.items():
        if image and SETTINGS[key].kind == "image" and SETTINGS[key].in_presets:
            values[key] = images.to_png(
                textures.encoded_pixels(image, textures.use_of(key, STYLES[values["style"]]))
            )
    return _with_thumbnail(user_presets.save(name, values, overwrite=overwrite))


def install_preset(path: FilePath, *, overwrite: bool = False) -> Path:
    """Adds a preset's file to the user's presets."""
    values = presets.load(absolute(path))
    return _with_thumbnail(user_presets.save(Path(path).stem, values, overwrite=overwrite))


def remove_preset(name: str) -> None:
    user_presets.remove(name)


def save_preset_picture(
    preset: str | Path, path: FilePath, size: tuple[int, int] = (160, 160)
) -> None:
    """Writes a PNG of a preset on a small hill, as the viewport draws it."""
    with (
        temporary_scene() as scene,
        warnings.catch_warnings(action="ignore", category=GrassWarning),
    ):
        demo_scene.portrait(
            scene, lambda ground: add_field(ground, preset).settings()["size_large"]
        )
        save_preview(path, size, 3)


def _with_thumbnail(preset: Path) -> Path:
    with suppress(GrassError):  # Without a GPU there is no picture, but the preset is whole.
        save_preset_picture(preset, preset.with_suffix(".png"))
    return preset
