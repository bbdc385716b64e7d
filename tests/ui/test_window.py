"""The installed zip, in a real window."""

import time

import numpy as np
import pytest
from scenes import green
from window import SIDEBAR

ADD = "bpy.ops.grass.add(); field = api.fields()[0]"
# Debian's 4.3 ships no brushes, and crashes without one.
OWN_BRUSH = """
    bpy.data.brushes.new("Own", mode=bpy.context.object.mode).asset_mark()
    bpy.ops.brush.asset_activate(asset_library_type="LOCAL", relative_asset_identifier="Brush/Own")
"""


def grass(window):
    return green(window.viewport()).mean()


def change(a, b):
    return (np.abs(a.astype(int) - b).max(axis=-1) > 20).mean()


def test_a_click_adds_grass_that_moves_with_the_frame_and_on_its_own(window):
    assert grass(window) < 0.01
    window.open_panel()
    x, top = window.run(
        f"_ = {SIDEBAR}; _.x + _.width / 3, bpy.context.window.height - _.y - _.height"
    )
    window.click(x, top + 50)
    assert window.run("len(api.fields())") == 1
    assert grass(window) > 0.3

    first = window.viewport().copy()
    assert change(first, window.viewport()) < 0.002
    window.run("bpy.context.scene.frame_set(20)")
    assert change(first, window.viewport()) > 0.1
    window.run("bpy.context.window_manager.grass_animate = True")
    assert change(window.viewport().copy(), window.viewport()) > 0.03

    window.run("bpy.context.window_manager.grass_animate = False")
    window.xdotool("mousemove", 300, 300, "key", "ctrl+z")
    assert window.run("len(api.fields())") == 0


def test_only_a_change_to_the_scatter_uploads_roots(window):
    window.run(ADD)
    window.settle()
    quiet = [
        "field.update(color_young=(0.8, 0.1, 0.1), bend=0.1, blade_width=0.1, wind_speed=1)",
        "field.update(dropoff=True, noise_image=bpy.data.images.new('Mine', 8, 8))",
        "bpy.context.scene.frame_set(9)",
        "field.object.select_set(False)",
        "bpy.ops.mesh.primitive_cube_add()",
        "api.export_field(field, bpy.app.tempdir + 'a.glb')",
    ]
    for code, uploads in [*((code, 0) for code in quiet), ("field.update(density=50)", 1)]:
        before = window.run("COUNTS['roots']")
        window.run(f"{code}; None")
        window.settle()
        assert window.run("COUNTS['roots']") - before == uploads, code
    before = window.run("bpy.context.area.tag_redraw(); COUNTS.copy()")
    window.settle()
    assert (window.run("COUNTS") - before).keys() == {"draws", "vertices"}


@pytest.mark.parametrize(
    "hide",
    [
        "field.object.hide_set(True)",
        "field.object.users_collection[0].objects.unlink(field.object)",
        "field.object.select_set(False); ground.select_set(True); bpy.ops.view3d.localview()",
        "bpy.ops.grass.remove()",
        "bpy.ops.mesh.primitive_plane_add(size=9, location=(0, -4.6, 0), rotation=(1.57, 0, 0))",
    ],
)
def test_grass_obeys_visibility_and_hides_behind_objects(window, hide):
    window.run(ADD)
    assert grass(window) > 0.3
    window.run(f"{hide}; None")
    assert grass(window) < 0.01


def test_objects_hide_grass_in_cycles_without_overlays(window):
    window.run(f"""
        {ADD}
        bpy.context.scene.render.engine = "CYCLES"
        bpy.context.scene.cycles.preview_samples = 1
        stage.daylight(bpy.context.scene)
        bpy.context.space_data.shading.type = "RENDERED"
        bpy.context.space_data.overlay.show_overlays = False
    """)
    assert grass(window) > 0.3
    window.run(
        "bpy.ops.mesh.primitive_plane_add(size=9, location=(0, -4.6, 0), rotation=(1.57, 0, 0))"
    )
    assert grass(window) < 0.01


def test_orthographic_camera_and_quad_views_show_grass(window):
    window.run(f"{ADD}; bpy.ops.view3d.view_axis(type='TOP')")
    assert grass(window) > 0.3
    window.run("stage.camera(bpy.context.scene, field.roots(), 0.6); bpy.ops.view3d.view_camera()")
    assert grass(window) > 0.3
    window.run("bpy.ops.screen.region_quadview()")
    window.settle()
    for index in range(-4, 0):
        assert green(window.viewport(f"bpy.context.area.regions[{index}]")).mean() > 0.01


@pytest.mark.parametrize(
    ("mode", "edit"),
    [
        ("OBJECT", "transform.translate(value=(0, 0, 2))"),
        ("EDIT", "mesh.select_all(action='SELECT'); bpy.ops.transform.translate(value=(0, 0, 2))"),
        ("SCULPT", "sculpt.mesh_filter(type='INFLATE', strength=2)"),
    ],
)
def test_the_preview_follows_the_ground(window, mode, edit):
    window.run(f"""
        {ADD}
        field.object.select_set(False)
        ground.select_set(True)
        bpy.context.view_layer.objects.active = ground
        look((0, -14, 3), (0, 0, 1))
        bpy.ops.object.mode_set(mode={mode!r})
    """)
    if mode == "SCULPT":
        window.run(OWN_BRUSH)
    before = green(window.viewport()).nonzero()[0].mean()
    window.run(f"bpy.ops.{edit}")
    window.settle()
    assert green(window.viewport()).nonzero()[0].mean() < before - 50


def test_every_panel_draws_and_says_when_the_field_is_over_the_limit(window):
    window.run(f"""
        {ADD}
        from grass_addon.ui import panels
        for panel in panels.CLASSES:
            if getattr(panel, "bl_options", None):
                bpy.utils.unregister_class(panel)
                panel.bl_options = set()
                bpy.utils.register_class(panel)
    """)
    window.open_panel()

    def red():
        r, g, _ = np.moveaxis(window.viewport(SIDEBAR).astype(int), -1, 0)
        return (r > g + 60).sum()

    for style in ("stylized", "cards", "shells", "blades"):
        window.run(f"""
            bpy.ops.grass.choose(setting="style", choice={style!r})
            field.update(density=5, shell_count=2)
        """)
        window.run("field.update(dropoff=True, use_ground_color=True)")
        window.settle()
    calm = red()
    window.run("ground.scale = (10_000,) * 3")
    assert red() > calm + 200


def test_the_blade_opens_with_its_modifier_and_closes(window):
    window.run(f"{ADD}; bpy.ops.grass.open_blade()")
    assert "DATA_TRANSFER" in window.run("[each.type for each in bpy.context.object.modifiers]")
    assert grass(window) < 0.01
    window.run("bpy.ops.grass.close_blade()")
    assert grass(window) > 0.3


def test_export_goes_through_the_file_browser(window, tmp_path):
    window.run(f"{ADD}; bpy.context.preferences.view.filebrowser_display_type = 'SCREEN'")
    window.run(f"bpy.ops.grass.export_field('INVOKE_DEFAULT', filepath={str(tmp_path / 'x')!r})")
    window.xdotool("mousemove", 500, 300)
    window.xdotool("key", "Return")
    assert [path.name for path in tmp_path.iterdir()] == ["grass_field.glb"]


def test_add_grass_without_a_ground_says_so(window):
    window.run("bpy.context.view_layer.objects.active = None")
    with pytest.raises(RuntimeError, match="There is no ground"):
        window.run("bpy.ops.grass.add()")


def test_the_shadow_map_is_drawn_again_only_when_something_changed(window):
    window.run(f"""
        {ADD}
        stage.daylight(bpy.context.scene)
        bpy.ops.mesh.primitive_cube_add(location=(0, 0, 3))
        cube = bpy.context.object
    """)
    window.settle()
    for code, redraws in [
        ("look((1, -5, 2), (0, 0, 0))", False),
        ("bpy.context.scene.frame_set(7); field.update(color_old=(1, 0, 0))", False),
        ("cube.select_set(False)", False),
        ("cube.location.x = 1", True),
        ("cube.hide_set(True)", True),
        ("bpy.data.objects['Sun'].rotation_euler.x += 0.1", True),
    ]:
        before = window.run("COUNTS['shadows']")
        window.run(code)
        window.settle()
        assert window.run("COUNTS['shadows']") - before == redraws, code


def test_smooth_edges_lower_the_contrast_between_pixels(window):
    def roughness():
        picture = window.viewport()[250:, 100:].astype(int)
        return (np.diff(picture, 2, axis=1) ** 2).mean(), picture.mean(axis=(0, 1))

    window.run(f"{ADD}; bpy.context.window_manager.grass_smooth = False")
    rough, color = roughness()
    window.run("bpy.context.window_manager.grass_smooth = True")
    window.settle()
    smooth, same = roughness()
    assert smooth < 0.8 * rough
    assert np.allclose(color, same, atol=6)


def test_the_panel_picks_presets_and_follows_an_image_that_is_set_there(window):
    window.run(f"{ADD}; bpy.context.window_manager.grass_preset = 'wheat'")
    assert window.run("field.settings()['card_pattern']") == "wheat"
    assert window.run(
        "from grass_addon.ui import presets; all(type(i[3]) is int for i in presets._items)"
    )
    window.run("""
        from grass_addon.scene import parts, upkeep
        bpy.ops.grass.apply_preset(preset="cards")
        parts.parts_of(field.object)["field"]["Texture"] = bpy.data.images.new("Blank", 8, 8)
    """)
    assert grass(window) > 0.3
    assert "Blank is empty" in window.run("upkeep.notes(field.object)[0]")


def stroke(window):
    window.xdotool("mousemove", 300, 330)
    window.xdotool("mousedown", 1)
    for x in (380, 460, 540):
        window.xdotool("mousemove", x, 330)


@pytest.mark.parametrize("name", ["burn", "density"])
def test_a_stroke_shows_at_once_undoes_and_survives_saving(window, tmp_path, name):
    window.run(f"""
        ground.data.uv_layers.remove(ground.data.uv_layers[0])
        {ADD}
        field.update(density=40)
    """)
    window.run(f"bpy.ops.ed.undo_push(); bpy.ops.grass.paint('EXEC_DEFAULT', True, map={name!r})")
    before, scatters = grass(window), window.run("COUNTS['roots']")
    stroke(window)
    during = grass(window)
    window.xdotool("mouseup", 1)
    assert during < before - 0.02
    assert (window.run("COUNTS['roots']") > scatters) == (name == "density")
    window.xdotool("key", "ctrl+z")
    assert grass(window) == pytest.approx(before, abs=0.005)
    window.xdotool("key", "ctrl+shift+z")
    path = str(tmp_path / "a.blend")
    window.run(f"bpy.ops.grass.finish_painting(); bpy.ops.wm.save_as_mainfile(filepath={path!r})")
    window.run(f"bpy.ops.wm.open_mainfile(filepath={path!r})")
    reopened = grass(window)
    window.run(f"api.fields()[0].update({name}_map=None)")
    assert reopened < grass(window) - 0.02
    assert window.run("[each.name for each in bpy.context.scene.objects]") == ["Ground", "Grass"]
    assert window.run("len(bpy.data.meshes['Ground'].uv_layers)") == 0


def test_a_mask_scatters_once_and_a_moving_pusher_not_at_all(window):
    window.run(f"""
        {ADD}
        from grass_addon.scene import parts
        bpy.ops.mesh.primitive_cube_add()
        bpy.ops.mesh.primitive_ico_sphere_add()
        ball, level = bpy.context.object, bpy.data.collections.new("Level")
        level.objects.link(bpy.data.objects["Cube"])
        bpy.context.scene.collection.children.link(level)
        field.update(density=20, pushers=[ball], mask_clear=level)
    """)
    for code, scatters in [
        ("parts.parts_of(field.object)['roots']['Mask Clear Margin'] = 1.0", 1),
        ("ball.location.x = 2", 0),
    ]:
        window.settle()
        time.sleep(1)
        before = window.run("COUNTS['roots']")
        window.run(code)
        time.sleep(1.5)  # The cover is measured after a pause.
        window.settle()
        assert window.run("COUNTS['roots']") - before == scatters, code


def test_the_list_solos_duplicates_and_survives_a_deleted_ground(window):
    shown = "[field.object.visible_get() for field in api.fields()]"
    window.run(
        f"{ADD}; field.update(density=20); bpy.ops.grass.duplicate(); bpy.ops.object.duplicate()"
    )
    window.open_panel()
    window.settle()
    window.run("api.fields()[2].update(density=5)")
    assert window.run("[field.settings()['density'] for field in api.fields()]") == [20, 20, 5]
    assert window.run(f"bpy.ops.grass.solo(row=1); {shown}") == [False, True, False]
    assert window.run(f"bpy.ops.grass.solo(row=1); bpy.ops.grass.show(row=0); {shown}") == [
        False,
        True,
        True,
    ]
    window.run("with bpy.context.temp_override(selected_objects=[ground]): bpy.ops.object.delete()")
    window.settle()
    assert grass(window) < 0.02
    assert "no ground" in window.run("field.problem")


def test_the_preview_follows_keyframes_and_drivers_and_gives_way_to_instances(window):
    window.run(f"""
        {ADD}
        from grass_addon.scene import parts
        field.update(density=20)
        field.keyframe("color_young", 1)
        field.update(color_young=(0.9, 0, 0.9), patch_color=0, tip_age=0, color_random=0)
        field.keyframe("color_young", 10)
        holder, path = parts.Part(field.object, "field").property("Ground Tint")
        holder.driver_add(path).driver.expression = "frame < 15"
        bpy.context.scene.frame_set(1)
    """)
    tinted = grass(window)
    window.run("bpy.context.scene.frame_set(10)")
    assert tinted > 0.3 > 0.1 > grass(window)
    before = window.viewport().copy()
    window.run("bpy.context.scene.frame_set(20)")
    assert change(before, window.viewport()) > 0.3
    draws = window.run(
        "field.update(display='instances'); bpy.context.scene.frame_set(1); COUNTS['draws']"
    )
    assert grass(window) > 0.02
    assert window.run("COUNTS['draws']") == draws
