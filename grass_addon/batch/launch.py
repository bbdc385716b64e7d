"""The command that starts a worker."""

import importlib.util
import os
import sys
from pathlib import Path

from . import installs

_ENTRY = str(Path(__file__).with_name("entry.py"))


def worker_command(needs_gpu: bool) -> tuple[list[str], tuple[int, ...]]:
    """With its Blender's version. That is the one in which this runs, if it runs in one."""
    if "bpy" in sys.modules or importlib.util.find_spec("bpy"):
        import bpy

        blender, version = bpy.app.binary_path, tuple(bpy.app.version)
        if not blender:  # The bpy wheel.
            return [sys.executable, "-P", _ENTRY], version
    else:
        path, version = installs.find_blender()
        blender = str(path)
    has_screen = sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
    window = needs_gpu and version < (5, 2) and has_screen  # Before 5.2 only a window has a GPU.
    options = ["--factory-startup", "--disable-autoexec", "--python", _ENTRY]
    return [blender, *([] if window else ["-b"]), *options], version
