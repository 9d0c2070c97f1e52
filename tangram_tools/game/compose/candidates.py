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
    """It must be on some card."""
    chosen: bool = False
    """It must stay on the card that it is on."""
    colour: Colour | None = None
    """The colour that it must have."""
    pinned: bool = False
    letter: str = ""
    subject: str = ""
    """What a library figure shows."""
    repeat: int = 0
    """How many candidates that are preferred to it show the same subject."""

    @classmethod
    def of(cls, cell: Cell) -> "Candidate":
        """A deck's figure, free to move unless it is pinned."""
        free = cls(cell.figure, cell.score, cell.level, letter=cell.letter)
        return replace(free, chosen=True, colour=cell.colour, pinned=True) if cell.pinned else free

    @cached_property
    def views(self) -> NDArray[np.uint64]:
        return views(self.figure.outline)

    def as_cell(self, colour: Colour) -> Cell:
        score, level = self.score, self.level
        return Cell(colour, self.figure, score, level, pinned=self.pinned, letter=self.letter)


Row = list[Candidate]
"""The figures of one card. A full row has five columns: one for each band."""


class Band(NamedTuple):
    """A fifth of the range of difficulty. Each card takes one figure from each band."""

    centre: float
    """The score that its figures should be near."""
    candidates: list[Candidate]
    """For its free places, the most wanted first."""


def card_of(number: int, row: Row) -> Card:
    return Card(number, tuple(map(Candidate.as_cell, row, Colour)))


def prepared(figure: Figure, tolerance: float | None = None) -> Candidate:
    """The figure made ready for a card. Raises why it cannot go on one."""
    exact = make_exact(figure, tolerance=tolerance)
    if fault := unfit_for_a_card(exact):
        raise fault
    rating = rate(exact)
    return Candidate(exact, rating.score, rating.level)


def prepare_each(
    figures: Sequence[Figure], tolerance: float | None = None, jobs: int | None = 1
) -> Generator[Candidate | TangramError, None, None]:
    """In order, with an error in place of each figure that cannot go on a card."""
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
