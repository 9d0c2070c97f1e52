"""The figures that a deck may be made of: exact, rated, and all different."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from tangram_tools.errors import TangramError
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import LEVELS, rate
from tangram_tools.game.compose.filling import new_figures
from tangram_tools.game.deck import Cell, Colour
from tangram_tools.geometry.cracks import has_hairline
from tangram_tools.geometry.likeness import LikenessIndex, views
from tangram_tools.messages import option, quoted
from tangram_tools.parallel import in_parallel
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.progress import tracked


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

    @classmethod
    def of(cls, cell: Cell) -> "Candidate":
        """A deck's figure, free to move unless it is pinned."""
        free = cls(cell.figure, cell.score, cell.level)
        return replace(free, chosen=True, colour=cell.colour, pinned=True) if cell.pinned else free

    @cached_property
    def views(self) -> NDArray[np.uint64]:
        return views(self.figure.outline)

    def as_cell(self, colour: Colour) -> Cell:
        return Cell(colour, self.figure, self.score, self.level, pinned=self.pinned)


def prepared(figure: Figure, tolerance: float | None = None) -> Candidate:
    """The figure made ready for a card. Raises why it cannot go on one."""
    exact = make_exact(figure, tolerance=tolerance)
    if has_hairline(exact.outline):
        raise TangramError(
            "it has a gap so thin that it would print as a line",
            "Close the gap, or widen it.",
            figure.place,
        )
    rating = rate(exact)
    return Candidate(exact, rating.score, rating.level)


def prepare(figure: Figure, tolerance: float | None = None) -> Candidate | TangramError:
    """Likewise, but it returns the error, so that work on many figures goes on."""
    try:
        return prepared(figure, tolerance)
    except TangramError as error:
        return error


def prepare_each(
    figures: Sequence[Figure], tolerance: float | None, jobs: int | None
) -> Generator[Candidate | TangramError, None, None]:
    """In order. Figures that come ready rated, as the library's do, are not worth a process."""
    ready = all(figure.source == "library" and figure.solution for figure in figures)
    return in_parallel(partial(prepare, tolerance=tolerance), figures, 1 if ready else jobs)


def index_of(figures: Iterable[Figure]) -> LikenessIndex[Figure]:
    index: LikenessIndex[Figure] = LikenessIndex()
    for figure in figures:
        index.add(views(figure.outline), figure)
    return index


class Pool:
    def __init__(
        self, levels: range, avoid: Iterable[Figure], tolerance: float | None, jobs: int | None
    ) -> None:
        self.candidates: list[Candidate] = []
        self.left_out: list[TangramError] = []
        self.off_level = self.avoided = 0
        self._levels, self._tolerance, self._jobs = levels, tolerance, jobs
        self._avoid = list(avoid)
        self._avoided = index_of(self._avoid)
        self._taken: LikenessIndex[Candidate] = LikenessIndex()

    def require(self, figure: Figure) -> None:
        """Add a figure that must appear, or raise why it cannot."""
        candidate = prepared(figure, self._tolerance)
        if candidate.level not in self._levels:
            raise TangramError(
                f"it must be included, but its level is {candidate.level}, "
                f"outside {self._levels[0]}-{self._levels[-1]}",
                f"Widen {option('levels')}, or leave it out.",
                figure.place,
            )
        if self._avoided.like(candidate.views):
            raise TangramError(
                "it must be included, but it is also to be avoided", "Drop one.", figure.place
            )
        candidate.required = True
        self._offer(candidate)

    def draw_from(self, figures: Sequence[Figure], enough: int) -> None:
        """Add figures, in order, until the pool has enough."""
        with closing(prepare_each(figures, self._tolerance, self._jobs)) as examined:
            for candidate in tracked(examined, len(figures), "rating"):
                if isinstance(candidate, TangramError):
                    self.left_out.append(candidate)
                elif candidate.level not in self._levels:
                    self.off_level += 1
                elif self._avoid and self._avoided.like(candidate.views):
                    self.avoided += 1
                else:
                    self._offer(candidate)
                if len(self.candidates) >= enough:
                    return

    def fill(
        self, enough: int, seed: int, unlike: Iterable[Figure], piece_set: PieceSet
    ) -> list[Candidate]:
        """Add generated figures until the pool has enough, or raise that the set has too few."""
        before, known = len(self.candidates), [*self._avoid, *unlike]
        # A level is asked of the generator only if it was asked of us: a set may lack some.
        levels: list[int | None] = [None] if self._levels == LEVELS else list(self._levels)
        while levels and len(self.candidates) < enough:
            for level, count in self._scarcest(levels, enough - len(self.candidates)).items():
                taken = [*known, *(candidate.figure for candidate in self.candidates)]
                made = new_figures(count, level, taken, piece_set, seed, self._jobs)
                new = list(tracked(made, count, "generating"))
                usable = [
                    c for c in in_parallel(prepare, new, self._jobs) if isinstance(c, Candidate)
                ]
                self.candidates += usable
                if len(new) < count or not usable:
                    levels.remove(level)
        if (have := len(self.candidates)) < enough:
            narrow = self._levels != LEVELS
            raise TangramError(
                f"the cards need {enough} figures, and only {have} different ones were found "
                f"for the set {quoted(piece_set.name)}"
                + (f" at levels {self._levels[0]}-{self._levels[-1]}" if narrow else ""),
                "Ask for fewer cards" + (f", or widen {option('levels')}." if narrow else "."),
            )
        return self.candidates[before:]

    def _scarcest(self, levels: Sequence[int | None], count: int) -> Counter[int | None]:
        """How many of each level to add, for the pool to be as even as it can."""
        have, missing = Counter[int | None](c.level for c in self.candidates), Counter[int | None]()
        for _ in range(count):
            missing[min(levels, key=lambda level: have[level] + missing[level])] += 1
        return missing

    def _offer(self, candidate: Candidate) -> None:
        twins = self._taken.like(candidate.views)
        if not twins:
            self._taken.add(candidate.views, candidate)
            self.candidates.append(candidate)
        elif twins[0].figure.name != candidate.figure.name or not twins[0].required:
            cause = f"it is the same figure as {quoted(twins[0].figure.name)}, or very nearly"
            self.left_out.append(TangramError(cause, place=candidate.figure.place))
