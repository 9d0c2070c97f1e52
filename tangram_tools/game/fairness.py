"""Whether a deck's cards are equally hard."""

import statistics
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from tangram_tools.game.deck import Deck

EVEN_SPREAD = 15.0
"""Points between two cards' totals that nobody would notice: 3 a figure, or 5% in solving time."""
UNFAIR_SPREAD = 50.0
"""Points beyond which one card is harder than another by half a level on every figure."""
_NAMED = 5
"""The most cards that a sentence lists."""


class Balance(StrEnum):
    EVEN = "even"
    UNEVEN = "uneven"
    UNFAIR = "unfair"


@dataclass(frozen=True)
class Fairness:
    totals: Mapping[int, float]
    """By card number."""

    @property
    def usual(self) -> float:
        return round(statistics.median(self.totals.values() or [0]), 1)

    @property
    def spread(self) -> float:
        """The hardest card's total less the easiest one's."""
        return round(max(self.totals.values(), default=0) - min(self.totals.values(), default=0), 1)

    @property
    def verdict(self) -> Balance:
        if self.spread <= EVEN_SPREAD:
            return Balance.EVEN
        return Balance.UNEVEN if self.spread <= UNFAIR_SPREAD else Balance.UNFAIR

    @property
    def odd_cards(self) -> list[int]:
        """Those that keep the deck from being even, the furthest from the usual total first."""
        gaps = {number: abs(total - self.usual) for number, total in self.totals.items()}
        odd = (number for number, gap in gaps.items() if gap > EVEN_SPREAD / 2)
        return [] if self.verdict == Balance.EVEN else sorted(odd, key=lambda n: -gaps[n])

    def in_words(self) -> str:
        """A sentence without its full stop, as an error's cause is."""
        if not (odd := self.odd_cards):
            return f"the cards are even: their totals are within {self.spread:g} of each other"
        named = [f"card {number} totals {self.totals[number]:.0f}" for number in odd[:_NAMED]]
        named += [f"{len(odd) - _NAMED} more are off"] if len(odd) > _NAMED else []
        return (
            f"the cards are {self.verdict}: {', '.join(named)}, beside a usual {self.usual:.0f} "
            f"(a spread of {self.spread:g}, where up to {EVEN_SPREAD:g} is even)"
        )

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "spread": self.spread,
            "usual": self.usual,
            "odd_cards": self.odd_cards,
            "totals": [{"card": number, "total": total} for number, total in self.totals.items()],
        }


def fairness(deck: Deck) -> Fairness:
    return Fairness({card.number: round(card.total, 1) for card in deck.cards})
