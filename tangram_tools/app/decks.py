"""Open, check, compose and edit decks.

The composer and the readers of figures are imported where they are needed, as printing a saved
deck needs neither.
"""

import bisect
import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from tangram_tools.errors import Code, TangramError, inside, located, unknown
from tangram_tools.figures.figure import GENERATED, Figure
from tangram_tools.figures.subjects import Subjects
from tangram_tools.game.check import check_deck, playable_faults, wrong_colours
from tangram_tools.game.check import refuse_unplayable as refuse_unplayable
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck, Place, on_card
from tangram_tools.game.draft import Draft
from tangram_tools.game.fairness import EVEN_SPREAD as EVEN_SPREAD
from tangram_tools.game.fairness import Balance, Fairness
from tangram_tools.game.fairness import fairness as fairness
from tangram_tools.game.rules import tables_for as tables_for
from tangram_tools.messages import Message, joined, listed, msg, option, plural, quoted
from tangram_tools.notation.names import name_key
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import deck_toml
from tangram_tools.storage.deck_edits import DeckText, Naming
from tangram_tools.storage.deck_toml import deck_digest as deck_digest
from tangram_tools.storage.deck_toml import write_deck as write_deck
from tangram_tools.storage.files import (
    read_bytes,
    refuse_picture_name,
    refuse_to_replace,
    shipped,
    version_of,
    write_file,
)
from tangram_tools.storage.library import library, library_figure, subject_groups
from tangram_tools.storage.tables import read_table
from tangram_tools.storage.text import decode
from tangram_tools.storage.toml_edits import with_line_ends_of

if TYPE_CHECKING:
    from tangram_tools.game.compose.library import Library
    from tangram_tools.game.compose.new_deck import Composer, DeckRequest, NewDeck

Sources = Sequence[str | Path]
"""Files, folders and library names."""

_NAMED_FAULTS, _NAMED_UNUSED = 3, 20
"""The notes name at most this many faults, and this many unused figures."""


# Opening and saving


@dataclass(frozen=True)
class OpenedDeck:
    """A deck together with its file, into which an edit of it can be written back."""

    deck: Deck
    path: Path
    _content: bytes
    _text: DeckText

    @property
    def version(self) -> str:
        return version_of(self._content)

    def text_of(self, edited: Deck, *, folder: Path | None = None, in_full: bool = False) -> str:
        """The file's text after an edit. Comments are kept, and figures given by name stay so.

        If the deck is to be saved in another folder, pass that as `folder`, because a deck's paths
        are relative to its file.
        """
        folder = folder or self.path.parent
        naming = Naming(partial(_name_of, folder), partial(self._path_from, folder), in_full)
        return with_line_ends_of(self._content, self._text.after(edited, naming))

    def text_without(self, figure_file: Path) -> str:
        """The deck's text with the figure in `figure_file` written inline, instead of by path."""

        def path_for(path: str) -> str:
            return "" if _is_same(_resolved(self.path.parent, path), figure_file) else path

        naming = Naming(partial(_name_of, self.path.parent), path_for)
        return with_line_ends_of(self._content, self._text.after(self.deck, naming))

    def save(self, edited: Deck, path: Path, *, force: bool, in_full: bool = False) -> None:
        """Save an edited deck. Refuses to overwrite its own file if that has changed on disk."""
        refuse_picture_name(path)
        text = self.text_of(edited, folder=path.parent, in_full=in_full)
        version = self.version if _is_same(path, self.path) else None
        write_file(path, text, force=force, version=version)

    def _path_from(self, folder: Path, path: str) -> str:
        if _is_same(folder, self.path.parent):
            return path
        return _path_within(folder, _resolved(self.path.parent, path))


def read_deck(path: str | Path | None = None) -> Deck:
    """Read a deck file, or the standard deck. A hand-written deck has its empty places filled."""
    return open_deck(path).deck


def open_deck(path: str | Path | None = None, *, within: Path | None = None) -> OpenedDeck:
    """Like `read_deck`, but for editing. No path may lead outside the folder `within`."""
    path = shipped("cards") / "standard.toml" if path is None else Path(path)
    with inside(str(path)):
        text = decode(content := read_bytes(path))
        if "card" not in text.lower() and "spell" not in text.lower():
            raise deck_toml.not_a_deck()
        draft = deck_toml.read(document := read_table(text), partial(_find, path.parent, within))
        if not (deck := draft.as_saved()):
            from tangram_tools.game.compose.by_hand import completed, solved

            draft = solved(draft)
            deck = completed(draft, _library_for(draft.piece_set))
    deck = replace(deck, source=str(path))
    return OpenedDeck(deck, path, content, DeckText(text, document, draft, deck))


def deck_text(deck: Deck) -> str:
    """The deck as TOML, with every figure written in full."""
    return deck_toml.write(deck)


def refuse_to_save_as(path: Path, force: bool) -> None:
    """Raise the error that `write_deck` would raise, before time is spent composing."""
    refuse_picture_name(path)
    refuse_to_replace(path, force)


def decks_naming(figure_file: Path, decks: Iterable[Path]) -> list[Path]:
    """The deck files, among `decks`, that refer to `figure_file` by its path."""

    def names_it(deck: Path) -> bool:
        with suppress(TangramError):
            paths = deck_toml.paths_in(read_table(decode(read_bytes(deck))))
            return any(_is_same(_resolved(deck.parent, path), figure_file) for path in paths)
        return False

    return list(filter(names_it, decks))


def one_figure(source: str | Path, piece_set: PieceSet | None) -> Figure:
    from tangram_tools.app.sources import all_of

    figures = all_of([source], pieces=piece_set)
    if len(figures) != 1:
        cause = msg("it holds {count} figures, and a place takes one", count=len(figures))
        raise TangramError(cause, msg("Give each figure its own file."), str(source))
    return figures[0]


def _find(folder: Path, within: Path | None, name: str, piece_set: PieceSet | None) -> Figure:
    if not deck_toml.is_path(name):
        return deck_toml.in_library(name, piece_set)
    path = _resolved(folder, name)
    if within and not _path_within(within, path):
        cause, cure = (
            msg("this path leads out of the folder"),
            msg("Copy the file into the folder."),
        )
        raise TangramError(cause, cure, name, Code.UNREADABLE)
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a very long name)
        cure = msg("Check the path: it starts from the deck’s folder.")
        raise TangramError(msg("there is no such file"), cure, str(path), Code.UNREADABLE)
    return one_figure(path, piece_set)


def _name_of(folder: Path, figure: Figure) -> str:
    """How a deck in `folder` can refer to a figure: its library name or path, or else ""."""
    if figure.source == "library":
        known = library_figure(figure.name)
        return figure.name if known and known.outline is figure.outline else ""
    path = _path_within(folder, Path(figure.source)) if figure.source else ""
    with suppress(TangramError):
        if (
            deck_toml.is_path(path)
            and _find(folder, None, path, figure.piece_set).name == figure.name
        ):
            return path
    return ""


def _resolved(folder: Path, path: str) -> Path:
    """Resolve a path in a deck file: it is relative to the deck's folder, with either slash."""
    return folder / path.replace("\\", "/")


def _path_within(folder: Path, file: Path) -> str:
    """The file's path relative to the folder. Empty if the file is outside it."""
    folder, file = (Path(os.path.realpath(path)) for path in (folder, file))
    return file.relative_to(folder).as_posix() if file.is_relative_to(folder) else ""


def _is_same(a: Path, b: Path) -> bool:
    return os.path.normcase(os.path.realpath(a)) == os.path.normcase(os.path.realpath(b))


def _library_for(piece_set: PieceSet) -> "Library":
    from tangram_tools.game.compose.library import Library

    return Library(library(piece_set=piece_set), _subjects())


def _subjects() -> Subjects:
    return Subjects(subject_groups())


# Showing and checking


def deck_json(deck: Deck) -> dict[str, object]:
    return {
        "title": deck.title,
        "colours": deck.colouring,
        "set": deck.piece_set.name,
        "shout": deck.shout,
        "spell": deck.spell,
        "mark": deck.mark,
        "cards": list(map(_card_json, deck.cards)),
        "fairness": fairness(deck).as_json(),
    }


def _card_json(card: Card) -> dict[str, object]:
    from tangram_tools.app.figures import pieces_json

    figures = [
        {
            "name": cell.figure.name,
            "colour": cell.colour,
            "score": cell.score,
            "level": cell.level,
            "theme": cell.figure.theme,
            "pinned": cell.pinned,
            "letter": cell.letter,
            "pieces": pieces_json(cell.pieces),
        }
        for cell in card.cells
    ]
    return {"number": card.number, "total": round(card.total, 1), "figures": figures}


def balance_picture(deck: Deck, kind: str) -> bytes:
    from tangram_tools.drawing.charts import plot_balance

    return plot_balance(deck, kind)


def colour_for(deck: Deck, score: float) -> Colour | None:
    """The colour that a figure of this score belongs on. None if the deck's colours are mixed."""
    free = [cell for _, cell in deck.cells() if not cell.pinned] or [c for _, c in deck.cells()]
    bands = {colour: [cell.score for cell in free if cell.colour == colour] for colour in Colour}
    colours = [colour for colour in Colour if bands[colour]]
    if deck.colouring == Colouring.MIXED or not colours:
        return None
    borders = [(max(bands[a]) + min(bands[b])) / 2 for a, b in itertools.pairwise(colours)]
    return colours[bisect.bisect_left(sorted(borders), score)]


class Remedy(TypedDict, total=False):
    """The keyword arguments for `rebalance` that would make a deck more even."""

    new_figures: bool
    colours: Colouring


@dataclass(frozen=True)
class Checked:
    """The result of checking a deck. All front ends use it, so that their verdicts agree."""

    deck: Deck
    broken_rules: list[TangramError]

    @cached_property
    def fairness(self) -> Fairness:
        return fairness(self.deck)

    @property
    def balance(self) -> Balance | None:
        """How even the cards' totals are. None if any card has too few or too many figures."""
        is_whole = all(len(card.cells) == len(Colour) for card in self.deck.cards)
        return self.fairness.verdict if is_whole else None

    @property
    def passes(self) -> bool:
        """Whether the deck breaks no rule and is not unfair. A deck that is only uneven passes."""
        return not self.broken_rules and self.balance != Balance.UNFAIR

    @property
    def faults(self) -> list[TangramError]:
        """The broken rules, then an error if the deck is unfair. Only that error has no `place`."""
        if self.balance != Balance.UNFAIR:
            return self.broken_rules
        cause = msg("the cards are unfair: {totals}", totals=self.fairness.odd_totals)
        return [*self.broken_rules, TangramError(cause, self._cure_for_balance)]

    @property
    def verdict(self) -> Message:
        """The verdict as a heading, with no full stop."""
        if count := len(self.broken_rules):
            return plural("The deck has {count} fault", "The deck has {count} faults", count)
        return self.fairness.heading

    @property
    def cure(self) -> Message | None:
        """Advice on what to fix first. None if the deck breaks no rule and is even."""
        if self.broken_rules:
            return self.broken_rules[0].message
        return None if self.balance == Balance.EVEN else self._cure_for_balance

    @property
    def notes(self) -> list[Message]:
        """What to tell a person who has just made or changed the deck. Nothing, if all is well."""
        notes = [fault.message for fault in self.broken_rules[:_NAMED_FAULTS]]
        if (more := len(self.broken_rules) - _NAMED_FAULTS) > 0:
            notes.append(
                plural("There is {count} more fault.", "There are {count} more faults.", more)
            )
        if self.balance == Balance.UNEVEN:
            notes.append(msg("The cards are uneven: {totals}.", totals=self.fairness.odd_totals))
        if self.balance == Balance.UNFAIR:
            notes.append(msg("The cards are unfair: {totals}.", totals=self.fairness.odd_totals))
        return notes + ([] if self.balance in (None, Balance.EVEN) else [self._cure_for_balance])

    @cached_property
    def remedy(self) -> Remedy | None:
        """The options for the mildest rebalance that gives the best balance. None if none helps."""
        ways: list[Remedy] = [{}, {"new_figures": True}]
        if self.deck.colouring == Colouring.BANDED:
            ways += [{"colours": Colouring.MIXED, **way} for way in ways]
        ranks, best = list(Balance), None
        reached = self.balance or Balance.EVEN
        with suppress(TangramError):  # a deck that cannot be played cannot be rebalanced
            for way in ways:
                if reached != Balance.EVEN:
                    after = fairness(_rebalanced(self.deck, **way)[0]).verdict
                    if ranks.index(after) < ranks.index(reached):
                        reached, best = after, way
        return best

    @property
    def _cure_for_balance(self) -> Message:
        way, new, colours = self.remedy, option("new_figures"), option("colours")
        if way is None:
            odd = map(self.deck.card, self.fairness.odd_cards)
            if pinned := [card for card in odd if any(cell.pinned for cell in card.cells)]:
                return msg(
                    "Unpin or swap a figure of card {number}, and rebalance the deck.",
                    number=pinned[0].number,
                )
            return msg("Replace figures on those cards, or compose a deck with fewer cards.")
        if "colours" not in way:
            return (
                msg("Rebalance the deck with {new}.", new=new)
                if way
                else msg("Rebalance the deck.")
            )
        if "new_figures" in way:
            return msg(
                "Rebalance the deck with {colours} mixed and {new}.", colours=colours, new=new
            )
        return msg("Rebalance the deck with {colours} mixed.", colours=colours)

    def as_json(self) -> dict[str, object]:
        return {
            "cards": len(self.deck.cards),
            "faults": [fault.as_json() for fault in self.faults],
            "fairness": self.fairness.as_json(),
        }


def check(deck: Deck) -> Checked:
    return Checked(deck, check_deck(deck))


def notes_on_deck(deck: Deck) -> list[Message]:
    """Notes on a deck's faults and balance, from a quick check after composing or editing."""
    return Checked(deck, playable_faults(deck)).notes


# Composing


@dataclass(frozen=True)
class Composed:
    deck: Deck
    notes: list[Message]


@dataclass(frozen=True)
class DeckPlan:
    """A deck request whose figures have been read and rated, but not yet put on cards."""

    _composer: "Composer"
    _own: Sequence[Figure]
    """The user's figures, which they expect to see on the cards."""
    _notes: Sequence[Message]
    _may_suggest: bool

    @property
    def named(self) -> int:
        """How many named figures, as opposed to generated ones, are available."""
        return self._composer.named

    @property
    def places(self) -> int:
        return self._composer.places

    @property
    def shortage(self) -> TangramError | None:
        """What `compose` will raise, if the figures are too few and no others are allowed."""
        return self._composer.shortage

    @property
    def summary(self) -> Message:
        """Sentences that tell the user how much of the deck the named figures can fill."""
        return self._composer.summary

    def compose(self) -> Composed:
        from tangram_tools.game.compose.new_deck import FEWEST_CARDS

        made = self._composer.compose()
        deck, notes = made.deck, [*self._notes, *notes_of_left_out(made.left_out)]
        if self._may_suggest and any(error.code == Code.UNSOLVABLE for error in made.left_out):
            notes.append(
                msg(
                    "{suggest} turns such pictures into figures like them.",
                    suggest=option("suggest"),
                )
            )
        notes += _notes_on_own(self._own, made)
        if self._composer.bases:
            notes += _notes_on_expansion(deck, self._composer.bases[0])
        elif len(deck.cards) < FEWEST_CARDS:
            notes.append(msg("A game needs at least {count} cards.", count=FEWEST_CARDS))
        return Composed(deck, notes + notes_on_deck(deck))


def plan_deck(
    request: "DeckRequest",
    sources: Sources = (),
    *,
    include: Sources = (),
    avoid: Sources = (),
    split: bool = False,
    suggest: bool = False,
    jobs: int | None = 1,
) -> DeckPlan:
    """Plan a deck from the figures in `sources`, topped up from the library.

    With no sources, the library alone is used. `include` and `avoid` add to the request's own
    lists. With `suggest`, a picture that is not a tangram is replaced by a figure that resembles
    it.
    """
    from tangram_tools.app.sources import notes_on
    from tangram_tools.game.compose.new_deck import piece_set_for

    if request.generated and sources:
        cause = msg(
            "{new} takes no figures {own} anywhere", new=option("generated"), own=option("from")
        )
        raise TangramError(cause, msg("Drop one of them."))
    if suggest and not (sources or include):
        cause = msg("{suggest} is for your own pictures", suggest=option("suggest"))
        cure = msg(
            "Give them with {own} or {include}.", own=option("from"), include=option("include")
        )
        raise TangramError(cause, cure)
    read = partial(_read, request=request, split=split, suggest=suggest, jobs=jobs)
    (own, unread, changed), (included, lost, changed_too) = read(sources), read(include)
    if lost or (unread and not own):
        raise [*lost, *unread][0]
    avoided = [each for source in avoid for each in to_avoid(source)]
    request = replace(
        request, include=[*request.include, *included], avoid=[*request.avoid, *avoided]
    )
    shipped_figures = library(piece_set=piece_set_for(request, own))
    composer = _composer(own or shipped_figures, request, shipped_figures, jobs)
    notes = [
        *changed,
        *changed_too,
        *notes_on([*own, *request.include]),
        *notes_of_left_out(unread),
    ]
    return DeckPlan(composer, [*own, *included], notes, not suggest)


def new_deck(figures: Sequence[Figure], request: "DeckRequest", jobs: int | None = 1) -> "NewDeck":
    """Compose a deck from these figures, and generated ones if they run out."""
    return _composer(figures, request, (), jobs).compose()


def _composer(
    figures: Sequence[Figure], request: "DeckRequest", reserve: Sequence[Figure], jobs: int | None
) -> "Composer":
    from tangram_tools.app.sources import themes_meant
    from tangram_tools.game.compose.new_deck import Composer, piece_set_for

    themes = themes_meant(request.themes, (theme for each in figures for theme in each.themes))
    known = _library_for(piece_set_for(request, figures))
    return Composer(figures, replace(request, themes=themes), known, reserve=reserve, jobs=jobs)


def _read(
    sources: Sources, request: "DeckRequest", split: bool, suggest: bool, jobs: int | None
) -> tuple[list[Figure], list[TangramError], list[Message]]:
    """Return the figures, the reading errors, and a note for each picture that was replaced."""
    from tangram_tools.app.sources import offered

    if not sources:
        return [], [], []
    if not suggest:
        return *offered(sources, split=split, pieces=request.pieces), []
    from tangram_tools.app.pictures import as_tangrams

    return as_tangrams(
        sources, split=split, pieces=request.pieces, tolerance=request.tolerance, jobs=jobs
    )


def to_avoid(source: str | Path) -> Sequence[Figure | Deck]:
    """Read a source of figures to avoid: a deck, with its empty places filled, or loose figures."""
    from tangram_tools.app.sources import all_of

    is_deck = False
    with suppress(TangramError):
        is_deck = deck_toml.is_deck(read_table(decode(read_bytes(Path(source)))))
    return [read_deck(source)] if is_deck else all_of([source])


def notes_of_left_out(errors: Iterable[TangramError]) -> list[Message]:
    return [msg("Left out {what}.", what=located(error.place, error.cause)) for error in errors]


def _notes_on_own(figures: Sequence[Figure], made: "NewDeck") -> Iterator[Message]:
    """Notes on the user's figures that changed noticeably when made exact, or were not used."""
    from tangram_tools.app.figures import notes_of_change

    on_cards = {cell.figure.place: cell.figure for _, cell in made.deck.cells()}
    faulty, unused = {error.place for error in made.left_out}, []
    for figure in figures:
        if figure.place in on_cards:
            yield from notes_of_change(figure, on_cards[figure.place])
        elif figure.place not in faulty:
            unused.append(figure.quoted_name)
    if unused:
        names = [*unused[:_NAMED_UNUSED], "…" if len(unused) > _NAMED_UNUSED else ""]
        yield plural(
            "The deck does not use {count} other figure: {names}.",
            "The deck does not use {count} other figures: {names}.",
            len(unused),
            names=joined(", ", names),
        )


def _notes_on_expansion(deck: Deck, base: Deck) -> Iterator[Message]:
    yield msg(
        "It is an expansion: its cards start at number {first}, and have the mark {mark}.",
        first=deck.cards[0].number,
        mark=deck.mark,
    )
    ours, theirs = fairness(deck).usual, fairness(base).usual
    together = replace(deck, cards=(*base.cards, *deck.cards))
    if Fairness({1: ours, 2: theirs}).verdict != Balance.EVEN:
        yield msg(
            "Its figures cannot match the base deck: its cards total {ours:.0f} points of "
            "difficulty, and the base’s {theirs:.0f}. Do not shuffle the two together.",
            ours=ours,
            theirs=theirs,
        )
    elif deck.colouring == base.colouring and (strays := len([*wrong_colours(together)])):
        yield plural(
            "Beside the base deck, {count} figure is a little hard or easy for its colour.",
            "Beside the base deck, {count} figures are a little hard or easy for their colours.",
            strays,
        )


# Editing


@dataclass(frozen=True)
class Change:
    card: int
    old: Cell | None
    new: Cell


@dataclass(frozen=True)
class Edited:
    deck: Deck
    changes: list[Change]
    """One change for each place whose figure is different after the edit."""
    remarks: list[Message]
    """What the user should know of this edit, such as a pinned figure that it replaced."""

    @cached_property
    def notes(self) -> list[Message]:
        """The remarks, followed by any faults of the deck and how to fix them."""
        return self.remarks + notes_on_deck(self.deck)

    @property
    def cards(self) -> list[int]:
        """The numbers of the cards that changed, and so need reprinting."""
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


def _edited(before: Deck, after: Deck, remarks: Iterable[Message] = ()) -> Edited:
    changes = [
        Change(new.number, next((c for c in old.cells if c.colour == cell.colour), None), cell)
        for old, new in zip(before.cards, after.cards, strict=True)
        for cell in new.cells
        if not any(c.colour == cell.colour and c.figure is cell.figure for c in old.cells)
    ]
    kept = {id(cell.figure) for _, cell in after.cells()}
    redrawn = {change.new.figure.name for change in changes}
    lost_pins = [
        msg(
            "{name} was pinned on card {number}, and has left the deck.",
            name=cell.figure.quoted_name,
            number=card.number,
        )
        for card, cell in before.cells()
        if cell.pinned and id(cell.figure) not in kept and cell.figure.name not in redrawn
    ]
    if not any(card.letters for card in after.cards):
        after = replace(after, spell="")
    return Edited(after, changes, [*lost_pins, *remarks])


def swap(
    deck: Deck, place: Place, sources: Sources = (), *, seed: int = 0, jobs: int | None = 1
) -> Edited:
    """Replace the figure at `place` by one about as hard, from `sources` or else the library."""
    from tangram_tools.game.compose.library import has_theme, shared_themes

    figures, remarks = _offered(sources, deck)
    after = swap_figure(deck, place, figures, fill=not sources, seed=seed, jobs=jobs)
    themes = shared_themes(deck)
    if themes and not sources and not has_theme(after.cell(*place).figure, themes):
        remarks.append(msg("The deck’s theme has no other figure of that difficulty."))
    return _edited(deck, after, remarks)


def swap_figure(
    deck: Deck, place: Place, figures: Sequence[Figure], *, fill: bool, seed: int, jobs: int | None
) -> Deck:
    """Like `swap`, but choosing from `figures`, and with `fill` from generated figures too."""
    from tangram_tools.game.compose.swap import swapped

    return swapped(deck, place, figures, _subjects(), fill=fill, seed=seed, jobs=jobs)


def exchange(deck: Deck, first: Place, second: Place, *, pin: bool = True) -> Edited:
    a, b = (replace(deck.cell(*place), pinned=pin) for place in (first, second))
    return _edited(deck, deck.with_cells({first: b, second: a}))


def move(deck: Deck, place: Place, card: int, colour: str = "", *, pin: bool = True) -> Edited:
    """Move a figure to `card`, keeping its colour by default. The figure there takes its place."""
    moved, target = deck.cell(*place), (card, colour or place[1])
    ousted = deck.cell(*target)
    if ousted.pinned and ousted is not moved:
        raise TangramError(
            msg("{name} is pinned there", name=ousted.figure.quoted_name),
            msg("Unpin it, or exchange the two."),
            joined(", ", [on_card(card), ousted.colour.label]),
        )
    return _edited(deck, deck.with_cells({place: ousted, target: replace(moved, pinned=pin)}))


def place(deck: Deck, figure: Figure, card: int, colour: str = "", *, pin: bool = True) -> Edited:
    """Put a figure on a card, at `colour` or else in place of the unpinned figure nearest in score.

    If the deck already has the figure, it is moved, and the figure that it displaces takes its old
    place.
    """
    from tangram_tools.app.figures import notes_of_change
    from tangram_tools.app.sources import notes_on
    from tangram_tools.game.compose.candidates import prepared

    new = prepared(figure.for_set(deck.piece_set)).as_cell(Colour.GREEN)
    remarks = notes_on([figure]) + notes_of_change(figure, new.figure)
    was_at = _place_of_twin(deck, new.figure)
    twin = deck.cell(*was_at) if was_at else None
    free = [cell for cell in deck.card(card).cells if not cell.pinned or cell is twin]
    if not (colour or free):
        cure = msg("Unpin one, or give a {colour}.", colour=option("colour"))
        raise TangramError(msg("all its figures are pinned"), cure, on_card(card))
    ousted = (
        deck.cell(card, colour) if colour else min(free, key=lambda c: abs(c.score - new.score))
    )
    changes: dict[Place, Cell] = {was_at: ousted} if was_at else {}
    if ousted.pinned and twin and twin is not ousted:
        name = ousted.figure.quoted_name
        remarks.append(
            msg("{name} was pinned, and has moved to the place that was left.", name=name)
        )
    is_same = twin and twin.figure.name == figure.name and figure.source == "library"
    changes[card, ousted.colour] = replace(twin if twin and is_same else new, pinned=pin)
    return _edited(deck, deck.with_cells(changes), remarks)


def _place_of_twin(deck: Deck, figure: Figure) -> Place | None:
    from tangram_tools.geometry.likeness import THE_SAME, LikenessIndex, views

    places: LikenessIndex[Place] = LikenessIndex()
    for card, cell in deck.cells():
        if not cell.letter:
            places.add(views(cell.figure.outline), (card.number, cell.colour))
    return next(iter(places.like(views(figure.outline), THE_SAME)), None)


def pin(deck: Deck, places: Iterable[Place], pinned: bool = True) -> Edited:
    """Pin or unpin figures. Letters of a text stay pinned, or rebalancing would mix them."""
    cells = {place: deck.cell(*place) for place in places}
    changed = {at: replace(cell, pinned=pinned or bool(cell.letter)) for at, cell in cells.items()}
    return _edited(deck, deck.with_cells(changed))


def rebalance(
    deck: Deck,
    *,
    new_figures: bool = False,
    sources: Sources = (),
    colours: Colouring | None = None,
    seed: int = 0,
) -> Edited:
    """Move unpinned figures until the cards are even.

    They may also be replaced by figures from `sources`, or with `new_figures` from the library.
    The library never replaces a figure of the user's own.
    """
    return _edited(deck, *_rebalanced(deck, new_figures, sources, colours, seed))


def _rebalanced(
    deck: Deck,
    new_figures: bool = False,
    sources: Sources = (),
    colours: Colouring | None = None,
    seed: int = 0,
) -> tuple[Deck, list[Message]]:
    from tangram_tools.game.compose.by_hand import rebalanced

    figures, remarks = _offered(sources, deck) if new_figures or sources else ([], [])

    def must_stay(figure: Figure) -> bool:
        return new_figures and not sources and _is_own(figure)

    return rebalanced(deck, figures, _subjects(), colours, seed, must_stay), remarks


def _is_own(figure: Figure) -> bool:
    """Whether a deck's figure is the user's own: neither generated nor the library's."""
    known = library_figure(figure.name)
    return not (known and figure.is_copy_of(known)) and figure.theme != GENERATED


def complete(deck: Deck) -> Edited:
    """Fill the empty places of a saved deck. A hand-written deck was already filled on opening."""
    from tangram_tools.game.compose.by_hand import completed

    draft = Draft.to_refill(deck)
    return _edited(deck, deck if draft.is_saved else completed(draft, _library_for(deck.piece_set)))


def _offered(sources: Sources, deck: Deck) -> tuple[list[Figure], list[Message]]:
    if not sources:
        return library(piece_set=deck.piece_set), []
    from tangram_tools.app.sources import notes_on, offered

    figures, unread = offered(sources, pieces=deck.piece_set)
    if unread and not figures:
        raise unread[0]
    return figures, notes_on(figures) + notes_of_left_out(unread)


def place_of(deck: Deck, name: str, card: int | None = None, colour: str = "") -> Place:
    """Find a figure by its name in any language, by text like 7:red, or by card and colour."""
    if not name:
        if card is None or not colour:
            cure = msg(
                "Give its name, or {card} and {colour}.",
                card=option("card"),
                colour=option("colour"),
            )
            raise TangramError(msg("no figure is chosen"), cure)
        return card, deck.cell(card, colour).colour
    number, colon, word = (part.strip() for part in name.partition(":"))
    if colon and number.isdecimal() and len(number) < 10:
        return place_of(deck, "", int(number), Colour.called(word))
    places: list[Place] = [
        (holder.number, cell.colour)
        for holder, cell in deck.cells()
        if name_key(name) in map(name_key, cell.figure.names.values())
        and card in (None, holder.number)
        and colour.lower() in ("", cell.colour)
    ]
    if not places:
        raise unknown(msg("figure"), name, (cell.figure.name for _, cell in deck.cells()))
    if len(places) > 1:
        either = listed((f"{number}:{colour}" for number, colour in places[:3]), "or")
        raise TangramError(
            msg("{count} figures are called {name}", count=len(places), name=quoted(name)),
            msg("Give its place instead: {places}.", places=either),
        )
    return places[0]


def places_on(deck: Deck, card: int) -> list[Place]:
    return [(card, cell.colour) for cell in deck.card(card).cells]
