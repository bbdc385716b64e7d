"""What a recipe names that only Blender can find: objects, materials, images and the like."""

from typing import NamedTuple

from ...core.settings.row import DATA_LISTS
from ...core.settings.table import SETTINGS
from .keys import TABLES
from .tables import Table, listed


class Reference(NamedTuple):
    key: str
    kind: str
    name: str


def list_references(recipe: Table) -> list[Reference]:
    named = [("hide", "object", recipe["hide"])]
    named += [(f"sky.{kind}", kind, recipe["sky"].get(kind)) for kind in ("world", "image")]
    named += [("camera.object", "camera", each.get("object")) for each in recipe["camera"]]
    if (transform := recipe["picture"]["view_transform"]) != TABLES["picture"][
        "view_transform"
    ].default:
        named.append(("picture.view_transform", "transform", transform))
    for field in recipe["field"]:
        named.append(("field.weights", "object", list(field.get("weights", ()))))
        for key, value in field.items():
            if key in SETTINGS and (kind := SETTINGS[key].kind) in DATA_LISTS:
                named.append((f"field.{key}", "object" if isinstance(value, list) else kind, value))
    return [Reference(key, kind, str(e)) for key, kind, value in named for e in listed(value) if e]
