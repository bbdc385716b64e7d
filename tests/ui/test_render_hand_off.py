"""F12 renders in a thread of its own, which may not update a field itself."""

import numpy as np
import pytest
import scenes


def rendered(window, path, edit):
    window.run(f"""
        {edit}
        bpy.context.view_layer.update()
        bpy.context.scene.render.filepath = {str(path)!r}
        bpy.ops.render.render("INVOKE_DEFAULT", write_still=True)
        None
    """)
    for _ in range(300):
        window.settle()
        if path.exists() and not window.run("bpy.app.is_job_running('RENDER')"):
            return scenes.read_png(path)
    pytest.fail("The render does not end.")


def test_a_render_started_right_after_an_edit_shows_it(window, tmp_path):
    window.run("""
        scene = bpy.context.scene
        demo_scene.daylight(scene)
        bpy.ops.object.camera_add(location=(0, 0, 12), rotation=(0, 0, 0))
        scene.camera = bpy.context.object
        scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
        scene.render.resolution_x, scene.render.resolution_y = 48, 48
        bpy.context.preferences.view.render_display_type = "NONE"
        bpy.ops.mesh.primitive_cube_add(size=3, location=(2, 2, 0))
        rock = bpy.context.object
        rock.hide_render = True
        api.add_field(ground, density=10, mask_clear=[rock], ground_tint=1)
        None
    """)
    before = rendered(window, tmp_path / "before.png", "pass")
    at_once = rendered(window, tmp_path / "at_once.png", "rock.location = -2, -2, 0")
    later = rendered(window, tmp_path / "later.png", "api.fields()[0].count")
    assert np.abs(later - before).max(axis=2).mean() > 0.01
    assert np.abs(later - at_once).max() < 0.01
