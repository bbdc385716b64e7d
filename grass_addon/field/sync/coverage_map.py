"""Bakes the masks all over the ground, for the ground tint and the shells, which have no roots."""

import uuid
from contextlib import AbstractContextManager
from typing import NamedTuple

import numpy as np
from bpy.types import Image

from ...blender import images, meshes, tags
from ...core.geometry.attributes import MAP, MASK
from ...core.images import filters
from ...core.settings.inputs import DENSITY, MASK_SAMPLES, OF_SETTING, inputs_of
from ..parts import Parts
from ..read import stats
from ..read.evaluate import evaluating

SIZE = 1024
_TEXEL = 0.03
"""Metres. A small ground gets a smaller map, whose texels are about this wide."""


class MaskSamples(NamedTuple):
    """Random points on the ground, a few for each texel of a map."""

    positions: np.ndarray
    spots: np.ndarray
    shares: np.ndarray
    size: int

    def mapped(self, values: np.ndarray, elsewhere: float | None = None) -> np.ndarray:
        """(size, size, 1): the mean at each texel.

        One without a sample takes its neighbours' value, or `elsewhere` if it is off the ground.
        """
        x, y = (self.spots * self.size).astype(np.int32).clip(0, self.size - 1).T
        sums, counts = (np.bincount(y * self.size + x, w, self.size**2) for w in (values, None))
        texels = np.column_stack([*[sums / np.maximum(counts, 1)] * 3, counts > 0])
        filled = filters.bled(texels.astype(np.float32).reshape(self.size, self.size, 4))
        if elsewhere is not None:
            windows = np.lib.stride_tricks.sliding_window_view(np.pad(filled[..., 3], 2), (5, 5))
            filled[~windows.any(axis=(2, 3))] = elsewhere
        return filled[..., :1]


def mask_seed(parts: Parts) -> int:
    """Only the noise mask depends on the seed. Without it, a new seed needs no new bake."""
    return parts[OF_SETTING["seed"]] if parts[OF_SETTING["mask_noise"]] else 0


def copy_masks_to_samples(parts: Parts) -> None:
    inputs = {key: parts.roots[key] for key in inputs_of("roots") if key in parts.roots}
    parts.mask_samples.set_if_changed(inputs | {DENSITY: 0.0, OF_SETTING["seed"]: mask_seed(parts)})


def sampling_masks(parts: Parts, size: int) -> AbstractContextManager[None]:
    """A context in which the samples' object has its points, for a map of that size."""
    copy_masks_to_samples(parts)
    return parts.mask_samples.override({MASK_SAMPLES: min(4 * size**2, 1_000_000)})


def mask_samples(parts: Parts, size: int = 0) -> MaskSamples:
    field = parts.field.object
    if not size:
        with evaluating(field) as (evaluated, _):
            wanted = np.nan_to_num(stats.ground_area(evaluated)) ** 0.5 / _TEXEL
        size = int(np.clip(2 ** np.ceil(np.log2(max(wanted, 1))), 128, SIZE))
    with sampling_masks(parts, size), evaluating(field) as (evaluated, _):
        mesh = evaluated.mask_samples.mesh
        spots = meshes.attribute(mesh, MAP, "FLOAT2")
        return MaskSamples(meshes.positions(mesh), spots, meshes.attribute(mesh, MASK), size)


def is_coverage_map(image: Image | None) -> bool:
    return tags.role_of(image).startswith("cover ")


def bake_coverage_map(parts: Parts, image: Image | None) -> Image:
    """Into `image` if it fits, because deleting that would make Blender scatter again."""
    samples = mask_samples(parts)
    # In eight bits, as a new image has it. Blender 5 would keep more in one that is written again.
    pixels = np.rint(samples.mapped(samples.shares) * 255) / 255
    digest = images.digest(pixels)
    if not image or images.size_of(image)[0] != samples.size:
        image = images.packed_image(f"cover {uuid.uuid4().hex}", lambda: pixels)
    elif image.get(images.DIGEST) != digest:
        images.replace_pixels(image, filters.rgba(pixels))
    image[images.DIGEST] = digest
    return image
