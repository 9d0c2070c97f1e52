"""Figures that are ready to go on a card: exact, rated, and fit to print."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tangram_tools.errors import TangramError
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import rate
from tangram_tools.game.check import unfit_for_a_card
from tangram_tools.game.compose.library import is_from_library
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.geometry.likeness import LikenessIndex, views
from tangram_tools.parallel import in_parallel


@dataclass(eq=False)
class Candidate:
    figure: Figure
    score: float
    level: int
    required: bool = False
    """Whether the figure must appear somewhere in the deck."""
    chosen: bool = False
    """Whether the figure must stay on the card that it is on."""
    colour: Colour | None = None
    """The colour that the figure must have, if any."""
    pinned: bool = False
    letter: str = ""
    subject: str = ""
    """What the figure shows, such as "cat". Set only for library figures."""
    repeat: int = 0
    """How many figures with the same subject come before this one; 0 for the first."""

    @classmethod
    def of(cls, cell: Cell) -> "Candidate":
        """Make a candidate from a deck's cell. It is free to move unless the cell is pinned."""
        free = cls(cell.figure, cell.score, cell.level, letter=cell.letter)
        return replace(free, chosen=True, colour=cell.colour, pinned=True) if cell.pinned else free

    @cached_property
    def views(self) -> NDArray[np.uint64]:
        return views(self.figure.outline)

    def as_cell(self, colour: Colour) -> Cell:
        score, level = self.score, self.level
        return Cell(colour, self.figure, score, level, pinned=self.pinned, letter=self.letter)


Row = list[Candidate]
"""The figures of one card. A full row has five, and a figure's index in it is its *column*.

Column 0 is for the easiest band, and column 4 for the hardest. In a finished row, the columns are
the colours, in order.
"""


class Band(NamedTuple):
    """A fifth of the range of difficulty. Each card takes one figure from each band."""

    centre: float
    """The score that the band's figures should be near."""
    candidates: list[Candidate]
    """The figures that may fill the band's free places, the most wanted first."""


def card_of(number: int, row: Row) -> Card:
    return Card(number, tuple(map(Candidate.as_cell, row, Colour)))


def prepared(figure: Figure, tolerance: float | None = None) -> Candidate:
    """Make the figure exact and rate it. Raise an error if it cannot go on a card."""
    exact = make_exact(figure, tolerance=tolerance)
    if fault := unfit_for_a_card(exact):
        raise fault
    rating = rate(exact)
    return Candidate(exact, rating.score, rating.level)


def prepare_each(
    figures: Sequence[Figure], tolerance: float | None = None, jobs: int | None = 1
) -> Generator[Candidate | TangramError, None, None]:
    """Prepare the figures in order, yielding an error for each that cannot go on a card."""
    is_rated = all(is_from_library(figure) and figure.solution for figure in figures)
    prepare = partial(prepared_or_error, tolerance=tolerance)
    return in_parallel(prepare, figures, 1 if is_rated else jobs)


def prepared_or_error(figure: Figure, tolerance: float | None = None) -> Candidate | TangramError:
    try:
        return prepared(figure, tolerance)
    except TangramError as error:
        return error


def index_of(figures: Iterable[Figure]) -> LikenessIndex[Figure]:
    index: LikenessIndex[Figure] = LikenessIndex()
    for figure in figures:
        index.add(views(figure.outline), figure)
    return index
