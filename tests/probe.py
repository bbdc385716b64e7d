"""Runs the GLSL core for each root of a field, and reads the numbers back."""

import bpy
import gpu
import numpy as np
import scenes

from grass_addon.blender.scenes import current_seconds
from grass_addon.core.geometry.tiles import CHUNK
from grass_addon.core.shading import lights
from grass_addon.preview import fields, tone
from grass_addon.preview.device import programs, uploads
from grass_addon.preview.device.cache import GpuCache
from grass_addon.preview.frame import Frame
from grass_addon.preview.lighting import Lighting
from grass_addon.preview.pictures import snapshot

VERTEX = "void main() { v_corner = corner; gl_Position = vec4(corner, 0.0, 1.0); }"
FRAGMENT = """
void main() {{
    vec4 chunk = texelFetch(u_chunks, ivec2(0, int(gl_FragCoord.y)), 0);
    GrassRoot root = grass_root_of(chunk, int(gl_FragCoord.x));
    vec3 base = root.origin + root.position;
    GrassPose pose = grass_blade_pose(root, base, grass_seconds);
    GrassVertex tip = grass_vertex(
        root, pose, vec3(0.0, 0.0, 1.0), vec3(0.0, -1.0, 0.0), 1.0, 1.0, vec3(0.0, -1.0, 0.0)
    );
    color = vec4({}, root.rank);
}}
"""
SIGNATURE = programs.Signature(
    {"corner": "VEC2"}, {"v_corner": "VEC2"}, {}, ("u_chunks",), maps=programs.PLANT_MAPS
)


@uploads.cached
def _program(expression, features):
    return programs.compiled("probe", SIGNATURE, VERTEX, FRAGMENT.format(expression), features)


def values(field, expression, block=None):
    """A vec3 expression of `root`, `base`, `pose` and `tip` for each blade, in order of rank.

    For an open world, `block` is a corner's X and Y and a side.
    """
    snapshot.start_gpu()
    scenes.camera((0, -5, 0))  # A level view has no perspective bend.
    scene, depsgraph = bpy.context.scene, bpy.context.evaluated_depsgraph_get()
    (live,) = fields.list_live_fields([field.object.evaluated_get(depsgraph)], GpuCache())
    tiles = live.plants[0].roots.tiles
    origins = np.repeat(tiles.origins, -(-tiles.counts // CHUNK), axis=0)
    if block:
        repeats = (block[2] / live.values["patch_side"]) ** 2
        origins = np.tile(block, (int(-(-tiles.counts[0] * repeats // CHUNK)), 1))
    chunks = uploads.texture(np.column_stack([origins, np.arange(len(origins))])[:, None])
    view = snapshot.view_of(scene.camera, depsgraph, 64, 64)
    frame = Frame(view, current_seconds(scene), Lighting(lights.DAYLIGHT), tone.Tone(tone.plain()))
    live.prepare(frame)
    canvas = gpu.types.GPUOffScreen(CHUNK, len(origins), format="RGBA32F")
    with canvas.bind():
        shader = live.bind(frame.bind(_program(expression, tuple(live.features.items()))), view, 0)
        shader.uniform_sampler("u_chunks", chunks)
        uploads.screen().draw(shader)
        data = gpu.state.active_framebuffer_get().read_color(
            0, 0, CHUNK, len(origins), 4, 0, "FLOAT"
        )
    canvas.free()
    data.dimensions = CHUNK * len(origins) * 4
    rows = np.frombuffer(data, np.float32).reshape(-1, 4)
    return rows[np.argsort(rows[:, 3], kind="stable")][
        : np.count_nonzero(rows[:, 3] < 1) if block else field.count, :3
    ]
