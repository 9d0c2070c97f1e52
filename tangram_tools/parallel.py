"""Work on many figures with all cores."""

import os
import signal
import time
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

from tangram_tools.progress import stop_watching

Item = TypeVar("Item")
Result = TypeVar("Result")

_ALONE_SECONDS = 0.05
"""Work that ends within this time is not worth starting processes for."""
_MAX_CHUNK = 32


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None = 1
) -> Generator[Result, None, None]:
    """`map`, in order, on up to `jobs` cores (None: all). No worker outlives the iterator."""
    jobs = min(jobs or cores(), cores())
    started, done = time.monotonic(), 0
    while done < len(items) and (
        jobs == 1 or done == len(items) - 1 or time.monotonic() - started < _ALONE_SECONDS
    ):
        yield work(items[done])
        done += 1
    if rest := items[done:]:
        from multiprocessing import Pool

        chunk = max(1, min(_MAX_CHUNK, len(rest) // (16 * jobs)))
        with Pool(min(jobs, len(rest)), _leave_the_user_to_the_parent) as pool:
            yield from pool.imap(work, rest, chunk)


def _leave_the_user_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stop_watching()
