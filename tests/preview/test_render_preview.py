"""Render Preview, from the installed zip in a real window."""

import time

import bpy
import numpy as np
import pytest
import scenes
from screens import ADD

from grass_addon import api
from grass_addon.core.images.color import to_linear, to_srgb

SET_UP = f"""
    {ADD}
    from grass_addon.blender import images
    field.update(density=60)
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = 640, 400
    scene.render.resolution_percentage = 50
    scene.display.render_aa = "OFF"
    bpy.context.space_data.overlay.show_overlays = False
"""
PICTURE = "images.pixels_of(api.render_preview())"
WALL = "bpy.ops.mesh.primitive_plane_add(size=9, location=(4.5, -4.6, 0), rotation=(1.57, 0, 0))"
STATE = "scene.frame_current, scene.render.filepath, len(bpy.data.scenes), len(bpy.data.images)"


def green(pixels):
    return scenes.green(pixels[..., :3] * 255)


def read(path):
    return to_srgb(scenes.read_png(path)[..., :3])


def wait_for(window, condition):
    deadline = time.monotonic() + window.patience
    while not window.run(condition):
        assert time.monotonic() < deadline, condition
        time.sleep(0.05)


@pytest.mark.parametrize("view", ["None", "CAMERA", "ORTHO"])
def test_it_is_viewport_render_with_grass_that_objects_hide(window, tmp_path, view):
    window.run(SET_UP)
    window.run(f"""
        {WALL}
        # Viewport Render applies it even to Solid shading, which the viewport does not.
        scene.view_settings.view_transform = "Standard"
        if {view!r} == "CAMERA":
            bpy.ops.object.camera_add(location=(0, -6, 2), rotation=(1.2, 0, 0))
            scene.camera = bpy.context.object
        if {view!r} != "None":
            bpy.context.region_data.view_perspective = {view!r}
        scene.render.filepath = {str(tmp_path / "bare.png")!r}
    """)
    window.settle()
    grassy = window.run(PICTURE)
    assert grassy.shape == (200, 320, 4)
    assert green(grassy[:, :150]).mean() > 0.3
    assert green(grassy[:120, 170:]).mean() == 0
    window.run("field.object.hide_set(True); bpy.ops.render.opengl(write_still=True)")
    assert abs(window.run(PICTURE)[..., :3] - read(tmp_path / "bare.png")).mean() < 0.01


def test_its_grass_has_the_viewports_colour_and_a_film_may_be_transparent(window):
    window.run(SET_UP)
    window.run("bpy.context.window_manager.grass_smooth = True")
    window.run("scene.render.resolution_x = bpy.context.region.width * 2")
    window.run("scene.render.resolution_y = bpy.context.region.height * 2")
    screen, picture = window.viewport()[::-1] / 255, window.run(PICTURE)
    # Blender shows what a draw handler draws with a gamma of 2.2, not with sRGB's curve.
    assert abs(screen - to_linear(picture[..., :3]) ** (1 / 2.2))[20:200, 100:-100].mean() < 0.01
    alpha = window.run(f"scene.render.film_transparent = True; {PICTURE}")[..., 3]
    assert (alpha[-1].max(), alpha[50].min()) == (0, 1)


def test_a_cycles_viewport_is_refused_with_the_cure(window):
    window.run(f"{SET_UP}\n    scene.render.engine = 'CYCLES'")
    assert green(window.run(PICTURE)).mean() > 0.3
    with pytest.raises(RuntimeError, match="Switch the viewport to Solid or Material Preview"):
        window.run("""
            bpy.context.space_data.shading.type = "RENDERED"
            try:
                api.render_preview()
            finally:
                bpy.context.space_data.shading.type = "SOLID"
        """)


def test_the_image_opens_in_one_window(window):
    window.run(SET_UP)
    for _ in range(2):
        window.run("bpy.ops.grass.render_preview()")
        window.settle()
    shown = window.run("""
        others = bpy.context.window_manager.windows[1:]
        [tuple(other.screen.areas[0].spaces.active.image.size) for other in others]
    """)
    window.run("with bpy.context.temp_override(window=others[0]): bpy.ops.wm.window_close()")
    assert shown == [(320, 200)]


def test_the_animation_follows_the_range_the_step_and_the_format(window, tmp_path):
    window.run(SET_UP)
    window.run(f"""
        scene.frame_start, scene.frame_end, scene.frame_step = 3, 24, 10
        scene.render.filepath = {str(tmp_path / "new" / "shot_##")!r}
        scene.render.image_settings.file_format = "TIFF"
        scene.frame_set(13)
    """)
    still, before = window.run(PICTURE), window.run(STATE)
    paths = window.run("api.render_preview_animation()")
    assert [path.name for path in paths] == ["shot_03.tif", "shot_13.tif", "shot_23.tif"]
    assert paths == sorted((tmp_path / "new").iterdir())
    assert paths[0].read_bytes()[:2] in (b"II", b"MM")
    assert abs(read(paths[1]) - still[..., :3]).max() < 0.01
    assert abs(read(paths[0]) - still[..., :3]).mean() > 0.01  # The wind blows.
    assert window.run(STATE) == before


def test_the_animation_may_be_a_video(window, tmp_path):
    window.run(SET_UP)
    window.run(f"""
        scene.frame_start, scene.frame_end, scene.frame_step = 3, 8, 2
        scene.render.filepath = {str(tmp_path / "shot")!r}
        if bpy.app.version >= (5, 0):
            scene.render.image_settings.media_type = "VIDEO"
        scene.render.image_settings.file_format = "FFMPEG"
        scene.render.ffmpeg.format, scene.render.ffmpeg.codec = "MPEG4", "H264"
        scene.frame_set(3)
    """)
    still, before = window.run(PICTURE), window.run(STATE)
    window.run("bpy.ops.grass.render_preview_animation('INVOKE_DEFAULT')")
    wait_for(window, "not bpy.context.window.modal_operators")
    assert [path.name for path in tmp_path.iterdir()] == ["shot0003-0008.mp4"]
    assert window.run(STATE) == before
    assert bpy.data.images.load(str(tmp_path / "shot0003-0008.mp4")).frame_duration == 3
    first = read(tmp_path / "shot0003-0008.mp4")
    assert abs(first - still[..., :3]).mean() < 0.03
    assert abs((first - still[..., :3]).mean()) < 0.01


def test_esc_stops_the_animation(window, tmp_path):
    window.run(SET_UP)
    window.run(f"scene.render.filepath = {str(tmp_path / 'a')!r}; scene.frame_end = 9999")
    window.xdotool("mousemove", 400, 300)
    before = window.run(f"scene.frame_set(5000); {STATE}")
    window.run("bpy.ops.grass.render_preview_animation('INVOKE_DEFAULT')")
    wait_for(window, "1 < scene.frame_current < 5000")
    window.xdotool("key", "Escape")
    wait_for(window, "not bpy.context.window.modal_operators")
    assert 2 <= len(list(tmp_path.iterdir())) < 1000
    assert window.run(STATE) == before


@pytest.mark.skipif(not bpy.app.background, reason="This Blender has a window")
def test_without_a_window_it_looks_through_the_camera(scene, field, tmp_path):
    scenes.camera((0, -3, 2))
    scene.render.resolution_x, scene.render.resolution_y = 80, 50
    scene.render.filepath, scene.frame_end = str(tmp_path / "a"), 2
    scene.render.image_settings.file_format = "PNG"
    api.save_preview(tmp_path / "still.png", (80, 50))
    first, _ = api.render_preview_animation()
    assert np.allclose(read(first), read(tmp_path / "still.png"), atol=0.01)


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [("filepath", "", "no output path"), ("resolution_x", 9000, "Lower the scene's resolution")],
)
def test_bad_output_settings_are_named(scene, setting, value, words):
    before = getattr(scene.render, setting)
    setattr(scene.render, setting, value)
    with pytest.raises(api.GrassError, match=words):
        api.render_preview_animation()
    setattr(scene.render, setting, before)
