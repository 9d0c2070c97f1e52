"""Work on many figures with all cores."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from tangram_tools.progress import stop_watching

Item = TypeVar("Item")
Result = TypeVar("Result")

_ALONE_SECONDS = 0.05
"""Worker processes are started only if the work is still unfinished after this many seconds."""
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
        with ExitStack() as stack:
            with _ctrl_c_postponed(), _ctrl_c_blocked():
                pool = stack.enter_context(Pool(min(jobs, len(rest)), _start_worker))
            yield from pool.imap(work, rest, chunk)


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """A Ctrl+C in the block takes effect after it, so that no worker is left half started."""
    # Only the main thread is interrupted, and only it may set a signal handler.
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if received:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Processes that start in the block inherit a signal mask that keeps Ctrl+C from them.

    Where workers are not forked, each one imports the package before `_start_worker` runs, and
    would print a traceback if it were interrupted then.
    """
    if sys.platform == "win32":  # it has no signal masks
        yield
        return
    from multiprocessing import get_start_method, resource_tracker

    if get_start_method() != "fork":
        resource_tracker.ensure_running()  # its start would unblock the signal again
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker() -> None:
    """Make a worker ignore Ctrl+C and report no progress. The parent process handles both."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stop_watching()
