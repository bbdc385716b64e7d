"""Keeps in step with a field's settings what its nodes cannot: images, materials and shadows."""

from typing import Any

import bpy

from ..core.errors import GrassError
from ..core.glsl import MAPS
from ..core.setting import Values
from ..core.settings import SETTINGS, applies, style_of
from . import images, material, parts, stamps, textures

_NOTES = "grass_notes"
_TRANSPARENT_BOUNCES = 128


def notes(field: Any) -> list[str]:
    """What the artist should know about the field's images."""
    return field.get(_NOTES, "").splitlines()


def refresh(field: Any) -> None:
    """It writes only what differs, so calling it again changes nothing."""
    if field.library:
        return
    own = parts.parts_of(field)
    values = parts.read(own)
    style = style_of(values)
    maps, problems = _maps(values)
    textured = maps["texture"] is not None and style != "shells"
    inputs = {images.input_title(role): image for role, image in maps.items()} | {
        "Texture Mean": tuple(maps["texture"][images.MEAN])[:3] if textured else (1.0, 1.0, 1.0),
        "Grass Material": material.of(
            "shell" if style == "shells" else "plant", style == "stylized", maps
        ),
        "Turf Material": material.of("turf", style == "stylized", maps),
    }
    changed = [own["field"].keep(title, value) for title, value in inputs.items()]
    own["roots"].keep(images.input_title("soil"), maps["soil"])
    if notes(field) != problems:
        field[_NOTES] = "\n".join(problems)
    casts = applies(SETTINGS["cast_shadows"], values) and bool(values["cast_shadows"])
    if field.visible_shadow != casts:
        field.visible_shadow = casts
    if any(changed):
        purge()
        for scene in field.users_scene if maps["texture"] else ():
            # Past its limit of 8 cut-outs along a ray, Cycles would paint the grass black.
            if (
                hasattr(scene, "cycles")
                and scene.cycles.transparent_max_bounces < _TRANSPARENT_BOUNCES
            ):
                scene.cycles.transparent_max_bounces = _TRANSPARENT_BOUNCES


def purge() -> None:
    """Deletes the node trees, materials and images of ours that nothing uses."""
    kinds = bpy.data.node_groups, bpy.data.materials, bpy.data.images
    while unused := [
        data for kind in kinds for data in kind if stamps.role_of(data) and not data.users
    ]:
        bpy.data.batch_remove(unused)


def _maps(values: Values) -> tuple[dict[str, Any], list[str]]:
    style, pattern = style_of(values), SETTINGS["card_pattern"].shown(values["card_pattern"])
    texture = {"cards": pattern, "shells": "strands"}.get(style)
    sources = {  # The setting, and the default.
        "noise": ("noise_image", "noise"),
        "flow": ("flow_image", "flow"),
        "texture": ("texture", texture),
        "soil": ("ground_image", "white"),
        "growth": ("growth_map", "white"),
    }
    maps, problems = {}, []
    for role in MAPS:
        name, default = sources.get(role, ("", role))
        if name and values[name] and applies(SETTINGS[name], values):
            try:
                maps[role] = textures.prepared(values[name], textures.use_of(name, style))
                continue
            except GrassError as error:
                problems.append(f"{error}, so {SETTINGS[name].title} uses its default.")
        maps[role] = default and images.default(default)
    return maps, problems
