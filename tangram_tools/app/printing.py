"""Print a deck or loose figures, and calibrate a printer."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from tangram_tools.app.decks import read_deck
from tangram_tools.app.sources import SetArgument, all_of, set_of
from tangram_tools.errors import Code, TangramError, inside
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import Rating, rate
from tangram_tools.game.check import refuse_unplayable
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck
from tangram_tools.game.rules import PLAYERS
from tangram_tools.languages.phrases import languages
from tangram_tools.messages import option, quoted
from tangram_tools.notation.lengths import read_offset, write_offset
from tangram_tools.notation.names import counted
from tangram_tools.notation.numbers import read_number
from tangram_tools.printing.job import Printout, printout, wants_worksheets
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import MAX_BOOKLET, choose, make_order
from tangram_tools.printing.sheets.calibration import Calibration
from tangram_tools.printing.sheets.layout import feed_name
from tangram_tools.progress import tracked
from tangram_tools.storage.config_toml import config_path, save_offset, saved_offsets
from tangram_tools.storage.deck_toml import deck_digest
from tangram_tools.storage.files import read_bytes
from tangram_tools.storage.library import every_figure
from tangram_tools.storage.output_folder import fill_folder
from tangram_tools.storage.text import decode

_CARDS = re.compile(r"""^[ \t\["']*cards?["']?[ \t]*(\]\]|=|\.figure)""", re.I | re.M)
_HEAD = 1_000_000
"""Bytes in which a deck must show its first card."""


def deck_or_figures(
    sources: Sequence[str | Path], *, split: bool = False, pieces: SetArgument = None
) -> Deck | list[Figure]:
    """With no source, the standard deck. Among other sources, a deck stands for its figures."""
    if len(sources) > 1 or (sources and not _is_deck(Path(sources[0]))):
        return all_of(sources, split=split, pieces=pieces)
    deck, wanted = read_deck(*sources), set_of(pieces)
    if wanted and not wanted.has_pieces_of(deck.piece_set):
        raise TangramError(
            f"the deck is for the piece set {quoted(deck.piece_set.name)}",
            f"Make one for {quoted(wanted.name)} with `tangram deck new` and {option('pieces')}.",
            deck.source,
        )
    return deck


def _is_deck(path: Path) -> bool:
    """A pipe can be read only once, and a missing TOML file was most likely one: both are decks."""
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a very long name)
        return not os.path.isdir(path) and (os.path.lexists(path) or path.suffix == ".toml")  # noqa: PTH112
    with inside(str(path)):
        return bool(_CARDS.search(decode(read_bytes(path)[:_HEAD])))


@dataclass(frozen=True, kw_only=True)
class PrintReport:
    files: tuple[Path, ...]
    warnings: tuple[str, ...]
    advice: str
    """How to set up the printer, in English words for a person."""


def print_deck(
    deck: Deck,
    folder: str | Path,
    options: PrintOptions = PrintOptions(),  # noqa: B008 (it is frozen)
) -> PrintReport:
    """Write a deck's sheets and `cards.pdf` into a folder, with whatever else the options ask for.

    Stale files of an earlier job there are removed and named in a warning; no others are touched.
    Bad options, or a deck that cannot be played, raise a TangramError before anything is written.
    """
    return _written(render_deck(deck, options), deck, Path(folder), force=options.force)


def render_deck(deck: Deck, options: PrintOptions) -> Printout:
    """The same files, as bytes. A booklet that is all that is asked for comes without the cards."""
    refuse_unplayable(deck)
    with_cards = not options.booklet or options.worksheet or _needs_cards(options)
    return _printout(deck, options, with_cards=with_cards)


def print_figures(
    figures: Sequence[Figure],
    folder: str | Path,
    options: PrintOptions = PrintOptions(),  # noqa: B008 (it is frozen)
) -> PrintReport:
    """Like `print_deck`, with no deck: worksheets or a booklet of the figures, or else cards.

    The figures go five to a card, in the order given.
    """
    return _written(*render_figures(figures, options), Path(folder), force=options.force)


def render_figures(figures: Sequence[Figure], options: PrintOptions) -> tuple[Printout, Deck]:
    """The same files, as bytes, and the cards that the figures were put on."""
    with_cards = _needs_cards(options) or not (options.booklet or wants_worksheets(options))
    deck = loose_cards(figures, numbered=with_cards)
    if options.kit and len(figures) % len(Colour):
        raise TangramError(
            f"a game needs five figures on every card, and there are {len(figures)}",
            f"Name {-len(figures) % len(Colour)} more, or make a deck with `tangram deck new`.",
            option("kit"),
        )
    if options.booklet and options.count is None:
        options = replace(options, count=min(len(figures), MAX_BOOKLET))
    return _printout(deck, options, with_cards=with_cards), deck


def _needs_cards(options: PrintOptions) -> bool:
    return options.kit or options.shop or options.tabletop or options.preview


def _printout(deck: Deck, options: PrintOptions, *, with_cards: bool) -> Printout:
    """With any names that the library can add, and the house rule that evens out the skills."""
    lang = choose("language", options.lang, languages())
    deck = with_library_names(deck, lang)
    made = _on_paper(deck, options, lang, with_cards=with_cards)
    if not options.web:
        return made
    from tangram_tools.play.page import play_files

    return replace(made, files=made.files | play_files(make_order(deck, options)))


def _on_paper(deck: Deck, options: PrintOptions, lang: str, *, with_cards: bool) -> Printout:
    if options.even is None or not (options.kit or options.shop):
        return printout(deck, options, with_cards=with_cards)
    from tangram_tools.app.games import house_rule

    with inside(option("even")):
        skills = options.even.split(",") if isinstance(options.even, str) else options.even
        if len(skills) not in PLAYERS:
            raise TangramError(
                f"it has {counted(len(skills), 'skill')}",
                f"Give one for each of {PLAYERS[0]} to {PLAYERS[-1]} players, as in 0.25,1.",
            )
        rule = house_rule(deck, [read_number(str(skill)) for skill in skills], lang)
    made = printout(deck, replace(options, house_rule=f"{rule} {options.house_rule}"))
    needless = () if rule else ("The game is already even for these skills: it needs no rule.",)
    return replace(made, warnings=(*made.warnings, *needless))


def _written(made: Printout, deck: Deck, folder: Path, *, force: bool) -> PrintReport:
    stale = fill_folder(folder, made.files, deck_digest(deck), force=force)
    return PrintReport(
        files=tuple(folder / name for name in made.files),
        warnings=(*made.warnings, *stale),
        advice=made.advice,
    )


def with_saved_offset(options: PrintOptions) -> tuple[PrintOptions, list[str]]:
    """The options with the back offset that calibrating saved for this feed, and a note of that."""
    order = make_order(Deck(()), replace(options, cards=None, hints=None))
    saved = saved_offsets() if order.has_backs else {}
    feed = feed_name(order.layout.page, order.layout.duplex)
    if feed in saved:
        used = f"Using {option('back_offset')} {write_offset(saved[feed])} from {config_path()}."
        return replace(options, back_offset=(saved[feed].real, saved[feed].imag)), [used]
    lacking = f"No back offset is saved for {feed} printing, only for {', '.join(saved)}."
    return options, [lacking] if saved else []


MAX_FIGURES = 1000


def loose_cards(figures: Sequence[Figure], *, numbered: bool) -> Deck:
    """Five to a card, and the rest on the last. A card that is not to be printed has number 0."""
    if not 1 <= len(figures) <= MAX_FIGURES:
        cure = f"Print 1 to {MAX_FIGURES:,} at a time."
        raise TangramError(f"there are {len(figures):,} figures", cure, code=Code.OVER_LIMIT)
    for figure in figures:
        if figure.piece_set != figures[0].piece_set:
            raise TangramError(
                f"it is for the piece set {quoted(figure.piece_set.name)}, and "
                f"{quoted(figures[0].name)} is for {quoted(figures[0].piece_set.name)}",
                "Print the figures of each set on their own.",
                figure.place,
            )
    exact = map(make_exact, tracked(figures, len(figures), "solving"))
    rated, size = [(figure, rate(figure)) for figure in exact], len(Colour)
    cards = (
        Card(number * numbered, _cells(rated[start : start + size]))
        for number, start in enumerate(range(0, len(rated), size), 1)
    )
    return Deck(tuple(cards), colouring=Colouring.MIXED)


def _cells(rated: Sequence[tuple[Figure, Rating]]) -> tuple[Cell, ...]:
    """The colours rise with the scores, and keep as near as they can to the figures' levels."""
    ranked = sorted(range(len(rated)), key=lambda index: rated[index][1].score)
    levels = min(
        combinations(range(1, len(Colour) + 1), len(rated)),
        key=lambda taken: sum(
            abs(rated[i][1].level - level) for i, level in zip(ranked, taken, strict=True)
        ),
    )
    colours = {index: list(Colour)[level - 1] for index, level in zip(ranked, levels, strict=True)}
    return tuple(
        Cell(colours[index], figure, rating.score, rating.level)
        for index, (figure, rating) in enumerate(rated)
    )


def with_library_names(deck: Deck, lang: str) -> Deck:
    """A figure whose English and French names are both a library figure's gets its other names."""
    if all(lang in cell.figure.names or not cell.figure.name_fr for _, cell in deck.cells()):
        return deck
    known = {(figure.name, figure.name_fr): figure.names for figure in every_figure()}

    def named(figure: Figure) -> Figure:
        others = known.get((figure.name, figure.name_fr), {})
        return figure.labelled(others | figure.names, figure.themes)

    cards = (
        replace(card, cells=tuple(replace(cell, figure=named(cell.figure)) for cell in card.cells))
        for card in deck.cards
    )
    return replace(deck, cards=tuple(cards))


@dataclass(frozen=True)
class CalibrationSheet:
    pdf: bytes
    feed: str
    offset: complex
    """By which its back is moved."""

    def save_offset(self) -> None:
        """Keep the offset for every later print job with this feed."""
        save_offset(self.feed, self.offset)


def calibration_sheet(
    *, paper: str, duplex: str, landscape: bool, lang: str, back_offset: str | None
) -> CalibrationSheet:
    """Without `back_offset`, the saved one is used."""
    sheet = Calibration.of(paper, duplex, landscape, lang)
    feed = feed_name(sheet.page, sheet.duplex)
    if back_offset is None:
        offset = saved_offsets().get(feed, 0j)
    else:
        with inside(option("back_offset")):
            offset = read_offset(back_offset)
    return CalibrationSheet(sheet.pdf(offset), feed, offset)
