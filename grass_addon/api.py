"""What scripts call. docs/scripting.md describes it.

Lengths are in metres, angles in degrees, and colours in sRGB.
"""

import os
import warnings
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
from .scene import arrays, evaluated, grounds, images, inputs, parts, upkeep
from .scene import field as objects

__all__ = [
    "Field", "GrassError", "GrassWarning", "Plan", "add_field", "export_blade", "export_field",
    "fields", "plan_export", "preset_names", "save_preview",
]  # fmt: skip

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

    def update(self, preset: str | None = None, **changes: Any) -> None:
        """Applies a preset, and then the settings. After an error, nothing has changed."""
        values = settings.stored((presets.load(preset) if preset is not None else {}) | changes)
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
        if any(SETTINGS[name].kind == "image" for name in values):
            for note in self.notes:
                warnings.warn(note, GrassWarning, stacklevel=2)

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


def add_field(ground: Any, preset: str = "meadow", **changes: Any) -> Field:
    """Grows grass on an object. Any setting can be given by keyword."""
    grounds.check(ground)
    settings.stored(presets.load(preset) | changes)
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
    return list(presets.files())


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
        images.save_png(pixels, draft)


def _object_of(field: Any) -> Any:
    return (field if isinstance(field, Field) else Field(field)).object


def _path(path: FilePath) -> Path:
    """`//` is the .blend's folder, and `~` the user's."""
    return Path(bpy.path.abspath(os.fspath(path))).expanduser().absolute()
