"""A field's pushers and trails on the GPU."""

import numpy as np
from bpy.types import Mesh

from ..blender import meshes
from ..core.constants import MOST_PUSHERS
from ..core.geometry.attributes import LEVEL, PUSH, RADIUS, ROLE
from ..field.tools import trails
from .device import uploads


class PusherBuffer:
    def __init__(self, mesh: Mesh) -> None:
        balls, grid = trails.pusher_spheres(mesh), meshes.attribute(mesh, ROLE) == 2
        self.is_on = bool(len(balls))
        self.texture, box = uploads.nothing(), np.zeros(4)
        if grid.any():
            spots = meshes.positions(mesh)[grid, :2]
            columns = (
                meshes.attribute(mesh, PUSH)[:, :2],
                *(meshes.attribute(mesh, n) for n in (LEVEL, RADIUS)),
            )
            rows = np.count_nonzero(spots[:, 0] == spots[0, 0])  # A grid's Y runs fastest.
            texels = np.column_stack(columns)[grid].reshape(-1, rows, 4).swapaxes(0, 1)
            self.texture = uploads.texture(texels, smooth=True)
            step = (spots[-1] - spots[0]) / (np.array(texels.shape[1::-1]) - 1)
            box = np.concatenate([spots[0] - step / 2, 1 / (spots[-1] - spots[0] + step)])
        self.uniforms = {
            "pusher": np.resize(balls, 4 * MOST_PUSHERS),
            "pusher_count": len(balls),
            "trail_box": box,
        }
