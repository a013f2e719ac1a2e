"""Spreading work over the cores. Threads suffice, since the compiled kernels release the GIL."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def helpers(threads: int = 1) -> Iterator[Executor]:
    """Threads to hand work to. On leaving, as when a job is cancelled, the work not yet begun is dropped."""
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Each item's result in order, worked out on all the cores."""
    with helpers(cores()) as pool:
        yield from pool.map(work, items)
