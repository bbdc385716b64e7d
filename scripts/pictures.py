"""Makes the pictures in assets/ with the real shaders, in a real window."""

import tempfile
from pathlib import Path

import toolchain

ASSETS = toolchain.PROJECT / "assets"


def main() -> None:
    from PIL import Image
    from window import Window

    with (
        tempfile.TemporaryDirectory() as folder,
        Window(toolchain.any_blender(), Path(folder)) as window,
    ):
        for name in window.run("api.preset_names()"):
            thumbnail = toolchain.PROJECT / "grass_addon" / "presets" / f"{name}.png"
            large = Path(folder, "large.png")
            window.run(f"api.save_preset_picture({name!r}, {str(large)!r}, (800, 500))")
            picture = Image.open(large).convert("RGB")
            picture.save(ASSETS / "gallery" / f"{name}.jpg", quality=85)
            picture.crop((220, 140, 580, 500)).resize((160, 160)).save(thumbnail, optimize=True)
        window.run("import picture_scenes; picture_scenes.viewport()")
        window.open_panel()
        Image.fromarray(window.screen()).save(ASSETS / "viewport.jpg", quality=88)


if __name__ == "__main__":
    toolchain.become_tools()
    main()
