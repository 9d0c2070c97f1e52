"""Replace one figure of a deck, and leave every other cell as it is."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tangram_tools.errors import TangramError, quoted, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.generate.generator import generate
from tangram_tools.figures.rating.score import LEVELS, level_of
from tangram_tools.game.compose.pool import Candidate, Pool
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck
from tangram_tools.geometry.likeness import LOOK_ALIKE, difference

_NEAR = 5.0
"""Points within which a figure is of like difficulty."""
_EXAMINED, _GENERATED = 300, 40
_SAME_THEME, _LOOK_ALIKE = 1.0, 4.0
"""Points of difference in score that are worth paying to avoid each on the card."""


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

    With `fill`, a figure is generated if none of them is near.
    """
    holder, old = find_cell(deck, card, colour)
    in_deck = [cell.figure for _, cell in deck.cells()]
    low, high = _band_limits(deck, old.colour)

    def suitable(offered: Iterable[Figure]) -> list[Candidate]:
        pool = Pool(LEVELS, in_deck, None, jobs)
        pool.draw_from(list(offered), _EXAMINED)
        if not fill and pool.left_out and not pool.candidates:
            raise pool.left_out[0]
        return [candidate for candidate in pool.candidates if low < candidate.score < high]

    candidates = suitable(random.Random(seed).sample(figures, len(figures)))
    if fill and all(abs(candidate.score - old.score) > _NEAR for candidate in candidates):
        new = generate(
            _GENERATED,
            seed=seed,
            level=level_of(old.score),
            avoid=in_deck,
            piece_set=deck.piece_set,
            jobs=jobs,
        )
        names = {figure.name for figure in in_deck}
        candidates += suitable(figure for figure in new if figure.name not in names)
    if not candidates:
        raise TangramError(
            f"no figure offered is new to the deck and scores from {max(low, 0):g} to "
            f"{min(high, 100):g}, as a {old.colour} one must",
            "Offer others; `tangram rate` gives their scores.",
            f"card {card}, figure {quoted(old.figure.name)}",
        )
    best = min(candidates, key=lambda candidate: _mismatch(candidate, old, holder))
    cells = tuple(best.as_cell(old.colour) if cell is old else cell for cell in holder.cells)
    cards = (replace(each, cells=cells) if each is holder else each for each in deck.cards)
    return replace(deck, cards=tuple(cards))


def find_cell(deck: Deck, card: int, colour: str) -> tuple[Card, Cell]:
    holder = next((each for each in deck.cards if each.number == card), None)
    if holder is None:
        raise TangramError(f"there is no card {card}", "`tangram deck show` lists the cards.")
    for cell in holder.cells:
        if cell.colour == colour.lower():
            return holder, cell
    if colour.lower() not in list(Colour):
        raise unknown("colour", colour, Colour)
    raise TangramError(
        f"card {card} has no {colour.lower()} figure",
        "Copy one in from another card, and then swap that.",
    )


def _band_limits(deck: Deck, colour: Colour) -> tuple[float, float]:
    """The scores between which a figure of this colour keeps the bands apart."""
    order = list(Colour)
    cells = deck.cells() if deck.colouring == Colouring.BANDED else ()
    ranks = [(order.index(c.colour) - order.index(colour), c.score) for _, c in cells]
    return (
        max((score for rank, score in ranks if rank < 0), default=-1.0),
        min((score for rank, score in ranks if rank > 0), default=101.0),
    )


def _mismatch(candidate: Candidate, old: Cell, holder: Card) -> float:
    figure = candidate.figure
    others = [cell.figure for cell in holder.cells if cell is not old]
    mismatch = abs(candidate.score - old.score)
    if mismatch > 2 * _NEAR:
        return mismatch + _SAME_THEME + _LOOK_ALIKE
    return (
        mismatch
        + _SAME_THEME * any(figure.theme == other.theme for other in others)
        + _LOOK_ALIKE * any(difference(figure.outline, o.outline) < LOOK_ALIKE for o in others)
    )
