import shutil
import subprocess

import bpy
import pytest
import scenes
from screens import grass
from toolchain import PROJECT
from window import Window

from grass_addon import api
from grass_addon.studio import demo_scene

SCRIPT = """
import sys, gpu
sys.path.append({project!r})
from grass_addon import api
api.save_preview({path!r}, (320, 200))
assert gpu.platform.backend_type_get() == "VULKAN"
"""


@pytest.mark.skipif(bpy.app.version < (5, 2), reason="Vulkan without a window came in 5.2")
def test_vulkan_draws_what_opengl_draws(blender, tmp_path):
    for number, preset in enumerate(api.preset_names()):
        ground = demo_scene.hills(1.5, 0.1)
        ground.location = number % 4 * 1.6 - 2.4, number // 4 * 1.6, 0
        api.add_field(ground, preset)
    scenes.camera((0, -4, 3), (0, 1, 0))
    api.save_preview(tmp_path / "opengl.png", (320, 200))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"), copy=True)
    script = SCRIPT.format(project=str(PROJECT), path=str(tmp_path / "vulkan.png"))
    options = ["-b", "--gpu-backend", "vulkan", "--factory-startup", "--python-exit-code", "1"]
    subprocess.run([blender, *options, tmp_path / "a.blend", "--python-expr", script], check=True)
    opengl, vulkan = (scenes.read_png(tmp_path / f"{name}.png") for name in ("opengl", "vulkan"))
    assert (opengl[..., 1] > 2 * opengl[..., 2]).mean() > 0.03
    assert abs(opengl - vulkan).mean() < 0.003


# Each feature is on and off in several mixes. PACKED is for engines only.
FEATURE_SETS = [
    "",
    "TEXTURED PAINTED PUSHED OPEN GROUND_COLORED MASKED SHADOWS LAMPS",
    "UNLIT TEXTURED PAINTED GROUND_COLORED",
    "UNLIT PUSHED OPEN MASKED SHADOWS",
    "PAINTED MASKED LAMPS CASTING",
    "TEXTURED PUSHED OPEN CASTING",
    "UNLIT GROUND_COLORED PUSHED LAMPS",
]


@pytest.mark.skipif(bpy.app.version >= (5, 1), reason="Uniforms are macros only before 5.1")
def test_an_old_vulkan_compiles_every_program_and_draws_every_style(blender, tmp_path):
    scenes.require(shutil.which("xvfb-run"), "xvfb-run")
    with Window(blender, tmp_path, "--gpu-backend", "vulkan", size=(640, 400)) as window:
        window.patience = 120
        assert window.run("import gpu; gpu.platform.backend_type_get()") == "VULKAN"
        never_on = window.run(f"""
            from grass_addon.preview.device import programs
            sets = [tuple((name, 1) for name in names.split()) for names in {FEATURE_SETS!r}]
            for name in programs.SIGNATURES:
                for features in sets:
                    programs.program(name, features)
            programs.PLAIN.keys() - {{name for features in sets for name, _ in features}}
        """)
        assert never_on == {"PACKED"}
        window.run("""
            bpy.context.preferences.system.viewport_aa = "OFF"
            bpy.context.window_manager.grass_animate = False
            demo_scene.clear()
            field = api.add_field(demo_scene.hills(8, 0))
            look((0, -5, 2), (0, 0, 0))
        """)
        for preset in ("meadow", "stylized", "cards", "shells"):
            window.run(f"field.update({preset!r}, ground_tint=0); None")
            window.settle()
            assert grass(window) > 0.2, preset
        window.run("api.set_map(field, 'cut', np.ones((8, 8)))")
        window.settle()
        assert grass(window) < 0.1
    assert "Traceback" not in window.log
