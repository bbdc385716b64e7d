"""Measures the light of a world, whatever nodes it is made of."""

from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy as np
from bpy.types import World

from ..blender import compat, meshes
from ..blender.rna import plain_properties
from ..blender.temp_data import in_scene, temporary_data
from ..core.geometry.attributes import COLOR
from ..core.geometry.mesh import Mesh
from ..core.lru import LruCache
from ..core.shading import lights
from . import demo_scene

_PLAIN_NODES = (
    "OUTPUT_WORLD", "BACKGROUND", "TEX_ENVIRONMENT", "TEX_SKY", "TEX_COORD", "SEPXYZ", "MAP_RANGE",
    "MIX", "MATH", "VECT_MATH", "MAPPING",
)  # fmt: skip
_recent = LruCache(8)


def plain_light(world: World | None) -> lights.Sky | None:
    """The light of a world that has one colour, which needs no measuring."""
    tree = world and compat.active_tree(world)
    if not tree:
        return lights.even_sky(np.array(world.color) if world else (0, 0, 0))
    output = tree.get_output_node("ALL") or tree.get_output_node("CYCLES")
    if not output or not output.inputs["Surface"].is_linked:
        return lights.even_sky((0, 0, 0))
    node = output.inputs["Surface"].links[0].from_node
    if node.type != "BACKGROUND" or any(socket.is_linked for socket in node.inputs):
        return None
    color, strength = (node.inputs[name].default_value for name in ("Color", "Strength"))
    return lights.even_sky(np.array(color[:3]) * strength)


def panorama_light(path: str) -> lights.Sky:
    """The light of a panorama, such as one of Material Preview's."""
    with temporary_data() as temporary:
        return measured_light(temporary(demo_scene.sky(temporary(bpy.data.images.load(path)))))


def measured_light(world: World) -> lights.Sky:
    if not hasattr(world, "cycles"):
        return lights.even_sky(np.array(world.color))
    ball = _baked(world, 3, type="DIFFUSE", pass_filter={"DIRECT"})
    return lights.fitted_sky(ball.positions, ball.extras[COLOR][:, :3])


def backdrop(world: World) -> Mesh:
    """A ball whose vertices have the colour of the world in their direction."""
    return _baked(world, 5, type="ENVIRONMENT")


def _baked(world: World, detail: int, **options: str | set[str]) -> Mesh:
    """A bake takes half a second, and a batch has the same sky again and again."""
    return _recent.get(
        (detail, _description(world) or object()), lambda: _bake(world, detail, options)
    )


def _description(world: World) -> str:
    """All that a world's light depends on, or nothing if a node has more state than we read."""
    tree = compat.active_tree(world)
    facts: list[object] = []
    for node in tree.nodes:
        image = getattr(node, "image", None)
        if node.type not in _PLAIN_NODES or (image and (image.is_dirty or image.source != "FILE")):
            return ""
        if image:
            file = Path(bpy.path.abspath(image.filepath))
            facts.append(
                [file, file.is_file() and file.stat().st_mtime_ns, image.colorspace_settings.name]
            )
        values = (getattr(socket, "default_value", 0) for socket in node.inputs)
        facts += [plain_properties(node), *(np.ravel(each).tolist() for each in values)]
    ends = ((link.from_socket, link.to_socket) for link in tree.links if not link.is_muted)
    return repr([facts, [(a.path_from_id(), b.path_from_id()) for a, b in ends]])


def _bake(world: World, detail: int, options: dict[str, Any]) -> Mesh:
    """Cycles bakes the world onto a ball. A render would replace the user's Render Result."""
    with temporary_data() as temporary:
        mesh = temporary(bpy.data.meshes.new("Grass Probe"))
        ball = bmesh.new()
        bmesh.ops.create_icosphere(ball, subdivisions=detail, radius=1)
        ball.to_mesh(mesh)
        mesh.shade_smooth()
        mesh.color_attributes.active_color = mesh.color_attributes.new(
            COLOR, "FLOAT_COLOR", "POINT"
        )
        obj = temporary(bpy.data.objects.new("Grass Probe", mesh))
        scene = temporary(bpy.data.scenes.new("Grass Probe"))
        scene.collection.objects.link(obj)
        render: Any = scene.render  # The stubs know only EEVEE.
        scene.world, render.engine = world, "CYCLES"
        cycles = compat.cycles_of(scene)
        cycles.samples, cycles.use_denoising = 48 if detail < 4 else 2, False
        with in_scene(scene, active_object=obj, object=obj, selected_objects=[obj]):
            scene.view_layers[0].update()
            obj.select_set(True)
            bpy.ops.object.bake(target="VERTEX_COLORS", **options)
        return meshes.read_triangles(mesh, COLOR, uvs=())
