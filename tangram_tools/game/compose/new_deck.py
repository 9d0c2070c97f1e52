"""From a request and some figures to a fair deck. See docs/decks.md."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from tangram_tools.errors import TangramError, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import LEVELS
from tangram_tools.figures.themes import of_themes
from tangram_tools.game.compose.dealing import card_of, deal
from tangram_tools.game.compose.pool import Candidate, Pool
from tangram_tools.game.deck import Colour, Colouring, Deck, check_size
from tangram_tools.messages import option
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet

STANDARD_CARDS = 30
"""Enough for six players in a long game."""
_MIN_POOL = 100
"""Figures that are examined even for a small deck, so that a teacher's folder is read whole."""


@dataclass(frozen=True, kw_only=True)
class DeckRequest:
    cards: int | None = None
    """By default, as many as the figures make, up to 30."""
    seed: int = 0
    title: str = Deck.title
    shout: str = Deck.shout
    colours: str = "banded"
    """"banded" or "mixed"."""
    levels: tuple[int, int] = (1, 5)
    """The lowest and the highest."""
    themes: Sequence[str] = ()
    include: Sequence[Figure] = ()
    avoid: Sequence[Figure] = ()
    generated: bool = False
    """Use new figures only, none of them like the figures given."""
    fill: bool | None = None
    """Generate figures when those given run out. By default yes, unless there are themes."""
    tolerance: float | None = None
    pieces: PieceSet | None = None
    """By default, the set of the figures."""


@dataclass(frozen=True)
class NewDeck:
    deck: Deck
    generated: int
    """How many of its figures were generated."""
    left_out: tuple[TangramError, ...]
    """Figures that were examined and could not go on a card, each with the reason."""


def new_deck(
    figures: Sequence[Figure], request: DeckRequest | None = None, *, jobs: int | None = 1
) -> NewDeck:
    """Compose a deck. The result depends on the figures and the request alone."""
    request = request or DeckRequest()
    _check(request)
    rng = random.Random(request.seed)
    pool, cards, made = _gather(figures, request, rng, jobs)
    colouring = Colouring(request.colours)
    rows = deal(pool.candidates, [()] * cards, colouring, rng)
    deck = Deck(
        tuple(card_of(number, row) for number, row in enumerate(rows, 1)),
        request.title,
        colouring,
        request.seed,
        shout=request.shout.strip() or Deck.shout,
    )
    generated = len(set(made).intersection(candidate for row in rows for candidate in row))
    return NewDeck(deck, generated, tuple(pool.left_out))


def _check(request: DeckRequest) -> None:
    if request.cards is not None:
        check_size(request.cards)
    low, high = request.levels
    if not LEVELS[0] <= low <= high <= LEVELS[-1]:
        raise TangramError(f"the levels are {low}-{high}", "Give a range within 1-5, such as 1-3.")
    if request.colours not in list(Colouring):
        raise unknown("colouring", request.colours, Colouring)
    if request.generated and request.themes:
        raise TangramError(
            "generated figures have no theme", f"Drop {option('theme')} or {option('generated')}."
        )


def _gather(
    figures: Sequence[Figure], request: DeckRequest, rng: random.Random, jobs: int | None
) -> tuple[Pool, int, list[Candidate]]:
    """The pool, the number of cards, and the candidates that had to be generated."""
    low, high = request.levels
    pool = Pool(range(low, high + 1), request.avoid, request.tolerance, jobs)
    for figure in request.include:
        pool.require(figure)
    cards, required = request.cards or STANDARD_CARDS, len(pool.candidates)
    if required > cards * len(Colour):
        raise TangramError(
            f"{required} figures must be included, but {cards} cards hold {cards * len(Colour)}",
            "Ask for more cards, or include fewer figures.",
        )
    if not request.generated:
        themed = of_themes(figures, request.themes)
        pool.draw_from(rng.sample(themed, len(themed)), max(_MIN_POOL, 2 * cards * len(Colour)))
        if request.cards is None:
            cards = min(
                cards, max(1, len(pool.candidates) // len(Colour), -(-required // len(Colour)))
            )
        may_fill = not request.themes if request.fill is None else request.fill
        _refuse_shortage(pool, cards, len(themed), request, may_fill)
    piece_set = request.pieces or next((f.piece_set for f in (*request.include, *figures)), CLASSIC)
    return pool, cards, pool.fill(cards * len(Colour), request.seed, figures, piece_set)


def _refuse_shortage(
    pool: Pool, cards: int, offered: int, request: DeckRequest, may_fill: bool
) -> None:
    have, need = len(pool.candidates), cards * len(Colour)
    if not have and len(pool.left_out) == offered > 0:
        raise pool.left_out[0].within("no figure can go on a card")
    if have >= need or may_fill:
        return
    losses = {
        f"outside levels {request.levels[0]}-{request.levels[1]}": pool.off_level,
        "unusable or repeats": len(pool.left_out),
        "to be avoided": pool.avoided,
    }
    source = f"the theme {' and '.join(request.themes)} has" if request.themes else "there are"
    lost = "".join(f", {count} of them {why}" for why, count in losses.items() if count)
    fewer = f"Ask for at most {have // len(Colour)} cards, or add" if have >= len(Colour) else "Add"
    raise TangramError(
        f"{cards} cards need {need} figures, and only {have} are at hand: {source} {offered}{lost}",
        f"{fewer} {option('fill')} to make up the rest with generated figures.",
    )
