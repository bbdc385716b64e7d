"""Puts numpy arrays on the GPU, and counts the traffic for the tests and the benchmark."""

import atexit
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import gpu
import numpy as np

COUNTS: Counter[str] = Counter()
"""Running totals: uploads of roots, all uploads, compiled programs, draw calls and vertices."""

F = TypeVar("F", bound=Callable[..., Any])
_caches: list[Any] = []


def cached(make: F) -> F:
    """Caches the GPU objects that a function makes, until `release`."""
    _caches.append(lru_cache(maxsize=128)(make))
    return _caches[-1]


@atexit.register
def release() -> None:
    """Freeing GPU objects after Blender has shut its GPU down is a crash."""
    for cache in _caches:
        cache.cache_clear()


def texture(pixels: np.ndarray, kind: Any = "RGBA32F", *, smooth: bool = False) -> Any:
    """`pixels` is (rows, columns, 4), or (layers, rows, columns, 4)."""
    COUNTS["uploads"] += 1
    flat = np.ascontiguousarray(pixels, np.float32).ravel()
    data = gpu.types.Buffer("FLOAT", len(flat), flat)  # type: ignore[arg-type]
    result: Any = gpu.types.GPUTexture(pixels.shape[-2::-1], format=kind, data=data)
    if hasattr(result, "filter_mode"):  # Before 5.1 every texture is smooth.
        result.filter_mode(smooth)
    return result


def uniforms(floats: np.ndarray) -> Any:
    return _uniforms(floats.tobytes())


@cached
def _uniforms(data: bytes) -> Any:
    COUNTS["uploads"] += 1
    return gpu.types.GPUUniformBuf(data)  # type: ignore[arg-type]


def batch(attributes: Mapping[str, np.ndarray], triangles: np.ndarray) -> Any:
    COUNTS["uploads"] += 1
    types: Any = gpu.types
    layout = types.GPUVertFormat()
    for name, values in attributes.items():
        layout.attr_add(id=name, comp_type="F32", len=values.shape[1], fetch_mode="FLOAT")
    vertices = types.GPUVertBuf(layout, len(values))
    for name, values in attributes.items():
        vertices.attr_fill(name, np.ascontiguousarray(values, np.float32))
    indices = types.GPUIndexBuf(type="TRIS", seq=np.ascontiguousarray(triangles, np.int32))
    return types.GPUBatch(type="TRIS", buf=vertices, elem=indices)


@cached
def screen() -> Any:
    """One triangle that covers the picture."""
    return batch({"corner": np.array([(-1, -1), (3, -1), (-1, 3)])}, np.array([(0, 1, 2)]))


@cached
def square() -> Any:
    """From 0 to 1."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return batch({"corner": corners}, np.array([(0, 1, 2), (0, 2, 3)]))


@cached
def nothing() -> Any:
    """For a sampler that is not read: Vulkan and Metal want each one bound."""
    return texture(np.zeros((1, 1, 4)))
