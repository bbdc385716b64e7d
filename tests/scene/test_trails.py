import numpy as np
import probe
import pytest
import scenes

from grass_addon import api
from grass_addon.field.read import posed


@pytest.fixture
def ball():
    return scenes.rolling_ball()


@pytest.fixture
def pushed(ground, ball):
    return api.add_field(ground, pushers=[ball], **scenes.UNIFORM)


def uprightness(field, x):
    places = probe.values(field, "base")
    return probe.values(field, "pose.up")[np.hypot(places[:, 0] - x, places[:, 1]) < 0.2, 2].mean()


def test_a_pusher_bends_the_grass_away_unless_it_flies_above(scene, pushed, ball):
    scene.frame_set(25)
    places, ups = probe.values(pushed, "base"), probe.values(pushed, "pose.up")
    bent = ups[:, 2] < 0.9
    assert bent.sum() > 50 and np.linalg.norm(places[bent], axis=1).max() < 0.7
    assert ((places * ups)[bent].sum(axis=1) > 0).all()
    ball.delta_location.z = 1.2
    assert probe.values(pushed, "pose.up")[:, 2].min() > 0.999


def test_a_weaker_push_leans_the_grass_less_in_the_preview_and_in_a_render(scene, pushed):
    scene.frame_set(25)
    leans = []
    for strength in (1, 0.5, 0):
        pushed.update(push_strength=strength)
        ups = probe.values(pushed, "pose.up"), posed.posed_blades(pushed.object)[0].axes()[:, 2]
        leans.append([np.degrees(np.arccos(up[:, 2].min().clip(max=1))) for up in ups])
    flat, half, none = np.array(leans)
    assert flat.min() > 70 and none.max() < 1
    assert half == pytest.approx(flat / 2, abs=1)


def test_a_trail_recovers_and_a_frame_is_the_same_however_it_is_reached(scene, pushed):
    scene.frame_set(49)
    assert uprightness(pushed, 0) > 0.99
    api.record_trails(pushed)
    assert scene.frame_current == 49
    jumped = probe.values(pushed, "pose.up")
    found = []
    for frame in (5, 35, 49, 75, 100):
        scene.frame_set(frame)
        found.append(uprightness(pushed, 0))
        assert frame != 49 or np.array_equal(probe.values(pushed, "pose.up"), jumped)
    assert found[0] > 0.99 and found[1] < 0.2 < found[3] < 0.95 and found[4] > 0.99


@pytest.mark.parametrize("preset", ["stylized", "cards", "shells"])
def test_a_trail_shows_in_each_style(scene, ground, ball, preset):
    field = api.add_field(ground, preset, pushers=[ball], **scenes.STILL)
    scene.frame_set(49)
    scenes.camera((0, -0.1, 9), ortho=4)
    before = scenes.cutout(100, 100)
    api.record_trails(field)
    change = np.abs(scenes.cutout(100, 100) - before).max(axis=-1)
    assert change[45:55, 40:60].mean() > 0.03 > 0.001 > change[:10].max()


def test_a_recording_goes_stale(scene, pushed, ball):
    assert not api.trails_are_stale(pushed)
    for change in (
        lambda: ball.keyframe_insert("location", frame=30),
        lambda: setattr(ball, "delta_location", (0, 1, 0)),
        lambda: setattr(scene, "frame_end", 70),
    ):
        api.record_trails(pushed)
        assert not api.trails_are_stale(pushed)
        change()
        assert api.trails_are_stale(pushed)


def test_a_trail_bakes_into_the_flatten_map(pushed):
    with pytest.raises(api.GrassError, match="record it first"):
        api.bake_trails(pushed)
    api.record_trails(pushed)
    api.bake_trails(pushed)
    pushed.update(pushers=None)
    assert uprightness(pushed, 0) < 0.2
    flatten = api.get_map(pushed, "flatten")
    assert flatten[:400].max() == flatten[-400:].max() == 0
