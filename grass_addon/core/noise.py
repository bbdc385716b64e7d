"""The default images. Each is seamless, and (rows, columns, channels) from 0 to 1."""

import numpy as np

SIZE = 256
FEATURES = 8
"""Patches, or gusts, across one repeat of a noise image."""
CLUMPS = 20
"""Clumps across one repeat of the clump image."""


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


def clumps() -> np.ndarray:
    """Red and green lead away from the nearest clump's centre. Blue is that clump's own number."""
    random = np.random.RandomState(6).random_sample((CLUMPS, CLUMPS, 3))
    axis = (np.arange(SIZE) + 0.5) * CLUMPS / SIZE
    point = np.stack(np.meshgrid(axis, axis), axis=-1)
    steps = np.stack(np.meshgrid([-1, 0, 1], [-1, 0, 1]), axis=-1).reshape(9, 1, 1, 2)
    cell = point.astype(int) + steps
    clump = random[cell[..., 1] % CLUMPS, cell[..., 0] % CLUMPS]
    away = point - cell - clump[..., :2]
    nearest = np.linalg.norm(away, axis=-1, keepdims=True).argmin(axis=0)[None]
    image = np.concatenate([0.5 + 0.5 * away, clump[..., 2:]], axis=-1)
    return np.take_along_axis(image, nearest, axis=0)[0].clip(0, 1)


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
