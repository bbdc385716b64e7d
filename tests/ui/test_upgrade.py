"""A newer zip is installed over the add-on while a field is live."""

import zipfile

from screens import ADD, change
from window import Window

from grass_addon.blender.tags import FORMAT

STATE = """(
    {tree["grass_format"] for tree in bpy.data.node_groups if tree.get("grass_role") == "field"},
    sorted(f.__name__ for own in bpy.app.handlers if type(own) is list for f in own
           if "grass" in f.__module__),
)"""


def test_the_field_is_upgraded_and_looks_the_same(blender, shared_window, tmp_path):
    newer = str(tmp_path / "newer.zip")
    with (
        zipfile.ZipFile(next(shared_window.folder.glob("*.zip"))) as source,
        zipfile.ZipFile(newer, "w") as target,
    ):
        for name in source.namelist():
            raised = b"\nFORMAT += 1\n" * name.endswith("tags.py")
            target.writestr(name, source.read(name) + raised)
    still = "manager.grass_animate = manager.grass_smooth = False"
    with Window(blender, tmp_path, size=(700, 420)) as window:
        window.run("bpy.ops.wm.read_homefile(use_empty=True); None")
        window.run(f"""
            bpy.context.preferences.system.viewport_aa = "OFF"
            manager = bpy.context.window_manager
            {still}
            bpy.context.view_layer.objects.active = demo_scene.hills(4, 0)
            {ADD}
            field.update(density=30, bend=0.9)
            look((0, -3, 2), (0, 0, 0))
        """)
        before, (_, handlers) = window.viewport().copy(), window.run(STATE)
        window.run(f"""
            bpy.ops.extensions.package_install_files(filepath={newer!r}, repo="user_default")
            {still}
        """)
        window.settle()
        assert window.run(STATE) == ({FORMAT + 1}, handlers)
        assert change(before, window.viewport()) < 0.002
    assert window.status == 0
    assert "Traceback" not in window.log
