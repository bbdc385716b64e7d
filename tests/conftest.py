import os
import shutil
import signal
from pathlib import Path

import bpy
import pytest
import scenes
from window import Window

from grass_addon import api
from grass_addon.studio import demo_scene

if hasattr(signal, "SIGPIPE"):  # Blender would die with the first window that does.
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
bpy.context.preferences.view.language = os.environ.get("GRASS_LANGUAGE", "en_US")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Run only a broad choice of fast tests.")


@pytest.hookimpl(trylast=True)  # After -k, so that the first case is one that was asked for.
def pytest_collection_modifyitems(config, items):
    """--quick leaves out tests that are marked slow, or that start a Blender or a window.

    That includes each module that imports `recipes.build`. In a module that imports `api`, and so
    makes fields, it runs only the first case of each test.
    """
    if not config.getoption("quick"):
        return
    chosen = {}
    for item in items:
        starts_blender = "blender" in item.fixturenames or hasattr(item.module, "build")
        if not starts_blender and not item.get_closest_marker("slow"):
            chosen.setdefault(item.function if hasattr(item.module, "api") else item, item)
    kept = list(chosen.values())
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = kept


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except api.GrassError as error:
        if not bpy.app.binary_path and "GPU" in str(error):
            pytest.skip("This bpy wheel has no GPU context.")
        raise


@pytest.fixture(autouse=True)
def scene():
    """An empty scene in daylight."""
    demo_scene.clear()
    scene = bpy.context.scene
    scene.frame_end = 60
    scene.unit_settings.scale_length = 1
    scene.frame_set(1)
    scene.render.film_transparent = False
    scene.view_settings.exposure = 0
    demo_scene.daylight(scene)
    scenes.sun_from((-0.5, 0.35, 0.7), 4, 0.4)  # A plain sky needs no measuring.
    return scene


@pytest.fixture
def ground():
    return demo_scene.hills(4, 0)


@pytest.fixture
def field(ground):
    return api.add_field(ground, density=50)


@pytest.fixture(scope="session")
def blender():
    if not bpy.app.binary_path:
        pytest.skip("The bpy wheel has no window, and no program to start.")
    return Path(bpy.app.binary_path)


@pytest.fixture(scope="session")
def shared_window(blender, tmp_path_factory):
    scenes.require(shutil.which("xvfb-run") and shutil.which("xdotool"), "xvfb-run and xdotool")
    with Window(blender, tmp_path_factory.mktemp("window"), size=(1100, 640)) as window:
        window.patience = 120
        # With its own anti-aliasing on, Blender draws each change eight times.
        window.run("bpy.context.preferences.system.viewport_aa = 'OFF'")
        # Building the node trees for each test would add a minute to the run.
        window.run(f"""
            bpy.ops.wm.read_homefile(use_empty=True)
            api.add_field(demo_scene.hills(1, 0))
            demo_scene.clear()
            for tree in bpy.data.node_groups:
                tree.use_fake_user = True
            bpy.ops.wm.save_as_mainfile(filepath={str(window.folder / "start.blend")!r})
        """)
        yield window
    assert window.status == 0, window.log


@pytest.fixture
def window(shared_window):
    """A real window on a new file, with a selected ground in view and the idle wind off."""
    start = str(shared_window.folder / "start.blend")
    shared_window.run(f"bpy.ops.wm.read_homefile(filepath={start!r}); None")
    shared_window.run("""
        bpy.context.window_manager.grass_animate = False
        bpy.context.window_manager.grass_smooth = False
        ground = demo_scene.hills(8, 0)
        bpy.context.view_layer.objects.active = ground
        look((0, -5, 2), (0, 0, 0))
    """)
    yield shared_window
    assert "Traceback" not in shared_window.log
