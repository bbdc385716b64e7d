"""The one owner of derived data: all that a field's nodes need, but cannot make themselves.

- Packed copies of the artist's images are made again when `image_changes.fingerprint` differs.
- The coverage map or the heightfield is baked again when `fingerprints.of_masked_ground` differs.
- Materials, and the mesh and atlas of own plants, are looked up by their content.
- Hidden inputs are worked out each time, from the settings, collections and cameras.

`update_field` runs before each read, export and picture, and from field/handlers.py before a draw,
a render and a save. Nothing else brings any of this up to date.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import bpy
from bpy.types import ID, Collection, Image, Object, Scene

from ...blender import compat, image_changes, images, scenes, tags
from ...blender.temp_data import temporary_data
from ...core.settings.inputs import (
    FIELD_IMAGES,
    GRASS_MATERIAL,
    IS_CUT,
    IS_PAINTED,
    OF_SETTING,
    TEXTURE_MEAN,
    TINT_MATERIAL,
    InputValues,
)
from ...core.settings.row import Values
from ...core.settings.table import DISRUPTION, MASKS, PAINTS, SETTINGS, applies, style_of
from .. import duplicate, find, grounds, maps, migrate, repair, units
from ..parts import Parts, is_editable, is_part, try_parts
from ..read import stats
from ..read.evaluate import evaluating
from . import converted, coverage_map, deleted_references, fingerprints, heightfield, paint_anchor
from .camera import camera_inputs
from .materials import material_for
from .plants import update_plants
from .scatter_inputs import scatter_inputs
from .textures import images_in_use

_NOTES = "grass_notes"
_TRANSPARENT_BOUNCES = 128


def sync_notes(field: Object) -> list[str]:
    """A line for each image or object that the field has to do without."""
    return field.get(_NOTES, "").splitlines()


def update_scene(scene: Scene) -> None:
    fields = find.fields_in(scene)
    for field in fields:
        repair.restore_blade(field)
    duplicate.separate_copies(find.all_fields())
    for field in filter(try_parts, fields):
        update_field(field)
    _update_instanced(scene)
    if scene.background_set:
        update_scene(scene.background_set)


def _update_instanced(scene: Scene) -> None:
    """A field that only a collection instance shows is in no scene, so it gets one meanwhile."""
    collections = {
        cast(Collection, obj.instance_collection)
        for obj in (scene.objects if find.any_fields() else ())
        if any(is_editable(field) and not field.users_scene for field in find.instanced_fields(obj))
    }
    if not collections:
        return
    with temporary_data() as temporary:
        home = temporary(bpy.data.scenes.new("Grass Instances"))
        home.unit_settings.scale_length = scenes.unit_scale(scene)
        for collection in collections:
            home.collection.children.link(collection)
        for parts in filter(None, map(try_parts, find.fields_in(home))):
            if grounds.list_grounds(parts.read_settings()):  # Or it would count as deleted.
                update_field(parts.field.object)


def update_field(field: Object, *, put_off_bakes: bool = False) -> None:
    """It writes only what differs.

    With `put_off_bakes`, as while a slider is dragged, a baked image stays if the field has one.
    """
    if not is_editable(field):
        return
    repair.restore_blade(field)
    migrate.adopt(field)
    converted.render_if_shown(field)
    parts = Parts(field)
    _refuse_grass_as_input(parts)
    units.follow_unit_scale(parts)
    remember_placement(parts)
    values = parts.read_settings()
    notes = deleted_references.deletion_notes(field, values)
    duplicate.remember_pointers(field, values)
    _follow_painted_maps(parts, values)
    used = images_in_use(values, notes)
    changed = parts.set_if_changed(scatter_inputs(values, used, notes))
    plant_inputs = update_plants(parts, values, used, notes)
    used["cover"] = baked = _baked_image(parts, values, put_off_bakes)
    notes += heightfield.heightfield_notes(baked)
    changed |= parts.set_if_changed(plant_inputs | _look_inputs(values, used))
    parts.set_if_changed(camera_inputs(parts, values))
    if sync_notes(field) != notes:
        field[_NOTES] = "\n".join(notes)
    casts = applies(SETTINGS["cast_shadows"], values) and bool(values["cast_shadows"])
    if field.visible_shadow != casts:
        field.visible_shadow = casts
    if changed:
        purge_unused()
    if changed and used["texture"]:
        _allow_cut_outs(field)


def remember_placement(parts: Parts) -> None:
    """The part of an update that must see each step, since Apply leaves no trace of itself."""
    repair.remember_blade(parts)
    paint_anchor.keep_paint_in_place(parts)


def _refuse_grass_as_input(parts: Parts) -> None:
    """The panel lets a setting point at a field, which would then depend on itself."""
    for key in OF_SETTING.values():
        if key.socket == "Object" and (obj := parts[key]) and is_part(obj):
            parts[key] = None


def _follow_painted_maps(parts: Parts, values: Values) -> None:
    """Blender does not tell the nodes of a stroke, or of pixels that a script has written."""
    for image in filter(tags.is_painted, (values[f"{role}_map"] for role in PAINTS)):
        if image.get(maps.EVALUATED_AS) != (now := image_changes.fingerprint(image)):
            image[maps.EVALUATED_AS] = now
            image_changes.tag_users(image)


def _baked_image(parts: Parts, values: Values, put_off: bool) -> Image:
    """The coverage map. An open world's heightfield takes its place, and holds the masks too."""
    if parts.is_open:
        is_right_kind, bake = heightfield.is_heightfield, heightfield.bake_heightfield
    elif values["grounds"] or any(map(values.get, MASKS)):
        is_right_kind, bake = coverage_map.is_coverage_map, coverage_map.bake_coverage_map
    else:
        return images.default_image("white")
    image = parts[FIELD_IMAGES["cover"]]
    # An open world cannot be drawn with a coverage map, nor a stored field with a heightfield.
    is_groundless = tags.role_of(image) == "black"
    if put_off and image and (is_groundless or heightfield.is_heightfield(image) == parts.is_open):
        return image
    with evaluating(parts.field.object) as (evaluated, depsgraph):
        if not stats.has_ground(evaluated):
            return images.default_image("black")
        made_from = fingerprints.of_masked_ground(evaluated, depsgraph)
    image = image if is_right_kind(image) else None
    if not image or image.get(fingerprints.MADE_FROM) != made_from:
        image = bake(parts, image)
        image[fingerprints.MADE_FROM] = made_from
    return image


def _look_inputs(values: Values, used: dict[str, Image | None]) -> InputValues:
    style, shown = style_of(values), {role: used[role] for role in FIELD_IMAGES}
    texture = shown["texture"] if style.has_roots else None
    return {
        **{FIELD_IMAGES[role]: image for role, image in shown.items()},
        TEXTURE_MEAN: tuple(texture[images.MEAN])[:3] if texture else (1.0, 1.0, 1.0),
        GRASS_MATERIAL: material_for(
            "plant" if style.has_roots else "shell", style.is_unlit, shown
        ),
        TINT_MATERIAL: material_for("turf", style.is_unlit, shown),
        IS_PAINTED: any(values[f"{role}_map"] for role in DISRUPTION),
        IS_CUT: bool(values["cut_map"] or values["burn_map"]),
    }


def _allow_cut_outs(field: Object) -> None:
    """Past its limit of 8 along a ray, Cycles would paint the grass black."""
    for scene in field.users_scene:
        if (
            cycles := compat.cycles_of(scene)
        ) and cycles.transparent_max_bounces < _TRANSPARENT_BOUNCES:
            cycles.transparent_max_bounces = _TRANSPARENT_BOUNCES


@contextmanager
def restoring_bounces_on_failure(scene: Scene) -> Iterator[None]:
    cycles = compat.cycles_of(scene)
    before = cycles and cycles.transparent_max_bounces
    try:
        yield
    except BaseException:
        if cycles:
            cycles.transparent_max_bounces = before
        raise


def purge_unused() -> None:
    """Deletes the data of ours that nothing uses, and that can be made again or was replaced."""

    def is_unused(data: ID) -> bool:
        is_ours = 0 < tags.format_of(data) <= tags.FORMAT
        return is_ours and not data.users and (not tags.is_painted(data) or data.get(maps.REPLACED))

    kinds = bpy.data.node_groups, bpy.data.materials, bpy.data.images, bpy.data.collections
    while unused := [data for kind in kinds for data in kind if is_unused(data)]:
        bpy.data.batch_remove(unused)
