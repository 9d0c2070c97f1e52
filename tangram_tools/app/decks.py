"""Look at a deck, and check it."""

from dataclasses import dataclass

from tangram_tools.app.answers import pieces_json
from tangram_tools.errors import TangramError
from tangram_tools.game.check import check_deck
from tangram_tools.game.deck import Card, Deck


@dataclass(frozen=True)
class Checked:
    deck: Deck
    faults: list[TangramError]

    def as_json(self) -> dict[str, object]:
        return {"cards": len(self.deck.cards), "faults": [f.as_json() for f in self.faults]}


def check(deck: Deck) -> Checked:
    return Checked(deck, check_deck(deck))


def deck_json(deck: Deck) -> dict[str, object]:
    head = {"title": deck.title, "colours": deck.colouring, "set": deck.piece_set.name}
    return {**head, "cards": [_card_json(card) for card in deck.cards]}


def _card_json(card: Card) -> dict[str, object]:
    figures = [
        {
            "name": cell.figure.name,
            "colour": cell.colour,
            "score": cell.score,
            "level": cell.level,
            "theme": cell.figure.theme,
            "pieces": pieces_json(cell.pieces),
        }
        for cell in card.cells
    ]
    return {"number": card.number, "total": round(card.total, 1), "figures": figures}


def balance_picture(deck: Deck, kind: str) -> bytes:
    from tangram_tools.drawing.charts import plot_balance

    return plot_balance(deck, kind)
