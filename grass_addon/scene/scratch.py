"""Temporary Blender data, which is gone afterward whatever happens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import bpy


@contextmanager
def scratch() -> Iterator[Callable[[Any], Any]]:
    """Yields a function that marks a piece of data for removal, and returns it."""
    made: list[Any] = []

    def temporary(data: Any) -> Any:
        made.append(data)
        return data

    try:
        yield temporary
    finally:
        bpy.data.batch_remove(made)


def _all_data() -> set[bpy.types.ID]:
    kinds = (
        "scenes", "objects", "meshes", "lights", "cameras", "worlds", "materials", "images",
        "node_groups", "collections",
    )  # fmt: skip
    return {data for kind in kinds for data in getattr(bpy.data, kind)}


@contextmanager
def scratch_data() -> Iterator[None]:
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
def scratch_scene() -> Iterator[Any]:
    """An empty scene as the context's, with `scratch_data`."""
    with scratch_data(), in_scene(scene := bpy.data.scenes.new("Grass Scratch")):
        yield scene


def in_scene(scene: Any, **members: Any) -> Any:
    """A context in which operators see that scene, whichever the window shows."""
    return bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0], **members)
