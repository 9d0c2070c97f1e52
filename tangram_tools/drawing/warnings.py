"""Hear what went wrong in any picture, without passing a listener down to its canvas."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_HEARD: ContextVar[list[str] | None] = ContextVar("heard", default=None)


@contextmanager
def drawing_warnings() -> Iterator[list[str]]:
    """A list that gains each different warning of the canvases in the block."""
    token = _HEARD.set(heard := list[str]())
    try:
        yield heard
    finally:
        _HEARD.reset(token)


def warn(warning: str) -> None:
    if (heard := _HEARD.get()) is not None and warning not in heard:
        heard.append(warning)
