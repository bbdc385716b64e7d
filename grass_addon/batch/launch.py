"""Runs the command line inside a Blender of its own, where bpy cannot be imported."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ..core.errors import GrassError


def in_blender(arguments: list[str], needs_gpu: bool) -> int:
    name = os.environ.get("BLENDER", "blender")
    blender = shutil.which(name)
    if blender is None:
        raise GrassError(f"Cannot find {name}. Install Blender 4.2 or later, or set BLENDER to it.")
    banner = subprocess.run([blender, "--version"], capture_output=True, check=False).stdout
    found = re.search(rb"Blender (\d+)\.(\d+)", banner)
    version = tuple(map(int, found.groups())) if found else ()
    if version < (4, 2):
        raise GrassError(f"{blender} is not Blender 4.2 or later. Set BLENDER to one that is.")
    has_screen = sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
    window = needs_gpu and version < (5, 2) and has_screen  # Before 5.2 only a window has a GPU.
    command = [blender, *([] if window else ["-b"]), "--factory-startup", "--python-exit-code", "1"]
    entry = Path(__file__).with_name("entry.py")
    return subprocess.run([*command, "--python", entry, "--", *arguments], check=False).returncode
