"""Compose a fair deck from a request and some figures. See docs/decks.md."""

import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import LEVELS
from tangram_tools.figures.themes import of_themes
from tangram_tools.game.compose.candidates import Row, card_of
from tangram_tools.game.compose.dealing import Target, deal
from tangram_tools.game.compose.library import Library, has_theme, is_from_library, is_plain
from tangram_tools.game.compose.pool import Pool, Tier
from tangram_tools.game.compose.spelling import Spelling
from tangram_tools.game.deck import Colour, Colouring, Deck, check_size
from tangram_tools.game.rules import PLAYERS, cards_needed, check_enough, tables_for
from tangram_tools.messages import Message, joined, msg, option, plural
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet

STANDARD_CARDS = cards_needed(PLAYERS[-1], "long")
FEWEST_CARDS = cards_needed(PLAYERS[0], "quick")
_FEWEST_EXAMINED = 100
"""At least this many of the user's usable figures are taken, if there are that many.

This holds even for a small deck, so that a teacher's folder is read whole.
"""


@dataclass(frozen=True, kw_only=True)
class DeckRequest:
    cards: int | None = None
    """The deck's size. By default, enough for `players`, or what the figures fill, up to 30."""
    players: int | None = None
    game: str | None = None
    """The longest game that the `players` will play: "quick", or by default "long"."""
    seed: int = 0
    title: str = Deck.title
    shout: str = Deck.shout
    spell: str = ""
    """A name or an age, to lay on the first cards in tangram letters."""
    colours: str | None = None
    """Either "banded" or "mixed". The default is banded; an expansion follows its base deck."""
    levels: tuple[int, int] = (1, 5)
    """The lowest and the highest level of difficulty to use."""
    themes: Sequence[str] = ()
    include: Sequence[Figure] = ()
    avoid: Sequence[Figure | Deck] = ()
    """Figures and decks not to repeat. The new deck is an expansion of any deck listed here."""
    generated: bool = False
    """Use only generated figures, none of them like the figures given."""
    fill: bool | None = None
    """Use other figures when those asked for run out. By default yes, unless there are themes."""
    tolerance: float | None = None
    pieces: PieceSet | None = None
    """The piece set. By default, that of the figures."""


@dataclass(frozen=True)
class NewDeck:
    deck: Deck
    generated: int
    """How many of the deck's figures were generated."""
    left_out: tuple[TangramError, ...]
    """Figures that were examined and could not go on a card, each with the reason."""


def piece_set_for(request: DeckRequest, figures: Sequence[Figure] = ()) -> PieceSet:
    """The piece set requested, or else that of the first figure or base deck, or else classic."""
    bases = (deck for deck in request.avoid if isinstance(deck, Deck))
    given: list[Figure | Deck] = [*request.include, *figures, *bases]
    return request.pieces or (given[0].piece_set if given else CLASSIC)


class Composer:
    """Gathers the figures for a request, so that it can say what it has before it deals them.

    Places go to the figures that are asked for; then, if the request may be filled, to the
    `reserve`; then to the letters and plain shapes of both; and last to generated figures.
    The result depends on the arguments alone, and not on `jobs`.
    """

    def __init__(
        self,
        figures: Sequence[Figure],
        request: DeckRequest,
        library: Library,
        *,
        reserve: Sequence[Figure] = (),
        jobs: int | None = 1,
    ) -> None:
        _check(request)
        self._request, self._figures, self._library = request, figures, library
        self._piece_set = piece_set_for(request, figures)
        decks = [each for each in request.avoid if isinstance(each, Deck) and each.cards]
        self.bases = [deck for deck in decks if deck.piece_set == self._piece_set]
        """The decks that the new one is an expansion of."""
        self._spelling = Spelling(request.spell, library) if request.spell.strip() else None
        self._letters = self._spelling.letters if self._spelling else []
        self._may_fill = not request.themes if request.fill is None else request.fill
        self._rng = random.Random(request.seed)
        self._avoided = _figures_to_avoid(request, library)
        self._pool = pool = Pool(
            self._rng,
            levels=range(request.levels[0], request.levels[1] + 1),
            avoid=self._avoided,
            tolerance=request.tolerance,
            jobs=jobs,
        )
        for figure in request.include:
            pool.require(figure)
        self._offered = [] if request.generated else of_themes(figures, request.themes)
        asked, asked_plain = self._tiers(self._offered)
        if not pool.candidates and pool.left_out and len(pool.left_out) == len(self._offered):
            raise pool.left_out[0].within(msg("no figure can go on a card"))
        may_pad = self._may_fill and not request.generated
        padding, plain = self._tiers(reserve if may_pad else ())
        pictures = sum(map(len, [*asked, *padding]))
        self.cards = _cards_asked(request) or self._cards_for(
            sum(map(len, asked)) or len(asked_plain), pictures or len(asked_plain), bool(reserve)
        )
        self._refuse_too_many_included()
        self.places = self.cards * len(Colour)
        tiers = [*asked, *padding, asked_plain, plain]
        self.named = len(self._letters) + len(pool.candidates) + sum(map(len, tiers))
        """How many named figures, as opposed to generated ones, are available."""
        self._padding, self._plain = sum(map(len, padding)), len(asked_plain) + len(plain)
        pool.take(tiers, self.places - len(self._letters), library.subjects)

    def _tiers(self, figures: Sequence[Figure]) -> tuple[list[Tier], Tier]:
        """Examine the figures, and return three tiers of pictures and a tier of plain figures.

        The three are the user's own figures, the library's in the requested themes, and the
        library's others. Plain figures are the library's letters and geometric shapes.
        """
        request, spelt = self._request, {letter.figure.name for letter in self._letters}
        enough = 2 * len(Colour) * (_cards_asked(request) or STANDARD_CARDS)
        own = [figure for figure in figures if not is_from_library(figure)]
        tiers = [self._pool.examine(own, max(_FEWEST_EXAMINED, enough)), [], []]
        plain: Tier = []
        shipped = [f for f in figures if is_from_library(f) and f.name not in spelt]
        for candidate in self._pool.examine(shipped):
            if is_plain(candidate.figure, request.themes):
                plain.append(candidate)
            else:
                tiers[1 if has_theme(candidate.figure, request.themes) else 2].append(candidate)
        return tiers, plain

    def _cards_for(self, asked: int, pictures: int, has_reserve: bool) -> int:
        """Choose a deck size that holds the figures asked for, if there are pictures to fill it."""
        if self._request.generated:
            return STANDARD_CARDS
        given = len(self._pool.candidates) + len(self._letters)
        cards = min(math.ceil((given + asked) / len(Colour)), (given + pictures) // len(Colour))
        playable = FEWEST_CARDS if self._may_fill and (has_reserve or not pictures) else 1
        spelt = self._spelling.fewest_cards if self._spelling else 0
        return max(min(cards, STANDARD_CARDS), playable, spelt, math.ceil(given / len(Colour)))

    def _refuse_too_many_included(self) -> None:
        included = len(self._pool.candidates)
        if included and included + len(self._letters) > self.cards * len(Colour):
            raise TangramError(
                plural(
                    "{included} figures must be included, but {count} card holds {places}",
                    "{included} figures must be included, but {count} cards hold {places}",
                    self.cards,
                    included=included + len(self._letters),
                    places=self.cards * len(Colour),
                ),
                msg("Ask for more cards, or include fewer figures."),
            )

    @property
    def shortage(self) -> TangramError | None:
        """Why the deck cannot be made, if it has too few figures and may not be filled."""
        if self.named >= self.places or self._may_fill or self._request.generated:
            return None
        pool, (low, high) = self._pool, self._request.levels
        cause = plural(
            "{count} card needs {places} figures, and only {named} are at hand",
            "{count} cards need {places} figures, and only {named} are at hand",
            self.cards,
            places=self.places,
            named=self.named,
        )
        losses = [
            msg("{count} outside levels {low}-{high}", count=pool.off_level, low=low, high=high),
            msg("{count} unusable or repeated", count=len(pool.left_out)),
            msg("{count} to be avoided", count=pool.avoided),
        ]
        if lost := [loss for loss in losses if loss.values["count"]]:
            cause = msg("{cause} (left out: {losses})", cause=cause, losses=joined(", ", lost))
        fewer = plural(
            "Ask for {count} card, or use {fill} to make up the rest with other figures.",
            "Ask for at most {count} cards, or use {fill} to make up the rest with other figures.",
            self.named // len(Colour),
            fill=option("fill"),
        )
        fill = msg("Use {fill} to make up the rest with other figures.", fill=option("fill"))
        return TangramError(cause, fewer if self.named >= len(Colour) else fill)

    @property
    def summary(self) -> Message:
        """A message saying how many places the requested figures fill, and what fills the rest."""
        if self.shortage:
            return self.shortage.message
        asked = self.named - self._padding - self._plain
        left = max(0, self.places - asked)
        padding = min(left, self._padding)
        plain = min(left - padding, self._plain)
        sentences = [
            plural(
                "There is {count} named figure for the deck’s {places} places.",
                "There are {count} named figures for the deck’s {places} places.",
                asked,
                places=self.places,
            ),
            plural(
                "{count} place will get another picture from the library.",
                "{count} places will get other pictures from the library.",
                padding,
            ),
            plural(
                "{count} place will get a letter or a plain shape.",
                "{count} places will get letters or plain shapes.",
                plain,
            ),
            plural(
                "{count} place will get a generated shape with no name.",
                "{count} places will get generated shapes with no name.",
                left - padding - plain,
            ),
        ]
        return joined(" ", (sentence for sentence in sentences if sentence.values["count"]))

    def compose(self) -> NewDeck:
        if self.shortage:
            raise self.shortage
        request, pool, head = self._request, self._pool, self._head()
        unlike = [*self._figures, *self._library.figures]
        places = self.places - len(self._letters)
        made = pool.generate(places, request.seed, unlike, self._piece_set)
        target, chosen = self._target(), list[Row]()
        if self._spelling:
            chosen, total = self._spelling.laid(pool.candidates, self.cards, target.total)
            target = target._replace(total=total)
        chosen += [[] for _ in range(self.cards - len(chosen))]
        rows = deal(pool.candidates, chosen, head.colouring, self._rng, target)
        first = 1 + max((card.number for base in self.bases for card in base.cards), default=0)
        cards = tuple(card_of(number, row) for number, row in enumerate(rows, first))
        used = {id(cell.figure) for card in cards for cell in card.cells}
        generated = sum(id(candidate.figure) in used for candidate in made)
        return NewDeck(replace(head, cards=cards), generated, tuple(pool.left_out))

    def _head(self) -> Deck:
        """Make a deck with settings but no cards. An expansion takes its defaults from its base."""
        request, base = self._request, self.bases[0] if self.bases else Deck(())
        marks = {deck.mark for deck in self.bases}
        number = 1 + max((n for n in range(1, 100) if f"+{n}" in marks), default=0)
        shout, shipped = request.shout.strip(), {figure.name for figure in self._library.figures}
        return Deck(
            (),
            base.title if request.title == Deck.title else request.title,
            Colouring.called(request.colours or base.colouring),
            request.seed,
            shout=base.shout if shout in ("", Deck.shout) else shout,
            edition=base.edition,
            spell=request.spell.strip(),
            mark=f"+{number}" if self.bases else "",
            avoid=tuple(sorted(shipped.intersection(figure.name for figure in self._avoided))),
        )

    def _target(self) -> Target:
        """The card total and the bands that an expansion should match.

        The target is empty if there is no base deck, or if it has levels outside those requested.
        """
        (low, high), bands = self._request.levels, [list[float]() for _ in Colour]
        cells = [cell for base in self.bases for _, cell in base.cells() if not cell.pinned]
        if not self.bases or not all(low <= cell.level <= high for cell in cells):
            return Target()
        for base in self.bases:
            for _, cell in base.cells():
                if base.colouring == Colouring.BANDED and not cell.pinned:
                    bands[cell.colour.rank].append(cell.score)
        return Target(statistics.median(card.total for card in self.bases[0].cards), bands)


def _check(request: DeckRequest) -> None:
    if request.cards is not None:
        check_size(request.cards)
    low, high = request.levels
    if not LEVELS[0] <= low <= high <= LEVELS[-1]:
        cause = msg("the levels are {low}-{high}", low=low, high=high)
        raise TangramError(cause, msg("Give a range within 1-5, such as 1-3."))
    Colouring.called(request.colours or Deck.colouring)
    if request.generated and request.themes:
        cure = msg("Drop {one} or {other}.", one=option("theme"), other=option("generated"))
        raise TangramError(msg("generated figures have no theme"), cure)


def _cards_asked(request: DeckRequest) -> int | None:
    """The number of cards requested, directly or by the number of players; None if neither.

    A large group plays at several tables, each with a copy, so the deck need serve only one table.
    """
    if request.players is None:
        return request.cards
    seats = math.ceil(request.players / tables_for(request.players))
    if request.cards is None:
        return cards_needed(seats, request.game or "long")
    check_enough(range(request.cards), seats, request.game or "quick")
    return request.cards


def _figures_to_avoid(request: DeckRequest, library: Library) -> list[Figure]:
    """The figures in `request.avoid`, those of its decks, and those that these decks avoid."""
    decks = [each for each in request.avoid if isinstance(each, Deck)]
    names = {name for deck in decks for name in deck.avoid}
    names -= {cell.figure.name for deck in decks for _, cell in deck.cells()}
    return [
        *(each for each in request.avoid if isinstance(each, Figure)),
        *(cell.figure for deck in decks for _, cell in deck.cells()),
        *(figure for figure in library.figures if figure.name in names),
    ]
