"""Blender processes that take job after job. Jobs and their events are lines of JSON."""

import json
import queue
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ..core.errors import GrassError
from .recipes.tables import Table

MARK = "\x1egrass "
"""What sets an event apart from Blender's own output."""
# Ctrl+C must not reach a worker: it would make Blender end a render early, and save that.
if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _CREATION_FLAGS = 0


class Pool:
    """A job takes an idle process, or starts one. One that dies fails only its own job."""

    def __init__(self, command: list[str], jobs: int, verbose: bool) -> None:
        self.threads = ThreadPoolExecutor(jobs)
        """They last as long as the pool: a sandboxed Blender dies with the one that started it."""
        self._command, self._verbose = command, verbose
        self._idle: queue.SimpleQueue[subprocess.Popen[str]] = queue.SimpleQueue()
        self._all: list[subprocess.Popen[str]] = []
        self._is_open = True

    def run(self, kind: str, **job: object) -> Iterator[Table]:
        """The job's events. If it fails as a whole, that is an error."""
        try:
            process = self._idle.get_nowait()
        except queue.Empty:
            process = self._started()
        assert process.stdout
        with suppress(OSError, ValueError):  # Its output will say why it has gone.
            print(json.dumps([kind, job], default=str), file=process.stdin, flush=True)
        last: deque[str] = deque(maxlen=3)
        for line in process.stdout:
            if not self._is_open:
                process.stdout.close()
                raise GrassError("It was interrupted.")
            chatter, _, text = line.partition(MARK)
            if chatter.strip():
                last.append(chatter.strip())
                if self._verbose:
                    print(chatter.rstrip(), file=sys.stderr, flush=True)
            if not text.strip():  # A worker's sign of life is a mark alone.
                continue
            if "failure" not in (event := json.loads(text)):
                yield event
            else:
                self._idle.put(process)
                if event["failure"]:
                    raise GrassError(event["failure"])
                return
        status = process.wait()
        cause = "was killed, perhaps for lack of memory" if status in (-9, 137) else "stopped"
        raise GrassError(f"Blender {cause} (status {status}). {' '.join(last)}".strip())

    def close(self) -> None:
        """An idle worker ends with its input, and a busy one when its output is no longer read."""
        self._is_open = False
        self.threads.shutdown(wait=False, cancel_futures=True)
        for process in self._all:
            assert process.stdin
            with suppress(OSError):
                process.stdin.close()
        for process in self._all:
            try:
                process.wait(2)
            except subprocess.TimeoutExpired:
                process.kill()

    def _started(self) -> subprocess.Popen[str]:
        if not self._is_open:
            raise GrassError("It was interrupted.")
        process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8", errors="replace", start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )  # fmt: skip
        self._all.append(process)
        return process
