"""Turns any picture into one that the nodes, the GLSL and the engines all read alike."""

import numpy as np


def fitted(pixels: np.ndarray, largest: int) -> np.ndarray:
    """Scaled down by whole factors to at most `largest` across, with numbers throughout."""
    rows, columns, channels = pixels.shape
    down, across = (-(-side // largest) for side in (rows, columns))
    kept = np.nan_to_num(pixels[: rows // down * down, : columns // across * across])
    if down == across == 1:
        return kept
    return kept.reshape(rows // down, down, -1, across, channels).mean(axis=(1, 3))


def rgba(pixels: np.ndarray) -> np.ndarray:
    """From one to four channels, and from 0 to 1."""
    rows, columns, channels = pixels.shape
    result = np.ones((rows, columns, 4), np.float32)
    result[..., :3] = pixels[..., : 3 if channels > 2 else 1]
    if channels in (2, 4):
        result[..., 3] = pixels[..., -1]
    return result.clip(0, 1, out=result)


def is_blank(pixels: np.ndarray) -> bool:
    """True if nothing shows but black, as in an image that Blender has just made."""
    return not (pixels[pixels[..., 3] > 0.5][:, :3] > 0.5 / 255).any()


def bled(pixels: np.ndarray) -> np.ndarray:
    """Clear texels take the colour around them, so that a far card gets no dark fringe."""
    solid = pixels[..., 3:] > 0.5
    if solid.all() or not solid.any():
        return pixels
    rows, columns, _ = pixels.shape
    weighted = np.pad(
        np.dstack([pixels[..., :3] * solid, solid]), ((0, rows % 2), (0, columns % 2), (0, 0))
    )
    half = weighted.reshape(len(weighted) // 2, 2, -1, 2, 4).sum(axis=(1, 3))
    half /= np.maximum(half[..., 3:], 1)
    around = bled(half).repeat(2, axis=0).repeat(2, axis=1)[:rows, :columns, :3]
    return np.dstack([np.where(solid, pixels[..., :3], around), pixels[..., 3]])


def resized(pixels: np.ndarray, side: int) -> np.ndarray:
    """A square, from four samples for each texel."""
    rows, columns = (np.arange(2 * side) * length // (2 * side) for length in pixels.shape[:2])
    return pixels[np.ix_(rows, columns)].reshape(side, 2, side, 2, -1).mean(axis=(1, 3))


def smoothly_resized(grey: np.ndarray, side: int) -> np.ndarray:
    """A larger square, as linear filtering would show it."""
    return resampled(
        grey, *(((np.arange(side) + 0.5) * n / side - 0.5).clip(0, n - 1) for n in grey.shape)
    )


def resampled(grey: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """At rows and columns that may lie between its own."""
    for at in (rows, columns):
        low = at.astype(int)
        high, share = np.minimum(low + 1, len(grey) - 1), (at - low).astype(np.float32)[:, None]
        grey = (grey[low] * (1 - share) + grey[high] * share).T
    return grey
