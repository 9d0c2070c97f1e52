"""The one error that bad input raises."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class TangramError(ValueError):
    """Bad input or an impossible request: where it is, what is wrong, and how to cure it."""

    def __init__(self, cause: str, cure: str = "", place: str = "") -> None:
        super().__init__(cause, cure, place)
        self.cause, self.cure, self.place = cause, cure, place

    def __str__(self) -> str:
        text = f"{self.place}: {self.cause}." if self.place else f"{self.cause}."
        return f"{text}\n{self.cure}" if self.cure else text

    def within(self, place: str) -> "TangramError":
        """The same error, with a wider place (a file, a card, a figure) named before its own."""
        return TangramError(self.cause, self.cure, ", ".join(filter(None, (place, self.place))))


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Name `place` in any error raised by the block."""
    try:
        yield
    except TangramError as error:
        raise error.within(place) from None


def quoted(value: object, limit: int = 60) -> str:
    """A user's value as a message shows it: short, on one line, without control characters."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[: limit + 1])
    return f'"{text[:limit]}…"' if len(text) > limit else f'"{text}"'


def unknown(what: str, value: object, choices: Iterable[str]) -> TangramError:
    """The error for a value that is none of `choices`: it lists them, or the nearest of many."""
    known = list(choices)
    if len(known) <= 12:
        cure = f"Use one of: {', '.join(known)}."
    elif close := difflib.get_close_matches(str(value)[:100], known, cutoff=0.65):
        cure = f"Did you mean {' or '.join(map(quoted, close))}?"
    else:
        cure = f"Use one such as: {', '.join(known[:5])}."
    return TangramError(f"there is no {what} {quoted(value)}", cure)
