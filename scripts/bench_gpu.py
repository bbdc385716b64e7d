"""Times the viewport's GLSL on a GPU whose machine has no Blender. See docs/performance.md."""

import argparse
import importlib.util
import subprocess
import sys
from pathlib import Path

import toolchain

RECORD = """
import sys, pathlib
sys.path += {folders!r}
from benchmark import recording
recording.record(pathlib.Path({trace!r}), {ground!r})
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("record", "replay"), help="record needs Blender 5.2")
    parser.add_argument("trace", type=Path, help="the file that passes from one to the other")
    parser.add_argument("--ground", type=Path, help="a file of one mesh; default: made hills")
    parser.add_argument("--runs", type=int, default=50, help="timed repeats of each frame")
    parser.add_argument("--pictures", type=Path, help="a folder for the replayed frames")
    options = parser.parse_args()
    if options.step == "record":
        script = RECORD.format(
            folders=[str(toolchain.PROJECT), str(toolchain.PROJECT / "scripts")],
            trace=str(options.trace.absolute()),
            ground=options.ground and str(options.ground.absolute()),
        )
        arguments = "-b", "--factory-startup", "--python-exit-code", "1", "--python-expr", script
        return subprocess.call([toolchain.any_blender(), *arguments])
    if not importlib.util.find_spec("moderngl"):
        python = toolchain.python_with("egl", "moderngl", "numpy", "pillow")
        return subprocess.call([python, *sys.argv])
    from benchmark import replay

    for row in replay.rows(options.trace, options.runs, options.pictures):
        print(row, flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
