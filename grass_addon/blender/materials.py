"""Reads a material's base colour."""

import numpy as np
from bpy.types import Image, Material

from . import compat


def base_color_of(material: Material | None) -> tuple[Image | None, tuple[float, ...]]:
    """The image that gives a material's base colour, or None; and a colour that multiplies it."""
    tree = material and compat.active_tree(material)
    sockets = (node.inputs.get("Base Color") for node in (tree.nodes if tree else ()))
    if (socket := next(filter(None, sockets), None)) is None:
        return None, tuple(np.array(material.diffuse_color)[:3].tolist()) if material else (
            0.8,
            0.8,
            0.8,
        )
    upstream = [link.from_node for link in socket.links]
    for node in upstream:
        if node.type == "TEX_IMAGE" and node.image:
            return node.image, (1.0, 1.0, 1.0)
        feeding = {link.from_node for each in node.inputs for link in each.links}
        upstream += sorted(feeding - set(upstream), key=lambda each: each.name)
    return None, tuple(socket.default_value[:3])
