import numpy as np
import pytest

from grass_addon.core.geometry import roots, tiles


def scattered(seed):
    random = np.random.default_rng(seed)
    count = int(random.choice([0, 1, 31, 32, 33, 5000, 60_000]))
    spans = random.choice([0, 0.01, 10, 3000], 3)
    positions = (random.random((count, 3)) * spans + random.normal(0, 100, 3)).astype(np.float32)
    up = np.tile(np.float32([0, 0, 1]), (count, 1))
    ranks = random.random(count, np.float32)
    return roots.Roots(positions, up, ranks, np.arange(count, dtype=np.float32), np.ones(count), up)


@pytest.mark.parametrize("seed", range(40))
def test_each_root_is_in_one_tile_in_order_of_rank(seed):
    given = scattered(seed)
    found, texture = tiles.tiled(roots.records(given), 1536)
    records, seen = texture.reshape(-1, len(roots.RECORD)), []
    assert records[0].nbytes <= 32
    for tile, first in enumerate(found.first_chunks * tiles.CHUNK):
        own = records[first : first + found.counts[tile]]
        numbers = own[:, 5].astype(int)
        assert np.allclose(own[:, :3] + found.origins[tile], given.positions[numbers], atol=1e-3)
        assert (np.abs(own[:, :3]) <= found.extents[tile] + 1e-3).all()
        assert (np.diff(own[:, 3]) > -1e-4).all()
        seen += numbers.tolist()
    assert sorted(seen) == list(range(len(given.ranks)))
    assert (records[:, 3] <= 1).sum() == len(seen)


def test_tiles_are_near_the_wanted_size_on_far_apart_islands():
    random = np.random.default_rng(0)
    positions = random.random((200_000, 3), np.float32) * np.float32([20, 20, 0])
    positions[::2, 0] += 2000
    _, counts = tiles.sort(positions, random.random(len(positions), np.float32), 1000)
    assert 300 < counts.mean() < 3000
