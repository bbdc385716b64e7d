"""Drives a real Blender window on a virtual screen, with the add-on installed from its zip."""

import os
import struct
import subprocess
import time
from multiprocessing.connection import Listener
from pathlib import Path
from textwrap import dedent
from typing import Any

import build
import numpy as np
import toolchain

SIDEBAR = "next(region for region in bpy.context.area.regions if region.type == 'UI')"


class Window:
    """Code runs between events of the real main loop, with the context of the 3D viewport."""

    patience = 900
    """Seconds to wait for an answer."""

    def __init__(
        self, blender: Path, folder: Path, *options: str, size: tuple[int, int] = (1600, 900)
    ) -> None:
        self.folder, self.size = folder, size
        self.environment = os.environ | {"BLENDER_USER_RESOURCES": str(folder / "user")}
        self.environment["XDG_RUNTIME_DIR"] = str(folder)  # No Wayland there, so X11 it is.
        archive = build.build(blender, folder)
        install = ["-c", "extension", "install-file", "--repo", "user_default", "--enable"]
        subprocess.run([blender, *install, archive], env=self.environment, check=True)
        quiet = "import bpy; bpy.context.preferences.view.show_splash = False"
        language = os.environ.get("GRASS_LANGUAGE", "en_US")
        quiet += f"; bpy.context.preferences.view.language = {language!r}"
        quiet += "; bpy.ops.wm.save_userpref()"
        subprocess.run([blender, "-b", "--python-expr", quiet], env=self.environment, check=True)
        server = Path(__file__).with_name("window_server.py")
        geometry = ["--window-geometry", "0", "0", *map(str, size)]
        with Listener() as listener, (folder / "log").open("w") as log:
            command = toolchain.with_display(
                blender, *options, *geometry, "--python", server, "--", str(listener.address),
                screen=f"-screen 0 {size[0]}x{size[1]}x24 -fbdir {folder}",
            )  # fmt: skip
            self._process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
            self._line = listener.accept()

    def __enter__(self) -> "Window":
        return self

    def __exit__(self, *_: object) -> None:
        self._line.close()  # The server quits Blender when the line goes dead.
        self.status = self._process.wait(60)

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text(encoding="utf-8", errors="replace")

    def run(self, code: str) -> Any:
        """Runs statements, and returns the value of the last if it is an expression."""
        self._line.send(dedent(code))
        if not self._line.poll(self.patience):
            raise TimeoutError(self.log)
        failure, value = self._line.recv()
        if failure:
            raise RuntimeError(f"{failure}\n{self.log[-3000:]}")
        return value

    def xdotool(self, *arguments: object) -> None:
        """Real mouse and keyboard events."""
        self.run(f"subprocess.run({['xdotool', *map(str, arguments)]!r}, check=True); None")
        self.settle()

    def click(self, x: float, y: float) -> None:
        """At pixels from the top left of the screen."""
        self.xdotool("mousemove", int(x) - 1, int(y))
        self.xdotool("mousemove", int(x), int(y))
        self.xdotool("click", 1)

    def open_panel(self) -> None:
        self.run("bpy.context.space_data.show_region_ui = True")
        self.settle()  # The tabs exist only once the sidebar has been drawn.
        self.run(f"{SIDEBAR}.active_panel_category = 'Grass'; bpy.context.area.tag_redraw()")

    def settle(self) -> None:
        """Lets the main loop handle events, run due timers and redraw."""
        for _ in range(4):
            time.sleep(0.04)
            self.run("None")

    def screen(self) -> np.ndarray:
        """(rows, columns, RGB) bytes, top row first. Blender's own screenshots are black here."""
        self.settle()
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", dump[:100])
        pixels = np.frombuffer(dump, np.uint8, offset=header[0] + 12 * header[19])
        return pixels.reshape(*self.size[::-1], 4)[..., 2::-1]

    def viewport(self, region: str = "bpy.context.region") -> np.ndarray:
        """The part of the screen that a region covers."""
        x, y, width, height = self.run(f"_ = {region}; _.x, _.y, _.width, _.height")
        return self.screen()[::-1][y : y + height, x : x + width][::-1]
