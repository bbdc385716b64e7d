"""Puts numpy arrays on the GPU, and counts the traffic for the tests and the benchmark."""

import atexit
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Literal, TypeVar, cast

import gpu
import numpy as np
from gpu.types import GPUBatch, GPUTexture, GPUUniformBuf

COUNTS: Counter[str] = Counter()
"""Running totals: uploads of roots, all uploads, compiled programs, draw calls and vertices."""

F = TypeVar("F", bound=Callable[..., object])
_clear_functions: list[Callable[[], None]] = []


def cached(make: F) -> F:
    """Caches the GPU objects that a function makes, until `release`."""
    wrapped = lru_cache(maxsize=128)(make)
    _clear_functions.append(wrapped.cache_clear)
    return cast(F, wrapped)


@atexit.register
def release() -> None:
    """Freeing GPU objects after Blender has shut its GPU down is a crash."""
    for clear in _clear_functions:
        clear()


def _as_buffer(data: np.ndarray | bytes) -> Any:
    """`gpu` reads anything with the buffer protocol, which its stubs do not say."""
    return data


def texture(
    pixels: np.ndarray, kind: Literal["RGBA32F", "RGBA16F"] = "RGBA32F", *, smooth: bool = False
) -> GPUTexture:
    """`pixels` is (rows, columns, 4), or (layers, rows, columns, 4)."""
    COUNTS["uploads"] += 1
    flat = np.ascontiguousarray(pixels, np.float32).ravel()
    data = gpu.types.Buffer("FLOAT", len(flat), _as_buffer(flat))
    result = gpu.types.GPUTexture(pixels.shape[-2::-1], format=kind, data=data)
    if hasattr(result, "filter_mode"):  # Before 5.1 every texture is smooth.
        result.filter_mode(smooth)
    return result


def uniforms(floats: np.ndarray) -> GPUUniformBuf:
    return _uniforms(floats.tobytes())


@cached
def _uniforms(data: bytes) -> GPUUniformBuf:
    COUNTS["uploads"] += 1
    return gpu.types.GPUUniformBuf(_as_buffer(data))


def batch(attributes: Mapping[str, np.ndarray], triangles: np.ndarray) -> GPUBatch:
    COUNTS["uploads"] += 1
    layout = gpu.types.GPUVertFormat()
    for name, values in attributes.items():
        layout.attr_add(id=name, comp_type="F32", len=values.shape[1], fetch_mode="FLOAT")
    vertices = gpu.types.GPUVertBuf(layout, len(values))
    for name, values in attributes.items():
        vertices.attr_fill(name, _as_buffer(np.ascontiguousarray(values, np.float32)))
    indices = gpu.types.GPUIndexBuf(
        type="TRIS", seq=_as_buffer(np.ascontiguousarray(triangles, np.int32))
    )
    return gpu.types.GPUBatch(type="TRIS", buf=vertices, elem=indices)


@cached
def screen() -> GPUBatch:
    """One triangle that covers the picture."""
    return batch({"corner": np.array([(-1, -1), (3, -1), (-1, 3)])}, np.array([(0, 1, 2)]))


@cached
def square() -> GPUBatch:
    """From 0 to 1."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return batch({"corner": corners}, np.array([(0, 1, 2), (0, 2, 3)]))


@cached
def nothing() -> GPUTexture:
    """For a sampler that is not read: Vulkan and Metal want each one bound."""
    return texture(np.zeros((1, 1, 4)))
