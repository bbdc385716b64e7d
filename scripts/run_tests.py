"""Runs the linter, the type checker, and the tests inside real Blender. It fetches all it needs.

Further arguments go to pytest. CI, and a machine without Blender, test Debian's 5.2 and 4.3.
With --quick, one Blender runs a broad choice of the fast tests. tests/conftest.py has the rule.
A Blender before 5.2 runs in Japanese, unless GRASS_LANGUAGE names another language.
With GRASS_BPY set to a version, such as 4.2, they run on that `bpy` wheel, which has no window.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import toolchain
from toolchain import PROJECT

PYTEST = """
import sys
sys.path.append({packages!r})
import pytest
sys.exit(int(pytest.main({arguments!r})))
"""


def checks_pass() -> bool:
    commands = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]
    python = toolchain.tools()
    return not any([subprocess.call([python, "-m", *each], cwd=PROJECT) for each in commands])


def tests_pass(blender: Path, packages: Path, arguments: list[str]) -> bool:
    script = PYTEST.format(
        packages=str(packages), arguments=["-q", "--tb=short", "--durations=5", *arguments]
    )
    options = ["--factory-startup", "--python-exit-code", "1", "--python-expr", script]
    version = toolchain.version_of(blender)
    # Before 5.2 only a window has a GPU.
    command = [blender, "-b"] if version >= (5, 2) else toolchain.with_display(blender)
    language = "en_US" if version >= (5, 2) else "ja_JP"
    with tempfile.TemporaryDirectory() as home:
        environment = {"GRASS_LANGUAGE": language, **os.environ, "BLENDER_USER_RESOURCES": home}
        done = subprocess.run(
            [*command, *options], cwd=PROJECT, env=environment,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False,
        )  # fmt: skip
    print(f"\n=== Blender {version[0]}.{version[1]} ===\n{done.stdout}", flush=True)
    return done.returncode == 0


def wheel_passes(version: str, arguments: list[str]) -> bool:
    """The wheel must exist for this Python. 4.2 needs the old numpy, and may crash as it exits."""
    numpy = "numpy<2" if version.startswith("4.") else "numpy"
    python = toolchain.python_with("bpy", f"bpy=={version}.*", numpy)
    script = PYTEST.format(packages=str(toolchain.test_packages()), arguments=["-q", *arguments])
    script = "import os\n" + script.replace("sys.exit", "os._exit")
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"BLENDER_USER_RESOURCES": home, "CI": ""}
        return not subprocess.call([python, "-u", "-c", script], cwd=PROJECT, env=environment)


def main() -> int:
    os.environ["NODE_PATH"] = str(toolchain.node_modules())
    if version := os.environ.get("GRASS_BPY"):
        return 0 if wheel_passes(version, sys.argv[1:]) else 1
    own = None if os.environ.get("CI") else toolchain.users_blender()
    versions = [max(toolchain.SUITES)] if "--quick" in sys.argv else toolchain.SUITES
    blenders = [own] if own else [toolchain.debian_blender(each) for each in versions]
    packages = toolchain.test_packages()
    checked = checks_pass()
    with ThreadPoolExecutor() as pool:
        tested = list(pool.map(lambda each: tests_pass(each, packages, sys.argv[1:]), blenders))
    passed = checked and all(tested)
    print("All checks passed." if passed else "FAILED: see above.")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
