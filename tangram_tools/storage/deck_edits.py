"""Write an edited deck back into its file's text, changing only what the edit must.

tomlkit keeps a file's comments and layout, but takes about 25 ms for each saved card. So the text
is split at every `[[card]]`, and a card is parsed only if it differs and a person has typed in it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colouring, Deck, by_colour
from tangram_tools.game.draft import Draft
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.storage import figure_values, set_toml
from tangram_tools.storage.deck_toml import (
    SHAPE_KEYS,
    Entry,
    card_text,
    cards_in,
    entries_of,
    figure_text,
    is_pinned_unless_said,
    paths_in,
    saved_values,
)
from tangram_tools.storage.tables import FORMAT, Table, read_table, without_hard_spaces
from tangram_tools.storage.toml_edits import (
    STRING_OR_COMMENT,
    Editable,
    differences,
    edited,
    item,
    key_in,
    set_values,
)

Values = dict[str, Any]
"""One figure's keys and values, as a `[[card.figure]]` table (the long form) holds them."""

_CARD_HEADER = r"""(?P<header>^[ \t]*\[\[[ \t]*["']?card["']?[ \t]*\]\])"""


class Naming(NamedTuple):
    """How the new text refers to figures. A figure with no name or path is written out in full."""

    name_of: Callable[[Figure], str]
    """Gives the library name or the path of a figure that is new to the file; "" if it has none."""
    path_for: Callable[[str], str]
    """Gives the path to write in place of one in the file; "" to write the figure out instead."""
    in_full: bool = False
    """Whether to save every figure with its solution and its score."""


@dataclass
class _CardEdit:
    replaced: list[tuple[Entry, Values]] = field(default_factory=list)
    removed: list[Entry] = field(default_factory=list)
    keys: dict[str, object] = field(default_factory=dict)
    """Keys to set on the card, such as a colour or `filled`. None removes a key."""
    added: list[Values] = field(default_factory=list)
    """New `[[card.figure]]` tables."""
    saved: tuple[Card, Card] | None = field(default=None, compare=False)
    """The card before and after, if all its figures are to be saved in full."""


class DeckText:
    """A deck file as it was read: its text, its tables, its solved draft and the deck they make."""

    def __init__(self, text: str, document: Table, draft: Draft, deck: Deck) -> None:
        self.text, self._document, self._draft, self._deck = text, document, draft, deck

    def after(self, deck: Deck, naming: Naming) -> str:
        """Return the file's text, changed so that it reads back as the edited `deck`.

        An edit relies on the figures that filled the empty places, so their names are written in.
        """
        keeps_paths = all(naming.path_for(path) == path for path in paths_in(self._document))
        if deck == self._deck and keeps_paths and (self._draft.is_saved or not naming.in_full):
            return self.text
        entries = [entries_of(Table(table)) for table in cards_in(self._document)]
        writer = _Writer(self._draft, entries, naming, deck.colouring)
        positions = defaultdict(list)
        for position, card in enumerate(self._draft.cards[: len(entries)]):
            positions[card.number].append(position)
        edits, new_cards = {}, []
        for old, new in zip(self._deck.cards, deck.cards, strict=True):
            if waiting := positions[old.number]:
                position = waiting.pop(0)
                edits[position] = writer.edit(old, new, entries[position])
            else:
                new_cards.append(writer.edit(old, new, []))
                new_cards[-1].keys = {"number": new.number, **new_cards[-1].keys}
        edits = {position: edit for position, edit in edits.items() if edit != _CardEdit()}
        return _rewritten(self.text, self._head_changes(deck, naming), edits, new_cards)

    def _head_changes(self, deck: Deck, naming: Naming) -> dict[str, object]:
        document, changes = self._document, dict[str, object]()
        if document.whole("format", 0 if naming.in_full else FORMAT) != FORMAT:
            changes["format"] = FORMAT
        was_inferred = "colours" not in document and not self._draft.is_saved
        if was_inferred or deck.colouring != self._deck.colouring:
            changes["colours"] = str(deck.colouring)
        if deck.piece_set != CLASSIC and "set" not in document:
            changes["set"] = set_toml.as_value(deck.piece_set)
        if deck.spell != self._deck.spell:
            changes["spell"] = deck.spell or None
        # Drop the `cards` count, or a card lost from the file would be composed afresh.
        if naming.in_full and "cards" in document:
            changes["cards"] = None
        return changes


class _Writer:
    """Works out what to write for each card. A figure that moves keeps the form that it had."""

    def __init__(
        self, draft: Draft, entries: Sequence[list[Entry]], naming: Naming, colouring: Colouring
    ) -> None:
        self._naming, self._colouring = naming, colouring
        self._entry_of = {
            id(cell.figure): entry
            for card, written in zip(draft.cards, entries, strict=False)
            for cell, entry in zip(card.cells, written, strict=True)
        }
        self._is_saved = any(entry.is_saved for entry in self._entry_of.values())

    def edit(self, old: Card, new: Card, entries: Sequence[Entry]) -> _CardEdit:
        """Work out the changes that turn the `old` card's entries into the `new` card.

        Each new cell reuses the entry that had its colour, unless it must be written with a shape
        and that entry is only a name.
        """
        vacated = defaultdict(list)
        for cell in old.cells:
            if (entry := self._entry_of.get(id(cell.figure))) and entry.key != "filled":
                vacated[cell.colour].append(entry)
        places = [
            (c, vacated[c.colour].pop(0) if vacated[c.colour] else None) for c in by_colour(new)
        ]
        is_saved = self._is_saved and all(entry.is_saved for entry in entries)
        edit, filled, wanted = _CardEdit(), {}, []
        for cell, entry in places:
            values = self._values(cell, entry, is_saved)
            if entry and (
                entry.key == "figure" or not _has_shape(values) or _has_shape(entry.values)
            ):
                wanted.append((cell, entry, values))
                continue
            edit.removed += [entry] if entry else []
            if _has_shape(values):
                edit.added.append(values)
            elif values.keys() == {"colour", "name", "pinned"} and _is_filler(values):
                filled[values["colour"]] = values["name"]
            else:
                edit.keys[values["colour"]] = _short_form(values, has_colour_key=True)
        if filled != {e.values["colour"]: e.values["name"] for e in entries if e.key == "filled"}:
            edit.keys["filled"] = filled or None
        # In a banded deck, figures with no colour take the free colours in order of their scores.
        scores = [cell.score for cell, entry, _ in wanted if not entry.values.get("colour")]
        is_implied = self._colouring == Colouring.BANDED and scores == sorted(set(scores))
        for _, entry, values in wanted:
            if is_implied and not entry.values.get("colour") and "score" not in values:
                del values["colour"]
            if values != entry.values:
                edit.replaced.append((entry, values))
        if len(wanted) == len(new.cells) and all("score" in values for *_, values in wanted):
            edit.saved = old, new
        return edit

    def _values(self, cell: Cell, taken: Entry | None, is_saved: bool) -> Values:
        """The values to write for a cell.

        `taken` is the entry that it reuses, if any. `is_saved` says whether its card is saved in
        full.
        """
        source = self._entry_of.get(id(cell.figure))
        if source and source.is_saved:
            values = dict(source.values) if source is taken else saved_values(cell)
        elif self._naming.in_full or (is_saved and not source):
            values = saved_values(cell)
        elif source:
            values = self._with_new_path(source, cell)
        elif cell.letter:
            values = {"letter": cell.letter}
        else:
            name = self._naming.name_of(cell.figure)
            values = {"name": name} if name else _written_out(cell)
        if str(values.get("colour", "")).strip().lower() != cell.colour:
            values["colour"] = str(cell.colour)
        usual = is_pinned_unless_said(values)
        if Table(values).flag("pinned", usual) != cell.pinned:
            values.pop("pinned", None)
            values |= {} if cell.pinned == usual else {"pinned": cell.pinned}
        return values

    def _with_new_path(self, entry: Entry, cell: Cell) -> Values:
        if not (key := entry.path_key):
            return dict(entry.values)
        path = self._naming.path_for(str(entry.values[key]))
        return {**entry.values, key: path} if path else _written_out(cell)


def _written_out(cell: Cell) -> Values:
    """The cell's colour and shape, with no score, so that the deck still counts as hand-written."""
    return {"colour": str(cell.colour), **figure_values.values_of(cell.figure)}


def _has_shape(values: Values) -> bool:
    return any(key in values for key in SHAPE_KEYS)


def _is_filler(values: Values) -> bool:
    return values["pinned"] is False and isinstance(values["name"], str)


def _short_form(values: Values, *, has_colour_key: bool) -> object:
    """The shortest way to write a figure: its name if that is enough, or else an inline table."""
    rest = {key: value for key, value in values.items() if key != "colour" or not has_colour_key}
    return rest["name"] if rest.keys() == {"name"} and isinstance(rest["name"], str) else rest


def _rewritten(
    text: str, head: dict[str, object], edits: dict[int, _CardEdit], new_cards: list[_CardEdit]
) -> str:
    """Apply the edits to a deck file's text. `edits` is keyed by a card's position in the file."""
    top, *cards = _split(without_hard_spaces(text))
    if not cards and "card" in read_table(top):
        return edited(top, partial(_change_inline_cards, head, edits, new_cards))
    if head:
        top = _before_last_comments(top, partial(edited, change=partial(set_values, values=head)))
    for position, edit in edits.items():
        cards[position] = _before_last_comments(cards[position], partial(_edited_card, edit))
    kept = "".join([top, *cards])
    # TOML tells "Card" from "card", so new cards take the spelling of the first.
    header = cards[0][: cards[0].index("]]")].strip() + "]]\n" if cards else "[[card]]\n"
    added = (_edited_card(edit, header) for edit in new_cards)
    return "\n".join([kept.rstrip("\n") + "\n", *added]) if new_cards else kept


def _split(text: str) -> list[str]:
    """Split the text into the part before the first `[[card]]`, and then each card."""
    tokens = re.finditer(f"{_CARD_HEADER}|{STRING_OR_COMMENT}", text, re.IGNORECASE | re.MULTILINE)
    starts = [token.start() for token in tokens if token["header"]]
    return [text[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]


def _before_last_comments(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to all but the trailing comments and blank lines: they head the next card."""
    rows = text.splitlines(keepends=True)
    end = len(rows)
    while end and rows[end - 1].strip()[:1] in ("", "#"):
        end -= 1
    return change("".join(rows[:end])) + "".join(rows[end:])


def _edited_card(edit: _CardEdit, text: str) -> str:
    if edit.saved and text == card_text(edit.saved[0]):
        return card_text(edit.saved[1])
    tables: list[str] = []

    def change(document: Editable) -> None:
        card = document[key_in(document, "card")][0]
        _change_card(card, edit)
        if _has_inline_figures(card):
            card[key_in(card, "figure")].extend(map(item, edit.added))
        else:
            headers = f"[[{key_in(document, 'card')}.{key_in(card, 'figure')}]]"
            tables.extend(figure_text(v).replace("[[card.figure]]", headers, 1) for v in edit.added)

    return "\n".join([edited(text, change), *tables])


def _has_inline_figures(card: Editable) -> bool:
    from tomlkit.items import Array

    return isinstance(card.get(key_in(card, "figure")), Array)


def _change_inline_cards(
    head: dict[str, object],
    edits: dict[int, _CardEdit],
    new_cards: list[_CardEdit],
    document: Editable,
) -> None:
    """Apply all the edits to a file that uses `card = [{ ... }]`, and so cannot be split."""
    set_values(document, head)
    cards = document[key_in(document, "card")]
    edits = edits | dict(enumerate(new_cards, len(cards)))
    cards.extend(item({}) for _ in new_cards)
    for position, edit in edits.items():
        _change_card(card := cards[position], edit)
        if edit.added:
            card.setdefault(key_in(card, "figure"), []).extend(map(item, edit.added))


def _change_card(card: Editable, edit: _CardEdit) -> None:
    for entry, values in edit.replaced:
        key = key_in(card, entry.key)
        if entry.position is None:
            card[key] = item(_short_form(values, has_colour_key=True))
        elif isinstance(table := card[key][entry.position], dict) and entry.key == "figure":
            set_values(table, differences(entry.values, values))
        else:
            card[key][entry.position] = item(_short_form(values, has_colour_key=False))
    for entry in sorted(edit.removed, key=lambda entry: -(entry.position or 0)):
        if entry.position is None or len(card[key_in(card, entry.key)]) == 1:
            del card[key_in(card, entry.key)]
        else:
            del card[key_in(card, entry.key)][entry.position]
    if edit.added and card.get(key_in(card, "figure")) == []:
        del card[key_in(card, "figure")]
    set_values(card, edit.keys)
