"""Look at a deck, and check it."""

from dataclasses import dataclass

from tangram_tools.app.answers import pieces_json
from tangram_tools.errors import TangramError
from tangram_tools.game.check import check_deck, overlapping_bands
from tangram_tools.game.deck import Card, Colour, Deck
from tangram_tools.game.fairness import Balance, Fairness
from tangram_tools.game.fairness import fairness as fairness

_STRAYS_NAMED = 3
REBALANCE = "Even it out with `tangram deck rebalance`, after unpinning figures if need be."


@dataclass(frozen=True)
class Checked:
    deck: Deck
    faults: list[TangramError]
    fairness: Fairness

    def as_json(self) -> dict[str, object]:
        return {
            "cards": len(self.deck.cards),
            "faults": [fault.as_json() for fault in self.faults],
            "fairness": self.fairness.as_json(),
        }


def check(deck: Deck) -> Checked:
    """Uneven cards are told of, but only unfair ones are a fault."""
    faults, fair = check_deck(deck), fairness(deck)
    if fair.verdict == Balance.UNFAIR and all(len(c.cells) == len(Colour) for c in deck.cards):
        faults.append(TangramError(fair.in_words(), REBALANCE))
    return Checked(deck, faults, fair)


def notes_on_balance(deck: Deck) -> list[str]:
    """What to tell a person who has made or changed a deck. Nothing, if it is fair."""
    fair, strays = fairness(deck), list(overlapping_bands(deck))
    notes = [f"Mind {fault.place}: {fault.cause}." for fault in strays[:_STRAYS_NAMED]]
    if len(strays) > _STRAYS_NAMED:
        notes.append(f"So do {len(strays) - _STRAYS_NAMED} more: `tangram deck check` lists them.")
    if fair.verdict != Balance.EVEN:
        notes.append(f"Mind that {fair.in_words()}.")
    return notes


def deck_json(deck: Deck) -> dict[str, object]:
    head = {"title": deck.title, "colours": deck.colouring, "set": deck.piece_set.name}
    cards = [_card_json(card) for card in deck.cards]
    return {**head, "shout": deck.shout, "cards": cards, "fairness": fairness(deck).as_json()}


def _card_json(card: Card) -> dict[str, object]:
    figures = [
        {
            "name": cell.figure.name,
            "colour": cell.colour,
            "score": cell.score,
            "level": cell.level,
            "theme": cell.figure.theme,
            "pinned": cell.pinned,
            "pieces": pieces_json(cell.pieces),
        }
        for cell in card.cells
    ]
    return {"number": card.number, "total": round(card.total, 1), "figures": figures}


def balance_picture(deck: Deck, kind: str) -> bytes:
    from tangram_tools.drawing.charts import plot_balance

    return plot_balance(deck, kind)
