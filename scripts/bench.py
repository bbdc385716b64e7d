"""Times the add-on in a real window, each job beside its baseline. See docs/performance.md."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import toolchain
from benchmark import batch


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the jobs with one of these in the name")
    parser.add_argument("--ground", type=Path, help="a file of one mesh; default: made hills")
    options = parser.parse_args()
    toolchain.become_tools()
    from window import Window  # It needs numpy.

    os.environ["NODE_PATH"] = str(toolchain.node_modules())
    ground = options.ground and str(options.ground.absolute())
    with tempfile.TemporaryDirectory() as folder:  # noqa: SIM117
        with Window(toolchain.any_blender(), Path(folder)) as window:
            print(window.run("from benchmark import jobs; jobs.machine()"))
            print("\n| Work | Ours | Baseline | Ratio | Notes |\n|---|---|---|---|---|")
            for job in window.run("list(jobs.JOBS)"):
                if not options.words or any(word in job for word in options.words):
                    window.run(f"steps = jobs.start({job!r}, {ground!r})")
                    while (row := window.run("next(steps, False)")) is not False:
                        window.settle()
                        if row:
                            print(f"| {' | '.join(row)} |", flush=True)
    if not options.words or "batch" in options.words:
        for row in batch.rows(toolchain.any_blender()):
            print(f"| {' | '.join(row)} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
