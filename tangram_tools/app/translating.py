"""Names in a language that a deck was saved without."""

from dataclasses import replace

from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Deck
from tangram_tools.storage.library import every_figure


def with_library_names(deck: Deck, lang: str) -> Deck:
    """A figure whose English and French names are both a library figure's gets its other names."""
    if all(lang in cell.figure.names or not cell.figure.name_fr for _, cell in deck.cells()):
        return deck
    known = {(figure.name, figure.name_fr): figure.other_names for figure in every_figure()}

    def named(figure: Figure) -> Figure:
        others = known.get((figure.name, figure.name_fr), {})
        return replace(figure, other_names={**others, **figure.other_names})

    cards = (
        replace(card, cells=tuple(replace(cell, figure=named(cell.figure)) for cell in card.cells))
        for card in deck.cards
    )
    return replace(deck, cards=tuple(cards))
