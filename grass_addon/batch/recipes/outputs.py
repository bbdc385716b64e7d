"""The files that a variant makes, and what each depends on."""

from pathlib import PurePath
from typing import NamedTuple

from ...core import files
from ...core.settings.export_targets import FOLDER_TARGETS, MESH_SUBJECTS
from .recipe import Variant
from .tables import Table

THUMBNAIL = "thumbnail.png"
"""For the contact sheet, from a variant that has no other picture."""
PICTURES = ("preview", "render", "thumbnail")
_FOR_ONE_FIELD = (
    *MESH_SUBJECTS,
    *(name for name, target in FOLDER_TARGETS.items() if not target.has_whole_scene),
)
_GROWTH = ("ground", "field", "wind", "include", "fps")
_LIGHT = ("sun", "sky", "picture", "hide")


class Output(NamedTuple):
    name: str
    what: str
    field: int
    camera: int
    frame: int

    def inputs(self, recipe: Table) -> list[object]:
        """All of the recipe that can change it."""
        sections: tuple[str, ...] = (*_GROWTH, "export")
        if self.what not in _FOR_ONE_FIELD:
            sections = (*_GROWTH, *_LIGHT, "camera", *["frames"] * (self.what == "scene"))
        return [*self, *(recipe[name] for name in sections)]


def list_outputs(variant: Variant) -> list[Output]:
    """Frame by frame. Further fields, and several cameras or frames, add to a file's name."""
    recipe, names = variant.recipe, list(variant.recipe["outputs"])
    if variant.name and not any(PurePath(name).stem in PICTURES for name in names):
        names.append(THUMBNAIL)
    frames = recipe["frames"]
    cameras = files.slugs(
        [
            each.get("name") or each.get("object") or str(n)
            for n, each in enumerate(recipe["camera"], 1)
        ]
    )
    found = []
    for path in map(PurePath, names):
        is_view = path.stem in ("preview", "render")
        its_frames = frames if is_view or path.stem == "field" else frames[:1]
        fields = len(recipe["field"]) if path.stem in _FOR_ONE_FIELD else 1
        for frame in its_frames:
            end = f"-{frame:04}" * (len(its_frames) > 1) + path.suffix
            for field in range(fields):
                for camera, slug in enumerate(cameras if is_view else cameras[:1]):
                    middle = f"-{field + 1}" * bool(field) + f"-{slug}" * (
                        is_view and len(cameras) > 1
                    )
                    found.append(Output(path.stem + middle + end, path.stem, field, camera, frame))
    return sorted(found, key=lambda output: output.frame)
