"""Lay a text on cards, in tangram letters, so that those cards are as hard as the others.

Each word starts a new card, and a card's letters take its colours in reading order. Letters differ
much in difficulty, so a word is spread over more cards if it takes pictures to level the totals.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tangram_tools.errors import TangramError
from tangram_tools.game.compose.candidates import Candidate, Row, prepared
from tangram_tools.game.compose.dealing import band_quantiles
from tangram_tools.game.compose.library import Library
from tangram_tools.game.deck import Colour
from tangram_tools.game.fairness import EVEN_SPREAD
from tangram_tools.game.letters import FIGURE_NAMES, words_of
from tangram_tools.messages import msg, quoted

_LEEWAY = 25
"""Points by which the cards' total may differ from the usual one, to keep a word on fewer cards."""
_BAND_MARGIN = 0.1
"""The share at each end of a band that is ignored, because few figures score there."""


class Spelt(NamedTuple):
    rows: list[Row]
    """The letters of each card, with their colours."""
    total: float
    """The total that suits all those cards."""


class Spelling:
    def __init__(self, text: str, library: Library) -> None:
        self._text, self._words = text, words_of(text)
        figures = {figure.name: figure for figure in library.figures}
        if not self._words:
            cause = msg("{text} has no letter to spell", text=quoted(text))
            raise TangramError(cause, msg("Give a name or a number."))
        if not {FIGURE_NAMES[letter] for letter in "".join(self._words)} <= figures.keys():
            raise TangramError(
                msg("this piece set has no tangram letters for {text}", text=quoted(text)),
                msg("Use the classic set, or spell nothing."),
            )
        # Each is a copy of the figure, so that two of one letter can be told apart.
        self.letters = [
            replace(prepared(replace(figures[FIGURE_NAMES[letter]])), letter=letter)
            for letter in "".join(self._words)
        ]
        self.fewest_cards = sum(math.ceil(len(word) / len(Colour)) for word in self._words)

    def laid(self, pool: Sequence[Candidate], most_cards: int, total: float | None = None) -> Spelt:
        """Lay the letters on the fewest cards that the pool's figures can bring to an equal total.

        They aim at `total` if it is given, and otherwise at a total near the pool's usual one.
        """
        if most_cards < self.fewest_cards:
            raise TangramError(
                msg(
                    "{text} needs {needed} cards, and {count} are free",
                    text=quoted(self._text),
                    needed=self.fewest_cards,
                    count=most_cards,
                ),
                msg("Ask for more cards, or spell less."),
            )
        bands = _Reach(pool if len(pool) >= len(Colour) else [*pool, *self.letters])
        totals = [bands.usual + step for step in sorted(range(-_LEEWAY, _LEEWAY + 1), key=abs)]
        tried = []
        for cards in range(self.fewest_cards, min(most_cards, len(self.letters)) + 1):
            runs = self._runs(cards)
            miss, _, aim = min(
                (max(bands.best_colours(run, aim)[0] for run in runs), order, aim)
                for order, aim in enumerate(totals if total is None else [total])
            )
            tried.append((miss, Spelt([bands.coloured(run, aim) for run in runs], aim)))
            if miss <= EVEN_SPREAD / 2:
                break
        return min(tried, key=lambda each: each[0])[1]

    def _runs(self, cards: int) -> list[Row]:
        """Split the letters over this many cards, as evenly as the words allow."""
        lengths = list(map(len, self._words))
        shares = [math.ceil(length / len(Colour)) for length in lengths]
        while sum(shares) < cards:
            shares[max(range(len(shares)), key=lambda word: lengths[word] / shares[word])] += 1
        letters = iter(self.letters)
        return [
            list(itertools.islice(letters, length // share + (card < length % share)))
            for length, share in zip(lengths, shares, strict=True)
            for card in range(share)
        ]


class _Reach:
    """The totals that a card of letters can reach, with a picture on each of its other colours."""

    def __init__(self, pool: Sequence[Candidate]) -> None:
        self._lows, self._middles, self._highs = (
            band_quantiles(pool, share) for share in (_BAND_MARGIN, 0.5, 1 - _BAND_MARGIN)
        )
        self.usual = round(sum(self._middles), 1)

    def best_colours(self, run: Row, total: float) -> tuple[float, tuple[int, ...]]:
        """Return the fewest points by which the card misses `total`, and its letters' columns.

        Ties go to columns that are side by side, and then to those that need the most average
        pictures.
        """
        wanted = total - sum(letter.score for letter in run)
        ways = []
        for columns in itertools.combinations(range(len(Colour)), len(run)):
            low, middle, high = (
                sum(score for column, score in enumerate(scores) if column not in columns)
                for scores in (self._lows, self._middles, self._highs)
            )
            miss = max(low - wanted, wanted - high, 0)
            ways.append((miss, columns[-1] - columns[0], abs(middle - wanted), columns))
        miss, *_, columns = min(ways)
        return miss, columns

    def coloured(self, run: Row, total: float) -> Row:
        colours = (list(Colour)[column] for column in self.best_colours(run, total)[1])
        return [
            replace(letter, chosen=True, pinned=True, colour=colour)
            for letter, colour in zip(run, colours, strict=True)
        ]
