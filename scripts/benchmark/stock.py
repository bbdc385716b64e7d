"""The baselines: what an artist gets from Blender alone."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, cast

import bpy
from bpy.types import NodesModifier, Object
from mathutils import Matrix

from grass_addon import api
from grass_addon.blender import compat, meshes
from grass_addon.core.geometry.attributes import NORMAL, RAMP_SHARE
from grass_addon.core.settings.inputs import GRASS_MATERIAL
from grass_addon.field import parts
from grass_addon.field.read import evaluate, posed
from grass_addon.nodes.builder.graph import Graph, Wire
from grass_addon.nodes.builder.groups import add_socket
from grass_addon.nodes.look.shape import BENDS


def instances(field: api.Field, *, realized: bool = False, shaded: bool = False) -> Object:
    """Instance on Points of the field's blade, at its density and sizes. It replaces the field."""
    values, scene = field.settings(), field.object.users_scene[0]
    blade = bpy.data.objects.new(
        "Blade", meshes.new_mesh("Blade", posed.evaluated_plant(field.object))
    )
    if shaded:  # The straight copy of the field's own, with its material and what that reads.
        with evaluate.evaluating(field.object, posed=True) as (_, depsgraph):
            copies = (
                meshes.mesh_of(each.object)
                for each in depsgraph.object_instances
                if each.is_instance
            )
            blade.data = next(islice(copies, BENDS // 2, None)).copy()
        meshes.mesh_of(blade).materials[0] = parts.Part(field.object, "field")[GRASS_MATERIAL]
    rays = {
        name: getattr(field.object, name)
        for name in ("visible_shadow", "visible_diffuse", "visible_transmission")
    }
    field.remove()
    tree = bpy.data.node_groups.new("Stock", "GeometryNodeTree")
    add_socket(tree, "Geometry", "Geometry", "OUTPUT")
    g = Graph(tree)

    def geometry(obj: Object, space: str) -> Wire:
        return g.node("GeometryNodeObjectInfo", {0: obj}, transform_space=space)["Geometry"]

    def random(low: float, high: float, seed: int) -> Wire:
        inputs = {"Min": low, "Max": high, "Seed": seed}
        return g.node("FunctionNodeRandomValue", inputs, data_type="FLOAT")

    inputs = {"Mesh": geometry(values["ground"], "RELATIVE"), "Density": values["density"]}
    inputs = {
        "Points": g.node("GeometryNodeDistributePointsOnFaces", inputs),
        "Instance": geometry(blade, "ORIGINAL"),
        "Rotation": g.vector(0, 0, random(0, 6.283, 1)),
        "Scale": random(values["size_small"], values["size_large"], 2),
    }
    result = g.node("GeometryNodeInstanceOnPoints", inputs)
    for name, value in {RAMP_SHARE: 1.0, NORMAL: (0.0, 0.0, 1.0)}.items() if shaded else ():
        result = g.store(result, name, value, domain="INSTANCE")  # type: ignore[arg-type]
    if realized:
        result = g.node("GeometryNodeRealizeInstances", {0: result})
    g.node("NodeGroupOutput", {0: result})
    obj = bpy.data.objects.new("Stock", bpy.data.meshes.new("Stock"))
    cast(NodesModifier, obj.modifiers.new("Stock", "NODES")).node_group = tree
    for name, visible in rays.items():
        setattr(obj, name, visible)
    scene.collection.objects.link(obj)
    return obj


def shells(field: api.Field) -> Object:
    """Copies of the ground, stacked by an Array modifier. It replaces the field."""
    values = field.settings()
    field.remove()
    obj = values["ground"].copy()
    layers = obj.modifiers.new("Shells", "ARRAY")
    layers.count, layers.use_relative_offset = values["shell_count"], False
    layers.use_constant_offset = True
    layers.constant_offset_displace = 0, 0, values["size_large"] / layers.count / obj.scale.z
    values["ground"].users_scene[0].collection.objects.link(obj)
    return obj


def scatter_on_surface(field: api.Field) -> Callable[[float], None] | None:
    """Blender 5's own modifier, in place of the field. Returns what sets its density."""
    utilities: Any = bpy.utils
    path = Path(
        utilities.system_resource("DATAFILES"), "assets/nodes/geometry_nodes_essentials.blend"
    )
    if not path.exists():
        return None
    libraries: Any = bpy.data.libraries
    with libraries.load(str(path)) as (_, target):
        target.node_groups = ["Scatter on Surface"]
    values, tree = field.settings(), target.node_groups[0]
    blade = bpy.data.objects.new(
        "Blade", meshes.new_mesh("Blade", posed.evaluated_plant(field.object))
    )
    meshes.mesh_of(blade).transform(
        Matrix.Scale((values["size_small"] + values["size_large"]) / 2, 4)
    )
    field.remove()
    modifier = values["ground"].modifiers.new("Scatter", "NODES")
    modifier.node_group = tree
    kinds = {"Object": "NodeSocketObject", "Density": "NodeSocketFloat"}
    items = (item for item in tree.interface.items_tree if item.item_type == "SOCKET")
    inputs = {
        item.name: item.identifier for item in items if kinds.get(item.name) == item.socket_type
    }
    compat.set_input(modifier, inputs["Object"], blade)
    return partial(compat.set_input, modifier, inputs["Density"])


def export(obj: Object, path: str, *, instanced: bool) -> None:
    obj.select_set(True)
    if path.endswith(".obj"):
        bpy.ops.wm.obj_export(filepath=path, export_selected_objects=True)
        return
    bpy.ops.export_scene.gltf(
        filepath=path, use_selection=True, export_apply=not instanced,
        export_gn_mesh=instanced, export_gpu_instances=instanced,
    )  # fmt: skip
