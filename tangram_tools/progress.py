"""Let a front end follow long work, and stop it.

The watcher belongs to the running thread, so the work between a front end and a search need not
pass it along.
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
    """The work was stopped on request. No handler of bad input catches it."""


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
    """For a worker process, which would otherwise report to its parent's watcher."""
    _WATCHER.set(Watcher())


def checkpoint() -> None:
    """Raises `CancelledError` if the watcher asks for that."""
    cancel = _WATCHER.get().cancel
    if cancel is not None and cancel.is_set():
        raise CancelledError


def tracked(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    """The items, each one reported as done once the next is asked for."""
    report = _WATCHER.get().report
    checkpoint()
    report(Progress(doing, 0, total))
    for done, item in enumerate(items, 1):
        yield item
        checkpoint()
        report(Progress(doing, done, total))
