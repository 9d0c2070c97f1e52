"""Open, compose, check and edit decks."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tangram_tools.app.figures import notes_of_change, pieces_json
from tangram_tools.app.sources import notes_on, offered, themes_meant
from tangram_tools.errors import Code, TangramError, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.game.check import check_deck, overlapping_bands
from tangram_tools.game.compose.by_hand import rebalanced
from tangram_tools.game.compose.new_deck import DeckRequest, NewDeck, new_deck
from tangram_tools.game.compose.pool import index_of, prepared
from tangram_tools.game.compose.swap import swap_figure
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck
from tangram_tools.game.draft import Draft
from tangram_tools.game.fairness import Balance, Fairness
from tangram_tools.game.fairness import fairness as fairness
from tangram_tools.game.places import Place, colour_called, find_card, find_cell, with_cells
from tangram_tools.game.rules import PLAYERS, cards_needed
from tangram_tools.geometry.likeness import THE_SAME
from tangram_tools.messages import option, quoted
from tangram_tools.notation.names import counted, name_key
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import deck_toml


def read_deck(path: str | Path | None = None) -> Deck:
    """The deck in a file, or the standard deck. One that is written by hand is completed."""
    return deck_toml.read_deck() if path is None else open_deck(Path(path))[0]


def open_deck(path: Path, *, within: Path | None = None) -> tuple[Deck, str]:
    """The deck, and the file's version, for saving an edit. No path may lead out of `within`."""
    return deck_toml.open_deck(path, partial(_find, path.parent, within))


def _find(folder: Path, within: Path | None, name: str, piece_set: PieceSet | None) -> Figure:
    """A path starts from the deck's own folder, and may be written with either slash."""
    if not deck_toml.is_path(name):
        return deck_toml.in_library(name, piece_set)
    path = folder / name.replace("\\", "/")
    if within and not Path(os.path.realpath(path)).is_relative_to(within.resolve()):
        cure = "Copy the file into the folder."
        raise TangramError("this path leads out of the folder", cure, name, Code.UNREADABLE)
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a very long name)
        cure = "Check the path: it starts from the deck's folder."
        raise TangramError("there is no such file", cure, str(path), Code.UNREADABLE)
    return one_figure(path, piece_set)


def one_figure(source: str | Path, piece_set: PieceSet | None) -> Figure:
    from tangram_tools.app.sources import all_of

    figures = all_of([source], pieces=piece_set)
    if len(figures) != 1:
        cause = f"it holds {len(figures)} figures, and a place takes one"
        raise TangramError(cause, "Give each its own file, with `tangram add`.", str(source))
    return figures[0]


_STRAYS_NAMED = 3
REBALANCE = "Even it out with `tangram deck rebalance`, after unpinning figures if need be."


@dataclass(frozen=True)
class Checked:
    deck: Deck
    faults: list[TangramError]
    fairness: Fairness

    def as_json(self) -> dict[str, object]:
        return {
            "cards": len(self.deck.cards),
            "faults": [fault.as_json() for fault in self.faults],
            "fairness": self.fairness.as_json(),
        }


def check(deck: Deck) -> Checked:
    """Uneven cards are told of, but only unfair ones are a fault."""
    faults, fair = check_deck(deck), fairness(deck)
    if fair.verdict == Balance.UNFAIR and all(len(c.cells) == len(Colour) for c in deck.cards):
        faults.append(TangramError(fair.in_words(), REBALANCE))
    return Checked(deck, faults, fair)


def notes_on_balance(deck: Deck) -> list[str]:
    """What to tell a person who has made or changed a deck. Nothing, if it is fair."""
    fair, strays = fairness(deck), list(overlapping_bands(deck))
    notes = [f"Mind {fault.place}: {fault.cause}." for fault in strays[:_STRAYS_NAMED]]
    if len(strays) > _STRAYS_NAMED:
        notes.append(f"So do {len(strays) - _STRAYS_NAMED} more: `tangram deck check` lists them.")
    if fair.verdict != Balance.EVEN:
        notes.append(f"Mind that {fair.in_words()}.")
    return notes


def deck_json(deck: Deck) -> dict[str, object]:
    head = {"title": deck.title, "colours": deck.colouring, "set": deck.piece_set.name}
    cards = [_card_json(card) for card in deck.cards]
    return {**head, "shout": deck.shout, "cards": cards, "fairness": fairness(deck).as_json()}


def _card_json(card: Card) -> dict[str, object]:
    figures = [
        {
            "name": cell.figure.name,
            "colour": cell.colour,
            "score": cell.score,
            "level": cell.level,
            "theme": cell.figure.theme,
            "pinned": cell.pinned,
            "pieces": pieces_json(cell.pieces),
        }
        for cell in card.cells
    ]
    return {"number": card.number, "total": round(card.total, 1), "figures": figures}


def balance_picture(deck: Deck, kind: str) -> bytes:
    from tangram_tools.drawing.charts import plot_balance

    return plot_balance(deck, kind)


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
    from tangram_tools.app.pictures import as_tangrams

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
