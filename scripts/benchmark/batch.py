"""The benchmark's batch job: the `grass` command, as a shell runs it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from toolchain import PROJECT

RECIPE = """
outputs = ["field.glb"]
ground = { size = 3, relief = 0.3 }
sweep = { seed = { from = 1, to = 100 }, preset = ["meadow", "lawn"] }
"""
"""Each variant has a few thousand blades, and a thumbnail."""
ALONE = 10
"""Of the 100 variants, so many are timed in a process of their own."""


def rows(blender: Path) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.toml").write_text(RECIPE, encoding="utf-8")
        environment = os.environ | {"BLENDER": str(blender), "PYTHONPATH": str(PROJECT)}

        def started(*options: str) -> subprocess.Popen[str]:
            command = [sys.executable, "-m", "grass_addon", "build", "a.toml", *options]
            return subprocess.Popen(
                command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
            )

        def seconds(*options: str) -> float:
            began, process = time.perf_counter(), started("--set=preset=meadow", *options)
            process.communicate()
            assert process.returncode == 0
            return time.perf_counter() - began

        ours = seconds("--out=together")
        alone = (
            sum(seconds("--out=alone", f"--shard={n + 1}/100") for n in range(ALONE)) * 100 / ALONE
        )
        work = "100 small variants (baseline: one Blender for each)"
        yield [
            work,
            f"{ours:.0f} s",
            f"{alone:.0f} s",
            f"{alone / ours:.1f}×",
            f"from {ALONE} runs",
        ]
        with started("--out=memory") as process:
            lines = zip(range(200), process.stdout or (), strict=False)
            memory = [_resident(process.pid) / 1e6 for _ in lines]
            process.communicate()
        sizes = (f"{memory[n]:.0f} MB" for n in (199, 19))
        yield [
            "Memory after 200 variants (baseline: after 20)",
            *sizes,
            f"{memory[19] / memory[199]:.2f}×",
            "",
        ]


def _resident(pid: int) -> int:
    """Bytes of a Linux process and of all that it has started."""
    own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return own + sum(_resident(int(child)) for each in lists for child in each.read_text().split())
