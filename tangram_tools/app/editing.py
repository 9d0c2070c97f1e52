"""Change a deck. A place is a card's number and a colour."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tangram_tools.app.adding import notes_of_change
from tangram_tools.app.composing import notes_of_left_out
from tangram_tools.app.decks import notes_on_balance
from tangram_tools.app.reading import notes_on, offered
from tangram_tools.errors import TangramError, option, quoted, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.game.compose.by_hand import rebalanced
from tangram_tools.game.compose.pool import index_of, prepared
from tangram_tools.game.compose.swap import swap_figure
from tangram_tools.game.deck import Cell, Colouring, Deck
from tangram_tools.game.draft import Draft
from tangram_tools.game.fairness import Fairness, fairness
from tangram_tools.game.places import Place, colour_called, find_card, find_cell, with_cells
from tangram_tools.geometry.likeness import THE_SAME
from tangram_tools.notation.names import name_key
from tangram_tools.storage import deck_toml


@dataclass(frozen=True)
class Change:
    card: int
    old: Cell | None
    new: Cell


@dataclass(frozen=True)
class Edited:
    deck: Deck
    changes: list[Change]
    """One for each place that has another figure now."""
    notes: list[str]

    @property
    def cards(self) -> list[int]:
        """Those to print again."""
        return sorted({change.card for change in self.changes})

    @property
    def fairness(self) -> Fairness:
        return fairness(self.deck)

    def as_json(self) -> dict[str, object]:
        changes = [
            {
                "card": change.card,
                "colour": change.new.colour,
                "old": change.old and change.old.figure.name,
                "new": change.new.figure.name,
            }
            for change in self.changes
        ]
        fair = self.fairness.as_json()
        return {"changes": changes, "cards": self.cards, "fairness": fair, "notes": self.notes}


def _edited(before: Deck, after: Deck, notes: Iterable[str] = ()) -> Edited:
    held = {(card.number, cell.colour): cell for card, cell in before.cells()}
    every = (Change(k.number, held.get((k.number, cell.colour)), cell) for k, cell in after.cells())
    changes = [c for c in every if not c.old or c.old.figure is not c.new.figure]
    return Edited(after, changes, [*notes, *notes_on_balance(after)])


def swap(
    deck: Deck,
    place: Place,
    sources: Sequence[str | Path] = (),
    *,
    seed: int = 0,
    jobs: int | None = 1,
) -> Edited:
    """Give a place to a figure of like difficulty, from `sources` or from the library."""
    figures, notes = _offered(sources, deck)
    changed = swap_figure(deck, *place, figures, fill=not sources, seed=seed, jobs=jobs)
    return _edited(deck, changed, notes)


def exchange(deck: Deck, first: Place, second: Place, *, pin: bool = True) -> Edited:
    a, b = (replace(find_cell(deck, *place), pinned=pin) for place in (first, second))
    return _edited(deck, with_cells(deck, {first: b, second: a}))


def move(deck: Deck, place: Place, card: int, colour: str = "", *, pin: bool = True) -> Edited:
    """To a card, on the same colour unless another is given. The figure there takes its place."""
    moved, target = find_cell(deck, *place), (card, colour or place[1])
    ousted = find_cell(deck, *target)
    if ousted.pinned and ousted is not moved:
        cause = f"{quoted(ousted.figure.name)} is pinned there"
        raise TangramError(cause, "Unpin it, or exchange the two.", f"card {card}, {ousted.colour}")
    return _edited(deck, with_cells(deck, {place: ousted, target: replace(moved, pinned=pin)}))


def place(deck: Deck, figure: Figure, card: int, colour: str = "", *, pin: bool = True) -> Edited:
    """Put a figure on a card: on a colour, or for the unpinned figure that is nearest in score.

    If the deck has it already, it is moved.
    """
    new = prepared(figure.for_set(deck.piece_set))
    new.pinned = pin
    cells = {id(cell.figure): (holder.number, cell) for holder, cell in deck.cells()}
    twins = index_of(cell.figure for _, cell in cells.values()).like(new.views, THE_SAME)
    at = [cells[id(twin)] for twin in twins[:1]]
    if colour:
        ousted = find_cell(deck, card, colour)
    else:
        free = [c for c in find_card(deck, card).cells if not c.pinned or (card, c) in at]
        if not free:
            cure = f"Unpin one, or give a {option('colour')}."
            raise TangramError("all its figures are pinned", cure, f"card {card}")
        ousted = min(free, key=lambda cell: abs(cell.score - new.score))
    changes: dict[Place, Cell] = {(n, c.colour): replace(ousted, pinned=False) for n, c in at}
    changes[card, ousted.colour] = new.as_cell(ousted.colour)
    notes = notes_on([figure]) + notes_of_change(figure, new.figure)
    return _edited(deck, with_cells(deck, changes), notes)


def pin(deck: Deck, places: Iterable[Place], pinned: bool = True) -> Edited:
    cells = {place: replace(find_cell(deck, *place), pinned=pinned) for place in places}
    return _edited(deck, with_cells(deck, cells))


def rebalance(
    deck: Deck,
    *,
    new_figures: bool = False,
    sources: Sequence[str | Path] = (),
    colours: Colouring | None = None,
    seed: int = 0,
) -> Edited:
    """Move unpinned figures until the cards are even.

    They may give way to figures of `sources`, or with `new_figures` to those of the library.
    """
    figures, notes = _offered(sources, deck) if new_figures or sources else ([], [])
    return _edited(deck, rebalanced(deck, figures, colours, seed), notes)


def complete(deck: Deck) -> Edited:
    """Fill the places that a saved deck has lost. One written by hand is complete once opened."""
    draft = Draft.of(deck)
    return _edited(deck, deck_toml.complete(draft) if draft.empty_places else deck)


def _offered(sources: Sequence[str | Path], deck: Deck) -> tuple[list[Figure], list[str]]:
    figures, unread = offered(sources, pieces=deck.piece_set)
    if unread and not figures:
        raise unread[0]
    return figures, notes_on(figures) + notes_of_left_out(unread)


def place_of(deck: Deck, name: str, card: int | None = None, colour: str = "") -> Place:
    """The place of a figure, given by its name in any language, as 7:red, or by card and colour."""
    if not name:
        if card is None or not colour:
            cure = f"Give its name, or {option('card')} and {option('colour')}."
            raise TangramError("no figure is chosen", cure)
        return card, find_cell(deck, card, colour).colour
    number, colon, word = (part.strip() for part in name.partition(":"))
    if colon and number.isdecimal() and len(number) < 10:
        return place_of(deck, "", int(number), colour_called(word))
    places: list[Place] = [
        (holder.number, cell.colour)
        for holder, cell in deck.cells()
        if name_key(name) in map(name_key, cell.figure.names.values())
        and card in (None, holder.number)
        and colour.lower() in ("", cell.colour)
    ]
    if not places:
        raise unknown("figure", name, (cell.figure.name for _, cell in deck.cells()))
    if len(places) > 1:
        cure = f"Give its place instead: {' or '.join(f'{n}:{c}' for n, c in places[:3])}."
        raise TangramError(f"{len(places)} figures are called {quoted(name)}", cure)
    return places[0]


def places_on(deck: Deck, card: int) -> list[Place]:
    return [(card, cell.colour) for cell in find_card(deck, card).cells]
