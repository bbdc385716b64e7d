"""Finds an installed Blender. The project's scripts use this too, before they have numpy."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from ..core.errors import GrassError

OLDEST = (4, 2)
_IN_APP = "Contents/MacOS/Blender"
_STEAM = "steamapps/common/Blender"
_WINDOWS = ("Blender Foundation/*/blender.exe", f"Steam/{_STEAM}/blender.exe")
_FOR_ALL = (
    f"Applications/Blender*.app/{_IN_APP}",
    f"Applications/Blender*/Blender*.app/{_IN_APP}",
    "opt/[Bb]lender*/blender",
    "snap/bin/blender",
)
_AT_HOME = (
    f"Library/Application Support/Steam/{_STEAM}/Blender.app/{_IN_APP}",
    f".local/share/Steam/{_STEAM}/blender",
    f".steam/steam/{_STEAM}/blender",
    "[Bb]lender*/blender",
)


def find_blender() -> tuple[Path, tuple[int, ...]]:
    """With its version: $BLENDER, or else the one on PATH, or else the newest installed."""
    if name := os.environ.get("BLENDER"):
        given = os.path.expanduser(name.strip('"'))  # noqa: PTH111 (Path's own raises)
        inside = (str(Path(given, each)) for each in (_IN_APP, "blender"))
        if not (program := next(filter(None, map(shutil.which, (given, *inside))), None)):
            raise GrassError(f"Cannot find {name}. Set BLENDER to Blender 4.2 or later.")
        if (version := version_of(program)) < OLDEST:
            raise GrassError(f"{program} is not Blender 4.2 or later. Set BLENDER to one that is.")
        return Path(program).absolute(), version
    if (program := shutil.which("blender")) and (version := version_of(program)) >= OLDEST:
        return Path(program).absolute(), version
    version, path = max(((version_of(each), each) for each in installed()), default=((), Path()))
    if version < OLDEST:
        raise GrassError("Cannot find Blender 4.2 or later. Install it, or set BLENDER to it.")
    return path, version


def installed() -> list[Path]:
    """The programs in the places where installers and people put Blender, on any system."""
    places: list[tuple[Path, tuple[str, ...]]] = [
        (Path("/"), _FOR_ALL),
        (Path.home(), _FOR_ALL + _AT_HOME),
    ]
    for name in ("PROGRAMFILES", "PROGRAMFILES(X86)"):
        if folder := os.environ.get(name):
            places.append((Path(folder), _WINDOWS))
    return [path for root, patterns in places for each in patterns for path in root.glob(each)]


def version_of(blender: str | Path) -> tuple[int, ...]:
    """Empty for a program that is not Blender, or does not start."""
    try:
        banner = subprocess.run([blender, "--version"], capture_output=True, check=False).stdout
    except OSError:
        return ()
    found = re.search(rb"Blender (\d+)\.(\d+)\.(\d+)", banner)
    return tuple(map(int, found.groups())) if found else ()
