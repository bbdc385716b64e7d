"""The sun, the sky and the camera of an export's ready-made scene. Y is up."""

import math
from dataclasses import dataclass

import numpy as np
from bpy.types import Scene

from ...blender.object_data import camera_of
from ...core.geometry.camera import axes_facing
from ...core.shading.lights import Sky
from ..gltf import Y_UP


@dataclass(frozen=True)
class Staging:
    sun_axes: list[list[float]]
    """Its X, Y and Z. It shines along -Z."""
    sun_color: list[float]
    """Irradiance over pi, like the ambient colour."""
    ambient: list[float]
    shadows: bool
    camera_axes: list[list[float]]
    eye: list[float]
    distance: float
    """To the point that the camera orbits."""
    fov: float
    """Degrees from the bottom of the picture to the top."""
    metre: float
    """The scene's units in one."""


def build_staging(
    scene: Scene, sky: Sky, shadows: bool, bounds: np.ndarray, metre: float
) -> Staging:
    """The scene's camera, or else one that looks at the bounds from the south."""
    centre, size = bounds.mean(axis=0), float(np.linalg.norm(bounds[1] - bounds[0]))
    axes, fov = axes_facing(np.array([0, -0.94, 0.34])), 45.0
    eye = centre + axes[2] * min(size / 2 + metre, 15 * metre) + (0, 0, bounds[1, 2] - centre[2])
    if scene.camera and scene.camera.type == "CAMERA" and camera_of(scene.camera).type == "PERSP":
        matrix = np.array(scene.camera.matrix_world.normalized())
        axes = matrix[:3, :3].T
        eye = matrix[:3, 3]
        corner = camera_of(scene.camera).view_frame(scene=scene)[0]
        fov = math.degrees(2 * math.atan(abs(corner.y / corner.z)))
    return Staging(
        (axes_facing(sky.sun_direction) @ Y_UP).tolist(),
        sky.sun_color.tolist(),
        (np.array([1, 0, 0, 0.7, 0.55]) @ sky.ambient).clip(0).tolist(),  # On a leaning normal.
        shadows,
        (axes @ Y_UP).tolist(),
        (eye @ Y_UP).tolist(),
        float(np.clip((eye - centre) @ axes[2], 2 * metre, 15 * metre)),
        fov,
        metre,
    )
