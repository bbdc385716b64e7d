"""Painting, masks and the list of fields, from the installed zip in a real window."""

import time

import numpy as np
import pytest
from screens import ADD, grass


def stroke(window):
    window.xdotool("mousemove", 300, 330)
    window.xdotool("mousedown", 1)
    for x, y in ((540, 330), (540, 380), (200, 380), (200, 430), (540, 430)):
        window.xdotool("mousemove", x, y)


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
    time.sleep(0.6)  # The scatter follows a density stroke a few times a second.
    during = grass(window)
    window.xdotool("mouseup", 1)
    assert during < before - 0.02
    assert (window.run("COUNTS['roots']") > scatters) == (name == "density")
    window.xdotool("key", "ctrl+z")
    assert grass(window) == pytest.approx(before, abs=0.005)
    window.xdotool("key", "ctrl+shift+z")
    path = str(tmp_path / "a.blend")
    for code in ("bpy.ops.grass.finish_painting()", "field.update(style='cards')"):
        window.run(f"field = api.fields()[0]; {code}; bpy.ops.ed.undo_push()")
    window.xdotool("key", "ctrl+z")  # It loads the whole step, which does not hold the stroke.
    window.run(f"bpy.ops.wm.save_as_mainfile(filepath={path!r})")
    window.run(f"bpy.ops.wm.open_mainfile(filepath={path!r})")
    reopened = grass(window)
    window.run(f"api.fields()[0].update({name}_map=None)")
    assert reopened < grass(window) - 0.02
    assert window.run("[each.name for each in bpy.context.scene.objects]") == ["Ground", "Grass"]
    assert window.run("len(bpy.data.meshes['Ground'].uv_layers)") == 0


def test_a_stroke_over_the_edge_of_faceted_ground_has_no_lines_and_does_not_wrap(window):
    window.run(f"""
        bpy.data.objects.remove(ground)
        bpy.ops.mesh.primitive_grid_add(size=3, x_subdivisions=6, y_subdivisions=6)
        for vertex in bpy.context.object.data.vertices:
            vertex.co.z = 0.1 * math.sin(vertex.index**2)
        {ADD}
        field.update(density=5)
        look((0.3, -0.01, 5), (0.3, 0, 0))
        bpy.ops.grass.paint(map="density")
    """)
    window.xdotool("mousemove", 400, 330)
    window.xdotool("mousedown", 1)
    for x in (300, 200, 60):
        window.xdotool("mousemove", x, 330)
    window.xdotool("mouseup", 1)
    grey = window.run("api.get_map(field, 'density')")
    window.run("bpy.ops.grass.finish_painting(); None")
    assert max(np.abs(np.diff(grey, axis=axis)).max() for axis in (0, 1)) < 0.2
    assert grey[:, 0].min() < 0.1 and grey[:, -9:].min() == 1


def test_a_mask_scatters_once_and_a_moving_pusher_not_at_all(window):
    window.run(f"""
        {ADD}
        bpy.ops.mesh.primitive_cube_add()
        cube = bpy.context.object
        bpy.ops.mesh.primitive_ico_sphere_add()
        ball, level = bpy.context.object, bpy.data.collections.new("Level")
        level.objects.link(cube)
        bpy.context.scene.collection.children.link(level)
        field.update(density=20, pushers=[ball], mask_clear=level)
    """)
    for code, scatters in [
        ("parts.Parts(field.object)[inputs.OF_SETTING['mask_clear_margin']] = 1.0", 1),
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


def test_painting_follows_a_replaced_map_and_gives_the_artists_settings_back(window):
    window.run(f"""
        {ADD}
        from grass_addon.blender import compat
        field.update(density=5)
        bpy.ops.grass.paint(map="cut")
        bpy.ops.grass.finish_painting()
        paint = bpy.context.tool_settings.image_paint
        brush = compat.brush_colors(bpy.context.scene)
        brush.color = 1, 0, 0
        bpy.ops.grass.paint(map="cut")
        api.set_map(field, "cut", [[0.5]])
    """)
    assert window.run("paint.canvas == field.settings()['cut_map']")
    window.run("bpy.ops.grass.paint(map='burn'); bpy.ops.grass.finish_painting()")
    settings = window.run("paint.mode, paint.canvas, paint.use_normal_falloff, tuple(brush.color)")
    assert settings == ("MATERIAL", None, True, (1, 0, 0))


def test_a_field_keeps_clear_of_the_collection_that_holds_it_without_a_cycle(window):
    window.run(f"""
        {ADD}
        field.update(density=20)
        bpy.ops.mesh.primitive_cube_add(size=4)
        bpy.ops.object.select_all(action="SELECT")
        level = bpy.data.collections.new("Level")
        bpy.context.scene.collection.children.link(level)
        for obj in bpy.context.selected_objects:
            level.objects.link(obj)
        parts.Part(field.object, "field")[inputs.OF_SETTING['mask_clear']] = level
    """)
    window.settle()
    assert window.run("field.count") < 1000
    assert window.run("'Grass' in level.objects")
    assert "cycle" not in window.log


def test_own_plants_take_the_masks_of_the_field_whose_ground_is_clicked(window):
    window.run(f"""
        {ADD}
        field.update(density=5, mask_border=True)
        bpy.ops.mesh.primitive_cone_add(radius1=0.1, depth=0.3)
        ground.select_set(True)
        bpy.context.view_layer.objects.active = ground
        bpy.ops.grass.add_plants()
    """)
    assert window.run("api.Field(bpy.context.object).settings()['mask_border']")


@pytest.mark.parametrize(
    ("name", "chosen", "written"), [("growth", None, 0.35), ("cut", None, 0.75), ("cut", 0.5, 0.5)]
)
def test_the_brush_writes_the_value_that_the_panel_shows(window, name, chosen, written):
    window.run(f"{ADD}; field.update(density=1); bpy.ops.grass.paint(map={name!r})")
    if chosen:
        window.run(f"bpy.context.window_manager.grass_brush_value = {chosen}")
    assert window.run("bpy.context.window_manager.grass_brush_value") == pytest.approx(written)
    stroke(window)
    window.xdotool("mouseup", 1)
    grey = window.run(f"api.get_map(field, {name!r})")
    window.run("bpy.ops.grass.finish_painting(); None")
    assert (grey.min() if name == "growth" else grey.max()) == pytest.approx(written, abs=0.01)


def test_paint_stays_through_a_move_then_apply_and_through_their_undo(window):
    edge = "float(api.fields()[0].roots()[:, 0].min())"
    window.run(f"""
        {ADD}
        field.update(density=20)
        api.set_map(field, "density", [[0] * 16 + [1] * 16])
        field.object.select_set(False)
        ground.select_set(True)
        bpy.context.view_layer.objects.active = ground
        bpy.ops.ed.undo_push()
        bpy.ops.transform.translate("EXEC_DEFAULT", True, value=(2, 0, 0))
        bpy.ops.object.transform_apply("EXEC_DEFAULT", True)
    """)
    for step, expected in (("", 2), ("undo", 2), ("undo", 0), ("redo", 2), ("redo", 2)):
        window.run(f"bpy.ops.ed.{step}(); None" if step else "None")
        window.settle()
        assert window.run(edge) == pytest.approx(expected, abs=0.15), step
