import ast
import collections
import graphlib
import subprocess
import sys
import tomllib
import zipfile

import pytest
from toolchain import PROJECT

from grass_addon.core.version import VERSION

PACKAGE = PROJECT / "grass_addon"
GENERAL = {"core", "blender"}
LOW = GENERAL | {"nodes", "studio", "field"}
ALLOWED = {
    "core": set(),
    "blender": {"core"},
    "nodes": GENERAL,
    "studio": GENERAL | {"nodes"},
    "field": GENERAL | {"nodes"},
    "preview": LOW,
    "export": LOW,
    "api": LOW | {"preview", "export"},
    "batch": GENERAL | {"studio", "api"},
    "cli": {"core", "batch"},
    "ui": GENERAL | {"api", "cli"},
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


def imported_modules(path):
    """Those of the package, each as its path's parts."""
    place = path.relative_to(PACKAGE).parts
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            start = (*place[: -node.level], *(node.module or "").split("."))
            yield from ((*filter(None, start), alias.name) for alias in node.names)


@pytest.mark.parametrize("init", sorted(PACKAGE.rglob("__init__.py")), ids=lambda p: p.parent.name)
def test_a_folder_has_few_modules_and_no_cycle_among_them_or_its_folders(init):
    place = init.parent.relative_to(PACKAGE).parts
    needs = collections.defaultdict(set)
    for path in set(init.parent.rglob("*.py")) - {init}:
        child = path.relative_to(init.parent).with_suffix("").parts[0]
        inside = (each for each in imported_modules(path) if each[: len(place)] == place)
        needs[child] |= {each[len(place)] for each in inside} - {child}
    graphlib.TopologicalSorter(needs).prepare()  # It raises for a cycle.
    assert len(list(init.parent.glob("[a-z]*.py"))) <= 20


def test_any_stands_only_where_the_stubs_are_wrong():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")]
    names = [node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)]
    assert names.count("Any") <= 150


def test_the_core_and_the_command_line_need_no_blender():
    paths = (path.relative_to(PACKAGE) for path in (PACKAGE / "core").rglob("[a-z]*.py"))
    modules = ["cli", *(".".join(path.with_suffix("").parts) for path in paths)]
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
