"""Figures put on cards just as they were named, with none of the balancing of a deck."""

from collections.abc import Sequence
from itertools import combinations

from tangram_tools.errors import Code, TangramError, quoted
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import Rating, rate
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck
from tangram_tools.progress import tracked

MAX_FIGURES = 1000


def loose_cards(figures: Sequence[Figure], *, numbered: bool) -> Deck:
    """Five to a card, and the rest on the last. A card that is not to be printed has number 0."""
    if not 1 <= len(figures) <= MAX_FIGURES:
        cure = f"Print 1 to {MAX_FIGURES:,} at a time."
        raise TangramError(f"there are {len(figures):,} figures", cure, code=Code.OVER_LIMIT)
    for figure in figures:
        if figure.piece_set != figures[0].piece_set:
            raise TangramError(
                f"it is for the piece set {quoted(figure.piece_set.name)}, and "
                f"{quoted(figures[0].name)} is for {quoted(figures[0].piece_set.name)}",
                "Print the figures of each set on their own.",
                figure.place,
            )
    exact = map(make_exact, tracked(figures, len(figures), "solving"))
    rated, size = [(figure, rate(figure)) for figure in exact], len(Colour)
    cards = (
        Card(number * numbered, _cells(rated[start : start + size]))
        for number, start in enumerate(range(0, len(rated), size), 1)
    )
    return Deck(tuple(cards), colouring=Colouring.MIXED)


def _cells(rated: Sequence[tuple[Figure, Rating]]) -> tuple[Cell, ...]:
    """The colours rise with the scores, and keep as near as they can to the figures' levels."""
    ranked = sorted(range(len(rated)), key=lambda index: rated[index][1].score)
    levels = min(
        combinations(range(1, len(Colour) + 1), len(rated)),
        key=lambda taken: sum(
            abs(rated[i][1].level - level) for i, level in zip(ranked, taken, strict=True)
        ),
    )
    colours = {index: list(Colour)[level - 1] for index, level in zip(ranked, levels, strict=True)}
    return tuple(
        Cell(colours[index], figure, rating.score, rating.level)
        for index, (figure, rating) in enumerate(rated)
    )
