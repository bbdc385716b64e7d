"""The default images. Each is seamless, and (rows, columns, channels) from 0 to 1."""

import numpy as np

SIZE = 256
FEATURES = 8
"""Patches, or gusts, across one repeat of a noise image."""
CLUMPS = 20
"""Clumps across one repeat of the clump image."""
STRANDS = 32
"""Strands across one repeat of the strand image."""


def _band(seed: int, *octaves: tuple[float, float]) -> np.ndarray:
    """Noise of unit variance, from octaves of (waves across the image, weight)."""
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(SIZE, 1 / SIZE)] * 2))
    spectrum = np.fft.fft2(np.random.RandomState(seed).standard_normal((SIZE, SIZE)))
    gain = sum(weight / n * np.exp(-((waves / n - 1) ** 2) / 0.3) for n, weight in octaves)
    noise = np.fft.ifft2(spectrum * gain * (waves > 0)).real
    return noise / noise.std()


def _squashed(*channels: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.7 * np.stack(channels, axis=-1))


def patches() -> np.ndarray:
    """Red is a patch's size, and green varies its colour."""
    n = FEATURES
    return _squashed(
        _band(1, (n / 3, 0.5), (n * 0.8, 1), (n * 2, 0.45), (n * 5, 0.25)),
        _band(2, (n / 2, 0.8), (n * 1.5, 1), (n * 4, 0.6)),
        np.zeros((SIZE, SIZE)),
    )


def flow() -> np.ndarray:
    """Red pushes along the wind and green across it. Both are centred on 0.5."""
    octaves = (FEATURES * 0.8, 1), (FEATURES * 2, 0.3)
    return _squashed(_band(4, *octaves), _band(5, *octaves), np.zeros((SIZE, SIZE)))


def _cells(count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """For each texel, the way from the nearest of count² centres, and that centre's own number."""
    random = np.random.RandomState(seed).random_sample((count, count, 3))
    axis = (np.arange(SIZE) + 0.5) * count / SIZE
    point = np.stack(np.meshgrid(axis, axis), axis=-1)
    steps = np.stack(np.meshgrid([-1, 0, 1], [-1, 0, 1]), axis=-1).reshape(9, 1, 1, 2)
    cell = point.astype(int) + steps
    features = random[cell[..., 1] % count, cell[..., 0] % count]
    features[..., :2] = point - cell - features[..., :2]
    nearest = np.linalg.norm(features[..., :2], axis=-1, keepdims=True).argmin(axis=0)[None]
    chosen = np.take_along_axis(features, nearest, axis=0)[0]
    return chosen[..., :2], chosen[..., 2]


def clumps() -> np.ndarray:
    """Red and green lead away from the nearest clump's centre. Blue is that clump's own number."""
    away, number = _cells(CLUMPS, 6)
    return np.dstack([0.5 + 0.5 * away, number]).clip(0, 1)


def thatch() -> np.ndarray:
    """Low leaves from above: the height of the highest at each spot. Its mean is 0.5."""
    size = 2 * SIZE
    x, y, heading, curl, length, top = np.random.RandomState(7).random_sample((6, 2600, 1, 1))
    along, across = np.linspace(0, 1, 90)[:, None], np.linspace(-1, 1, 7)
    angle = heading * 2 * np.pi + (curl - 0.5) * along
    points = (along * (25 + 50 * length) + 2.2j * across * (1 - along**2)) * np.exp(1j * angle)
    points += size * (x + 1j * y)
    heights = np.zeros((size, size))
    spots = (np.floor(axis).astype(int) % size for axis in (points.imag, points.real))
    np.maximum.at(heights, tuple(spots), (0.2 + 0.8 * top) * along * (1 + 0.2 * across))
    return np.repeat((heights - heights.mean() + 0.5).clip(0, 1)[..., None], 3, axis=-1)


def strands() -> np.ndarray:
    """Red is a cone for each strand of a shell field. Green is the coarse noise of its tufts."""
    away, number = _cells(STRANDS, 8)
    cones = (1 - np.linalg.norm(away, axis=-1) ** 1.3 * 1.35).clip(0, 1) * (0.55 + 0.45 * number)
    tufts = _squashed(1.5 * _band(9, (5, 0.6), (12, 1), (30, 0.5)))[..., 0]
    return np.stack([cones, tufts, tufts], axis=-1)
