"""How often Animate Wind redraws. A busy machine only draws less, so all bounds are upper ones."""

import time

import numpy as np
import pytest
from screens import ADD

WATCH = """
    starts = []
    def watch():
        starts.append((time.monotonic(), bpy.context.area.as_pointer()))
        time.sleep({delay})
    watcher = bpy.types.SpaceView3D.draw_handler_add(watch, (), "WINDOW", "PRE_VIEW")
"""
BLOW = f"{ADD}; field.update(density=1); bpy.context.window_manager.grass_animate = True"


def redraws(window, *, delay=0.0, least=0):
    """When each one began, and in which viewport, over a second or more."""
    window.settle()
    time.sleep(0.4)
    window.settle()
    window.run(WATCH.format(delay=delay))
    time.sleep(1)
    deadline = time.monotonic() + window.patience
    while window.run("len(starts)") < least:
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return window.run("bpy.types.SpaceView3D.draw_handler_remove(watcher, 'WINDOW'); starts")


@pytest.mark.parametrize(("delay", "period"), [(0, 1 / 30), (0.2, 0.4)])
def test_it_takes_at_most_30_frames_a_second_and_half_of_the_time(window, delay, period):
    window.run(BLOW)
    times = [start for start, _ in redraws(window, delay=delay, least=6)]
    assert len(times) <= np.ptp(times) / period + 2


@pytest.mark.parametrize(
    "still",
    [
        "look((0, -9, 2), (0, -20, 2))",
        "field.update(wind_strength=0)",
        "field.update(wind_speed=0, wind_flutter_speed=0)",
        "field.update('shells'); look((0, -9, 2), (0, -20, 2))",
    ],
)
def test_it_rests_while_no_grass_moves_in_view(window, still):
    window.run(f"{BLOW}; {still}; None")
    assert len(redraws(window)) <= 1


def test_only_viewports_with_grass_are_redrawn(window):
    window.run(f"""
        {BLOW}
        other = next(area for area in bpy.context.screen.areas if area.type == "PROPERTIES")
        other.type = "VIEW_3D"
        other.spaces.active.shading.type = "WIREFRAME"
    """)
    areas = [area for _, area in redraws(window, least=5)]
    assert areas.count(window.run("other.as_pointer()")) <= 1
