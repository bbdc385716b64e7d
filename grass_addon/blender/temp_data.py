"""Temporary Blender data, which is gone afterward whatever happens."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, cast

import bpy
from bpy.types import ID, Scene

from .tags import Data


class Temporaries(list[ID]):
    def __call__(self, data: Data) -> Data:
        """Marks a piece of data for removal, and returns it."""
        self.append(data)
        return data


@contextmanager
def temporary_data() -> Iterator[Temporaries]:
    made = Temporaries()
    try:
        yield made
    finally:
        bpy.data.batch_remove(made)


def _all_data() -> set[bpy.types.ID]:
    kinds = (
        "scenes", "objects", "meshes", "lights", "cameras", "worlds", "materials", "images",
        "node_groups", "collections",
    )  # fmt: skip
    return {data for kind in kinds for data in getattr(bpy.data, kind)}


@contextmanager
def removing_new_data() -> Iterator[None]:
    """All the data that is made meanwhile is gone afterward."""
    before = _all_data()
    try:
        yield
    finally:
        bpy.data.batch_remove(list(_all_data() - before))


@contextmanager
def removing_new_data_on_failure() -> Iterator[None]:
    before = _all_data()
    try:
        yield
    except BaseException:
        bpy.data.batch_remove(list(_all_data() - before))
        raise


@contextmanager
def temporary_scene() -> Iterator[Scene]:
    """An empty scene as the context's, with `removing_new_data`."""
    with removing_new_data(), in_scene(scene := bpy.data.scenes.new("Grass Scratch")):
        yield scene


def in_scene(scene: Scene, **members: Any) -> AbstractContextManager[None]:
    """A context in which operators see that scene, whichever the window shows."""
    return cast(
        AbstractContextManager[None],
        bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0], **members),
    )
