"""Compose a deck, and say what became of each figure."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tangram_tools.app.adding import notes_of_change
from tangram_tools.app.decks import notes_on_balance
from tangram_tools.app.reading import notes_on, offered, themes_meant
from tangram_tools.errors import Code, TangramError, option, quoted
from tangram_tools.figures.figure import Figure
from tangram_tools.game.compose.new_deck import DeckRequest, NewDeck, new_deck
from tangram_tools.game.deck import Colour, Deck
from tangram_tools.game.rules import PLAYERS, cards_needed
from tangram_tools.notation.names import counted


@dataclass(frozen=True)
class Composed:
    deck: Deck
    notes: list[str]


def compose_deck(
    request: DeckRequest,
    sources: Sequence[str | Path] = (),
    *,
    split: bool = False,
    suggest: bool = False,
    jobs: int | None = 1,
) -> Composed:
    """From the figures of `sources`, or else from the library.

    With `suggest`, a picture that is no tangram gives way to a figure like it.
    """
    if request.generated and sources:
        raise TangramError(
            f"{option('generated')} takes no figures {option('from')} anywhere", "Drop one of them."
        )
    figures, unread, notes = _figures(request, sources, split, suggest, jobs)
    if unread and not figures:
        raise unread[0]
    themes = themes_meant(request.themes, (theme for f in figures for theme in f.themes))
    fewest, at_hand = cards_needed(2, "quick"), len(figures) + len(request.include)
    is_open = not (sources or themes or request.cards is not None or request.fill is False)
    if is_open and at_hand < fewest * len(Colour):  # the library has little for this set
        request = replace(request, cards=fewest)
    made = new_deck(figures, replace(request, themes=themes), jobs=jobs)
    notes += notes_on([*figures, *request.include]) + notes_of_left_out([*unread, *made.left_out])
    if not suggest and any(error.code == Code.UNSOLVABLE for error in made.left_out):
        notes.append(f"{option('suggest')} turns such pictures into figures like them.")
    notes += _fates(figures, made) if sources else ()
    if len(made.deck.cards) < fewest:
        notes.append(
            f"A game needs at least {fewest} cards: "
            f"ask for {option('cards')} {fewest} to make up the rest."
        )
    if made.generated:
        notes.append(f"Generated {counted(made.generated, 'new figure')} for it.")
    return Composed(made.deck, notes + notes_on_balance(made.deck))


def _figures(
    request: DeckRequest,
    sources: Sequence[str | Path],
    split: bool,
    suggest: bool,
    jobs: int | None,
) -> tuple[list[Figure], list[TangramError], list[str]]:
    """Those to choose from, what could not be read, and a note for each one that was changed."""
    if not suggest:
        return *offered(sources, split=split, pieces=request.pieces), []
    if not sources:
        cure = f"Give them with {option('from')}."
        raise TangramError(f"{option('suggest')} is for your own pictures", cure)
    from tangram_tools.app.suggesting import as_tangrams

    return as_tangrams(
        sources, split=split, pieces=request.pieces, tolerance=request.tolerance, jobs=jobs
    )


def cards_for(cards: int | None, players: int | None, game: str) -> int | None:
    """The cards to ask for: just enough for one table of the players, unless it is given."""
    if players is None:
        return cards
    players = math.ceil(players / tables_for(players))
    needed = cards_needed(players, game)
    if cards is not None and cards < needed:
        raise TangramError(
            f"a {game} game of {players} players needs {needed} cards, not {cards}",
            f"Drop {option('cards')}.",
        )
    return cards or needed


def tables_for(players: int) -> int:
    """A class plays at several, each with its own copy of the deck."""
    return max(1, math.ceil(players / PLAYERS[-1]))


def notes_of_left_out(errors: Iterable[TangramError]) -> list[str]:
    return [f"Left out {error.place}: {error.cause}." for error in errors]


def _fates(figures: Sequence[Figure], made: NewDeck) -> Iterator[str]:
    """Which of the user's own figures changed noticeably, and which were not used."""
    on_cards = {cell.figure.place: cell.figure for _, cell in made.deck.cells()}
    faulty = {error.place for error in made.left_out}
    unused = []
    for figure in figures:
        if figure.place in on_cards:
            yield from notes_of_change(figure, on_cards[figure.place])
        elif figure.place not in faulty:
            unused.append(quoted(figure.name))
    if unused:
        names = f": {', '.join(unused)}" if len(unused) <= 20 else ""
        yield f"The deck does not use {counted(len(unused), 'other figure')}{names}."
