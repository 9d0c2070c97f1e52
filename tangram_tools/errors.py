"""The error that all bad input raises, and notes (warnings) about doubtful input."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from typing import Literal

from tangram_tools.messages import Message, joined, listed, msg, quoted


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
    SEVERAL_FIGURES = "several-figures"
    """A picture holds more than one figure, and `split` was not given."""
    NOT_A_TANGRAM = "not-a-tangram"
    """A picture shows a clear shape, such as clip art, that is not made of pieces."""
    UNSOLVABLE = "unsolvable"
    UNDECIDED = "undecided"


class TangramError(ValueError):
    """Bad input or an impossible request: where it is, what is wrong, and how to fix it.

    `cause` is a clause, with no capital or full stop. `cure` is advice, in whole sentences.
    """

    def __init__(
        self,
        cause: Message,
        cure: Message | Literal[""] = "",
        place: str = "",
        code: Code = Code.BAD_INPUT,
    ) -> None:
        super().__init__(cause, cure, place, code)
        self.cause, self.cure, self.place, self.code = cause, cure, place, code

    def __str__(self) -> str:
        return str(self.message)

    @property
    def message(self) -> Message:
        """The whole error: its place and cause on one line, and its cure on the next."""
        return joined("\n", [joined("", [located(self.place, self.cause), "."]), self.cure])

    def within(self, place: str) -> "TangramError":
        """The same error, with a wider place (a file, a card, a figure) named before its own."""
        return TangramError(self.cause, self.cure, joined(", ", [place, self.place]), self.code)

    def as_json(self) -> dict[str, str]:
        return {"place": self.place, "cause": self.cause, "cure": self.cure, "code": self.code}


def located(place: str, text: Message) -> Message:
    """Prefix a message with the file, card or figure that it is about."""
    return msg("{place}: {text}", place=place, text=text) if place else text


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Name `place` in any error that the block raises, and in any note that it adds."""
    try:
        with collecting_notes() as notes:
            yield
    except TangramError as error:
        raise error.within(place) from None
    for note in notes:
        add_note(located(place, note))


_NOTES: ContextVar[list[Message] | None] = ContextVar("notes", default=None)


def add_note(note: Message) -> None:
    """Add a warning for the user to the enclosing `collecting_notes` block, if there is one."""
    if (notes := _NOTES.get()) is not None and note not in notes:
        notes.append(note)


@contextmanager
def collecting_notes() -> Iterator[list[Message]]:
    """Yield a list that collects the notes added within the block, without repeats."""
    token = _NOTES.set(notes := list[Message]())
    try:
        yield notes
    finally:
        _NOTES.reset(token)


def unknown(what: Message, value: object, choices: Iterable[str]) -> TangramError:
    """The error for a value that is not in `choices`. It lists them, or if many, the closest.

    `what` is a noun without an article, such as `msg("theme")`.
    """
    known = list(choices)
    if len(known) <= 12:
        cure = msg("Use one of: {choices}.", choices=joined(", ", known))
    elif close := difflib.get_close_matches(str(value)[:100], known, cutoff=0.65):
        cure = msg("Did you mean {choices}?", choices=listed(map(quoted, close), "or"))
    else:
        cure = msg("Use one such as: {choices}.", choices=joined(", ", known[:5]))
    cause = msg("there is no {what} {value}", what=what, value=quoted(value))
    return TangramError(cause, cure, code=Code.UNKNOWN_NAME)
