"""What a view layer has, and what it renders."""

from typing import Any


def rendered(layer: Any) -> set[Any]:
    """The objects that a view layer renders."""

    def below(branch: Any) -> set[Any]:
        if branch.exclude or branch.collection.hide_render:
            return set()
        return set(branch.collection.objects).union(*map(below, branch.children))

    return {obj for obj in below(layer.layer_collection) if not obj.hide_render}


def is_in(layer: Any, obj: Any) -> bool:
    """Not by name: a linked object may have the same."""
    return obj in layer.objects.values()
