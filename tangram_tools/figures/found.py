"""The results of reading a file: figures, and placeholders for those that could not be read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.placement import Placement
from tangram_tools.messages import msg, quoted
from tangram_tools.pieces.piece_set import PieceSet

MAX_FIGURES = 50_000
"""The most figures that one file may hold."""


@dataclass(frozen=True)
class Unreadable:
    """A placeholder for a figure that could not be read, so that the others can still be used."""

    name: str
    error: TangramError
    picture: bytes = field(default=b"", repr=False)
    """If the source is a picture, a JPEG of it with what was found drawn on top."""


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
    """A figure written as steps, of which only the first few can be laid."""

    laid: dict[str, Placement] = field(hash=False)
    """The pieces that the figure's steps place so far, by name, in units."""
    piece_set: PieceSet
