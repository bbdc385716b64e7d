"""What `grass build` tells: a bar on a terminal, and a line for each variant in a log."""

import shutil
import sys
import threading
import time
from datetime import timedelta

_BAR = 24


class Progress:
    def __init__(self, total: int) -> None:
        self._total, self._done, self._began = total, 0, time.monotonic()
        self._has_bar = sys.stderr.isatty()
        self._lock, self._is_over = threading.Lock(), False
        self._draw()

    def say(self, message: str, *, is_trouble: bool = False) -> None:
        with self._lock:
            if self._is_over:
                return
            self._erase()
            if is_trouble:
                complain(message)
            else:
                print(message, flush=True)
            self._draw()

    def advance(self, message: str) -> None:
        with self._lock:
            self._done += 1
            if message and not (self._has_bar or self._is_over):
                print(f"[{self._done}/{self._total}] {message}", flush=True)
            self._draw()

    def close(self) -> None:
        """Variants that an interruption has cut short are not worth a word."""
        self._is_over = True
        self._erase()

    def _erase(self) -> None:
        if self._has_bar:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def _draw(self) -> None:
        if self._has_bar and self._total and not self._is_over:
            line = (
                f"[{'#' * (_BAR * self._done // self._total):-<{_BAR}}] {self._done}/{self._total}"
            )
            if self._done:
                left = (time.monotonic() - self._began) * (self._total / self._done - 1)
                line += f", {timedelta(seconds=round(left))} left"
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{line[:width]}\x1b[K", end="", file=sys.stderr, flush=True)


def complain(message: object) -> None:
    print(f"grass: {message}", file=sys.stderr, flush=True)
