"""Writes what goes with a new format of the node trees: its files in tests/stored, and the
settings page. Run it after raising FORMAT. The files of a committed format are never replaced.
"""

import re
import subprocess
import sys

import toolchain
from toolchain import PROJECT

SCRIPT = """
import sys
sys.path += {paths!r}
import format_files
format_files.write_digests()
if {with_field}:
    format_files.write_field()
"""


def main() -> None:
    source = (PROJECT / "grass_addon" / "blender" / "tags.py").read_text(encoding="utf-8")
    (number,) = re.findall(r"(?m)^FORMAT = (\d+)", source)
    committed = ["git", "ls-tree", "HEAD", f"tests/stored/trees-{number}.json"]
    if subprocess.check_output(committed, cwd=PROJECT):
        sys.exit(f"Format {number} has its files. Raise FORMAT first.")
    paths = [str(each) for each in (PROJECT, PROJECT / "tests", toolchain.test_packages())]
    for version in toolchain.SUITES:
        # The oldest Blender saves the field, so that all can open it.
        script = SCRIPT.format(paths=paths, with_field=version == min(toolchain.SUITES))
        options = ["-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", script]
        toolchain.run(toolchain.debian_blender(version), *options)
    toolchain.run(sys.executable, PROJECT / "scripts" / "reference.py")


if __name__ == "__main__":
    main()
