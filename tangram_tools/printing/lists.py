"""The lists that people type in options: of cards, and of numbers of hints."""

import re
from collections.abc import Sequence

from tangram_tools.errors import TangramError
from tangram_tools.game.deck import Card
from tangram_tools.messages import quoted


def chosen_cards(cards: tuple[Card, ...], wanted: Sequence[int] | str | None) -> tuple[Card, ...]:
    """The cards that a list such as "7,12-14" names, in the deck's order."""
    if wanted is None:
        return cards
    text = wanted if isinstance(wanted, str) else ",".join(map(str, wanted))
    numbers = {card.number for card in cards}
    picked: set[int] = set()
    for part in text.strip(", ").split(","):
        found = re.fullmatch(r"\s*([0-9]{1,20})\s*(?:[-–]\s*([0-9]{1,20})\s*)?", part)
        if not found:
            raise TangramError(
                f"{quoted(part)} is not a card's number or a range", "Write them as in 7,12-14."
            )
        first, last = sorted((int(found[1]), int(found[2] or found[1])))
        within = {number for number in numbers if first <= number <= last}
        if not within:
            raise TangramError(
                f"the deck has no card {part.strip()}",
                f"Its cards are numbered from {min(numbers)} to {max(numbers)}.",
            )
        picked |= within
    return tuple(card for card in cards if card.number in picked)


def hint_counts(wanted: int | Sequence[int] | str | None, pieces: int) -> tuple[int, ...]:
    """The numbers of pieces that a list such as "0,2,all" draws in, in its own order."""
    if wanted is None:
        return ()
    text = str(wanted) if isinstance(wanted, int | str) else ",".join(map(str, wanted))
    known = {"none": 0, "all": pieces} | {str(count): count for count in range(pieces + 1)}
    words = re.split(r"[\s,;]+", text.lower().strip(" ,;"))
    for word in words:
        if word not in known:
            raise TangramError(
                f"{quoted(word)} pieces cannot be drawn in",
                f"Give 0 to {pieces}, or all; or a list, as in 0,1,2.",
            )
    return tuple(dict.fromkeys(known[word] for word in words))
