"""Spreads C calls, which release the GIL, over the cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor


def cores() -> int:
    """How many cores this process may use."""
    return os.process_cpu_count() or 1


def thread_map[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None
) -> list[Result]:
    """`work` of each item, in order. Items not yet begun are dropped if one fails."""
    with ThreadPoolExecutor(threads or cores()) as pool:
        return list(pool.map(work, items))


def thread_stream[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None
) -> Iterator[Result]:
    """`work` of each item, in order, while the caller's thread makes the next few items."""
    threads = threads or cores()
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(work, items, buffersize=4 * threads)
