"""What scripts call. docs/scripting.md describes it.

Lengths are in metres, angles in degrees, and colours in sRGB.
"""

import os
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import bpy
import numpy as np

from .core import color, files, presets, settings
from .core.errors import GrassError, GrassWarning
from .core.setting import Values
from .core.settings import BLADE_LIMIT, SETTINGS
from .export import meshes
from .export.plan import Plan, format_of
from .preview import snapshot
from .scene import (
    arrays,
    evaluated,
    grounds,
    images,
    inputs,
    parts,
    stage,
    textures,
    upkeep,
    user_presets,
)
from .scene import field as objects
from .scene.scratch import scratch_scene

__all__ = [
    "Field", "GrassError", "GrassWarning", "Plan", "add_field", "export_blade", "export_field",
    "fields", "install_preset", "plan_export", "preset_names", "remove_preset", "save_preset",
    "save_preset_picture", "save_preview",
]  # fmt: skip

LAST_PRESET = "grass_preset"
FilePath: TypeAlias = str | os.PathLike[str]


class Field:
    """A field of grass, by the object that the user selects."""

    def __init__(self, obj: Any) -> None:
        if not parts.is_field(obj):
            raise GrassError(f"{obj!r} is not a grass field. Take one from api.fields().")
        self._object = obj

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Field) and self._object == other._object

    def __hash__(self) -> int:
        return hash(self._object)

    def __repr__(self) -> str:
        return f"Field({self._object!r})"

    @property
    def object(self) -> Any:
        try:
            _ = self._object.name
        except ReferenceError:
            raise GrassError("This field was removed. Take one from api.fields().") from None
        return self._object

    @property
    def count(self) -> int:
        """The number of blades."""
        with evaluated.evaluated(self.object) as (live, _):
            return evaluated.count(live)

    @property
    def problem(self) -> str:
        """Why no blade can grow, or an empty string."""
        with evaluated.evaluated(self.object) as (live, _):
            return evaluated.problem(live)

    @property
    def notes(self) -> list[str]:
        """A line for each image that cannot serve, and has been replaced by its default."""
        upkeep.refresh(self.object)
        return upkeep.notes(self.object)

    def roots(self) -> np.ndarray:
        """(count, 3) float32, in world space."""
        with evaluated.evaluated(self.object) as (live, _):
            return arrays.positions(live["roots"].object.data)

    def settings(self) -> Values:
        stored = parts.read(parts.parts_of(self.object))
        return {name: SETTINGS[name].shown(value) for name, value in stored.items()}

    def update(self, preset: str | Path | None = None, **changes: Any) -> None:
        """Applies a preset, and then the settings. After an error, nothing has changed."""
        values = settings.stored(
            (user_presets.load(preset) if preset is not None else {}) | changes
        )
        if "ground" in values:
            grounds.check(values["ground"])
            values = grounds.soil_of(values["ground"]) | values
        own = parts.parts_of(self.object)
        before = parts.read(own)
        try:
            parts.write(own, {name: inputs.checked(name, value) for name, value in values.items()})
            upkeep.refresh(self.object)
            if values.keys() & {"ground", "density", "style"}:
                self._fit(may_thin="density" not in changes)
        except GrassError:
            parts.write(own, before)
            upkeep.refresh(self.object)
            raise
        if preset is not None:
            self.object[LAST_PRESET] = Path(preset).stem.lower()
        if any(SETTINGS[name].kind == "image" for name in values):
            for note in self.notes:
                warnings.warn(note, GrassWarning, stacklevel=2)

    def restyle(self, style: str) -> None:
        """Takes a style with the sizes and shapes of its preset, and keeps the colours."""
        name = SETTINGS["style"].shown(SETTINGS["style"].stored(style))
        colors = {
            key: value for key, value in self.settings().items() if SETTINGS[key].panel == "Color"
        }
        self.update(presets.OF_STYLE[name], **colors)

    def take_ground_color(self) -> None:
        """Reads the ground's texture or colour from its material again."""
        self.update(ground=self.settings()["ground"])

    def remove(self) -> None:
        objects.remove(self.object)

    def open_blade(self) -> Any:
        """Puts the blade and its cylinder into the scene, and returns the blade's object."""
        return objects.open_blade(self.object)

    def close_blade(self) -> None:
        objects.close_blade(self.object)

    def _fit(self, may_thin: bool) -> None:
        with evaluated.evaluated(self.object) as (live, _):
            area, problem = evaluated.area(live), evaluated.problem(live)
            wanted = 0 if evaluated.is_shells(live) else live["roots"]["Density"]
        if may_thin and BLADE_LIMIT < area * wanted < float("inf"):
            density = float(f"{BLADE_LIMIT / 2 / area:.2g}")  # Half leaves room to edit the ground.
            self.update(density=density)
            message = (
                f"{area:,.0f} m² at a density of {wanted:g} is over the limit of "
                f"{BLADE_LIMIT:,} blades, so the density is now {density:g}."
            )
            warnings.warn(message, GrassWarning, stacklevel=3)
        elif problem:
            raise GrassError(problem)


def add_field(ground: Any, preset: str | Path = "meadow", **changes: Any) -> Field:
    """Grows grass on an object. Any setting can be given by keyword."""
    grounds.check(ground)
    settings.stored(user_presets.load(preset) | changes)
    scene = evaluated.scene_of(ground)
    field = Field(objects.create(scene, grounds.collection_for(ground, scene), "Grass"))
    try:
        field.update(preset, ground=ground, **changes)
    except GrassError:
        field.remove()
        upkeep.purge()
        raise
    return field


def fields(scene: Any = None) -> list[Field]:
    """The fields of a scene, or of the current one."""
    return [Field(obj) for obj in parts.fields_in(scene or bpy.context.scene)]


def preset_names() -> list[str]:
    return list(user_presets.listed())


def save_preset(field: Field, name: str, *, overwrite: bool = False) -> Path:
    """Saves the field's look among the user's presets, and returns the one file that holds it."""
    values = Field(_object_of(field)).settings()
    for key, image in values.items():
        if image and SETTINGS[key].kind == "image" and SETTINGS[key].in_presets:
            values[key] = images.to_png(
                textures.encoded(image, textures.use_of(key, values["style"]))
            )
    return _with_thumbnail(user_presets.save(name, values, overwrite=overwrite))


def install_preset(path: FilePath, *, overwrite: bool = False) -> Path:
    """Adds a preset's file to the user's presets."""
    values = presets.load(_path(path))
    return _with_thumbnail(user_presets.save(Path(path).stem, values, overwrite=overwrite))


def remove_preset(name: str) -> None:
    user_presets.remove(name)


def save_preset_picture(
    preset: str | Path, path: FilePath, size: tuple[int, int] = (160, 160)
) -> None:
    """Writes a PNG of a preset on a small hill, from the live shader."""
    with scratch_scene() as scene, warnings.catch_warnings(action="ignore", category=GrassWarning):
        stage.portrait(scene, lambda ground: add_field(ground, preset).settings()["size_large"])
        save_preview(path, size, 3)


def _with_thumbnail(preset: Path) -> Path:
    with suppress(GrassError):  # Without a GPU there is no picture, but the preset is whole.
        save_preset_picture(preset, preset.with_suffix(".png"))
    return preset


def export_blade(field: Field, path: FilePath, *, segments: int = 0) -> None:
    """Writes the blade as .obj or .glb: straight, 1 m high, with its root at the origin."""
    meshes.write_blade(_object_of(field), _path(path), segments)


def export_field(
    field: Field,
    path: FilePath,
    *,
    instanced: bool = False,
    segments: int = 0,
    max_triangles: int = 0,
    region: Any = None,
) -> Plan:
    """Writes the blades as .obj or .glb, as they stand at the current frame."""
    options = {"instanced": instanced, "segments": segments, "max_triangles": max_triangles}
    return meshes.write_field(_object_of(field), _path(path), region, **options)


def plan_export(field: Field, path: FilePath, *, region: Any = None, **options: Any) -> Plan:
    """What `export_field` would write, given the same arguments."""
    return meshes.planned(_object_of(field), format_of(_path(path)), region, **options)


def save_preview(path: FilePath, size: tuple[int, int] = (1280, 720), samples: int = 2) -> None:
    """Writes a PNG of the live shader from the scene's camera, with samples² rays for a pixel."""
    with files.replacing(_path(path)) as draft:
        pixels = snapshot.picture(bpy.context.scene, *size, samples)
        pixels[..., :3] = color.to_srgb(pixels[..., :3] / np.maximum(pixels[..., 3:], 1e-6))
        draft.write_bytes(images.to_png(pixels))


def _object_of(field: Any) -> Any:
    return (field if isinstance(field, Field) else Field(field)).object


def _path(path: FilePath) -> Path:
    """`//` is the .blend's folder, and `~` the user's."""
    return Path(bpy.path.abspath(os.fspath(path))).expanduser().absolute()
