"""The one error that bad input raises."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum


class Code(StrEnum):
    """The kind of an error, for a program to act on."""

    BAD_INPUT = "bad-input"
    UNKNOWN_NAME = "unknown-name"
    OVER_LIMIT = "over-limit"
    NEWER_FORMAT = "newer-format"
    UNREADABLE = "unreadable"
    UNWRITABLE = "unwritable"
    EXISTS = "exists"
    """Writing would replace a file, and `force` was not given."""
    CHANGED = "changed"
    """The file was changed by someone else while it was being edited."""
    UNSOLVABLE = "unsolvable"
    UNDECIDED = "undecided"


class TangramError(ValueError):
    """Bad input or an impossible request: where it is, what is wrong, and how to cure it."""

    def __init__(
        self, cause: str, cure: str = "", place: str = "", code: Code = Code.BAD_INPUT
    ) -> None:
        super().__init__(cause, cure, place, code)
        self.cause, self.cure, self.place, self.code = cause, cure, place, code

    def __str__(self) -> str:
        text = f"{self.place}: {self.cause}." if self.place else f"{self.cause}."
        return f"{text}\n{self.cure}" if self.cure else text

    def within(self, place: str) -> "TangramError":
        """The same error, with a wider place (a file, a card, a figure) named before its own."""
        wider = ", ".join(filter(None, (place, self.place)))
        return TangramError(self.cause, self.cure, wider, self.code)

    def as_json(self) -> dict[str, str]:
        return {"place": self.place, "cause": self.cause, "cure": self.cure, "code": self.code}


def option(name: str) -> str:
    """An argument as a message names it. Each front end puts its own word for it in its place."""
    return f"‹{name}›"


def with_options_named(text: str, word_for: Callable[[str], str]) -> str:
    return re.sub("‹([a-z_]+)›", lambda found: word_for(found[1]), text)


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
    return TangramError(f"there is no {what} {quoted(value)}", cure, code=Code.UNKNOWN_NAME)
