"""Tells the nodes which of the grounds, masks and pushers that the settings name are there."""

from bpy.types import Image

from ...blender import tags
from ...core.constants import MOST_PUSHERS
from ...core.settings.inputs import (
    CLEAR_IN_USE,
    GROUND_LOST,
    GROUNDS_IN_USE,
    MASK_WORKS,
    PUSHERS_IN_USE,
    SCATTER_IMAGES,
    InputValues,
)
from ...core.settings.row import Values
from ..collections import collection_of, is_deleted, list_members
from ..grounds import can_be_ground, has_weights, list_grounds


def scatter_inputs(values: Values, used: dict[str, Image | None], notes: list[str]) -> InputValues:
    """`used` has the field's images. Each thing that is not there adds a line to `notes`."""
    grounds = list_grounds(values)
    clear = list(filter(can_be_ground, list_members(values["mask_clear"], *grounds)))
    curve, material = values["mask_curve"], values["mask_material"]
    has_line = not curve or curve.type == "CURVES" or can_be_ground(curve)
    materials = [slot.material for obj in grounds for slot in obj.material_slots]
    works = {
        "clear": bool(clear),
        "curve": bool(curve) and not is_deleted(curve) and has_line,
        "group": any(has_weights(obj, values["mask_group"]) for obj in grounds),
        "material": bool(material) and material in materials,
    }
    lacks = {"clear": "has no other mesh", "curve": "was deleted" if has_line else "is no curve"}
    for name, is_on in works.items():
        if (value := values[f"mask_{name}"]) and not is_on:
            lack = lacks.get(name, "is not on the ground")
            notes.append(f"{getattr(value, 'name', value)} {lack}, so its mask is off.")
    works |= {
        "image": tags.role_of(used["mask"]) != "white",
        "density": bool(values["density_map"]),
    }
    pushers = list_members(values["pushers"], *grounds)
    pushers = [obj for obj in pushers if obj.type not in ("LIGHT", "CAMERA")]
    if len(pushers) > MOST_PUSHERS:
        notes.append(f"Only {MOST_PUSHERS} of the {len(pushers)} pushers act.")
    return {
        **{MASK_WORKS[name]: is_on for name, is_on in works.items()},
        **{key: used[role] for role, key in SCATTER_IMAGES.items()},
        CLEAR_IN_USE: collection_of(clear),
        GROUNDS_IN_USE: collection_of(grounds if values["grounds"] else []),
        GROUND_LOST: not grounds,
        PUSHERS_IN_USE: collection_of(pushers[:MOST_PUSHERS]),
    }
