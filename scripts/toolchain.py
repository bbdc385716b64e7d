"""Finds or fetches what the other scripts run: Blender, Python tools and the glTF validator.

All that is fetched lands in one cache folder, and is fetched once.
"""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
sys.path.append(str(PROJECT))

from grass_addon.batch import installs  # noqa: E402
from grass_addon.core.errors import GrassError  # noqa: E402

version_of = installs.version_of

CACHE = Path(os.environ.get("GRASS_CACHE", Path.home() / ".cache" / "grass-addon"))

SUITES = {"5.2": "sid", "4.3": "trixie"}
PACKAGES = [
    "blender", "python3-numpy", "python3-requests", "python3-cattr", "nodejs", "xvfb", "xauth",
    "xdotool", "libgl1-mesa-dri", "libegl1", "libegl-mesa0", "libglx-mesa0", "mesa-vulkan-drivers",
]  # fmt: skip
NODE_PACKAGES = ("gltf-validator@2.0.0-dev.3.10", "three@0.188.0", "playwright-core@1.64.1")
TOOLS = ("ruff==0.17.8", "mypy==2.5.0", "fake-bpy-module-5.2==20260730", "numpy", "pillow")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def cached(name: str, contents: list[str], make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills once for each list of contents."""
    folder = CACHE / f"{name}-{hashlib.sha256(repr(contents).encode()).hexdigest()[:8]}"
    if not (folder / ".complete").exists():
        print(f"Setting up {name} in {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        (folder / ".complete").touch()
    return folder


def apt_install(*packages: str) -> None:
    if not shutil.which("apt-get"):
        sys.exit(f"Install {', '.join(packages)}, or set BLENDER to Blender 4.2 or later.")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    run(*sudo, "apt-get", "update", "-qq")
    run(*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qqy", *packages)


def python_with(name: str, *requirements: str) -> Path:
    """The interpreter of a virtual environment that holds the requirements."""
    python = "Scripts/python.exe" if os.name == "nt" else "bin/python"

    def make(folder: Path) -> None:
        venv.create(folder, with_pip=True)
        run(folder / python, "-m", "pip", "install", "--quiet", *requirements)

    return cached(name, [sys.version, *requirements], make) / python


def tools() -> Path:
    return python_with("tools", *TOOLS)


def become_tools() -> None:
    """Runs this script again with numpy and Pillow at hand, unless it already has them so."""
    if Path(sys.executable) != tools():
        sys.exit(subprocess.call([tools(), *sys.argv]))


def test_packages() -> Path:
    """A folder of packages without compiled code, which any Blender's Python can import."""
    requirements = ["pytest==8.4.2", "hatchling~=1.27"]

    def make(folder: Path) -> None:
        run(tools(), "-m", "pip", "install", "--quiet", "--target", folder, *requirements)

    return cached("pytest", requirements, make)


def node_modules() -> Path:
    def make(folder: Path) -> None:
        if not shutil.which("npm"):
            apt_install("npm")
        run(shutil.which("npm") or "npm", "install", "--silent", "--prefix", folder, *NODE_PACKAGES)

    return cached("npm", list(NODE_PACKAGES), make) / "node_modules"


def debian_blender(version: str) -> Path:
    """A launcher for Blender in a private Debian root. `inside`, next to it, runs any program."""
    suite = SUITES[version]
    packages = PACKAGES + (["godot", "chromium"] if suite == "sid" else [])
    if not (shutil.which("mmdebstrap") and shutil.which("bwrap")):
        if not shutil.which("apt-get"):
            sys.exit("Cannot find Blender 4.2 or later. Install it, or set BLENDER to it.")
        apt_install("mmdebstrap", "bubblewrap", "debian-archive-keyring")

    def make(folder: Path) -> None:
        dump = ["apt-config", "dump", "Acquire::Check-Valid-Until"]
        options = subprocess.check_output(dump, text=True).splitlines()
        archive = folder / "root.tar"  # Without root rights, only an archive gets usable owners.
        run(
            "mmdebstrap", "--quiet", "--variant=apt", f"--include={','.join(packages)}",
            *(f"--aptopt={option}" for option in options), suite, archive,
        )  # fmt: skip
        run("tar", "-xf", archive, "-C", folder, "./usr", "./etc")
        archive.unlink()
        root = shlex.quote(str(folder))
        launchers = {
            "inside": f"bwrap --die-with-parent --dev-bind / / --ro-bind {root}/usr /usr "
            f"--ro-bind {root}/etc /etc --setenv PATH /usr/bin",
            "blender": f"{root}/inside blender",
        }
        for name, command in launchers.items():
            (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            (folder / name).chmod(0o755)

    return cached(f"debian-{suite}", packages, make) / "blender"


def users_blender() -> Path | None:
    """The one that `grass` would use. A wrong $BLENDER ends the script."""
    try:
        return installs.find_blender()[0]
    except GrassError as error:
        if os.environ.get("BLENDER"):
            sys.exit(str(error))
        return None


def any_blender() -> Path:
    return users_blender() or debian_blender("5.2")


def with_display(
    blender: Path, *arguments: str | Path, screen: str = "-screen 0 1280x720x24"
) -> list[str | Path]:
    """A Blender command that can open windows: on a virtual screen, where there are such."""
    virtual = ["xvfb-run", "-a", "-s", screen]
    if (inside := blender.with_name("inside")).exists():
        return [inside, *virtual, "blender", *arguments]
    return [*(virtual if shutil.which("xvfb-run") else []), blender, *arguments]
