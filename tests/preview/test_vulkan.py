import subprocess

import bpy
import pytest
import scenes
from toolchain import PROJECT

from grass_addon import api
from grass_addon.scene import stage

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
        ground = stage.hills(1.5, 0.1)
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
