"""What a reader finds in a file: figures, and things that should have been figures."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.placement import Placement
from tangram_tools.messages import msg, quoted
from tangram_tools.pieces.piece_set import PieceSet

MAX_FIGURES = 50_000
"""Figures in one file."""


@dataclass(frozen=True)
class Unreadable:
    """Stands in a bad figure's place, so that the others are still answered."""

    name: str
    error: TangramError
    picture: bytes = field(default=b"", repr=False)
    """If it is in a picture: a JPEG of that, with what was found drawn over it."""


Found = Figure | Unreadable


def attempt(name: str, read: Callable[[], Figure]) -> Found:
    try:
        return read()
    except TangramError as error:
        return Unreadable(name, error.within(f"figure {quoted(name)}"))


def for_set(found: Iterable[Found], piece_set: PieceSet) -> list[Found]:
    return [each.for_set(piece_set) if isinstance(each, Figure) else each for each in found]


def numbered(stem: str, count: int) -> list[str]:
    """Names for the nameless figures of one file."""
    if count > MAX_FIGURES:
        raise TangramError(
            msg(
                "the file holds {count:,} figures, and the limit is {limit:,}",
                count=count,
                limit=MAX_FIGURES,
            ),
            msg("Split it."),
        )
    return [stem] if count == 1 else [f"{stem}-{number}" for number in range(1, count + 1)]


@dataclass(frozen=True, kw_only=True)
class Unfinished(Unreadable):
    laid: dict[str, Placement] = field(hash=False)
    """The pieces that its steps lay, by name, in units."""
    piece_set: PieceSet
