"""Samples a ground from above into a terrain, each page as finely as it needs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..constants import MOST_STRETCH, TERRAIN_TABLE, TERRAIN_WIDTH
from .heightfield import Heightfield, packed

Z, SHARE, HIT, NORMAL_X, NORMAL_Y, U, V, GAP = range(8)
Sampler = Callable[[np.ndarray], np.ndarray]
"""From rows of X and Y to rows of those eight."""

_TOLERANCES = np.array([0.012, 0.1, 0.01, 0.05, 0.05, 0.01, 0.01], np.float32)
_FINEST, _FINE = 0.125, 0.25
"""Metres between samples: for heights and the hard edges of masks, and for all else."""
_LEAST_PAGE, _MOST_ACROSS = 16.0, 256
BUDGET = 4_500_000
"""Samples for the edges of masks and of the ground, and as many again for all other detail."""
_EMPTY = 1e9, -1e9


@dataclass(frozen=True)
class Site:
    """What is known of the ground before it is sampled."""

    vertices: np.ndarray
    borders: np.ndarray
    """(count, 2, 3): the ends of its open edges."""
    spacing: float
    """Metres between samples at which no mask's pattern is missed."""
    to_map: np.ndarray


def bake_heightfield(site: Site, sample: Sampler) -> tuple[Heightfield, float]:
    """With the metres by which the budget may have left a height wrong."""
    low, high = (
        np.array([each(axis) for axis in site.vertices.T[:2]], float) for each in (np.min, np.max)
    )
    page = max(_LEAST_PAGE, 2 ** np.ceil(np.log2((high - low).max() / (_MOST_ACROSS - 1) + 1e-9)))
    origin = np.floor(low / page) * page
    counts = np.maximum(np.ceil((high - origin) / page).astype(int), 1)
    across = int(2 ** np.ceil(np.log2(counts.max())))

    def page_of(points: np.ndarray) -> np.ndarray:
        return ((points[:, :2] - origin) / page).astype(int).clip(0, counts - 1) @ (1, across)

    # A page gets at least the mesh's own detail, or a small bump could lie between its samples.
    least = np.maximum(
        np.sqrt(np.bincount(page_of(site.vertices), minlength=across**2)), page / site.spacing
    )
    bordered = np.zeros(across**2, bool)
    bordered[page_of(_along(site.borders, low, high, page / 64))] = True
    pages = (np.arange(counts[0]) + across * np.arange(counts[1])[:, None]).ravel()
    inset = 1e-4 + 4e-7 * np.abs([low, high]).max()  # A ray along the very edge may miss.
    done: list[tuple[np.ndarray, np.ndarray]] = []
    steps, worst, spent = 2, 0.0, np.zeros(2)
    while len(pages):
        corners = origin + np.column_stack([pages % across, pages // across]) * page
        spacing = page / steps
        grid = np.stack(np.meshgrid(*[np.arange(steps + 1) * spacing] * 2), axis=-1)
        spots = (corners[:, None, None] + grid).clip(low + inset, high - inset).astype(np.float32)
        values = np.moveaxis(sample(spots.reshape(-1, 2)).reshape(*spots.shape[:3], -1), -1, 1)
        has_edge = values[:, GAP].min(axis=(1, 2)) < 0.75 * spacing
        is_sharp = has_edge | bordered[pages]
        values = _levelled(values[:, :GAP])
        errors = _errors(values[:, : HIT + 1], 2)
        is_whole = values[:, HIT].min(axis=(1, 2)) > 0
        height_error = errors[:, Z] * is_whole * (values[:, SHARE].max(axis=(1, 2)) > 0)
        need = np.maximum(height_error, 2.0 * has_edge) * (spacing > _FINEST)
        if spacing == _FINEST:  # Only for the sharpest of creases.
            need = height_error / 2
        if spacing > _FINE:
            need = np.max(
                [
                    need,
                    errors[:, SHARE],
                    errors[:, HIT],
                    2.0 * (steps < least[pages]),
                    2.0 * is_sharp,
                ],
                axis=0,
            )
        finer = np.zeros(len(pages), bool)
        for kind, members in enumerate((is_sharp, ~is_sharp)):
            ranked = np.flatnonzero(members)[np.argsort(-need[members], kind="stable")]
            room = (BUDGET - spent[kind] - members.sum() * (steps + 1) ** 2) / (
                3 * steps**2 + 2 * steps
            )
            finer[ranked[: min(np.count_nonzero(need[members] > 1), max(int(room), 0))]] = True
            spent[kind] += np.count_nonzero(members & ~finer & (need > 1)) * (steps + 1) ** 2
        if spacing > _FINEST:  # All the samples are about twice as good as every other one.
            worst = max(worst, height_error[~finer].max(initial=0) * _TOLERANCES[Z] / 2)
        done += _coarsest(pages[~finer], _without_cliffs(values[~finer], spacing))
        pages, steps = pages[finer], steps * 2
    return _assembled(done, [*origin, page, across], np.array([low, high]), site.to_map), worst


def _along(borders: np.ndarray, low: np.ndarray, high: np.ndarray, step: float) -> np.ndarray:
    """Points on the edges. Those along the bounds need none: the shader tests the bounds."""
    ends = borders[..., :2]
    on_bounds = [(np.abs(ends - side) < 0.01).all(axis=1).any(axis=1) for side in (low, high)]
    start, end = np.moveaxis(ends[~(on_bounds[0] | on_bounds[1])], 1, 0)
    counts = (np.linalg.norm(end - start, axis=1) / step).astype(int) + 2
    shares = (np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)) / np.repeat(
        counts - 1, counts
    )
    return (
        np.repeat(start, counts, axis=0) + np.repeat(end - start, counts, axis=0) * shares[:, None]
    )


def _levelled(values: np.ndarray) -> np.ndarray:
    """Samples that missed the ground take the page's mean height, and grow nothing."""
    values = values * values[:, HIT, None]
    mean = values[:, Z].sum(axis=(1, 2), dtype=float) / np.maximum(
        values[:, HIT].sum(axis=(1, 2)), 1
    )
    values[:, Z] += (1 - values[:, HIT]) * mean[:, None, None]
    return values


def _errors(values: np.ndarray, stride: int) -> np.ndarray:
    """For each page and channel: how far off every nth sample alone would be, in tolerances."""
    side, guess = values.shape[-1], values[..., ::stride, ::stride]
    low = np.minimum(np.arange(side) // stride, guess.shape[-1] - 2)
    share = (np.arange(side) / stride - low).astype(np.float32)
    guess = guess[..., low] + np.diff(guess)[..., low] * share
    guess = guess[..., low, :] + np.diff(guess, axis=-2)[..., low, :] * share[:, None]
    wrong = np.abs(guess - values).reshape(*values.shape[:2], side**2)
    return wrong.max(axis=2) / _TOLERANCES[: values.shape[1]]


def _without_cliffs(values: np.ndarray, spacing: float) -> np.ndarray:
    """Between samples whose slopes do not explain their heights, a blade would hang in the air."""
    level = np.hypot(values[:, NORMAL_X], values[:, NORMAL_Y]).clip(0, 0.999)
    most = spacing * (0.5 + 1.5 * level / np.sqrt(1 - level**2))
    for axis in (1, 2):
        z, limit, hit = (
            np.swapaxes(each, 1, axis) for each in (values[:, Z], most, values[:, HIT])
        )
        is_even = np.abs(np.diff(z, axis=1)) < np.maximum(limit[:, 1:], limit[:, :-1])
        hit[:, 1:] *= is_even
        hit[:, :-1] *= is_even
    return values


def _coarsest(pages: np.ndarray, values: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The pages in groups, each with the fewest samples that stay within the tolerances."""
    stride = 1
    while len(pages) and stride < values.shape[-1] - 1:
        fits = (_errors(values, 2 * stride).max(axis=1) <= 1) | (
            values[:, SHARE].max(axis=(1, 2)) == 0
        )
        yield pages[~fits], values[~fits, :, ::stride, ::stride]
        pages, values, stride = pages[fits], values[fits], 2 * stride
    yield pages, values[..., ::stride, ::stride]


def _spans(corners: np.ndarray, page: float, samples: int, bounds: np.ndarray) -> np.ndarray:
    """(pages, 2, samples): the metres along X and Y, within the bounds, that each stands for."""
    edges = ((np.arange(samples + 1) - 0.5) / (samples - 1)).clip(0, 1) * page
    return np.diff((corners[..., None] + edges).clip(*bounds[..., None]))


def _assembled(
    groups: list[tuple[np.ndarray, np.ndarray]],
    grid: list[float],
    bounds: np.ndarray,
    to_map: np.ndarray,
) -> Heightfield:
    page, across = grid[2], int(grid[3])
    end = TERRAIN_TABLE + across**2 + 4  # Pages off the ground share four samples of nothing.
    rows = -(-(end + sum(values[:, Z].size for _, values in groups)) // TERRAIN_WIDTH)
    texels, area = np.zeros((rows * TERRAIN_WIDTH, 4), np.float32), 0.0
    table = texels[TERRAIN_TABLE:][: across**2]
    table[:] = end - 4, 1, *_EMPTY
    for pages, values in (group for group in groups if len(group[0])):
        z, share, hit, normal_x, normal_y, u, v = values.reshape(*values.shape[:2], -1).swapaxes(
            0, 1
        )
        z = np.rint(z * 1024) / 1024  # So that it compresses.
        samples = np.stack([z, packed(share, hit, normal_x, normal_y), u, v], axis=-1)
        texels[end:][: z.size] = samples.reshape(-1, 4)
        upright = np.sqrt(np.maximum(1 - normal_x**2 - normal_y**2, MOST_STRETCH**-2))
        table[pages, 0] = end + z.shape[1] * np.arange(len(z))
        table[pages, 1] = values.shape[-1] - upright.min(axis=1)
        grown = share.max(axis=1) > 0
        table[pages[grown], 2:] = np.column_stack([z.min(axis=1), z.max(axis=1)])[grown]
        corners = grid[:2] + np.column_stack([pages % across, pages // across]) * page
        wide, deep = _spans(corners, page, values.shape[-1], bounds).swapaxes(0, 1)
        area += np.einsum("pyx,py,px->", (share / upright).reshape(values[:, Z].shape), deep, wide)
        end += z.size
    summary = rows, table[:, 2].min(), table[:, 3].max(), area
    texels[:5] = np.vstack([grid, summary, bounds.ravel(), to_map[:2]])
    return Heightfield(texels.reshape(rows, -1, 4))
