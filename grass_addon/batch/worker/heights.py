"""Makes a ground from a height map, inside Blender.

A map holds shades, which `relief` scales, or metres. One that could be either is refused.
"""

import math
import warnings
from pathlib import Path
from typing import NamedTuple

import bmesh
import bpy
import numpy as np

from ...blender import images, meshes
from ...blender.temp_data import temporary_data
from ...core.errors import GrassError, GrassWarning
from ...core.images import filters
from ...studio import demo_scene
from ..recipes.keys import RAW_NUMBERS
from ..recipes.tables import Table
from . import tiff

_DEEPEST, _HIGHEST = -11_000, 9_000
"""Metres, on Earth."""
_NO_DATA = (-9999, -32767, -32768, -99999)
_LARGEST_SHADE = 2
"""Floats from a terrain tool or a noise can be negative, and a little beyond white."""
_LARGEST_FACTOR = 5
"""Up to this, the relief of floats in metres is an exaggeration, or turns feet into metres."""
_GREY = 0.02
"""How far the channels of a grey pixel may differ."""
_PACKED = {"terrain-rgb": (0.1, -10_000), "terrarium": (1 / 256, -32_768)}
"""The metres of one step of the 24-bit number in red, green and blue, and those of black."""


class _Map(NamedTuple):
    path: Path
    pixels: np.ndarray
    """With the bottom row first. Whole numbers are divided by `white`."""
    numbers: np.dtype
    no_data: float | None = None

    @property
    def white(self) -> int:
        return 1 if self.numbers.kind == "f" else int(np.iinfo(self.numbers).max)


def ground(path: Path, wanted: Table) -> bpy.types.Object:
    """It has at most `resolution` vertices across, and holes where the map has no data."""
    is_raw = path.suffix.lower() in (".r16", ".raw")
    source = _raw(path, wanted.get("numbers")) if is_raw else _picture(path)
    if min(source.pixels.shape[:2]) < 2:
        raise GrassError(f"{path} is no height map: it needs 2 × 2 pixels.")
    heights, scale, is_known = _heights(source, wanted)
    share = min(wanted["resolution"] / max(heights.shape), 1)
    samples = [np.linspace(0, n - 1, max(round(n * share), 2)) for n in heights.shape]
    z = filters.resampled(np.where(is_known, heights, 0), *samples) * scale
    if is_known.all():
        return demo_scene.ground_from_heights(z, wanted["size"])
    return _with_holes(path, z, filters.resampled(~is_known, *samples) > 0, wanted["size"])


def _picture(path: Path) -> _Map:
    with temporary_data() as temporary:
        image = temporary(images.load_image(path))
        assert image.colorspace_settings
        image.colorspace_settings.is_data = True
        image.reload()  # Before 5.0 it would keep the pixels that it has read as sRGB.
        pixels, is_deep = images.pixels_of(image), image.is_float
        is_float = is_deep and image.file_format != "PNG"
    if not (header := tiff.header(path)):
        return _Map(path, pixels, np.dtype("f4" if is_float else "u2" if is_deep else "u1"))
    if header.numbers == np.int8:  # Blender reads these as unsigned.
        pixels[..., :3] = np.rint(pixels[..., :3] * 255).astype(np.uint8).view(np.int8) / 127
    return _Map(path, pixels, *header)


def _raw(path: Path, stated: str | None) -> _Map:
    numbers, size = np.dtype(RAW_NUMBERS[stated or "uint16"]), path.stat().st_size
    side = math.isqrt(size // numbers.itemsize)
    if numbers.itemsize * side * side != size:
        cure = "Save it as a PNG or a TIFF."
        if not stated and 4 * math.isqrt(size // 4) ** 2 == size:
            cure = 'If they are floats, set ground.numbers = "float32". Or save it as a TIFF.'
        raise GrassError(f"{path} is not a square of {8 * numbers.itemsize}-bit numbers. {cure}")
    values = np.fromfile(path, numbers).reshape(side, side)[::-1]
    if not stated and side > 2 and (likely := _likely_numbers(values)) != "uint16":
        raise GrassError(
            f"{path} seems to hold {'big-endian' if '-be' in likely else 'signed'} numbers. "
            f'Set ground.numbers = "{likely}", or "uint16" if it does not.'
        )
    source = _Map(path, values[..., None], numbers)
    return source._replace(pixels=source.pixels / source.white)


def _likely_numbers(values: np.ndarray) -> str:
    """Bytes in the wrong order look like noise, and negative metres like the highest peaks."""

    def roughness(numbers: np.ndarray) -> float:
        rows = numbers[:: max(len(numbers) // 64, 1)].astype(float)
        return np.abs(np.diff(rows)).mean() / max(rows.std(), 1e-9)

    is_swapped = 3 * roughness(values.byteswap()) < roughness(values)
    signed = (values.byteswap() if is_swapped else values).view("<i2")
    known = signed[~np.isin(signed, _NO_DATA)]
    is_signed = (
        signed.min() < 0
        and len(np.unique(known)) > 3
        and known.min() > _DEEPEST
        and 0 <= known.max() < _HIGHEST
    )
    return ("int16" if is_signed else "uint16") + "-be" * bool(is_swapped)


def _heights(source: _Map, wanted: Table) -> tuple[np.ndarray, float, np.ndarray]:
    """Values, the factor that makes metres of them, and which of them are heights at all."""
    path, stated, relief = source.path, wanted.get("heights"), wanted.get("relief")
    factor, is_known = 1 if relief is None else relief, _is_opaque(source)
    if stated in _PACKED:
        metres = _unpacked(source, stated)
        no_data = [_PACKED[stated][1], wanted.get("no_data", math.nan)]
        return metres, factor, is_known & ~np.isin(metres, no_data)
    shades = source.pixels[..., 0]
    numbers = shades if source.white == 1 else np.rint(shades.astype(float) * source.white)
    is_known &= _has_data(source, numbers, wanted.get("no_data"))
    if not is_known.any():
        raise GrassError(f"{path} has no data in any pixel. Choose another height map.")
    if not stated:
        _check_grey(source, is_known)
    low, high = float(numbers[is_known].min()), float(numbers[is_known].max())
    if stated == "metres":
        return numbers, factor, is_known
    if not (stated or _holds_shades(source, low, high, relief)):
        return numbers, _factor_of_metres(source, low, high, relief), is_known
    if relief is None:
        raise GrassError(
            f"{path} needs ground.relief: the metres from black to white. "
            'If its numbers are metres, set ground.heights = "metres" instead.'
        )
    if not stated and source.white > 255 and low < high < _HIGHEST:
        _note(
            f"{path.name} is nearly black, so the ground rises by only "
            f"{(high - low) / source.white * relief:.2f} m. If its numbers, {low:,.0f} to "
            f'{high:,.0f}, are metres, set ground.heights = "metres" and leave relief out.'
        )
    return shades, relief, is_known


def _is_opaque(source: _Map) -> np.ndarray:
    """An alpha that is empty, or that repeats the height, marks no holes."""
    red, alpha = source.pixels[..., 0], source.pixels[..., -1]
    if source.pixels.shape[2] == 3 or not alpha.any() or np.array_equal(red, alpha, equal_nan=True):
        return np.ones(red.shape, bool)
    if red.min() == red.max() and ((alpha > 0) & (alpha < 1)).mean() > 0.5:
        raise GrassError(f"{source.path} has its heights in alpha. Save them as a grey picture.")
    return alpha > 0


def _has_data(source: _Map, numbers: np.ndarray, stated: float | None) -> np.ndarray:
    marks = [each for each in (source.no_data, stated) if each is not None and abs(each) < 1e30]
    if source.numbers.kind == "f" and source.numbers.itemsize == 2:
        marks.append(-10_000)  # The nearest that half floats have to -9999.
    # Signed shades use their whole range, so there the usual marks are heights like any other.
    if not (source.numbers.kind == "i" and numbers.max() > _HIGHEST):
        marks += _NO_DATA
    if not ((numbers < -500) & (numbers != -999)).any():
        marks.append(-999)
    return (np.abs(numbers) < 1e30) & ~np.isin(numbers, np.array(marks, numbers.dtype))


def _check_grey(source: _Map, is_known: np.ndarray) -> None:
    """Heights in red alone pass too."""
    red, *others = source.pixels[is_known][:, :3].T
    if not any(np.ptp(each) and np.abs(each - red).mean() > _GREY * np.ptp(red) for each in others):
        return
    cure = "A colour ramp holds no heights: export the map in grey."
    if source.numbers == np.uint8:
        for name, title in (("terrain-rgb", "Terrain-RGB"), ("terrarium", "Terrarium")):
            metres = _unpacked(source, name)[is_known]
            if metres.min() > _DEEPEST and metres.max() < _HIGHEST:
                cure = (
                    f"As {title}, it runs from {metres.min():,.0f} to {metres.max():,.0f} m. "
                    f'If that is right, set ground.heights = "{name}" and leave relief out.'
                )
    raise GrassError(
        f'{source.path} is in colour. {cure} To use its red alone, set ground.heights = "shades".'
    )


def _unpacked(source: _Map, name: str) -> np.ndarray:
    if source.numbers != np.uint8:
        raise GrassError(f"{source.path} is not {name}, which has 8 bits of red, green and blue.")
    step, black = _PACKED[name]
    return np.rint(source.pixels[..., :3] * 255) @ np.array([65536.0, 256, 1]) * step + black


def _holds_shades(source: _Map, low: float, high: float, relief: float | None) -> bool:
    if source.numbers.kind == "f":
        return max(-low, high) <= (1 if relief is None else _LARGEST_SHADE)
    return source.numbers.kind == "u" or (relief is not None and high > _HIGHEST)


def _factor_of_metres(source: _Map, low: float, high: float, relief: float | None) -> float:
    facts = f"{source.path} holds numbers from {low:,.6g} to {high:,.6g}"
    is_factor = source.numbers.kind == "f" and relief is not None and relief <= _LARGEST_FACTOR
    factor = 1.0
    # A relief that only repeats the map's own height asks for nothing more.
    if relief not in (None, 1) and not any(
        math.isclose(relief or 0, each, rel_tol=0.05) for each in (high - low, high)
    ):
        if not is_factor:
            raise GrassError(
                f"{facts}, not shades from black to white. If they are metres, leave "
                'ground.relief out. To scale them by it, set ground.heights = "metres" or "shades".'
            )
        factor = relief or 0
    if not (low * factor > _DEEPEST and high * factor < _HIGHEST):
        raise GrassError(
            f"{facts}, which are not heights on Earth. Give the number that marks missing data "
            'as ground.no_data, or set ground.heights = "metres" to take them as they are.'
        )
    return factor


def _with_holes(path: Path, z: np.ndarray, is_hole: np.ndarray, size: float) -> bpy.types.Object:
    if is_hole.all():
        raise GrassError(f"{path} has too little data for a ground. Raise ground.resolution.")
    # The heights run on into the holes, so that the normals at their edges stay right.
    obj = demo_scene.ground_from_heights(filters.bled(np.dstack([z, z, z, ~is_hole]))[..., 0], size)
    mesh = bmesh.new()
    mesh.from_mesh(meshes.mesh_of(obj))
    mesh.verts.ensure_lookup_table()
    bmesh.ops.delete(mesh, geom=[mesh.verts[n] for n in np.flatnonzero(is_hole).tolist()])
    mesh.to_mesh(meshes.mesh_of(obj))
    mesh.free()
    _note(f"{path.name} has no data in {is_hole.mean():.1%} of it. The ground has holes there.")
    return obj


def _note(message: str) -> None:
    warnings.warn(message, GrassWarning, stacklevel=1)
