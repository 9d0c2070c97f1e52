"""Replace one figure of a deck, and leave every other cell as it is."""

import itertools
import random
import statistics
from collections.abc import Iterator, Sequence

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import level_of
from tangram_tools.figures.subjects import Subjects
from tangram_tools.game.compose.candidates import (
    Candidate,
    index_of,
    prepare_each,
    prepared_or_error,
)
from tangram_tools.game.compose.library import (
    allowed_in,
    has_theme,
    is_from_library,
    is_plain,
    shared_themes,
)
from tangram_tools.game.compose.pool import new_figures
from tangram_tools.game.deck import Card, Cell, Colouring, Deck, Place, on_card
from tangram_tools.geometry.likeness import LOOK_ALIKE
from tangram_tools.messages import msg

_NEAR, _NEAR_ENOUGH = 5.0, 10.0
"""Score gaps, in points. Within the first, a figure counts as equally difficult.

Within the second, it is still preferred to a generated figure.
"""
_EXAMINED, _GENERATED = 500, 40
"""The most of the user's figures that are rated, and the most figures that are generated."""
_RIVALS = 8
"""The most figures that repeated swaps of one place cycle through."""


def swapped(
    deck: Deck,
    place: Place,
    figures: Sequence[Figure],
    subjects: Subjects,
    *,
    fill: bool = True,
    seed: int = 0,
    jobs: int | None = 1,
) -> Deck:
    """Return the deck with the figure at `place` replaced by a new one, of similar difficulty.

    Of the few `figures` that suit best, the one whose name comes next in the alphabet is taken. So
    swapping again brings another figure, and not the first one back. With `fill`, a figure is
    generated if none is near enough.
    """
    card, old = deck.card(place[0]), deck.cell(*place)
    offered = [figure for figure in allowed_in(deck, figures) if figure.piece_set == deck.piece_set]
    own = [figure for figure in offered if not is_from_library(figure)]
    sample = random.Random(seed).sample(own, min(len(own), _EXAMINED))
    examined = [
        *prepare_each(sample, None, jobs),
        *prepare_each([*filter(is_from_library, offered)]),
    ]
    usable = [each for each in examined if isinstance(each, Candidate)]
    vacancy = _Vacancy(deck, card, old, offered, subjects)
    if rivals := vacancy.rivals(usable):
        new = min(
            rivals, key=lambda rival: (rival.figure.name <= old.figure.name, rival.figure.name)
        )
        return deck.with_cells({place: new.as_cell(old.colour)})
    if fill:
        usable += vacancy.generated([*figures, *(c.figure for _, c in deck.cells())], seed)
    for new in filter(vacancy.admits, sorted(usable, key=vacancy.gap)):
        return deck.with_cells({place: new.as_cell(old.colour)})
    if not usable and examined and isinstance(examined[0], TangramError):
        raise examined[0]
    raise TangramError(
        msg(
            "no figure offered is new to the deck and scores from {low} to {high}, "
            "as the colour {colour} needs",
            low=vacancy.low,
            high=vacancy.high,
            colour=old.colour.label,
        ),
        msg("Offer other figures."),
        on_card(card.number, old.figure),
    )


class _Vacancy:
    """The place being refilled, and what its new figure should be like."""

    def __init__(
        self, deck: Deck, card: Card, old: Cell, offered: Sequence[Figure], subjects: Subjects
    ) -> None:
        self._piece_set, self._subjects, self._themes = (
            deck.piece_set,
            subjects,
            shared_themes(deck),
        )
        self._in_deck = index_of(_originals([cell.figure for _, cell in deck.cells()], offered))
        self._on_card = index_of(cell.figure for cell in card.cells if cell is not old)
        self._shown = {subjects.of(c.figure.name) for _, c in deck.cells() if c is not old}
        self.low, self.high = _band_limits(deck, old)
        # Aiming at the other cards' total keeps the card from drifting as it is swapped again.
        totals = [other.total for other in deck.cards if other is not card] or [card.total]
        even = old.score + statistics.median(totals) - card.total
        is_astray = not self.low <= old.score <= self.high
        aim = even if is_astray or abs(even - old.score) <= _NEAR else old.score
        self._aim = min(max(aim, self.low), self.high)

    def gap(self, candidate: Candidate) -> float:
        return abs(candidate.score - self._aim)

    def admits(self, candidate: Candidate) -> bool:
        return self.low <= candidate.score <= self.high and not self._in_deck.like(candidate.views)

    def rivals(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Shortlist the replacements: the fewest drawbacks first, and then the nearest in score.

        All are of the best `_kind` on offer. The runner-up is kept even if it has more drawbacks,
        so that a second swap has a choice.
        """
        near = [candidate for candidate in candidates if self.gap(candidate) <= _NEAR_ENOUGH]
        near.sort(key=lambda each: (self._kind(each), self._drawbacks(each), self.gap(each)))
        best = list(itertools.islice(filter(self.admits, near), _RIVALS))
        best = [each for each in best if self._kind(each) == self._kind(best[0])]
        return [each for each in best if self._drawbacks(each) <= self._drawbacks(best[:2][-1])]

    def _kind(self, candidate: Candidate) -> tuple[bool, bool]:
        """A sort key: whether the figure is outside the deck's themes, and whether it is plain."""
        figure = candidate.figure
        return not has_theme(figure, self._themes), is_plain(figure, self._themes)

    def _drawbacks(self, candidate: Candidate) -> tuple[bool, bool, bool]:
        return (
            self.gap(candidate) > _NEAR,
            self._subjects.of(candidate.figure.name) in self._shown,
            bool(self._on_card.like(candidate.views, LOOK_ALIKE)),
        )

    def generated(self, unlike: Sequence[Figure], seed: int) -> Iterator[Candidate]:
        """Yield generated figures that may take the place, until one is near the wanted score."""
        made = new_figures(_GENERATED, level_of(self._aim), unlike, self._piece_set, seed, jobs=1)
        for new in map(prepared_or_error, made):
            if isinstance(new, Candidate) and self.admits(new):
                yield new
                if self.gap(new) <= _NEAR:
                    return


def _originals(copies: Sequence[Figure], figures: Sequence[Figure]) -> Iterator[Figure]:
    """Yield each copy's unchanged original if there is one, or else the copy itself.

    A library figure is quicker to compare than the copy of it that a deck file holds.
    """
    named = {figure.name: figure for figure in figures}
    for copy in copies:
        original = named.get(copy.name, copy)
        yield original if copy.is_copy_of(original) else copy


def _band_limits(deck: Deck, old: Cell) -> tuple[float, float]:
    """The lowest and highest score that `old`'s place may have without overlapping another band."""
    cells = deck.cells() if deck.colouring == Colouring.BANDED else ()
    steps = [(c.colour.rank - old.colour.rank, c.score) for _, c in cells if not c.pinned]
    return (
        max((score for step, score in steps if step < 0), default=0.0),
        min((score for step, score in steps if step > 0), default=100.0),
    )
