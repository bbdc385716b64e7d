"""Builds the built-in meadow into a folder, and fetches Blender first if there is none."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

import toolchain


def _wheel_serves() -> bool:
    """The preview needs bpy 5.2, which is built for one Python and not for Linux on ARM."""
    return sys.version_info[:2] == (3, 13) and platform.machine() != "aarch64"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=toolchain.PROJECT / "demo")
    command = ["-m", "grass_addon", "build", "--out", parser.parse_args().folder.absolute()]

    def built(python: Path, **environment: str) -> int:
        settings = os.environ | environment
        return subprocess.call([python, *command], cwd=toolchain.PROJECT, env=settings)

    blender = toolchain.users_blender()
    if blender is None and _wheel_serves():
        try:
            if built(toolchain.python_with("bpy", "bpy~=5.2.0")) == 0:
                return 0
        except subprocess.CalledProcessError:
            pass
        print("The bpy wheel does not work on this machine, so Debian's Blender is next.")
    blender = blender or toolchain.debian_blender("5.2")
    return built(toolchain.python_with("numpy", "numpy"), BLENDER=str(blender))


if __name__ == "__main__":
    sys.exit(main())
