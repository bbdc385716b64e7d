"""A field, as scripts see it."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import bpy
import numpy as np

from ..core import presets, restyling, settings
from ..core.errors import GrassError, GrassWarning, figure, unknown
from ..core.setting import Values
from ..core.settings import BLADE_LIMIT, SETTINGS
from ..scene import (
    baked,
    copies,
    evaluated,
    faults,
    grounds,
    inputs,
    layers,
    losses,
    measures,
    members,
    painting,
    parts,
    regions,
    repair,
    standby,
    units,
    upkeep,
    user_presets,
)
from ..scene import field as objects
from ..scene.scratch import removing_new_data_on_failure

LAST_PRESET = presets.LAST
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
        repair.restore_blade(self._object)
        return self._object

    @property
    def count(self) -> int:
        """The number of blades. For an open world it is an estimate."""
        with self._live() as live:
            return measures.count(live)

    @property
    def problem(self) -> str:
        """Why no blade can grow, or an empty string."""
        with self._live() as live:
            return faults.problem(live)

    @property
    def notes(self) -> list[str]:
        """A line for each image or object that the field has to do without."""
        with self._live() as live:
            return upkeep.notes(self.object) + faults.notes(live)

    def roots(self, region: Any = None) -> np.ndarray:
        """(count, 3) float32, in world space. `region` is as for an export."""
        with self._live() as live:
            if not measures.is_open(live):
                found = measures.roots(live)
                return found if region is None else found[regions.inside(found, region)]
            box = regions.box(live, region)
        found = baked.posed(self.object, box)[0].positions
        return found[regions.inside(found, region)]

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
        upkeep.adopt(editable(self))
        own = parts.parts_of(self.object)
        before = parts.read(own)
        try:
            parts.write(own, {name: inputs.checked(name, value) for name, value in values.items()})
            losses.forget(self.object, list(values))
            reaches_cover = (
                SETTINGS[name].owner == "turf" or name.startswith(("mask_", "grounds"))
                for name in values
            )
            upkeep.refresh(self.object, thorough=any(reaches_cover))
            if values.keys() & {"ground", "grounds", "density", "style", "open_world"}:
                self._fit(changes)
            if not all(SETTINGS[name].is_number for name in changes) or "open_world" in changes:
                for note in self.notes:
                    warnings.warn(note, GrassWarning, stacklevel=2)
        except BaseException:
            parts.write(own, before)
            upkeep.refresh(self.object)
            raise
        if preset is not None:
            self.object[LAST_PRESET] = Path(preset).stem.lower()

    def restyle(self, style: str) -> None:
        """Takes a style with the sizes and shapes of its preset, and keeps the colours."""
        name = SETTINGS["style"].shown(SETTINGS["style"].stored(style))
        upkeep.refresh(self.object)
        own = parts.parts_of(self.object)
        picture_mean = (
            (1.0,) * 3 if own["field"]["Has Own Colors"] else own["field"]["Texture Mean"]
        )
        colors = restyling.carried_colors(parts.read(own), name, tuple(picture_mean))
        self.update(presets.OF_STYLE[name], **colors)

    def take_ground_color(self) -> None:
        """Reads the ground's texture or colour from its material again."""
        self.update(ground=self.settings()["ground"])

    def remove(self) -> None:
        objects.remove(self.object)

    def open_blade(self) -> Any:
        """Puts the blade and its cylinder into the scene, and returns the blade's object."""
        return objects.open_blade(editable(self))

    def close_blade(self) -> None:
        objects.close_blade(self.object)

    def keyframe(self, name: str, frame: float) -> None:
        """Keys a setting's present value, as pressing I over it does."""
        if name not in SETTINGS or not SETTINGS[name].is_number:
            raise unknown(
                "setting to keyframe", name, [key for key, row in SETTINGS.items() if row.is_number]
            )
        setting = SETTINGS[name]
        holder, path = parts.parts_of(editable(self))[setting.owner].property(setting.title)
        holder.keyframe_insert(path, frame=frame)

    def duplicate(self) -> "Field":
        """An independent copy, with its own painted maps."""
        copy = Field(copies.duplicate(self.object))
        upkeep.refresh(copy.object)
        return copy

    @contextmanager
    def _live(self) -> Iterator[parts.Parts]:
        # A script has no main loop to do that.
        upkeep.refresh(self.object, thorough=measures.is_open(parts.parts_of(self.object)))
        with evaluated.evaluated(self.object) as (live, _):
            yield live

    def _fit(self, changes: Values) -> None:
        """What the caller gave stays. Over the blade limit, another setting may give way."""
        with evaluated.evaluated(self.object) as (live, _):
            area, problem, values = measures.area(live), faults.problem(live), parts.read(live)
            wanted = 0 if measures.is_shells(live) or measures.is_open(live) else values["density"]
        is_over = BLADE_LIMIT < area * wanted < float("inf")
        may_open = "open_world" not in changes and ("density" not in changes or "ground" in changes)
        if is_over and may_open and not painting.is_boxed(values):
            message = (
                f"{area * wanted:,.0f} blades are over the limit of {BLADE_LIMIT:,}, so this field "
                "is an open world: it grows around the eye."
            )
            warnings.warn(message, GrassWarning, stacklevel=3)
            self.update(open_world=True)
        elif is_over and "density" not in changes and changes.keys() != {"open_world"}:
            density = float(f"{BLADE_LIMIT / 2 / area:.2g}")  # Half leaves room to edit the ground.
            self.update(density=density)
            message = (
                f"{area:,.0f} m² at a density of {figure(wanted, 6)} is over the limit of "
                f"{BLADE_LIMIT:,} blades, so the density is now {figure(density)}."
            )
            warnings.warn(message, GrassWarning, stacklevel=3)
        elif problem:
            raise GrassError(problem)


def add_field(ground: Any, preset: str | Path = "meadow", **changes: Any) -> Field:
    """Grows grass on an object, a list of objects or a collection. Any setting is a keyword."""
    if isinstance(ground, bpy.types.Collection | list | tuple):
        several = members.of(ground) if isinstance(ground, bpy.types.Collection) else ground
        changes["grounds"] = ground
        ground = next(
            (obj for obj in several if isinstance(obj, bpy.types.Object) and grounds.can_be(obj)),
            None,
        )
        if ground is None:
            raise GrassError("There is no mesh among the grounds. Add one.")
    grounds.check(ground)
    settings.stored(user_presets.load(preset) | changes)  # A mistake shows before any work.
    scene = evaluated.scene_of(ground)
    changes = _plant_defaults(changes, units.of_scene(scene)) | changes
    upkeep.upgrade()  # The scene's wind must not be given new data that a failure takes away.
    with removing_new_data_on_failure(), upkeep.restoring_bounces_on_failure(scene):
        field = Field(objects.create(scene, grounds.collection_for(ground, scene), "Grass"))
        field.update(preset, ground=ground, **changes)
    return field


def _plant_defaults(changes: Values, unit: float) -> Values:
    """The artist's own plants come sparse, upright, at their own size, and without tint."""
    given = changes.get("plants") or [changes.get("plant")]
    found = members.of(given) if isinstance(given, bpy.types.Collection) else given
    meshes = (
        [obj for obj in found if isinstance(obj, bpy.types.Object)]
        if isinstance(found, list | tuple)
        else []
    )
    bpy.context.evaluated_depsgraph_get()
    heights = [
        np.ptp(np.array(obj.bound_box) @ np.array(obj.matrix_world)[2, :3]) for obj in meshes
    ]
    if not heights:
        return {}
    size = float(np.clip(max(heights) * unit, 0.01, 20))
    upright = {"bend": 0.08, "lean": 10, "clumping": 0.2, "edge_widening": 0, "occlusion": 0.6}
    return upright | {"density": 3, "size_small": 0.8 * size, "size_large": size, "ground_tint": 0}


def fields(scene: Any = None) -> list[Field]:
    """The fields of a scene, or of the current one."""
    return [Field(obj) for obj in parts.fields_in(scene or bpy.context.scene)]


def shown_fields() -> list[Field]:
    """Those of the current scene that render."""
    for obj in parts.fields_in(bpy.context.scene):
        standby.follow(obj)
    shown = layers.rendered(bpy.context.view_layer)
    return [field for field in fields() if field.object in shown]


def object_of(field: Any) -> Any:
    return (field if isinstance(field, Field) else Field(field)).object


def editable(field: Any) -> Any:
    """Its object, if a change to that would be saved. The change will reach no copy of it."""
    parts.check_editable(obj := object_of(field))
    copies.tidy(parts.whole_fields())  # A script has no main loop to do that.
    return obj


def absolute(path: FilePath) -> Path:
    """`//` is the .blend's folder, and `~` the user's."""
    return Path(bpy.path.abspath(os.fspath(path))).expanduser().absolute()
