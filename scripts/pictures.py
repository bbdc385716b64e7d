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
        window.run("import picture_scenes; picture_scenes.viewport()")
        window.open_panel()
        Image.fromarray(window.screen()).save(ASSETS / "viewport.jpg", quality=88)


if __name__ == "__main__":
    toolchain.become_tools()
    main()
