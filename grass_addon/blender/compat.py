"""What differs between the Blender versions that we support."""

from typing import Any

import bpy
import numpy as np
from bpy.types import FCurve, Light, Material, NodesModifier, World, bpy_struct

_INPUTS_ARE_PROPERTIES = bpy.app.version >= (5, 2)


def _input_of(modifier: Any, identifier: str) -> Any:
    return getattr(modifier.properties.inputs, identifier)


def get_input(modifier: NodesModifier, identifier: str) -> Any:
    if _INPUTS_ARE_PROPERTIES:
        return _input_of(modifier, identifier).value
    return modifier.get(identifier)


def set_input(modifier: Any, identifier: str, value: object) -> None:
    if _INPUTS_ARE_PROPERTIES:
        _input_of(modifier, identifier).value = value
    elif isinstance(value, tuple):
        modifier[identifier][:] = value  # Assigning a new array would drop its colour subtype.
    else:
        modifier[identifier] = value
    modifier.id_data.update_tag()


def input_property(modifier: NodesModifier, identifier: str) -> tuple[bpy_struct, str]:
    """The owner and name of an input, for `layout.prop` and `keyframe_insert`."""
    if _INPUTS_ARE_PROPERTIES:
        return _input_of(modifier, identifier), "value"
    return modifier, f'["{identifier}"]'


def set_mode(node: Any, name: str, value: str, socket: str, label: str) -> None:
    """Blender 5.0 turned many node properties into menu sockets."""
    if socket in node.inputs:
        node.inputs[socket].default_value = label
    else:
        setattr(node, name, value)


def shader_tree(owner: Material | World) -> Any:
    """The nodes of a material or world. From 5.0 they always exist, and `use_nodes` warns."""
    if owner.node_tree is None:
        owner.use_nodes = True
    return owner.node_tree


def active_tree(owner: Material | Light | World) -> Any:
    """The nodes of a material, light or world, if it renders with them."""
    return owner.node_tree if bpy.app.version >= (5, 0) or owner.use_nodes else None


def set_normals(mesh: Any, flat: np.ndarray) -> None:
    """Custom normals for the vertices. From 4.5 they can be a plain attribute, which is faster."""
    if bpy.app.version >= (4, 5):
        mesh.attributes.new("custom_normal", "FLOAT_VECTOR", "POINT").data.foreach_set(
            "vector", flat
        )
    else:
        mesh.normals_split_custom_set_from_vertices(flat.reshape(-1, 3).tolist())


def brush_colors(scene: Any, *, make: bool = False) -> Any:
    """What holds Texture Paint's colours. Debian's 4.3 ships no brush, so one may be made."""
    paint = scene.tool_settings.image_paint
    if paint.brush is None and make:
        brush = bpy.data.brushes.new("Grass", mode="TEXTURE_PAINT")
        brush.asset_mark()
        operators: Any = bpy.ops
        operators.brush.asset_activate(
            asset_library_type="LOCAL", relative_asset_identifier=f"Brush/{brush.name}"
        )
    holder = paint if hasattr(paint, "unified_paint_settings") else scene.tool_settings
    unified = holder.unified_paint_settings
    return unified if unified.use_unified_color else paint.brush


def fcurves(obj: Any) -> list[FCurve]:
    """From 4.4 an action keeps them in layers, and from 5.0 only there."""
    action = obj.animation_data and obj.animation_data.action
    if bpy.app.version < (4, 4) or not action:
        return list(action.fcurves) if action else []
    strips = (strip for layer in action.layers for strip in layer.strips)
    bags = (
        strip.channelbag(obj.animation_data.action_slot)
        for strip in strips
        if obj.animation_data.action_slot
    )
    return [curve for bag in filter(None, bags) for curve in bag.fcurves]


def interface_items(tree: bpy.types.NodeTree) -> Any:
    """Its sockets and panels. The stubs know neither their length nor their kinds."""
    assert tree.interface
    return tree.interface.items_tree


def image_paint(scene: bpy.types.Scene) -> bpy.types.ImagePaint:
    assert scene.tool_settings and scene.tool_settings.image_paint
    return scene.tool_settings.image_paint


def cycles_of(data: bpy.types.ID) -> Any:
    """Its settings for Cycles, or None where that add-on is off."""
    return getattr(data, "cycles", None)


def describe_property(data: bpy.types.ID, name: str, **options: object) -> None:
    """Sets a custom property's tooltip, range or type."""
    data.id_properties_ui(name).update(**options)  # type: ignore[func-returns-value, attr-defined]
