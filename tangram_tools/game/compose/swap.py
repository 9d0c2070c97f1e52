"""Replace one figure of a deck, and leave every other cell as it is."""

import itertools
import random
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import level_of
from tangram_tools.game.compose.filling import new_figures
from tangram_tools.game.compose.flaws import Flaws, tenths
from tangram_tools.game.compose.pool import Candidate, index_of, prepare, prepare_each
from tangram_tools.game.deck import Card, Cell, Colouring, Deck
from tangram_tools.game.places import find_card, find_cell, with_cells
from tangram_tools.geometry.outline import WELD
from tangram_tools.messages import quoted

_NEAR = 5.0
"""Points within which a figure is of like difficulty."""
_EXAMINED, _GENERATED = 500, 40
_RIVALS = 8
"""The figures nearest in score, of which the one that best suits the card is taken."""


def swap_figure(
    deck: Deck,
    card: int,
    colour: str,
    figures: Sequence[Figure],
    *,
    fill: bool = True,
    seed: int = 0,
    jobs: int | None = 1,
) -> Deck:
    """The deck with one cell given to the nearest in difficulty of `figures` that it lacks.

    A deck of one theme keeps to it if it can.
    With `fill`, a figure is generated if none of them is near.
    """
    old, in_deck = find_cell(deck, card, colour), [cell.figure for _, cell in deck.cells()]
    own = [figure for figure in figures if figure.piece_set == deck.piece_set]
    (low, high), known = _band_limits(deck, old), index_of(_originals(in_deck, own))

    def gap(candidate: Candidate) -> float:
        return abs(candidate.score - old.score)

    def suitable(offered: Iterable[Candidate | TangramError]) -> Iterator[Candidate]:
        usable = (c for c in offered if isinstance(c, Candidate) and low <= c.score <= high)
        return (candidate for candidate in usable if not known.like(candidate.views))

    sample = random.Random(seed).sample(own, min(len(own), _EXAMINED))
    examined = list(prepare_each(sample, None, jobs))
    usable = sorted((c for c in examined if isinstance(c, Candidate)), key=gap)
    themes = set(old.figure.themes).intersection(*(figure.themes for figure in in_deck))
    in_keeping = [c for c in usable if themes.intersection(c.figure.themes) and gap(c) <= 2 * _NEAR]
    rivals = [*suitable(in_keeping)][:_RIVALS] or [*itertools.islice(suitable(usable), _RIVALS)]
    is_content = rivals and (rivals[0] in in_keeping or gap(rivals[0]) <= _NEAR)
    if fill and not is_content:
        made = new_figures(_GENERATED, level_of(old.score), in_deck, deck.piece_set, seed, jobs=1)
        for new in suitable(map(prepare, made)):
            rivals.append(new)
            if gap(new) <= _NEAR:
                break
    if not rivals:
        if not usable and not fill and examined and isinstance(examined[0], TangramError):
            raise examined[0]
        raise TangramError(
            f"no figure offered is new to the deck and scores from {low:g} to {high:g}, "
            f"as a {old.colour} one must",
            "Offer others; `tangram rate` gives their scores.",
            f"card {card}, figure {quoted(old.figure.name)}",
        )
    best = _best_on(find_card(deck, card), old, rivals)
    return with_cells(deck, {(card, colour): best.as_cell(old.colour)})


def _originals(copies: Sequence[Figure], figures: Sequence[Figure]) -> Iterator[Figure]:
    """Each copy, or the figure that it was saved from, whose likeness may be known already."""
    named = {figure.name: figure for figure in figures}
    for copy in copies:
        original = named.get(copy.name, copy)
        a, b = ([c for piece in f.solution or () for c in piece.corners] for f in (copy, original))
        is_same = len(a) == len(b) and all(abs(p - q) <= WELD for p, q in zip(a, b, strict=True))
        yield original if is_same else copy


def _band_limits(deck: Deck, old: Cell) -> tuple[float, float]:
    """The scores that keep the bands apart. A figure that is pinned outside its own is ignored."""
    cells = deck.cells() if deck.colouring == Colouring.BANDED else ()
    ranks = [(c.colour.rank - old.colour.rank, c) for _, c in cells]
    sound = [(r, c.score) for r, c in ranks if not c.pinned or r * (c.score - old.score) >= 0]
    return (
        max((score for rank, score in sound if rank < 0), default=0.0),
        min((score for rank, score in sound if rank > 0), default=100.0),
    )


def _best_on(card: Card, old: Cell, rivals: Sequence[Candidate]) -> Candidate:
    """The one that, in place of `old`, leaves the card with the fewest flaws."""
    others = [Candidate.of(cell) for cell in card.cells if cell is not old]
    flaws = Flaws([*others, *rivals], [*(other.score for other in others), old.score])
    cards = np.array([[*range(len(others)), len(others) + rival] for rival in range(len(rivals))])
    return rivals[int(flaws.of(cards, tenths(card.total)).argmin())]
