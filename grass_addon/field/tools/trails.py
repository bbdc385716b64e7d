"""Records where a field's pushers go, so that any frame shows their trails."""

import hashlib

import bpy
import numpy as np
from bpy.types import Mesh, Object, Scene

from ...blender import compat, images, meshes, scenes
from ...core.errors import GrassError
from ...core.geometry.attributes import HEADING, RADIUS, ROLE, SECONDS
from ...core.geometry.mesh import normalized
from ...core.images import filters
from ...core.settings.inputs import PUSHERS_IN_USE
from ..parts import Parts
from ..read import evaluate
from ..sync import coverage_map
from . import paint_maps

_MADE_FROM, _EXACT = "grass_made_from", "grass_exact"
_SPACING = 0.25
"""Radii from one sample to the next."""
MOST_SAMPLES = 200_000


def pusher_spheres(mesh: Mesh) -> np.ndarray:
    """Centre and radius of each pusher, from the evaluated pushers object."""
    rows = np.column_stack([meshes.positions(mesh), meshes.attribute(mesh, RADIUS)])
    return rows[meshes.attribute(mesh, ROLE) == 0]


def record(field: Object) -> None:
    """Steps through the scene's frames, and returns to the one that it started from."""
    parts, scene = Parts(field), scenes.scene_of(field)
    if not parts[PUSHERS_IN_USE]:
        raise GrassError(f"{field.name} has no pushers. Choose a collection with objects in it.")
    frame, paths, times = scene.frame_current, [], []
    try:
        for number in range(scene.frame_start, scene.frame_end + 1):
            scene.frame_set(number)
            with evaluate.evaluating(field) as (evaluated, _):
                paths.append(pusher_spheres(evaluated.pushers.mesh))
            times.append(scenes.current_seconds(scene))
    finally:
        scene.frame_set(frame)
    if len({len(each) for each in paths}) > 1:
        raise GrassError("The number of pushers changes during the animation. Keep it the same.")
    samples = np.concatenate([_samples(path, np.array(times)) for path in np.stack(paths, axis=1)])
    mesh = bpy.data.meshes.new(parts.pushers.object.name)
    mesh.vertices.add(len(samples))
    columns = {
        "position": samples[:, :3],
        RADIUS: samples[:, 3],
        SECONDS: samples[:, 4],
        HEADING: samples[:, 5:],
    }
    for name, values in columns.items() if len(samples) else ():
        meshes.write_attribute(mesh, name, values)
    mesh[_MADE_FROM], mesh[_EXACT] = _fingerprint(parts, scene), np.ravel(paths).tolist()
    meshes.replace_mesh(parts.pushers.object, mesh)


def _samples(path: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Rows of centre, radius, the time at which the pusher leaves, and its heading."""
    steps = np.linalg.norm(np.diff(path[:, :3], axis=0), axis=1) / path[1:, 3]
    way = np.concatenate([[0], np.cumsum(steps)])
    if way[-1] / _SPACING > MOST_SAMPLES:
        raise GrassError(
            f"A trail is over {MOST_SAMPLES * _SPACING:,.0f} radii long. Record fewer frames."
        )
    marks = np.arange(1e-4, way[-1], _SPACING)
    rows = np.column_stack([np.interp(marks, way, column) for column in (*path.T, times)])
    headings = np.diff(path[:, :3], axis=0)[np.searchsorted(way, marks) - 1] * (1, 1, 0)
    return np.column_stack([rows, normalized(headings)])


def clear(field: Object) -> None:
    obj = Parts(field).pushers.object
    meshes.replace_mesh(obj, bpy.data.meshes.new(obj.name))


def is_recorded(parts: Parts) -> bool:
    return parts.pushers.mesh.get(_MADE_FROM) is not None


def is_stale(parts: Parts, evaluated: Parts, scene: Scene) -> bool:
    """The keyframes have changed; or, whatever moves them, the pushers are off their path now."""
    mesh, now = parts.pushers.mesh, pusher_spheres(evaluated.pushers.mesh).ravel()
    if not is_recorded(parts):
        return False
    if mesh[_MADE_FROM] != _fingerprint(parts, scene):
        return True
    if not scene.frame_start <= scene.frame_current <= scene.frame_end or scene.frame_subframe:
        return False
    start = (scene.frame_current - scene.frame_start) * len(now)
    then = mesh[_EXACT][start : start + len(now)]
    return len(then) != len(now) or not np.allclose(then, now, atol=1e-3)


def _fingerprint(parts: Parts, scene: Scene) -> str:
    facts: list[object] = [
        scene.frame_start,
        scene.frame_end,
        scene.render.fps,
        scene.render.fps_base,
    ]
    pushers = parts[PUSHERS_IN_USE]
    obj: Object | None
    for obj in sorted(pushers.objects, key=lambda obj: obj.name) if pushers else ():
        facts.append("pusher")
        while obj:
            for curve in compat.fcurves(obj):
                facts += [
                    meshes.read_array(curve.keyframe_points, key, 2).tolist()
                    for key in ("co", "handle_left", "handle_right")
                ]
            obj = obj.parent
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def bake(field: Object) -> None:
    """Adds the whole recorded trail to the flatten map."""
    parts = Parts(field)
    mesh = parts.pushers.mesh
    if not mesh.vertices:
        raise GrassError(f"{field.name} has no trail. Animate a pusher, and record it first.")
    image, reach = (
        paint_maps.paintable_map(field, "flatten"),
        parts.read_settings()["size_large"] / 2,
    )
    ground = coverage_map.mask_samples(parts, images.size_of(image)[0])
    order = np.argsort(ground.positions[:, 0])
    points, pressed = ground.positions[order], np.zeros(len(order))
    xs = np.ascontiguousarray(points[:, 0])
    for centre, radius in zip(meshes.positions(mesh), meshes.attribute(mesh, RADIUS), strict=True):
        near = slice(*np.searchsorted(xs, centre[0] + np.array([-1.4, 1.4], np.float32) * radius))
        away = points[near] - centre
        amount = (2 - np.hypot(*away.T[:2]) / (0.7 * radius)) * (
            np.abs(away[:, 2]) < radius + reach
        )
        pressed[order[near]] = np.maximum(pressed[order[near]], amount.clip(0, 1))
    before = filters.resized(images.pixels_of(image), ground.size)
    paint_maps.set_map(field, "flatten", np.maximum(before, ground.mapped(pressed)))
