"""numpy lets go of Python's lock, so its work can share the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")
_THREADS = min(os.cpu_count() or 1, 8)


def mapped(work: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
    """As `map`. Only a few results wait at a time, so memory does not follow their number."""
    with ThreadPoolExecutor(_THREADS) as threads:
        waiting: deque[Future[B]] = deque()
        for item in items:
            waiting.append(threads.submit(work, item))
            if len(waiting) > 2 * _THREADS:
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)
