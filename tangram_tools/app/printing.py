"""Print a deck: from a deck and options to files."""

from dataclasses import dataclass, replace
from pathlib import Path

from tangram_tools.errors import option
from tangram_tools.game.check import refuse_unplayable
from tangram_tools.game.deck import Deck
from tangram_tools.notation.lengths import write_offset
from tangram_tools.printing.job import Printout, printout
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import make_order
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
    made = render_deck(deck, options)
    stale = fill_folder(Path(folder), made.files, deck_digest(deck), force=options.force)
    return PrintReport(
        files=tuple(Path(folder, name) for name in made.files),
        warnings=(*made.warnings, *stale),
        advice=made.advice,
    )


def render_deck(deck: Deck, options: PrintOptions) -> Printout:
    """The same files, as bytes."""
    refuse_unplayable(deck)
    return printout(deck, options)


def with_saved_offset(deck: Deck, options: PrintOptions) -> tuple[PrintOptions, list[str]]:
    """The options with the back offset that calibrating saved for this feed, and a note of that."""
    order = make_order(deck, options)
    saved = saved_offsets() if order.has_backs else {}
    feed = feed_name(order.layout.page, order.layout.duplex)
    if feed in saved:
        used = f"Using {option('back_offset')} {write_offset(saved[feed])} from {config_path()}."
        return replace(options, back_offset=(saved[feed].real, saved[feed].imag)), [used]
    lacking = f"No back offset is saved for {feed} printing, only for {', '.join(saved)}."
    return options, [lacking] if saved else []
