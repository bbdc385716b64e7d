"""Keeps in step with a field's settings what its nodes cannot: images, materials and members."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

from ..core.constants import MOST_PUSHERS
from ..core.glsl import DISRUPTION, MAPS
from ..core.setting import Values
from ..core.settings import MASKS, SETTINGS, applies, is_open, style_of
from . import (
    anchor,
    copies,
    cover,
    grounds,
    images,
    lens,
    losses,
    maps,
    material,
    members,
    painting,
    parts,
    plants,
    repair,
    stamps,
    standby,
    terrain,
    units,
)
from .nodes import trees
from .nodes.mask_nodes import switch_title

_NOTES = "grass_notes"
_TRANSPARENT_BOUNCES = 128


def notes(field: Any) -> list[str]:
    """A line for each image or object that the field has to do without."""
    return field.get(_NOTES, "").splitlines()


def refresh(field: Any, *, thorough: bool = False) -> None:
    """It writes only what differs. With `thorough`, it also measures the masks' cover again."""
    if not parts.is_editable(field):
        return
    repair.restore_blade(field)
    adopt(field)
    standby.follow(field)
    own = parts.parts_of(field)
    _refuse_grass(own)
    values = parts.read(own)
    repair.remember_blade(own)
    units.follow_scene(own)
    anchor.keep_paint_in_place(own)
    found = losses.notes(field, values)
    used = maps.chosen(values, found)
    changed = _scatter(own, values, used, found)
    copies.remember(field, values)
    plant_inputs = plants.refresh(own, values, found)
    used["texture"] = plant_inputs.pop("texture", used["texture"])
    # An open world's terrain takes the cover's place, since it holds the masks too.
    used["cover"] = own["field"][images.input_title("cover")]
    if is_open(values):
        is_groundless = stamps.role_of(used["cover"]) == "black"
        if thorough or not (terrain.is_one(used["cover"]) or is_groundless):
            used["cover"] = terrain.image(own, values)
        found += terrain.notes(used["cover"])
    elif not (values["grounds"] or any(map(values.get, MASKS))):
        used["cover"] = images.default("white")
    elif thorough or not used["cover"] or terrain.is_one(used["cover"]):
        used["cover"] = cover.image(own)
    changed |= own["field"].keep_all(plant_inputs | _look(values, used))
    own["field"].keep_all(lens.inputs(own, values))
    if notes(field) != found:
        field[_NOTES] = "\n".join(found)
    casts = applies(SETTINGS["cast_shadows"], values) and bool(values["cast_shadows"])
    if field.visible_shadow != casts:
        field.visible_shadow = casts
    if changed:
        purge()
    if changed and used["texture"]:
        _allow_cut_outs(field)


def _refuse_grass(own: parts.Parts) -> None:
    """The panel lets a setting point at a field, which would then depend on itself."""
    for row in SETTINGS.values():
        if row.kind == "object" and (obj := own[row.owner][row.title]) and parts.is_part(obj):
            own[row.owner][row.title] = None


def _allow_cut_outs(field: Any) -> None:
    """Past its limit of 8 along a ray, Cycles would paint the grass black."""
    for scene in field.users_scene:
        if hasattr(scene, "cycles") and scene.cycles.transparent_max_bounces < _TRANSPARENT_BOUNCES:
            scene.cycles.transparent_max_bounces = _TRANSPARENT_BOUNCES


@contextmanager
def restoring_bounces_on_failure(scene: Any) -> Iterator[None]:
    cycles = getattr(scene, "cycles", None)
    before = cycles and cycles.transparent_max_bounces
    try:
        yield
    except BaseException:
        if cycles:
            cycles.transparent_max_bounces = before
        raise


def adopt(field: Any) -> None:
    """For a field that came from another file: all its objects become this file's, and current."""
    own = parts.parts_of(field).values()
    if any(part.object.library or part.modifier.node_group.library for part in own):
        copies.make_independent(field)
    if stamps.format_of(parts.Part(field, "field").modifier.node_group) < stamps.FORMAT:
        upgrade()


def upgrade() -> None:
    """Brings all of this file's own fields to the current format."""
    fields = [obj for obj in bpy.data.objects if not obj.library and parts.is_field(obj)]
    trees_of = {obj: parts.modifier_of(obj, "field").node_group for obj in fields}
    collections = {
        obj: {title: parts.Part(obj, "field")[title] for title in parts.ON_OBJECT}
        for obj, tree in trees_of.items()
        if stamps.format_of(tree) < stamps.FORMAT and not tree.library
    }
    unscaled = [
        obj
        for obj in collections
        if stamps.format_of(trees_of[obj]) < 4
        and any(units.of_scene(scene) != 1 for scene in obj.users_scene)
    ]
    trees.rebuild_old()
    for obj, values in collections.items():
        for title, collection in values.items():
            parts.Part(obj, "field")[title] = collection
    for obj in unscaled:  # Before format 4 a unit was a metre.
        parts.Part(obj, "field")["Use Unit Scale"] = False


def purge() -> None:
    """Deletes the data of ours that nothing uses, and that can be made again."""
    kinds = bpy.data.node_groups, bpy.data.materials, bpy.data.images, bpy.data.collections
    while unused := [
        data
        for kind in kinds
        for data in kind
        if 0 < stamps.format_of(data) <= stamps.FORMAT
        and not data.users
        and (not stamps.is_painted(data) or data.get(painting.REPLACED))
    ]:
        bpy.data.batch_remove(unused)


def _scatter(own: parts.Parts, values: Values, used: dict[str, Any], found: list[str]) -> bool:
    surfaces = grounds.of(values)
    clear = [obj for obj in members.of(values["mask_clear"], *surfaces) if grounds.can_be(obj)]
    curve, group = values["mask_curve"], values["mask_group"]
    has_line = not curve or curve.type == "CURVES" or grounds.can_be(curve)
    works = {
        "clear": bool(clear),
        "curve": bool(curve) and not members.is_deleted(curve) and has_line,
        "group": any(grounds.has_weights(obj, group) for obj in surfaces),
        "material": any(
            slot.material == values["mask_material"]
            for obj in surfaces
            for slot in obj.material_slots
        ),
    }
    lacks = {"clear": "has no other mesh", "curve": "was deleted" if has_line else "is no curve"}
    for name, on in works.items():
        if (value := values[f"mask_{name}"]) and not on:
            lack = lacks.get(name, "is not on the ground")
            found.append(f"{getattr(value, 'name', value)} {lack}, so its mask is off.")
    works["material"] &= bool(values["mask_material"])
    works |= {
        "image": used["mask"] != images.default("white"),
        "density": bool(values["density_map"]),
    }
    roots = {switch_title(name): on for name, on in works.items()}
    roots |= {images.input_title(role): used[role] for role in ("soil", "mask", "density")}
    pushers = [
        obj
        for obj in members.of(values["pushers"], *surfaces)
        if obj.type not in ("LIGHT", "CAMERA")
    ]
    if len(pushers) > MOST_PUSHERS:
        found.append(f"Only {MOST_PUSHERS} of the {len(pushers)} pushers act.")
    turf = {
        "Grounds in Use": members.gathered(surfaces if values["grounds"] else []),
        "Ground Lost": not surfaces,
    }
    return any([
        own["roots"].keep_all(roots | {"Clear in Use": members.gathered(clear)}),
        own["turf"].keep_all(turf),
        own["pushers"].keep_all({"Pushers in Use": members.gathered(pushers[:MOST_PUSHERS])}),
    ])  # fmt: skip


def _look(values: Values, used: dict[str, Any]) -> Values:
    style, own = style_of(values), {role: used[role] for role in MAPS}
    textured = own["texture"] is not None and style != "shells"
    return {images.input_title(role): image for role, image in own.items()} | {
        "Texture Mean": tuple(own["texture"][images.MEAN])[:3] if textured else (1.0, 1.0, 1.0),
        "Grass Material": material.of(
            "shell" if style == "shells" else "plant", style == "stylized", own
        ),
        "Turf Material": material.of("turf", style == "stylized", own),
        "Is Painted": any(values[f"{role}_map"] for role in DISRUPTION),
        "Is Cut": bool(values["cut_map"] or values["burn_map"]),
    }
