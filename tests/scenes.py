"""Builds small scenes, and measures pictures of them."""

import os

import bpy
import numpy as np
import pytest
from mathutils import Matrix, Vector

from grass_addon import api
from grass_addon.blender import compat, images
from grass_addon.blender.meshes import read_triangles
from grass_addon.core.images.color import LUMINANCE, to_linear
from grass_addon.core.settings.table import SETTINGS
from grass_addon.field.read import posed
from grass_addon.preview.pictures import snapshot
from grass_addon.studio import demo_scene

STILL = {"wind_strength": 0}
UNIFORM = {
    "size_small": 0.5, "size_large": 0.5, "size_random": 0, "clumping": 0, "lean": 0, "bend": 0,
    "color_random": 0, "patch_color": 0, "tip_age": 0, "wind_strength": 0, "ground_tint": 0,
    "edge_widening": 0, "wind_highlight": 0,
} | {
    row.name: row.neutral for row in SETTINGS.values() if row.in_presets and row.neutral is not None
}  # fmt: skip


def once(test):
    """Marks a test that is too slow for --quick, and for both of CI's Blenders."""
    is_skipped = bool(os.environ.get("CI")) and bpy.app.version >= (5, 2)
    reason = "Slow, so CI runs it only on 4.3, which has no engines to test."
    return pytest.mark.slow(pytest.mark.skipif(is_skipped, reason=reason)(test))


def require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


def linked(name, data):
    obj = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(obj)
    return obj


def instance_of(*objects):
    """A collection instance. The objects themselves are then in no scene."""
    instance = linked("Instance", None)
    instance.instance_type = "COLLECTION"
    instance.instance_collection = bpy.data.collections.new("Instanced")
    for obj in objects:
        for collection in obj.users_collection:
            collection.objects.unlink(obj)
        instance.instance_collection.objects.link(obj)
    return instance


def mesh_object(vertices, faces, name="Mesh"):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(vertices, [], faces)
    return linked(name, mesh)


def primitive(kind, **options):
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(**options)
    return bpy.context.view_layer.objects.active


def image(pixels, name="Image"):
    return images.from_pixels(name, np.asarray(pixels, np.float32), is_color=True)


def sun_from(direction, energy=3, sky=0):
    """One white sun, under a grey sky of that brightness."""
    scene = bpy.context.scene
    sun = scene.objects["Sun"]
    aim(sun, direction)
    sun.data.color, sun.data.energy = (1, 1, 1), energy
    background = next(node for node in scene.world.node_tree.nodes if node.type == "BACKGROUND")
    for link in background.inputs["Color"].links:
        scene.world.node_tree.links.remove(link)
    background.inputs["Color"].default_value = sky, sky, sky, 1


def leaf(color=None, image=None):
    """A quad 0.2 wide and 0.5 high, made lying down, too large, and off its origin."""
    obj = primitive("plane", size=10)
    obj.data.transform(Matrix.Translation((30, 7, 2)))
    obj.rotation_euler.x, obj.scale, obj.hide_render = np.pi / 2, (0.02, 0.05, 1), True
    if color or image:
        obj.data.materials.append(bpy.data.materials.new("Leaf"))
        tree = compat.shader_tree(obj.active_material)
        socket = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED").inputs[0]
        if image:
            texture = tree.nodes.new("ShaderNodeTexImage")
            texture.image = image
            tree.links.new(texture.outputs[0], socket)
        else:
            socket.default_value = (*color, 1)
    return obj


def rolling_ball():
    """It has a radius of 0.3, and goes from (-1.5, 0) to (1.5, 0) between frames 1 and 49."""
    ball = primitive("ico_sphere", radius=0.3)
    ball.hide_render = True
    for frame, x in ((1, -1.5), (49, 1.5)):
        ball.location = x, 0, 0.3
        ball.keyframe_insert("location", frame=frame)
    return ball


def lone(preset="meadow", **settings):
    """A field of one plant, at the origin and 0.5 m high, with nothing random but its yaw."""
    ground = demo_scene.hills(0.01, 0)
    field = api.add_field(ground, preset, **UNIFORM | {"density": 10_000} | settings)
    while field.count != 1:
        field.update(seed=field.settings()["seed"] + 1)
    return field


def face(field, side=(0, -1, 0)):
    """Looks at a lone plant from a side given in its own axes, through a frame of 1 m."""
    direction = np.array(side) @ posed.posed_blades(field.object)[0].axes()[0]
    direction[2] = 0
    camera(direction * 3 + (0, 0, 0.25), (0, 0, 0.25), ortho=1)
    return direction


def outline(pixels):
    """Left, right, bottom and top of what is drawn, as shares of the picture."""
    rows, columns = np.nonzero(pixels[..., 3] > 0.5)
    height, width, _ = pixels.shape
    return np.array([columns.min(), columns.max() + 1, rows.min(), rows.max() + 1]) / [
        width,
        width,
        height,
        height,
    ]


def brightness(pixels):
    return float(mean_color(pixels) @ LUMINANCE)


def aim(obj, direction):
    """Turns an object so that its -Z points against `direction`."""
    obj.rotation_euler = Vector(direction).to_track_quat("Z", "Y").to_euler()


def camera(eye, target=(0, 0, 0), *, ortho=0, lens=35):
    scene = bpy.context.scene
    scene.camera = scene.camera or linked("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.location = eye
    aim(scene.camera, Vector(eye) - Vector(target))
    data = scene.camera.data
    data.type, data.ortho_scale = "ORTHO" if ortho else "PERSP", ortho or 1
    data.lens, data.clip_start, data.clip_end = lens, 0.05, 3000


def picture(width=320, height=200, samples=1):
    return snapshot.picture(bpy.context.scene, width, height, samples)


def cutout(*size):
    """The grass alone, on a transparent background."""
    scene = bpy.context.scene
    scene.render.film_transparent = True
    for obj in scene.objects:
        obj.hide_render |= obj.name.startswith("Ground")
    return picture(*size)


def set_up_render(path, width=320, height=200, engine="CYCLES", samples=12):
    scene = bpy.context.scene
    scene.render.engine = engine
    scene.cycles.samples, scene.cycles.use_denoising = samples, False
    scene.cycles.filter_width = 1
    scene.render.resolution_x, scene.render.resolution_y = width, height
    scene.render.filepath = str(path)


def render(path, *size, **options):
    """What F12 gives, as `picture` would return it."""
    set_up_render(path, *size, **options)
    bpy.ops.render.render(write_still=True)
    return read_png(path)


def read_png(path):
    image = bpy.data.images.load(str(path))
    pixels = images.pixels_of(image)
    bpy.data.images.remove(image)
    pixels[..., :3] = to_linear(pixels[..., :3]) * pixels[..., 3:]
    return pixels


def coverage(pixels):
    return float(pixels[..., 3].mean())


def mean_color(pixels):
    return pixels[..., :3].sum(axis=(0, 1)) / pixels[..., 3].sum()


def overlap(a, b):
    """Intersection over union of two outlines."""
    return float(np.minimum(a[..., 3], b[..., 3]).sum() / np.maximum(a[..., 3], b[..., 3]).sum())


def delta_e(a, b):
    """CIE76, between two linear colours."""
    to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
    xyz = np.array([a, b]) @ np.transpose(to_xyz)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    first, second = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
    return float(np.linalg.norm(first - second))


def green(screen):
    """Which pixels of a screen show grass."""
    red, middle, blue = np.moveaxis(screen.astype(int), -1, 0)
    return (middle > blue + 20) & (middle > red - 5)


def world_mesh(objects):
    """Positions and corner normals of objects, and the count of their triangles."""
    bpy.context.view_layer.update()
    meshes = [(read_triangles(obj.data), np.array(obj.matrix_world)) for obj in objects]
    positions = [(m.positions @ to[:3, :3].T + to[:3, 3])[m.triangles] for m, to in meshes]
    normals = [(m.normals @ to[:3, :3].T)[m.triangles] for m, to in meshes]
    return np.concatenate(positions), np.concatenate(normals)


def inventory():
    kinds = ("objects", "meshes", "scenes", "materials", "node_groups", "images", "worlds")
    return {kind: sorted(getattr(bpy.data, kind).keys()) for kind in kinds}


def curve(points):
    data = bpy.data.curves.new("Path", "CURVE")
    line = data.splines.new("POLY")
    line.points.add(len(points) - 1)
    for point, (x, y) in zip(line.points, points, strict=True):
        point.co = x, y, 0, 1
    return linked("Path", data)
