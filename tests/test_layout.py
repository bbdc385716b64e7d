import ast
import subprocess
import sys
import tomllib
import zipfile

import pytest
from toolchain import PROJECT

from grass_addon.core.version import VERSION

PACKAGE = PROJECT / "grass_addon"
LOW = {"core", "scene"}
ALLOWED = {
    "core": set(),
    "scene": {"core"},
    "preview": LOW,
    "export": LOW,
    "api": LOW | {"preview", "export"},
    "batch": LOW | {"api"},
    "cli": {"core", "batch"},
    "ui": LOW | {"api", "preview", "export", "cli"},
    "__init__": {"ui"},
    "__main__": {"cli"},
}
SHIPPED = {"bpy", "bmesh", "gpu", "mathutils", "numpy", "bl_operators"} | sys.stdlib_module_names


@pytest.mark.parametrize("path", sorted(PACKAGE.rglob("*.py")), ids=lambda path: path.stem)
def test_imports_point_one_way(path):
    place = path.relative_to(PACKAGE).with_suffix("").parts
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level == len(place):
            names = [node.module] if node.module else [alias.name for alias in node.names]
            assert {name.split(".")[0] for name in names} <= ALLOWED[place[0]]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            assert node.module.split(".")[0] in SHIPPED
        elif isinstance(node, ast.Import):
            assert {alias.name.split(".")[0] for alias in node.names} <= SHIPPED


def test_nothing_changes_pythons_modules_or_its_import_path():
    """The extensions site forbids it. Asking whether a module is loaded is fine."""
    shared = {"modules", "path", "meta_path", "path_hooks"}
    for path in PACKAGE.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        asked = [node.comparators[0] for node in nodes if isinstance(node, ast.Compare)]
        for node in nodes:
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "sys":
                assert node.attr not in shared or node in asked, path
            elif isinstance(node, ast.ImportFrom) and node.module == "sys":
                assert not shared & {alias.name for alias in node.names}, path


def test_the_manifest_says_that_the_pictures_are_cc0():
    manifest = tomllib.loads((PROJECT / "blender_manifest.toml").read_text())
    assert "SPDX:CC0-1.0" in manifest["license"]
    assert "CC0-1.0" in (PACKAGE / "presets" / "LICENSE").read_text()


def test_the_core_and_the_command_line_need_no_blender():
    modules = ["cli", *(f"core.{path.stem}" for path in (PACKAGE / "core").glob("[a-z]*.py"))]
    code = "; ".join(f"import grass_addon.{name}" for name in modules)
    subprocess.run([sys.executable, "-c", code], cwd=PROJECT, check=True)


def test_the_wheel_holds_the_whole_package_and_the_command(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    with zipfile.ZipFile(next(WheelBuilder(str(PROJECT)).build(directory=str(tmp_path)))) as wheel:
        names = wheel.namelist()
        commands = wheel.read(next(name for name in names if name.endswith("entry_points.txt")))
    files = (path for path in PACKAGE.rglob("*") if path.is_file() and path.suffix != ".pyc")
    assert {path.relative_to(PROJECT).as_posix() for path in files} <= set(names)
    assert b"grass = grass_addon.cli:main" in commands


def test_the_manifest_has_the_version():
    assert tomllib.loads((PROJECT / "blender_manifest.toml").read_text())["version"] == VERSION


def test_blender_finds_the_extension_valid(blender, shared_window):
    archive = next(shared_window.folder.glob("*.zip"))
    subprocess.run(
        [blender, "--factory-startup", "-c", "extension", "validate", archive], check=True
    )
