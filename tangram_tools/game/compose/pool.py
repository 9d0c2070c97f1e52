"""Gather the figures that a deck is dealt from: the most wanted kinds first, and all different."""

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import LEVELS
from tangram_tools.figures.subjects import Subjects
from tangram_tools.game.compose.candidates import Candidate, index_of, prepare_each, prepared
from tangram_tools.game.compose.library import is_from_library
from tangram_tools.geometry.likeness import LikenessIndex
from tangram_tools.messages import msg, option, quoted
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.progress import tracked

Tier = list[Candidate]
"""Candidates that are equally wanted, in random order."""
_SPARES = 15
"""How many extra figures to generate, to give some choice in levelling the cards."""


class Pool:
    """Collects a deck's candidates. `examine` makes tiers of them, and `take` adds the tiers."""

    def __init__(
        self,
        rng: random.Random,
        *,
        levels: range = LEVELS,
        avoid: Iterable[Figure] = (),
        tolerance: float | None = None,
        jobs: int | None = 1,
    ) -> None:
        self.candidates: list[Candidate] = []
        self.left_out: list[TangramError] = []
        self.off_level = self.avoided = 0
        self._rng, self._levels, self._tolerance, self._jobs = rng, levels, tolerance, jobs
        self._avoid = list(avoid)
        self._avoided = index_of(self._avoid)
        self._own: LikenessIndex[Candidate] = LikenessIndex()
        """The user's figures, indexed to find duplicates. The library's are known to differ."""
        self._library_names: set[str] = set()

    def require(self, figure: Figure) -> None:
        """Add a figure that must appear in the deck, or raise an error that says why it cannot."""
        candidate = prepared(figure, self._tolerance)
        if candidate.level not in self._levels:
            cause = msg(
                "it must be included, but its level is {level}, outside {low}-{high}",
                level=candidate.level,
                low=self._levels[0],
                high=self._levels[-1],
            )
            cure = msg("Widen {levels}, or leave it out.", levels=option("levels"))
            raise TangramError(cause, cure, figure.place)
        if self._avoided.like(candidate.views):
            cause = msg("it must be included, but it is also to be avoided")
            raise TangramError(cause, msg("Drop one of them."), figure.place)
        candidate.required = True
        if not self._is_twin(candidate):
            self._own.add(candidate.views, candidate)
            self.candidates.append(candidate)

    def examine(self, figures: Sequence[Figure], enough: int | None = None) -> Tier:
        """Return the usable figures in random order, stopping once there are `enough`.

        The rejected ones are recorded in `left_out`, `off_level` and `avoided`.
        """
        tier: Tier = []
        shuffled = self._rng.sample(figures, len(figures))
        with closing(prepare_each(shuffled, self._tolerance, self._jobs)) as examined:
            for candidate in tracked(examined, len(figures), "rating"):
                if isinstance(candidate, TangramError):
                    self.left_out.append(candidate)
                elif self._admit(candidate):
                    tier.append(candidate)
                if len(tier) == enough:
                    break
        return tier

    def _admit(self, candidate: Candidate) -> bool:
        figure = candidate.figure
        if is_from_library(figure):
            if figure.name in self._library_names:
                return False
            self._library_names.add(figure.name)
        if candidate.level not in self._levels:
            self.off_level += 1
        elif self._avoid and self._avoided.like(candidate.views):
            self.avoided += 1
        elif not self._is_twin(candidate):
            if not is_from_library(figure):
                self._own.add(candidate.views, candidate)
            return True
        return False

    def _is_twin(self, candidate: Candidate) -> bool:
        """Whether the candidate duplicates one of the user's figures.

        A duplicate that the user gave is also recorded in `left_out`.
        """
        if not (twins := self._own.like(candidate.views)):
            return False
        figure, twin = candidate.figure, twins[0]
        is_given_twice = twin.required and twin.figure.name == figure.name
        if not is_given_twice and (candidate.required or not is_from_library(figure)):
            cause = msg(
                "it is the same figure as {name}, or very nearly", name=twin.figure.quoted_name
            )
            self.left_out.append(TangramError(cause, place=figure.place))
        return True

    def take(
        self, tiers: Iterable[Tier], places: int, subjects: Subjects, shown: Iterable[Figure] = ()
    ) -> None:
        """Add whole tiers until every place has a candidate. Only the last tier added is optional.

        A library figure counts as a repeat if its subject is `shown`, or an earlier candidate's.
        """
        for tier in filter(None, tiers):
            if len(self.candidates) >= places:
                break
            self._require_all()
            self.candidates += tier
        seen = Counter(subjects.of(figure.name) for figure in shown)
        for candidate in self.candidates:
            subject = subjects.of(candidate.figure.name)
            if is_from_library(candidate.figure):
                candidate.subject = subject
                candidate.repeat = 0 if candidate.required else seen[subject]
            seen[subject] += 1

    def _require_all(self) -> None:
        for candidate in self.candidates:
            candidate.required = True

    def generate(
        self, places: int, seed: int, unlike: Iterable[Figure], piece_set: PieceSet
    ) -> list[Candidate]:
        """Generate and return candidates for the unfilled places. Raise if too few can be found."""
        before, known = len(self.candidates), [*self._avoid, *unlike]
        if before >= places:
            return []
        self._require_all()
        # The generator is given a level only if the user gave levels, as a set may lack some.
        levels: list[int | None] = [None] if self._levels == LEVELS else list(self._levels)
        while levels and (missing := places + _SPARES - len(self.candidates)) > 0:
            for level, count in self._scarcest(levels, missing).items():
                taken = [*known, *(candidate.figure for candidate in self.candidates)]
                made = new_figures(count, level, taken, piece_set, seed, self._jobs)
                new = list(tracked(made, count, "generating"))
                usable = [
                    c for c in prepare_each(new, None, self._jobs) if isinstance(c, Candidate)
                ]
                self.candidates += usable
                if len(new) < count or not usable:
                    levels.remove(level)
        if len(self.candidates) < places:
            cause = msg(
                "the cards need {places} figures, and only {count} different ones were found "
                "for the set {name} at levels {low}-{high}",
                places=places,
                count=len(self.candidates),
                name=quoted(piece_set.name),
                low=self._levels[0],
                high=self._levels[-1],
            )
            widen = msg("Ask for fewer cards, or widen {levels}.", levels=option("levels"))
            raise TangramError(
                cause, msg("Ask for fewer cards.") if self._levels == LEVELS else widen
            )
        return self.candidates[before:]

    def _scarcest(self, levels: Sequence[int | None], count: int) -> Counter[int | None]:
        """How many figures of each level to add, for the levels to be as even as they can."""
        have, missing = Counter[int | None](c.level for c in self.candidates), Counter[int | None]()
        for _ in range(count):
            missing[min(levels, key=lambda level: have[level] + missing[level])] += 1
        return missing


def new_figures(
    count: int,
    level: int | None,
    unlike: Sequence[Figure],
    piece_set: PieceSet,
    seed: int,
    jobs: int | None,
) -> Iterator[Figure]:
    """Up to `count` generated figures that differ from `unlike` in shape and in name.

    There are fewer if the set has no more: some have few figures, or none of this level.
    """
    from tangram_tools.figures.generate.generator import generate

    taken = {figure.name for figure in unlike}
    names = (name for n in itertools.count(1) if (name := f"no. {seed}-{n}") not in taken)
    # Vary the seed, or the generator would start by repeating the figures that it made before.
    stream = random.Random(f"{seed}/{len(unlike)}").getrandbits(32)
    made = generate(count, seed=stream, level=level, avoid=unlike, piece_set=piece_set, jobs=jobs)
    with suppress(TangramError):
        for figure in made:
            yield replace(figure, name=next(names))
