"""A field, as scripts see it."""

import builtins
import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import bpy
import numpy as np
from bpy.types import Collection, Object, Scene

from ..blender import scenes
from ..blender.temp_data import removing_new_data_on_failure
from ..core.errors import GrassError, GrassWarning, figure, unknown
from ..core.settings import presets, restyling, table
from ..core.settings.inputs import HAS_OWN_COLORS, OF_SETTING, TEXTURE_MEAN
from ..core.settings.row import Values
from ..core.settings.table import BLADE_LIMIT, SETTINGS
from ..field import (
    collections,
    create,
    duplicate,
    find,
    grounds,
    handlers,
    maps,
    migrate,
    repair,
    validate,
)
from ..field.parts import Parts, check_editable, is_field, try_parts
from ..field.read import diagnostics, evaluate, posed, regions, stats
from ..field.read.regions import Region
from ..field.sync import deleted_references, update
from . import user_presets

LAST_PRESET = presets.LAST
FilePath: TypeAlias = str | os.PathLike[str]


class Field:
    """A field of grass, by the object that the user selects."""

    def __init__(self, obj: Object) -> None:
        if not is_field(obj):
            raise GrassError(f"{obj!r} is not a grass field. Take one from api.fields().")
        handlers.follow_script()
        self._object = obj

    def __eq__(self, other: builtins.object) -> bool:
        return isinstance(other, Field) and self._object == other._object

    def __hash__(self) -> int:
        return hash(self._object)

    def __repr__(self) -> str:
        return f"Field({self._object!r})"

    @property
    def object(self) -> Object:
        try:
            _ = self._object.name
        except ReferenceError:
            raise GrassError("This field was removed. Take one from api.fields().") from None
        repair.restore_blade(self._object)
        return self._object

    @property
    def count(self) -> int:
        """The number of blades. For an open world it is an estimate."""
        with self._evaluated() as evaluated:
            return stats.blade_count(evaluated)

    @property
    def problem(self) -> str:
        """Why no blade can grow, or an empty string."""
        with self._evaluated() as evaluated:
            return diagnostics.problem(evaluated)

    @property
    def notes(self) -> list[str]:
        """A line for each image or object that the field has to do without."""
        with self._evaluated() as evaluated:
            return update.sync_notes(self.object) + diagnostics.ground_notes(evaluated)

    def roots(self, region: Region = None) -> np.ndarray:
        """(count, 3) float32, in world space. `region` is as for an export."""
        with self._evaluated() as evaluated:
            if not evaluated.is_open:
                found = stats.stored_roots(evaluated)
                return found if region is None else found[regions.rows_inside(found, region)]
            box = regions.box_around(evaluated, region)
        found = posed.posed_blades(self.object, box)[0].positions
        return found[regions.rows_inside(found, region)]

    def settings(self) -> Values:
        stored = Parts(self.object).read_settings()
        return {name: SETTINGS[name].shown(value) for name, value in stored.items()}

    def update(self, preset: str | Path | None = None, **changes: builtins.object) -> None:
        """Applies a preset, and then the settings. After an error, nothing has changed."""
        values = table.stored_values(
            (user_presets.load(preset) if preset is not None else {}) | changes
        )
        if "ground" in values:
            grounds.check_ground(values["ground"])
            values = grounds.ground_color_settings(values["ground"]) | values
        migrate.adopt(editable(self))
        parts = Parts(self.object)
        before = parts.read_settings()
        try:
            parts.write_settings(
                {name: validate.checked_value(name, value) for name, value in values.items()}
            )
            deleted_references.forget(self.object, list(values))
            update.update_field(self.object)
            if values.keys() & {"ground", "grounds", "density", "style", "open_world"}:
                self._fit(changes)
            if not all(SETTINGS[name].is_number for name in changes) or "open_world" in changes:
                for note in self.notes:
                    warnings.warn(note, GrassWarning, stacklevel=2)
        except BaseException:
            parts.write_settings(before)
            update.update_field(self.object)
            raise
        if preset is not None:
            self.object[LAST_PRESET] = Path(preset).stem.lower()

    def restyle(self, style: str) -> None:
        """Takes a style with the sizes and shapes of its preset, and keeps the colours."""
        wanted = table.style_of(table.stored_values({"style": style}))
        parts = Parts(updated(self))
        picture_mean = (1.0,) * 3 if parts[HAS_OWN_COLORS] else tuple(parts[TEXTURE_MEAN])
        colors = restyling.carried_colors(parts.read_settings(), wanted, picture_mean)
        self.update(wanted.preset, **colors)

    def take_ground_color(self) -> None:
        """Reads the ground's texture or colour from its material again."""
        self.update(ground=self.settings()["ground"])

    def remove(self) -> None:
        create.remove_field(self.object)

    def open_blade(self) -> Object:
        """Puts the blade and its cylinder into the scene, and returns the blade's object."""
        return create.open_blade(editable(self))

    def close_blade(self) -> None:
        create.close_blade(self.object)

    def keyframe(self, name: str, frame: float) -> None:
        """Keys a setting's present value, as pressing I over it does."""
        if name not in SETTINGS or not SETTINGS[name].is_number:
            raise unknown(
                "setting to keyframe", name, [key for key, row in SETTINGS.items() if row.is_number]
            )
        key = OF_SETTING[name]
        holder, path = Parts(editable(self)).part(key.owner).property_of(key)
        holder.keyframe_insert(path, frame=frame)

    def duplicate(self) -> "Field":
        """An independent copy, with its own painted maps."""
        return Field(updated(duplicate.duplicate_field(self.object)))

    @contextmanager
    def _evaluated(self) -> Iterator[Parts]:
        with evaluate.evaluating(updated(self)) as (evaluated, _):
            yield evaluated

    def _fit(self, changes: Values) -> None:
        """What the caller gave stays. Over the blade limit, another setting may give way."""
        with evaluate.evaluating(self.object) as (evaluated, _):
            area, problem, values = (
                stats.ground_area(evaluated),
                diagnostics.problem(evaluated),
                evaluated.read_settings(),
            )
            wanted = 0 if not evaluated.style.has_roots or evaluated.is_open else values["density"]
        is_over = BLADE_LIMIT < area * wanted < float("inf")
        may_open = "open_world" not in changes and ("density" not in changes or "ground" in changes)
        if is_over and may_open and not maps.is_boxed(values):
            message = (
                f"{area * wanted:,.0f} blades are over the limit of {BLADE_LIMIT:,}, so this field "
                "is an open world: it grows around the camera."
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


def add_field(
    ground: Object | Collection | Sequence[Object], preset: str | Path = "meadow", **changes: object
) -> Field:
    """Grows grass on an object, a list of objects or a collection. Any setting is a keyword."""
    if isinstance(ground, Collection | list | tuple):
        changes["grounds"] = ground
        if not (usable := list(filter(grounds.can_be_ground, _objects_among(ground)))):
            raise GrassError("There is no mesh among the grounds. Add one.")
        ground = usable[0]
    ground = grounds.check_ground(ground)
    table.stored_values(user_presets.load(preset) | changes)  # A mistake shows before any work.
    scene = scenes.scene_of(ground)
    changes = _plant_defaults(changes, scenes.unit_scale(scene)) | changes
    migrate.upgrade()  # The scene's wind must not be given new data that a failure takes away.
    with removing_new_data_on_failure(), update.restoring_bounces_on_failure(scene):
        field = Field(create.create_field(scene, grounds.collection_for(ground, scene), "Grass"))
        field.update(preset, ground=ground, **changes)
    return field


def _objects_among(given: object) -> list[Object]:
    """Of a collection or a list. What else is wrong with it shows when it is stored."""
    if isinstance(given, Collection):
        return collections.list_members(given)
    return (
        [obj for obj in given if isinstance(obj, Object)] if isinstance(given, list | tuple) else []
    )


def _plant_defaults(changes: Values, unit: float) -> Values:
    """The artist's own plants come sparse, upright, at their own size, and without tint."""
    meshes = _objects_among(changes.get("plants") or [changes.get("plant")])
    bpy.context.evaluated_depsgraph_get()
    heights = [
        np.ptp(np.array(obj.bound_box) @ np.array(obj.matrix_world)[2, :3]) for obj in meshes
    ]
    if not heights:
        return {}
    size = float(np.clip(max(heights) * unit, 0.01, 20))
    upright = {"bend": 0.08, "lean": 10, "clumping": 0.2, "edge_widening": 0, "occlusion": 0.6}
    return upright | {"density": 3, "size_small": 0.8 * size, "size_large": size, "ground_tint": 0}


def fields(scene: Scene | None = None) -> list[Field]:
    """The fields of a scene, or of the current one."""
    return [Field(obj) for obj in find.fields_in(scene or scenes.current_scene())]


def shown_fields() -> list[Field]:
    """Those of the current scene that render."""
    update.update_scene(scenes.current_scene())
    shown = scenes.rendered_objects(scenes.current_layer())
    return [field for field in fields() if field.object in shown]


def unused_seed() -> int:
    """One that no field of the current scene has."""
    found = filter(None, map(try_parts, find.fields_in(scenes.current_scene())))
    return (max((parts[OF_SETTING["seed"]] for parts in found), default=0) + 1) % 2**31


def grown_spots(field: Field) -> np.ndarray:
    """Some places where its grass grows, for any style and size of field, to aim a camera at."""
    with evaluate.evaluating(updated(field)) as (evaluated, _):
        return stats.grown_spots(evaluated)


def object_of(field: Field | Object) -> Object:
    return (field if isinstance(field, Field) else Field(field)).object


def updated(field: Field | Object) -> Object:
    """Its object, with all its derived data up to date."""
    update.update_field(obj := object_of(field))
    return obj


@contextmanager
def editing(field: Field | Object) -> Iterator[Object]:
    """Its object, to change. Afterward its derived data is up to date."""
    update.update_field(obj := editable(field), put_off_bakes=True)
    yield obj
    update.update_field(obj)


def editable(field: Field | Object) -> Object:
    """Its object, if a change to that would be saved. The change will reach no copy of it."""
    check_editable(obj := object_of(field))
    duplicate.separate_copies(find.all_fields())  # A script has no main loop to do that.
    return obj


def absolute(path: FilePath) -> Path:
    """`//` is the .blend's folder, and `~` the user's."""
    return Path(bpy.path.abspath(os.fspath(path))).expanduser().absolute()
