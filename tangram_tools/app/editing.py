"""Change a deck."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tangram_tools.app.composing import notes_of_left_out
from tangram_tools.app.reading import offered
from tangram_tools.errors import TangramError, option, quoted, unknown
from tangram_tools.game.compose.swap import find_cell, swap_figure
from tangram_tools.game.deck import Cell, Deck
from tangram_tools.notation.names import name_key


@dataclass(frozen=True)
class Swapped:
    deck: Deck
    card: int
    old: Cell
    new: Cell
    notes: list[str]


def swap(
    deck: Deck,
    place: tuple[int, str],
    sources: Sequence[str | Path] = (),
    *,
    seed: int = 0,
    jobs: int | None = 1,
) -> Swapped:
    """Give one place, a card's number and a colour, to a figure of `sources` or of the library."""
    figures, unread = offered(sources, pieces=deck.piece_set)
    if unread and not figures:
        raise unread[0]
    changed = swap_figure(deck, *place, figures, fill=not sources, seed=seed, jobs=jobs)
    old, new = (find_cell(each, *place)[1] for each in (deck, changed))
    return Swapped(changed, place[0], old, new, notes_of_left_out(unread))


def place_of(deck: Deck, name: str, card: int | None = None, colour: str = "") -> tuple[int, str]:
    """The card and colour of a figure, given by its name in any language, or by those two."""
    both = f"{option('card')} and {option('colour')}"
    if not name:
        if card is None or not colour:
            raise TangramError("no figure is chosen", f"Give its name, or {both}.")
        return card, find_cell(deck, card, colour)[1].colour
    places = [
        (holder.number, str(cell.colour))
        for holder, cell in deck.cells()
        if name_key(name) in map(name_key, cell.figure.names.values())
        and card in (None, holder.number)
        and colour.lower() in ("", cell.colour)
    ]
    if not places:
        raise unknown("figure", name, (cell.figure.name for _, cell in deck.cells()))
    if len(places) > 1:
        raise TangramError(f"{len(places)} figures are called {quoted(name)}", f"Add {both}.")
    return places[0]
