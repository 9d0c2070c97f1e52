"""The figures that a deck may be made of: exact, rated, and all different."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tangram_tools.errors import TangramError, option, quoted
from tangram_tools.figures.exact import has_hairline, make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.generate.generator import generate
from tangram_tools.figures.rating.score import level_of, rate
from tangram_tools.game.deck import Cell, Colour
from tangram_tools.geometry.likeness import LikenessIndex, views
from tangram_tools.parallel import in_parallel
from tangram_tools.pieces.piece_set import PieceSet


@dataclass(eq=False)
class Candidate:
    figure: Figure
    score: float
    views: NDArray[np.uint64] = field(repr=False)
    required: bool = False

    @property
    def level(self) -> int:
        return level_of(self.score)

    def as_cell(self, colour: Colour) -> Cell:
        return Cell(colour, self.figure, self.score, self.level)


def prepare(figure: Figure, tolerance: float | None = None) -> Candidate | TangramError:
    """The figure made ready for a card, or why it cannot go on one."""
    try:
        exact = make_exact(figure, tolerance=tolerance)
    except TangramError as error:
        return error
    if has_hairline(exact.outline):
        return TangramError(
            "it has a gap so thin that it would print as a line",
            "Close the gap, or widen it.",
            figure.place,
        )
    return Candidate(exact, rate(exact).score, views(exact.outline))


class Pool:
    def __init__(
        self, levels: range, avoid: Iterable[Figure], tolerance: float | None, jobs: int | None
    ) -> None:
        self.candidates: list[Candidate] = []
        self.left_out: list[TangramError] = []
        self.off_level = self.avoided = 0
        self._levels, self._tolerance, self._jobs = levels, tolerance, jobs
        self._avoid = list(avoid)
        self._avoided: LikenessIndex[Figure] = LikenessIndex()
        self._taken: LikenessIndex[Candidate] = LikenessIndex()
        for figure in self._avoid:
            self._avoided.add(views(figure.outline), figure)

    def require(self, figure: Figure) -> None:
        """Add a figure that must appear, or raise why it cannot."""
        candidate = prepare(figure, self._tolerance)
        if isinstance(candidate, TangramError):
            raise candidate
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
        work = partial(prepare, tolerance=self._tolerance)
        with closing(in_parallel(work, figures, self._jobs)) as prepared:
            for candidate in prepared:
                if isinstance(candidate, TangramError):
                    self.left_out.append(candidate)
                elif candidate.level not in self._levels:
                    self.off_level += 1
                elif self._avoided.like(candidate.views):
                    self.avoided += 1
                else:
                    self._offer(candidate)
                if len(self.candidates) >= enough:
                    return

    def fill(
        self, enough: int, seed: int, unlike: Iterable[Figure], piece_set: PieceSet
    ) -> list[Candidate]:
        """Add generated figures, of the levels that are scarcest, until the pool has enough."""
        have, missing = Counter(c.level for c in self.candidates), Counter[int]()
        for _ in range(enough - len(self.candidates)):
            missing[min(self._levels, key=lambda level: have[level] + missing[level])] += 1
        before, known = len(self.candidates), [*self._avoid, *unlike]
        for level, count in sorted(missing.items()):
            taken = [*known, *(candidate.figure for candidate in self.candidates)]
            new = list(
                generate(
                    count, seed=seed, level=level, avoid=taken, piece_set=piece_set, jobs=self._jobs
                )
            )
            prepared = in_parallel(prepare, new, self._jobs)
            self.candidates += [c for c in prepared if isinstance(c, Candidate)]
        return self.candidates[before:]

    def _offer(self, candidate: Candidate) -> None:
        twins = self._taken.like(candidate.views)
        if not twins:
            self._taken.add(candidate.views, candidate)
            self.candidates.append(candidate)
        elif twins[0].figure.name != candidate.figure.name or not twins[0].required:
            cause = f"it is the same figure as {quoted(twins[0].figure.name)}, or very nearly"
            self.left_out.append(TangramError(cause, place=candidate.figure.place))
