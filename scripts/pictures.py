"""Makes the pictures in assets/ with the real shaders, in a real window."""

import os
import tempfile
from pathlib import Path

import toolchain

ASSETS = toolchain.PROJECT / "assets"


def main() -> None:
    from PIL import Image
    from window import Window

    os.environ["NODE_PATH"] = str(toolchain.node_modules())

    with (
        tempfile.TemporaryDirectory() as folder,
        Window(toolchain.debian_blender("5.2"), Path(folder)) as window,
    ):
        for name in window.run("api.preset_names()"):
            thumbnail = toolchain.PROJECT / "grass_addon" / "presets" / f"{name}.png"
            large = Path(folder, "large.png")
            window.run(f"api.save_preset_picture({name!r}, {str(large)!r}, (800, 500))")
            picture = Image.open(large).convert("RGB")
            picture.save(ASSETS / "gallery" / f"{name}.jpg", quality=85)
            picture.crop((220, 140, 580, 500)).resize((160, 160)).save(thumbnail, optimize=True)
        paths = [str(toolchain.PROJECT / "tests"), str(toolchain.test_packages())]
        window.run(
            f"import sys, picture_scenes; sys.path += {paths!r}; picture_scenes.engines({folder!r})"
        )
        for name, file in {"blender": "blender", "godot": "godot0", "web": "web0"}.items():
            Image.open(Path(folder, f"{file}.png")).convert("RGB").save(
                ASSETS / f"same-{name}.jpg", quality=90
            )
        window.run("picture_scenes.viewport()")
        window.open_panel()
        Image.fromarray(window.screen()).save(ASSETS / "viewport.jpg", quality=88)


if __name__ == "__main__":
    toolchain.become_tools()
    main()
