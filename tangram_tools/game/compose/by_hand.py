"""Complete a deck that a person has begun, and even out one that they have changed."""

import bisect
import random
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import LEVELS
from tangram_tools.game.check import overlapping_bands, refuse_unplayable, repeats
from tangram_tools.game.compose.bands import Band, Row
from tangram_tools.game.compose.dealing import card_of, deal
from tangram_tools.game.compose.levelling import levelled
from tangram_tools.game.compose.mixing import mixed
from tangram_tools.game.compose.pool import Candidate, Pool, prepared
from tangram_tools.game.deck import Cell, Colour, Colouring, Deck, by_colour, check_size
from tangram_tools.game.draft import Choice, Draft
from tangram_tools.game.fairness import Balance, fairness
from tangram_tools.messages import quoted
from tangram_tools.pieces.piece_set import PieceSet

_EXAMINED = 500
"""Figures to choose from, beyond the number of empty places."""


def completed(draft: Draft, figures: Sequence[Figure]) -> Deck:
    """Every chosen figure stays on its card. Empty places take `figures`, or generated ones.

    Unless the draft says which, colours are bands if its choices allow that, and else mixed.
    """
    check_size(len(draft.cards))
    chosen = [_chosen_for(number, entries, draft.piece_set) for number, entries in draft.cards]
    empty, rng = draft.empty_places, random.Random(draft.head.seed)
    given = [
        (number, c.figure)
        for (number, _), row in zip(draft.cards, chosen, strict=True)
        for c in row
    ]
    for fault in repeats(given):
        raise TangramError(fault.cause, "Keep only one of the two.", fault.place)
    pool = Pool(LEVELS, [figure for _, figure in given] if empty else (), None, jobs=1)
    pool.draw_from(rng.sample(figures, len(figures)), empty + _EXAMINED)
    pool.fill(empty, draft.head.seed, figures, draft.piece_set)

    def dealt(colouring: Colouring) -> Deck:
        rows = deal(pool.candidates, chosen, colouring, rng)
        cards = (card_of(number, row) for (number, _), row in zip(draft.cards, rows, strict=True))
        return replace(draft.head, cards=tuple(cards), colouring=colouring)

    def drawbacks(deck: Deck) -> tuple[bool, int]:
        return any(overlapping_bands(deck)), list(Balance).index(fairness(deck).verdict)

    deck = dealt(draft.head.colouring)
    if draft.colouring_is_given or not any(drawbacks(deck)):
        return deck
    return min(deck, dealt(Colouring.MIXED), key=drawbacks)


def _chosen_for(number: int, entries: Sequence[Cell | Choice], piece_set: PieceSet) -> Row:
    with inside(f"card {number}"):
        if len(entries) > len(Colour):
            raise TangramError(f"it has {len(entries)} figures", f"Keep at most {len(Colour)}.")
        for colour, count in Counter(entry.colour for entry in entries if entry.colour).items():
            if count > 1:
                names = " and ".join(quoted(e.figure.name) for e in entries if e.colour == colour)
                raise TangramError(f"{names} are both {colour}", "Give each its own colour.")
        return [
            replace(
                Candidate.of(entry)
                if isinstance(entry, Cell)
                else prepared(entry.figure.for_set(piece_set)),
                chosen=True,
                colour=entry.colour,
                pinned=entry.pinned,
            )
            for entry in entries
        ]


def rebalanced(
    deck: Deck, spares: Sequence[Figure] = (), colouring: Colouring | None = None, seed: int = 0
) -> Deck:
    """Even out the totals, changing few cards and no pinned place.

    Figures move between cards, and give way to `spares` where that helps.
    """
    refuse_unplayable(deck)
    rng, colouring = random.Random(seed), colouring or deck.colouring
    in_order = map(by_colour, deck.cards)
    rows = [list(map(Candidate.of, cells)) for cells in in_order]
    if colouring == Colouring.BANDED:
        _sort_into_bands(rows)
    elif deck.colouring == Colouring.BANDED:
        rows = mixed(rows, rng)
    pool = Pool(LEVELS, [cell.figure for _, cell in deck.cells()] if spares else (), None, 1)
    pool.draw_from(rng.sample(spares, len(spares)), _EXAMINED)
    rows = levelled(rows, _bands(rows, pool.candidates, colouring), rng, sparing=True)
    cards = [card_of(card.number, row) for card, row in zip(deck.cards, rows, strict=True)]
    kept = (
        a if set(a.cells) == set(b.cells) else b for a, b in zip(deck.cards, cards, strict=True)
    )
    return replace(deck, cards=tuple(kept), colouring=colouring)


def _sort_into_bands(rows: list[Row]) -> None:
    """Move each unpinned figure that is in the wrong column to a place left by another such."""
    places = [(row, rank) for rank in range(len(Colour)) for row in rows if not row[rank].pinned]
    by_score = sorted(places, key=lambda place: place[0][place[1]].score)
    strays = [
        (row, rank, row[rank], due)
        for (row, rank), (_, due) in zip(by_score, places, strict=True)
        if rank != due
    ]
    vacated = sorted(strays, key=lambda stray: stray[1])
    for (row, rank, _, _), (_, _, candidate, _) in zip(vacated, strays, strict=True):
        row[rank] = candidate


def _bands(rows: Sequence[Row], spares: Sequence[Candidate], colouring: Colouring) -> list[Band]:
    """The columns as they stand, each with the spares that keep it apart from the others."""
    columns = [[candidate.score for candidate in column] for column in zip(*rows, strict=True)]
    centres = list(map(statistics.median, columns))
    if colouring == Colouring.MIXED:
        return [Band(centre, list(spares)) for centre in centres]
    tops = [
        max((row[rank].score for row in rows if not row[rank].pinned), default=centres[rank])
        for rank in range(len(Colour) - 1)
    ]
    return [
        Band(centre, [spare for spare in spares if bisect.bisect_left(tops, spare.score) == rank])
        for rank, centre in enumerate(centres)
    ]
