"""Complete a deck that a person has begun, and even out one that they have changed."""

import bisect
import itertools
import random
import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace

from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.subjects import Subjects
from tangram_tools.game.check import refuse_unplayable, repeats, shared_colour, wrong_colours
from tangram_tools.game.compose.candidates import Band, Candidate, Row, card_of, prepared
from tangram_tools.game.compose.dealing import Target, deal
from tangram_tools.game.compose.levelling import levelled
from tangram_tools.game.compose.library import (
    Library,
    allowed_in,
    has_theme,
    is_from_library,
    is_plain,
    shared_themes,
)
from tangram_tools.game.compose.mixing import mixed
from tangram_tools.game.compose.pool import Pool, Tier
from tangram_tools.game.compose.spelling import Spelling
from tangram_tools.game.deck import (
    MAX_CARDS,
    Card,
    Cell,
    Colour,
    Colouring,
    Deck,
    by_colour,
    check_size,
    on_card,
)
from tangram_tools.game.draft import Draft, DraftCard, UnratedCell
from tangram_tools.game.fairness import Balance, fairness
from tangram_tools.messages import msg

_SPARES = 500
"""The most figures that a rebalance takes as possible replacements."""


def solved(draft: Draft) -> Draft:
    """Return the draft with its unrated figures made exact for the deck's piece set.

    `completed` puts these same `Figure` objects in the deck, so they can be traced by identity.
    """
    cards, piece_set = [], draft.piece_set
    for card in draft.cards:
        with inside(on_card(card.number)):
            cells = [
                c
                if isinstance(c, Cell)
                else replace(c, figure=make_exact(c.figure.for_set(piece_set)))
                for c in card.cells
            ]
        cards.append(card._replace(cells=cells))
    return replace(draft, cards=cards, given_set=piece_set)


def completed(draft: Draft, library: Library) -> Deck:
    """Make a deck from a solved draft: its figures keep their cards, and the library fills gaps.

    If the draft names no colouring, it is banded, unless mixed colours suit its figures better.
    """
    rng, shown = random.Random(draft.head.seed), [cell.figure for cell in draft.cells]
    damaged = [c for c in draft.cards if not c.is_by_hand and len(c.cells) < len(Colour)]
    rows = [(card.number, _row_of(card)) for card in draft.cards if card not in damaged]
    for fault in repeats(
        (card.number, cell.figure) for card in draft.cards for cell in card.cells if not cell.letter
    ):
        raise fault
    pool, tiers, target = Pool(rng), list[Tier](), Target()
    if draft.lacks_letters or any(card.places_to_fill for card in draft.cards):
        spelling = Spelling(draft.head.spell, library) if draft.lacks_letters else None
        shown += [letter.figure for letter in spelling.letters] if spelling else []
        pool = Pool(rng, avoid=shown)
        found = pool.examine(allowed_in(draft.head, library.figures))
        tiers = [[c for c in found if is_plain(c.figure) == plain] for plain in (False, True)]
        if spelling:
            rows, target = _with_letters(draft, rows, spelling, tiers[0])
    check_size(len(rows) + len(damaged))
    places = sum(len(Colour) - len(row) for _, row in rows)
    pool.take(tiers, places, library.subjects, shown)
    pool.generate(places, draft.head.seed, library.figures, draft.piece_set)

    def dealt(colouring: Colouring) -> Deck:
        full = (
            deal(pool.candidates, [row for _, row in rows], colouring, rng, target) if rows else []
        )
        cards = [card_of(number, row) for (number, _), row in zip(rows, full, strict=True)]
        cards = sorted([*cards, *map(_as_it_is, damaged)], key=lambda card: card.number)
        return replace(draft.head, cards=tuple(cards), colouring=colouring)

    deck = dealt(draft.head.colouring)
    if draft.colouring_is_given or not any(_drawbacks(deck)):
        return deck
    return min(deck, dealt(Colouring.MIXED), key=_drawbacks)


def _row_of(card: DraftCard) -> Row:
    with inside(on_card(card.number)):
        if len(card.cells) > len(Colour):
            raise TangramError(
                msg("it has {count} figures", count=len(card.cells)),
                msg("Keep at most {limit}, counting any in its line “filled”.", limit=len(Colour)),
            )
        for colour in Colour:
            if len(figures := [cell.figure for cell in card.cells if cell.colour == colour]) > 1:
                raise shared_colour(figures, colour)
        return list(map(_chosen, card.cells))


def _chosen(cell: Cell | UnratedCell) -> Candidate:
    rated = Candidate.of(cell) if isinstance(cell, Cell) else prepared(cell.figure)
    return replace(rated, chosen=True, colour=cell.colour, pinned=cell.pinned, letter=cell.letter)


def _as_it_is(card: DraftCard) -> Card:
    """Build a damaged card without filling its gaps, so that `check_deck` reports them."""
    row = _row_of(card)
    free = (colour for colour in Colour if all(each.colour != colour for each in row))
    return Card(card.number, tuple(each.as_cell(each.colour or next(free)) for each in row))


def _with_letters(
    draft: Draft, rows: list[tuple[int, Row]], spelling: Spelling, pictures: Tier
) -> tuple[list[tuple[int, Row]], Target]:
    """Put the text's letters on the first empty cards; return the rows and the total to aim for.

    If the draft gives no size, cards are added to hold the letters.
    """
    empty = sorted(number for number, row in rows if not row)
    if not draft.size_is_given:
        last = max((card.number for card in draft.cards), default=0)
        empty += range(last + 1, last + 1 + MAX_CARDS)
    letters, total = spelling.laid(pictures, len(empty))
    spelt = dict(zip(empty, letters, strict=False))
    return [*(each for each in rows if each[1] or each[0] not in spelt), *spelt.items()], Target(
        total
    )


def _drawbacks(deck: Deck) -> tuple[bool, int]:
    """Return a sort key, lowest for the best deck: (a colour misleads, how uneven the cards are).

    A colour misleads if a figure is outside its band. Pinned figures count, but letters do not.
    """
    cards = (
        replace(card, cells=tuple(replace(cell, pinned=bool(cell.letter)) for cell in card.cells))
        for card in deck.cards
    )
    misleads = any(wrong_colours(replace(deck, cards=tuple(cards))))
    return misleads, list(Balance).index(fairness(deck).verdict)


def rebalanced(
    deck: Deck,
    figures: Sequence[Figure] = (),
    subjects: Subjects | None = None,
    colouring: Colouring | None = None,
    seed: int = 0,
    must_stay: Callable[[Figure], bool] = lambda _: False,
) -> Deck:
    """Even out the cards' totals, changing few cards and no pinned place.

    Figures move between cards, and are replaced by any of `figures` where that helps, unless they
    `must_stay` in the deck.
    """
    refuse_unplayable(deck)
    rng, colouring = random.Random(seed), colouring or deck.colouring
    rows = [list(map(Candidate.of, by_colour(card))) for card in deck.cards]
    for candidate in itertools.chain(*rows):
        candidate.required = must_stay(candidate.figure)
    if colouring == Colouring.BANDED:
        _sort_into_bands(rows)
    elif deck.colouring == Colouring.BANDED:
        rows = mixed(rows, rng)
    spares = _spares(deck, figures, subjects or Subjects(), rng) if figures else []
    rows = levelled(rows, _bands(rows, spares, colouring), rng, sparing=True)
    cards = (
        old if by_colour(old) == list(new.cells) else new
        for old, new in (
            (c, card_of(c.number, row)) for c, row in zip(deck.cards, rows, strict=True)
        )
    )
    return replace(deck, cards=tuple(cards), colouring=colouring)


def _spares(deck: Deck, figures: Sequence[Figure], subjects: Subjects, rng: random.Random) -> Tier:
    """Choose replacements: the user's figures, and library pictures that fit the deck's theme.

    A library picture is left out if the deck already shows its subject.
    """
    shown, themes = [cell.figure for _, cell in deck.cells()], shared_themes(deck)
    themes &= {theme for figure in figures for theme in figure.themes}
    suitable = [
        figure
        for figure in allowed_in(deck, figures)
        if not is_from_library(figure)
        or (has_theme(figure, themes) if themes else not is_plain(figure))
    ]
    pool = Pool(rng, avoid=shown)
    pool.take([pool.examine(suitable, _SPARES)], 1, subjects, shown)
    return [candidate for candidate in pool.candidates if not candidate.repeat]


def _sort_into_bands(rows: list[Row]) -> None:
    """Rearrange the unpinned figures so that each is in the column of its score's band.

    Only the misplaced figures move, each to a place that another of them leaves.
    """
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
    """Make a band for each column of the rows, centred on the column's median score.

    With banded colours, a band gets the spares whose scores fit it. With mixed, it gets them all.
    """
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
