"""Builds the extension zip in dist/."""

import shutil
import tempfile
from pathlib import Path

import toolchain
from toolchain import PROJECT


def build(blender: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        # Blender wants the manifest beside __init__.py.
        staged, built = Path(temporary, "staged"), Path(temporary, "built")
        built.mkdir()
        shutil.copytree(PROJECT / "grass_addon", staged)
        for name in ("blender_manifest.toml", "LICENSE"):
            shutil.copy(PROJECT / name, staged)
        folders = f"--source-dir={staged}", f"--output-dir={built}"
        toolchain.run(blender, "--factory-startup", "-c", "extension", "build", *folders)
        return Path(shutil.copy(next(built.iterdir()), folder))


if __name__ == "__main__":
    print(build(toolchain.any_blender(), PROJECT / "dist"))
