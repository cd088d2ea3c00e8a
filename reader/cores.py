"""Shares work among the processor cores that this process may use."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_AT_ONCE = 4  # Beyond this, the threads wait for the interpreter, and each holds a network's buffers.


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def side_by_side(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """For small jobs that release the GIL. A network runs two small inputs at once faster than it splits one."""
    return list((_pool().map if len(items) > 1 and usable_cores() > 1 else map)(function, items))


def ahead(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Future[Result]]:
    """In order, with the next begun before the last is taken. For jobs as large as a page."""
    count = min(2, usable_cores())
    with ThreadPoolExecutor(count) as pool:
        begun: deque[Future[Result]] = deque()
        for item in items:
            begun.append(pool.submit(function, item))
            if len(begun) == count:
                yield begun.popleft()
        yield from begun


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(MOST_AT_ONCE, usable_cores()), "side by side")
