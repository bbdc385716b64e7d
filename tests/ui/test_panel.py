"""The panel and its operators, from the installed zip in a real window."""

from pathlib import Path

import numpy as np
import pytest
from screens import ADD, change, grass
from window import SIDEBAR

from grass_addon.blender import images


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
    window.run("bpy.ops.ed.undo_push(); bpy.ops.grass.open_blade('EXEC_DEFAULT', True)")
    window.xdotool("mousemove", 300, 300, "key", "ctrl+z")
    assert not window.run("bool(bpy.context.space_data.local_view)")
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


def test_the_panel_picks_presets_and_follows_an_image_that_is_set_there(window):
    window.run(f"{ADD}; bpy.context.window_manager.grass_preset = 'wheat'")
    assert window.run("field.settings()['card_pattern']") == "wheat"
    assert window.run(
        "from grass_addon.ui import presets; all(type(i[3]) is int for i in presets._items)"
    )
    window.run("""
        from grass_addon.field.sync import update
        bpy.ops.grass.apply_preset(preset="cards")
        parts.Parts(field.object)[inputs.OF_SETTING['texture']] = bpy.data.images.new("Blank", 8, 8)
    """)
    assert grass(window) > 0.3
    assert "Blank is empty" in window.run("update.sync_notes(field.object)[0]")


def test_the_buttons_export_folders_and_the_scene_and_convert_to_a_mesh(window, tmp_path):
    window.run(f"{ADD}; field.update(density=5)")
    for what, name in {"godot": "g", "web": "w", "maps": "m", "scene": "s.glb"}.items():
        window.run(f"bpy.ops.grass.export_{what}(filepath={str(tmp_path / name)!r})")
    for name in ("g/grass.tscn", "w/index.html", "m/density.png", "s.glb"):
        assert (tmp_path / name).stat().st_size
    assert (
        window.run("bpy.ops.grass.convert(); len(bpy.context.object.data.polygons) / field.count")
        == 9
    )


def test_the_buttons_for_files_of_presets_images_and_recipes(window, tmp_path):
    picture = str(tmp_path / "é.png")
    Path(picture).write_bytes(images.to_png(np.full((4, 4, 4), 0.6)))
    window.run(f"""
        {ADD}
        field.update(density=5, bend=0.9)
        bpy.ops.grass.open_image(setting="noise_image", filepath={picture!r})
        bpy.ops.grass.load_disruption(filepath={picture!r})
        bpy.ops.grass.save_recipe(filepath={str(tmp_path / "a.toml")!r})
        bpy.ops.grass.save_preset(name="Mine")
        from grass_addon.api import user_presets
        shared = user_presets.listed()["mine"].rename({str(tmp_path / "shared.toml")!r})
        bpy.ops.grass.install_preset(filepath=str(shared))
        field.update("lawn")
        bpy.context.window_manager.grass_preset = "shared"
    """)
    assert window.run("field.settings()['bend'], field.settings()['noise_image'].size[0]") == (
        0.9,
        4,
    )
    assert window.run("float(api.get_map(field, 'burn').mean())") == pytest.approx(0.6, abs=0.01)
    assert 'noise_image = "a.1.noise_image.png"' in (tmp_path / "a.toml").read_text()
    window.run("bpy.ops.grass.remove_preset(preset='shared')")
    assert not window.run("bpy.context.window_manager.grass_preset").strip()


def test_a_preset_that_fails_in_the_picker_leaves_no_traceback(window):
    window.run(f"{ADD}; ground.scale = 0, 0, 0; bpy.context.window_manager.grass_preset = 'lawn'")
    window.xdotool("key", "Escape")
    assert window.run("field.settings()['density']") == 160
    assert "Traceback" not in window.log
