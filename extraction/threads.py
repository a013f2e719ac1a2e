"""Spreading work over the cores. Threads suffice, since the compiled kernels release the GIL."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def in_background(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int = 1
) -> Iterator[Iterator[Result]]:
    """Start at once, and give the results in order. On leaving, the items not yet begun are dropped."""
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Each item's result in order, worked out on all the cores."""
    with in_background(work, items, cores()) as results:
        yield from results
