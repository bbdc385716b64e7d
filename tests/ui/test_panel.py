"""The panel and its operators, from the installed zip in a real window."""

from pathlib import Path

import numpy as np
import pytest
from panel_items import drawn
from screens import ADD, change, grass, motion
from window import SIDEBAR

from grass_addon.blender import images
from grass_addon.core.settings.styles import STYLES
from grass_addon.core.settings.table import SETTINGS

OPEN_ALL = """
    from grass_addon.ui import panels
    for panel in panels.CLASSES:
        if getattr(panel, "bl_options", None):
            bpy.utils.unregister_class(panel)
            panel.bl_options = set()
            bpy.utils.register_class(panel)
"""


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
    assert motion(window) > 0.03

    window.run("bpy.context.window_manager.grass_animate = False")
    window.xdotool("mousemove", 300, 300, "key", "ctrl+z")
    assert window.run("len(api.fields())") == 0


def test_every_panel_draws_and_says_when_the_field_is_over_the_limit(window):
    window.run(ADD)
    window.run(OPEN_ALL)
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


def labels(window):
    return [item.text for item in drawn(window)]


def test_each_styles_button_says_what_the_style_is(window):
    window.run(f"{ADD}; field.update(density=1)")
    tooltips = {item.text: item.tooltip for item in drawn(window)}
    for name, style in STYLES.items():
        assert tooltips[name.title()] == style.description


def test_the_thumbnail_has_its_presets_name(window):
    window.run(f"{ADD}; field.update(density=1)")
    assert "Meadow" in labels(window)
    window.run("field.update('wheat', density=1)")
    assert {"Meadow", "Wheat"} & set(labels(window)) == {"Wheat"}
    window.run("field.object[api.LAST_PRESET] = 'gone'")
    assert "Custom" in labels(window)


def test_the_panel_counts_what_the_field_consists_of(window):
    window.run(f"""
        bpy.ops.mesh.primitive_cone_add(radius1=0.1, depth=0.3, vertices=3)
        cone = bpy.context.object
        bpy.context.view_layer.objects.active = ground
        {ADD}
        field.object.name = "Lot"
    """)
    for changes, amount in [
        ("density=1", "64 blades"),
        ("style='cards'", "64 cards"),
        ("plant=cone", "64 plants"),
        ("style='blades', plant=None, plants=[cone]", "64 plants"),
        ("style='shells', shell_count=2", "2 layers"),
    ]:
        window.run(f"field.update({changes})")
        assert f"Lot: {amount}" in labels(window)


@pytest.mark.parametrize("name", ["ground", "plant"])
def test_one_control_switches_between_an_object_and_a_collection(window, tmp_path, name):
    window.run(OPEN_ALL)
    window.run(f"""
        {ADD}
        for title in ("One", "Other"):
            bpy.ops.mesh.primitive_cone_add(vertices=3)
            bpy.context.object.name = title
        field.update(density=5, {name}=bpy.data.objects["One"])
        bpy.context.view_layer.objects.active = field.object
    """)

    def switch(to_collection):
        window.run(f"""
            bpy.ops.ed.undo_push()
            bpy.ops.grass.switch_source(
                "EXEC_DEFAULT", True, setting={name!r}, to_collection={to_collection}
            )
        """)

    def state():
        """What the setting's pickers hold, and what the field has."""
        items = drawn(window)
        assert (
            sum(item.operator == "grass.switch_source" and name in item.tooltip for item in items)
            == 2
        )
        titles = [SETTINGS[key].label or SETTINGS[key].title for key in (name, f"{name}s")]
        shown = [
            item.picked for item in items if item.kind == "prop_search" and item.text in titles
        ]
        held = window.run(f"""
            values = api.fields()[0].settings()
            [getattr(values[key], "name", None) for key in ({name!r}, "{name}s")]
        """)
        return shown, held

    several = f"Grass {name.title()}s"
    as_object, as_collection = (["One"], ["One", None]), ([several], ["One", several])
    assert state() == as_object
    switch(True)
    assert state() == ([None], ["One", None])
    assert 'Using the object "One"' in " ".join(labels(window))
    switch(False)
    window.run(f"field.update({name}s=[bpy.data.objects['Other']])")
    assert state() == as_collection  # A script's collection wins, wherever the switch stood.
    switch(False)
    assert state() == as_object
    window.xdotool("mousemove", 300, 300, "key", "ctrl+z")
    assert state() == as_collection
    window.xdotool("key", "ctrl+shift+z")
    path = str(tmp_path / "a.blend")
    window.run(f"bpy.ops.wm.save_as_mainfile(filepath={path!r})")
    window.run(f"bpy.ops.wm.open_mainfile(filepath={path!r})")
    assert state() == as_object
    switch(True)
    assert state() == as_collection
