"""Whether a deck's cards are equally hard."""

import statistics
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from tangram_tools.game.deck import Deck
from tangram_tools.messages import Message, listed, msg, plural

EVEN_SPREAD = 15.0
"""The largest spread of card totals, in points, that counts as even.

Nobody would notice it: it is 3 points a figure, or 5% in solving time.
"""
UNFAIR_SPREAD = 50.0
"""The spread of card totals, in points, above which a deck is unfair: half a level a figure."""
_NAMED = 5
"""The most cards that a sentence lists."""


class Balance(StrEnum):
    EVEN = "even"
    UNEVEN = "uneven"
    UNFAIR = "unfair"


@dataclass(frozen=True)
class Fairness:
    totals: Mapping[int, float]
    """Each card's total score, by card number."""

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
        """Numbers of the cards that make the deck uneven, furthest from the usual total first."""
        gaps = {number: abs(total - self.usual) for number, total in self.totals.items()}
        odd = (number for number, gap in gaps.items() if gap > EVEN_SPREAD / 2)
        return [] if self.verdict == Balance.EVEN else sorted(odd, key=lambda n: -gaps[n])

    @property
    def heading(self) -> Message:
        if self.verdict == Balance.EVEN:
            return msg("The cards are even")
        if self.verdict == Balance.UNEVEN:
            return msg("The cards are uneven")
        return msg("The deck is unfair")

    @property
    def odd_totals(self) -> Message:
        """A clause that compares the odd cards' totals with the usual total."""
        named = [
            msg("card {number} totals {total:.0f}", number=number, total=self.totals[number])
            for number in self.odd_cards[:_NAMED]
        ]
        if (more := len(self.odd_cards) - _NAMED) > 0:
            named.append(plural("{count} more card is off", "{count} more cards are off", more))
        return msg(
            "{cards}, where a usual card has {usual:.0f} points of difficulty",
            cards=listed(named),
            usual=self.usual,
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
