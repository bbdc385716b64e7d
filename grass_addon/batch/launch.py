"""Finds a Blender to build with."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ..core.errors import GrassError

_ENTRY = str(Path(__file__).with_name("entry.py"))


def version_of(blender: str | Path) -> tuple[int, ...]:
    banner = subprocess.run([blender, "--version"], capture_output=True, check=False).stdout
    found = re.search(rb"Blender (\d+)\.(\d+)\.(\d+)", banner)
    return tuple(map(int, found.groups())) if found else ()


def worker_command(needs_gpu: bool) -> tuple[list[str], tuple[int, ...]]:
    """With its Blender's version. That is the one in which this runs, if it runs in one."""
    if "bpy" in sys.modules or importlib.util.find_spec("bpy"):
        import bpy

        blender, version = bpy.app.binary_path, tuple(bpy.app.version)
        if not blender:  # The bpy wheel.
            return [sys.executable, "-P", _ENTRY], version
    else:
        name = os.environ.get("BLENDER", "blender")
        if not (blender := shutil.which(name) or ""):
            raise GrassError(
                f"Cannot find {name}. Install Blender 4.2 or later, or set BLENDER to it."
            )
        if (version := version_of(blender)) < (4, 2):
            raise GrassError(f"{blender} is not Blender 4.2 or later. Set BLENDER to one that is.")
    has_screen = sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
    window = needs_gpu and version < (5, 2) and has_screen  # Before 5.2 only a window has a GPU.
    options = ["--factory-startup", "--disable-autoexec", "--python", _ENTRY]
    return [blender, *([] if window else ["-b"]), *options], version
