"""The live preview, from the installed zip in a real window."""

import numpy as np
import pytest
from scenes import green
from screens import ADD, change, grass

# Debian's 4.3 ships no brushes, and crashes without one.
OWN_BRUSH = """
    bpy.data.brushes.new("Own", mode=bpy.context.object.mode).asset_mark()
    bpy.ops.brush.asset_activate(asset_library_type="LOCAL", relative_asset_identifier="Brush/Own")
"""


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
        demo_scene.daylight(bpy.context.scene)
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
    window.run(
        "demo_scene.camera(bpy.context.scene, field.roots(), 0.6); bpy.ops.view3d.view_camera()"
    )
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
    # In this view, 2 m at the middle of the ground are 88 pixels.
    assert green(window.viewport()).nonzero()[0].mean() < before - 80


def test_the_shadow_map_is_drawn_again_only_when_something_changed(window):
    window.run(f"""
        {ADD}
        demo_scene.daylight(bpy.context.scene)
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


def test_the_preview_follows_keyframes_and_drivers_and_gives_way_to_instances(window):
    window.run(f"""
        {ADD}
        field.update(density=20)
        field.keyframe("color_young", 1)
        field.update(color_young=(0.9, 0, 0.9), patch_color=0, tip_age=0, color_random=0)
        field.keyframe("color_young", 10)
        tint = inputs.OF_SETTING["ground_tint"]
        holder, path = parts.Parts(field.object).field.property_of(tint)
        holder.driver_add(path).driver.expression = "frame < 15"
        bpy.context.scene.frame_set(1)
    """)
    tinted = grass(window)
    window.run("bpy.context.scene.frame_set(10)")
    assert tinted > 0.3 > 0.1 > grass(window)
    before = window.viewport().copy()
    window.run("bpy.context.scene.frame_set(20)")
    assert change(before, window.viewport()) > 0.3
    window.run("field.update(display='instances', density=80)")
    draws = window.run("bpy.context.scene.frame_set(1); COUNTS['draws']")
    assert 0.3 > grass(window) > 0.02  # Blades, and no sheet of tint.
    assert window.run("COUNTS['draws']") == draws
