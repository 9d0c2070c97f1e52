"""Print a deck, or figures that are in none: from them and the options to files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tangram_tools.app.loose_cards import loose_cards
from tangram_tools.app.translating import with_library_names
from tangram_tools.errors import TangramError, inside, option
from tangram_tools.figures.figure import Figure
from tangram_tools.game.check import refuse_unplayable
from tangram_tools.game.deck import Colour, Deck
from tangram_tools.game.rules import PLAYERS
from tangram_tools.languages.phrases import languages
from tangram_tools.notation.lengths import write_offset
from tangram_tools.notation.names import counted
from tangram_tools.notation.numbers import read_number
from tangram_tools.printing.job import Printout, printout, wants_worksheets
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import MAX_BOOKLET, choose, make_order
from tangram_tools.printing.sheets.layout import feed_name
from tangram_tools.storage.config_toml import config_path, saved_offsets
from tangram_tools.storage.deck_toml import deck_digest
from tangram_tools.storage.output_folder import fill_folder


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
    if options.even is None or not (options.kit or options.shop):
        return printout(deck, options, with_cards=with_cards)
    from tangram_tools.app.simulating import house_rule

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
