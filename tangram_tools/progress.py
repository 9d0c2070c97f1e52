"""Let a front end follow the progress of long work, and cancel it.

The watcher is kept in a context variable, so it need not be passed down through every call.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class Progress(NamedTuple):
    doing: str
    """The stage, such as "solving", for the command line's progress bar."""
    done: int
    total: int


class CancelledError(Exception):
    """The work was cancelled. Handlers of `TangramError` do not catch this."""


class Watcher(NamedTuple):
    report: Callable[[Progress], object] = lambda progress: None
    cancel: Event | None = None


_WATCHER = ContextVar("watcher", default=Watcher())  # noqa: B039 (it is immutable)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """Within the block, work reports to the watcher, and stops soon after `cancel` is set."""
    token = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(token)


def stop_watching() -> None:
    """Drop the watcher. A worker process would otherwise report to the one that it inherited."""
    _WATCHER.set(Watcher())


def checkpoint() -> None:
    """Raise `CancelledError` if the watcher has cancelled the work."""
    cancel = _WATCHER.get().cancel
    if cancel is not None and cancel.is_set():
        raise CancelledError


def tracked(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    """Yield the items, reporting progress and checking for cancellation after each."""
    report = _WATCHER.get().report
    checkpoint()
    report(Progress(doing, 0, total))
    for done, item in enumerate(items, 1):
        yield item
        checkpoint()
        report(Progress(doing, done, total))
