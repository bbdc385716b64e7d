"""Has Blender evaluate a field, even one that is hidden, linked or in another scene."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from bpy.types import Depsgraph, Object, Scene

from ...blender.scenes import depsgraph_of, scene_of
from ...blender.temp_data import temporary_data
from ...core.settings.inputs import BAKE, InputValues
from ..parts import Part, Parts


@contextmanager
def evaluating(
    field: Object, *, posed: bool = False, inputs: InputValues | None = None
) -> Iterator[tuple[Parts, Depsgraph]]:
    """The evaluated parts and their depsgraph. With `posed`, the field gives its Bake output.

    It has the further `inputs` meanwhile.
    """
    overrides: InputValues = {BAKE: posed, **(inputs or {})}
    scene, part = scene_of(field), Part(field, "field")
    is_shown = field.visible_get(view_layer=depsgraph_of(scene).view_layer)
    if is_shown and part.modifier.show_viewport and not (posed and field.library):
        with part.override(overrides):
            depsgraph = depsgraph_of(scene)
            yield Parts(field.evaluated_get(depsgraph)), depsgraph
        return
    # A copy is evaluated even if the user's object is disabled.
    with temporary_data() as temporary:
        copy = temporary(cast(Object, field.copy()))
        copy.hide_viewport = False
        if copy.animation_data:
            for path in ("hide_viewport", "hide_render"):
                copy.driver_remove(path)
        part = Part(copy, "field")
        part.modifier.show_viewport = True
        part.set_if_changed(overrides)
        if scene.library:  # Nothing can be added to it.
            scene = temporary(cast(Scene, scene.copy()))
        scene.collection.objects.link(copy)
        depsgraph = depsgraph_of(scene)
        yield Parts(copy.evaluated_get(depsgraph)), depsgraph
