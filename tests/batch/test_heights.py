"""Height maps as terrain tools and map services write them."""

import re
import struct

import numpy as np
import pytest
import scenes
from recipes import variants

from grass_addon import api
from grass_addon.batch.worker import building
from grass_addon.blender import images

_X, _Y = np.meshgrid(*[np.linspace(0, 1, 33)] * 2)
METRES = np.rint(900 * _X + 300 * _Y**2 - 100)
"""From -100 to 1,100, with the top row first."""
SHADES = (METRES + 100) / 1200
VOID = (abs(_X - 0.5) < 0.1) & (abs(_Y - 0.25) < 0.1)


def tif(values, kind, no_data=""):
    order, data = kind[0], values.astype(kind).tobytes()
    sample_format = {"u": 1, "i": 2, "f": 3}[kind[1]]
    tags = {256: 33, 257: 33, 258: 8 * int(kind[2]), 259: 1, 262: 1, 273: 8, 277: 1, 278: 33}
    tags |= {279: len(data), 339: sample_format}
    entries = [struct.pack(f"{order}HHIH2x", tag, 3, 1, value) for tag, value in tags.items()]
    if no_data:
        entries.append(struct.pack(f"{order}HHII", 42113, 2, 8, 8 + len(data)))
    data += no_data.encode().ljust(8, b"\0")
    head = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HI", 42, 8 + len(data))
    return "a.tif", head + data + struct.pack(f"{order}H", len(entries)) + b"".join(
        entries
    ) + bytes(4)


def raw(values, kind):
    return "a.raw", values.astype(kind).tobytes()


def png(*channels):
    return "a.png", np.dstack(channels)[::-1]


def packed(steps):
    steps = np.rint(steps).astype(int)
    return png(*((steps >> shift & 255) / 255 for shift in (16, 8, 0)))


def holed(mark):
    return np.where(VOID, mark, METRES)


def built(folder, file, keys):
    """The ground's heights as the map has them, with NaN where it has no vertex."""
    name, content = file
    (folder / name).write_bytes(content if isinstance(content, bytes) else images.to_png(content))
    (variant,) = variants(folder, f"[ground]\nfile = '{name}'\nsize = 32\n{keys}")
    x, y, z = scenes.world_mesh([building.ground(variant.recipe)])[0].reshape(-1, 3).T
    found = np.full(METRES.shape, np.nan)
    found[np.rint(16 - y).astype(int), np.rint(16 + x).astype(int)] = z
    return found


@pytest.mark.parametrize(
    ("file", "keys", "right"),
    [
        (tif(METRES, "<f4"), "", METRES),
        (tif(METRES, "<f4"), "relief = 1", METRES),
        (tif(METRES, "<f4"), "relief = 1200", METRES),
        (tif(METRES, "<f4"), "relief = 0.3048", METRES * 0.3048),
        (tif(METRES, "<f4"), "relief = 10\nheights = 'metres'", METRES * 10),
        (tif(SHADES, "<f4"), "relief = 30", SHADES * 30),
        (tif(SHADES * 2 - 1, "<f4"), "relief = 30", SHADES * 60 - 30),
        (tif(METRES, "<i2"), "", METRES),
        (tif(METRES, ">i2"), "relief = 1200", METRES),
        (tif(METRES, "<i4"), "", METRES),
        (tif(METRES // 10, "<i1"), "", METRES // 10),
        (tif(SHADES * 32767, "<i2"), "relief = 30", SHADES * 30),
        (tif(SHADES * 65535, "<u2"), "relief = 30", SHADES * 30),
        (tif(METRES + 100, "<u2"), "heights = 'metres'", METRES + 100),
        (raw(SHADES * 65535, "<u2"), "relief = 30", SHADES * 30),
        (raw(VOID * 65535, "<u2"), "relief = 30", VOID * 30),
        (raw(SHADES * 65535, ">u2"), "relief = 30\nnumbers = 'uint16-be'", SHADES * 30),
        (raw(METRES, ">i2"), "numbers = 'int16-be'", METRES),
        (raw(METRES, "<f4"), "numbers = 'float32'", METRES),
        (packed((METRES + 10_000) * 10), "heights = 'terrain-rgb'", METRES),
        (packed((METRES + 32_768.5) * 256), "heights = 'terrarium'", METRES + 0.5),
        (png(SHADES, 0 * _X, 0 * _X), "relief = 1", SHADES),
        (png(SHADES, _X, _Y), "relief = 1\nheights = 'shades'", SHADES),
        (png(*[SHADES] * 4), "relief = 1", SHADES),
    ],
)
def test_a_height_map_gives_its_heights(tmp_path, file, keys, right):
    assert built(tmp_path, file, keys) == pytest.approx(right, abs=0.003)


@pytest.mark.parametrize(
    ("file", "keys", "right"),
    [
        *((tif(holed(mark), "<f4"), "", METRES) for mark in (-9999, -999, np.nan, -3.4e38)),
        (tif(holed(-32768), "<i2"), "", METRES),
        (tif(holed(32767), "<i2", "32767"), "", METRES),
        (tif(holed(5000), "<f4"), "no_data = 5000", METRES),
        (raw(holed(-32768), "<i2"), "numbers = 'int16'", METRES),
        (png(*[SHADES * ~VOID] * 3, ~VOID), "relief = 1", SHADES),
    ],
)
def test_missing_data_is_a_hole_in_the_ground(tmp_path, file, keys, right):
    with pytest.warns(api.GrassWarning, match="no data in 4.5%"):
        found = built(tmp_path, file, keys)
    assert found == pytest.approx(np.where(VOID, np.nan, right), abs=0.003, nan_ok=True)


@pytest.mark.parametrize(
    ("file", "keys", "cause"),
    [
        (tif(METRES, "<f4"), "relief = 300", "from -100 to 1,100, not shades"),
        (tif(METRES, "<i2"), "relief = 300", "leave ground.relief out"),
        (tif(holed(32767), "<i2"), "", "ground.no_data"),
        (tif(METRES * np.nan, "<f4"), "", "no data in any pixel"),
        (png(*[SHADES] * 3), "", "needs ground.relief"),
        (packed((METRES + 10_000) * 10), "relief = 9", "Terrain-RGB, it runs from -100 to 1,100"),
        (packed((METRES + 32_768) * 256), "relief = 9", "Terrarium, it runs from -100 to 1,100"),
        (png(SHADES, 1 - SHADES, 0 * _X), "relief = 9", "A colour ramp"),
        (png(*[0 * _X] * 3, SHADES), "relief = 9", "heights in alpha"),
        (raw(METRES, "<i2"), "relief = 9", '"int16"'),
        (raw(METRES, ">i2"), "relief = 9", '"int16-be"'),
        (raw(holed(-32768).clip(None, 500) + 100 * ~VOID, "<i2"), "relief = 9", '"int16"'),
        (raw(SHADES * 65535, ">u2"), "relief = 9", '"uint16-be"'),
        (raw(METRES, "<f4"), "relief = 9", '"float32"'),
    ],
)
def test_a_map_that_could_be_misread_is_refused_by_name(tmp_path, file, keys, cause):
    with pytest.raises(api.GrassError, match=re.escape(cause)):
        built(tmp_path, file, keys)


def test_unsigned_numbers_that_look_like_metres_stay_shades_and_get_a_note(tmp_path):
    with pytest.warns(api.GrassWarning, match="0 to 1,200, are metres"):
        found = built(tmp_path, tif(METRES + 100, "<u2"), "relief = 1200")
    assert found == pytest.approx((METRES + 100) / 65535 * 1200, abs=1e-3)
