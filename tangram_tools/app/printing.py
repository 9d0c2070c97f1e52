"""Print a deck or loose figures, make a book of them, and calibrate a printer.

`print_…` and `write_…` save files; `render_…` gives the same files as bytes. What only some
requests need is imported where it is used, to keep plain printing quick.
"""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from tangram_tools.drawing.render import page_picture as page_picture
from tangram_tools.drawing.render import page_sizes as page_sizes
from tangram_tools.drawing.svg_writer import svg
from tangram_tools.errors import Code, TangramError, add_note, collecting_notes, inside
from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck
from tangram_tools.game.rules import PLAYERS
from tangram_tools.messages import Message, command, joined, languages, msg, option, plural, quoted
from tangram_tools.notation.lengths import Size, read_offset, write_offset
from tangram_tools.notation.names import one_line
from tangram_tools.notation.numbers import read_number
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.job import Printout as Printout
from tangram_tools.printing.job import job_files
from tangram_tools.printing.options import BookOptions as BookOptions
from tangram_tools.printing.options import Part
from tangram_tools.printing.options import PrintOptions as PrintOptions
from tangram_tools.printing.order import MAX_BOOKLET, Order, choose, make_order
from tangram_tools.printing.sheets.layout import feed_name
from tangram_tools.progress import tracked
from tangram_tools.storage.config_toml import config_path, save_offset, saved_offsets
from tangram_tools.storage.files import read_bytes, version_of
from tangram_tools.storage.output_folder import KEPT_DECK, KEPT_FIGURES, fill_folder
from tangram_tools.storage.signed_files import refuse_foreign, write_signed
from tangram_tools.storage.standard_deck import standard_deck
from tangram_tools.storage.style_toml import presets
from tangram_tools.storage.tables import read_table

if TYPE_CHECKING:
    from tangram_tools.app.sources import SetArgument

MAX_FIGURES = 1000
"""The most loose figures (those not in a deck) in one print job or book."""
KIT_PARTS = {str(part): part.heading for part in Part}
_FORMAT_OPTIONS = ("style", "card", "ink", "lang", "paper", "margin", "gap", "duplex")

Printable = Deck | Sequence[Figure]


@dataclass(frozen=True, kw_only=True)
class PrintReport:
    files: tuple[Path, ...]
    warnings: tuple[Message, ...]
    advice: Message
    """Which files to print, and how."""


# Cards, the kit and worksheets


def print_sources(
    sources: Sequence[str | Path],
    folder: str | Path,
    options: PrintOptions,
    *,
    split: bool = False,
    pieces: "SetArgument" = None,
) -> PrintReport:
    """Print a deck file, any figures, or with no source the standard deck."""
    if not sources and pieces is None:
        deck, text = standard_deck()
        return _saved(_render_checked(deck, options), KEPT_DECK, text, folder, options)
    if len(sources) > 1 and _prints_loose_cards(options) and all(map(_is_deck, map(Path, sources))):
        raise TangramError(
            msg("several decks cannot be printed as one, as each has its own colours and marks"),
            msg("Print each into its own folder."),
            joined(", ", map(str, sources)),
        )
    given = deck_or_figures(sources, split=split, pieces=pieces)
    if isinstance(given, Deck):
        return print_deck(given, folder, options)
    return print_figures(given, folder, options)


def print_deck(
    deck: Deck,
    folder: str | Path,
    options: PrintOptions = PrintOptions(),  # noqa: B008 (it is frozen)
) -> PrintReport:
    """Write a deck's sheets and `cards.pdf` into a folder, with whatever else the options ask for.

    Files that were printed there for another deck, look or paper move to `earlier/`.
    Bad options, or a deck that cannot be played, raise a TangramError before anything is written.
    """
    from tangram_tools.app.decks import deck_text, notes_on_deck

    printout = render_deck(deck, options)
    printout = replace(printout, warnings=(*notes_on_deck(deck), *printout.warnings))
    return _saved(printout, KEPT_DECK, deck_text(deck), folder, options)


def print_figures(
    figures: Sequence[Figure],
    folder: str | Path,
    options: PrintOptions = PrintOptions(),  # noqa: B008 (it is frozen)
) -> PrintReport:
    """Like `print_deck`, for loose figures: print worksheets or a booklet if asked, or else cards.

    The figures go five to a card, in the order given.
    """
    from tangram_tools.storage import figure_toml

    deck, printout = _render_loose(figures, options)
    text = figure_toml.write([cell.figure for _, cell in deck.cells()])
    return _saved(printout, KEPT_FIGURES, text, folder, options)


def render_deck(deck: Deck, options: PrintOptions) -> Printout:
    from tangram_tools.game.check import refuse_unplayable

    refuse_unplayable(deck)
    return _render_checked(deck, options)


def render_figures(figures: Sequence[Figure], options: PrintOptions) -> Printout:
    return _render_loose(figures, options)[1]


def _render_checked(deck: Deck, options: PrintOptions) -> Printout:
    """Render a deck known to be playable. If only a booklet is asked for, omit the cards."""
    with_cards = not options.booklet or options.worksheet or _needs_cards(options)
    return _render(deck, options, with_cards=with_cards)


def _render_loose(figures: Sequence[Figure], options: PrintOptions) -> tuple[Deck, Printout]:
    from tangram_tools.app.sources import notes_on

    with_cards = _prints_loose_cards(options)
    deck = loose_cards(figures, numbered=with_cards)
    if options.wants_kit and (missing := -len(figures) % len(Colour)):
        raise TangramError(
            msg(
                "a game needs five figures on every card, and there are {count}", count=len(figures)
            ),
            msg(
                "Name {count} more, or make a deck with {new}.",
                count=missing,
                new=command("deck new"),
            ),
            option("kit"),
        )
    if options.booklet and options.count is None:
        options = replace(options, count=min(len(figures), MAX_BOOKLET))
    printout = _render(deck, options, with_cards=with_cards)
    return deck, replace(printout, warnings=(*notes_on(figures), *printout.warnings))


def _prints_loose_cards(options: PrintOptions) -> bool:
    return _needs_cards(options) or not (options.booklet or options.wants_worksheets)


def _needs_cards(options: PrintOptions) -> bool:
    return options.wants_kit or options.wants_shop or options.tabletop or options.preview


def _render(deck: Deck, options: PrintOptions, *, with_cards: bool) -> Printout:
    with collecting_notes() as warnings:
        order = make_order(_with_library_names(deck, options.lang), options)
        if options.even is not None and (options.wants_kit or options.wants_shop):
            order = _evened_out(order, options.even)
        files, advice = job_files(order, options, with_cards=with_cards)
        if options.web:
            from tangram_tools.play.page import play_files

            files |= play_files(order)
    return Printout(files, tuple(warnings), advice)


def _evened_out(order: Order, even: Sequence[float] | str) -> Order:
    """Add to the order the house rule that gives players of these skills equal chances."""
    from tangram_tools.app.games import house_rule

    skills = even.split(",") if isinstance(even, str) else even
    with inside(option("even")):
        if len(skills) not in PLAYERS:
            raise TangramError(
                plural("it has {count} skill", "it has {count} skills", len(skills)),
                msg(
                    "Give one for each of {least} to {most} players, as in 0.25,1.",
                    least=PLAYERS[0],
                    most=PLAYERS[-1],
                ),
            )
        rule = house_rule(order.deck, [read_number(str(skill)) for skill in skills])
    if not rule:
        add_note(msg("The game is already even for these skills: it needs no rule."))
    return replace(order, house_rule=joined(" ", [rule, order.house_rule]))


def _saved(
    printout: Printout, kept_name: str, kept_text: str, folder: str | Path, options: PrintOptions
) -> PrintReport:
    """Save a printout, with a copy of its deck or figures from which it can be printed again.

    The copy starts with the options that a reprint needs. It also identifies the job, so that files
    of another deck, look or paper can be told apart.
    """
    if words := _format_options(options):
        kept_text = f"# To print cards that match these, add: {words}\n{kept_text}"
    kept, folder = kept_text.encode(errors="replace"), Path(folder)
    files = printout.files | {kept_name: kept}
    notes = fill_folder(folder, files, version_of(kept), force=options.force)
    return PrintReport(
        files=tuple(folder / name for name in files),
        warnings=(*printout.warnings, *notes),
        advice=printout.advice,
    )


def _format_options(options: PrintOptions) -> str:
    """The options that make one print of a deck unlike another, as they are typed."""
    given = {name: str(getattr(options, name)) for name in _FORMAT_OPTIONS}
    return " ".join(
        f"--{name} {shlex.quote(one_line(value))}"
        for name, value in given.items()
        if value.lower() != str(getattr(PrintOptions, name)).lower()
    )


# Books


def book_figures(
    sources: Sequence[str | Path],
    *,
    themes: Sequence[str] = (),
    whole_library: bool = False,
    split: bool = False,
    pieces: "SetArgument" = None,
) -> Printable:
    """Choose a book's figures: from `sources`, or else the standard deck.

    With no sources, `whole_library`, `themes` or `pieces` selects from the library instead.
    """
    from tangram_tools.app.sources import offered, themes_meant
    from tangram_tools.figures.themes import of_themes

    if sources and whole_library:
        raise TangramError(
            msg("figures are named as well"),
            msg("Leave out either them or {option}.", option=option("library")),
            option("library"),
        )
    if not sources and (whole_library or themes or pieces):
        given: Printable = offered((), pieces=pieces).figures
    else:
        given = deck_or_figures(sources, split=split, pieces=pieces)
    if not themes:
        return given
    figures = [cell.figure for _, cell in given.cells()] if isinstance(given, Deck) else given
    return of_themes(figures, themes_meant(themes, (t for each in figures for t in each.themes)))


def render_book(given: Printable, options: BookOptions) -> Printout:
    from tangram_tools.app.sources import notes_on
    from tangram_tools.game.check import refuse_unplayable
    from tangram_tools.printing.books.book import book_file

    if isinstance(given, Deck):
        refuse_unplayable(given)
    deck = given if isinstance(given, Deck) else loose_cards(given, numbered=False)
    with collecting_notes() as warnings:
        book = book_file(_with_library_names(deck, options.lang), options)
    notes = () if isinstance(given, Deck) else notes_on(given)
    advice = msg("Print it on both sides, and bind it at the left of its cover.")
    return Printout({"book.pdf": book}, (*notes, *warnings), advice)


def write_book(
    given: Printable,
    path: str | Path,
    options: BookOptions = BookOptions(),  # noqa: B008 (it is frozen)
) -> PrintReport:
    """Write a puzzle book of a deck or of any figures, as a PDF."""
    _check_pdf_name(path := Path(path), force=options.force)
    printout = render_book(given, options)
    write_signed(path, printout.files["book.pdf"], force=options.force)
    return PrintReport(files=(path,), warnings=printout.warnings, advice=printout.advice)


def _check_pdf_name(path: Path, *, force: bool) -> None:
    if path.suffix.lower() != ".pdf":
        raise TangramError(msg("this file is a PDF"), msg("End its name in .pdf."), str(path))
    refuse_foreign(path, force)


# Choosing what to print


def deck_or_figures(
    sources: Sequence[str | Path], *, split: bool = False, pieces: "SetArgument" = None
) -> Printable:
    """Read one deck, or loose figures. With no source, return the standard deck.

    A deck that is given along with other sources is read as loose figures.
    """
    from tangram_tools.app.decks import read_deck
    from tangram_tools.app.sources import all_of, set_of

    if len(sources) > 1 or (sources and not _is_deck(Path(sources[0]))):
        return all_of(sources, split=split, pieces=pieces)
    deck, wanted = read_deck(*sources), set_of(pieces)
    if wanted and not wanted.has_pieces_of(deck.piece_set):
        raise TangramError(
            msg("the deck is for the piece set {name}", name=quoted(deck.piece_set.name)),
            msg(
                "Make one for {name} with {new} and {option}.",
                name=quoted(wanted.name),
                new=command("deck new"),
                option=option("pieces"),
            ),
            deck.source,
        )
    return deck


def _is_deck(path: Path) -> bool:
    """Whether a file is TOML with a deck's keys. True for a pipe, which cannot be read twice."""
    from tangram_tools.importers.recognise import opened
    from tangram_tools.storage.deck_toml import is_deck

    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a very long name)
        return os.path.exists(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112
    try:
        content = read_bytes(path)
        kind, text = opened(content)
        return kind == "other" and is_deck(read_table(str(text)))
    except TangramError:  # the readers of figures know more formats, and say what is wrong
        return False


def loose_cards(figures: Sequence[Figure], *, numbered: bool) -> Deck:
    """Put figures on cards in order, five to a card. Unless `numbered`, every card has number 0."""
    from tangram_tools.game.compose.candidates import prepared

    if not 1 <= len(figures) <= MAX_FIGURES:
        raise TangramError(
            msg("there are {count:,} figures", count=len(figures)),
            msg("Print 1 to {most:,} at a time.", most=MAX_FIGURES),
            code=Code.OVER_LIMIT,
        )
    for figure in figures:
        if figure.piece_set != figures[0].piece_set:
            cause = msg(
                "it is for the piece set {own_set}, and {first} is for {first_set}",
                own_set=quoted(figure.piece_set.name),
                first=quoted(figures[0].name),
                first_set=quoted(figures[0].piece_set.name),
            )
            raise TangramError(
                cause, msg("Print the figures of each set on their own."), figure.place
            )
    cells = [
        prepared(figure).as_cell(Colour.GREEN)
        for figure in tracked(figures, len(figures), "solving")
    ]
    cards = (
        Card(number * numbered, _coloured(cells[start : start + len(Colour)]))
        for number, start in enumerate(range(0, len(cells), len(Colour)), 1)
    )
    return Deck(tuple(cards), colouring=Colouring.MIXED)


def _coloured(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """Give one card's cells colours that rise with score, and match their levels where possible."""
    ranked = sorted(range(len(cells)), key=lambda index: cells[index].score)
    colours = min(
        combinations(Colour, len(cells)),
        key=lambda taken: sum(
            abs(cells[i].level - 1 - colour.rank) for i, colour in zip(ranked, taken, strict=True)
        ),
    )
    return tuple(replace(cell, colour=colours[ranked.index(i)]) for i, cell in enumerate(cells))


def _with_library_names(deck: Deck, lang: str) -> Deck:
    """Add the library's translations to each figure with the same English and French names."""
    lang = choose(msg("language"), lang, languages())
    if all(lang in cell.figure.names or not cell.figure.name_fr for _, cell in deck.cells()):
        return deck
    from tangram_tools.storage.library import every_figure

    known = {(figure.name, figure.name_fr): figure.names for figure in every_figure()}

    def named(figure: Figure) -> Figure:
        others = known.get((figure.name, figure.name_fr), {})
        return figure.labelled(others | figure.names, figure.themes)

    cards = (
        replace(card, cells=tuple(replace(cell, figure=named(cell.figure)) for cell in card.cells))
        for card in deck.cards
    )
    return replace(deck, cards=tuple(cards))


# Cards on a screen, in the default style


def style_names() -> list[str]:
    """The names of the built-in styles, with the default first."""
    return sorted(presets(), key=lambda name: name != PrintOptions.style)


def card_size() -> Size:
    return _screen_order(Deck(()), PrintOptions.lang).style.card


def card_svg(deck: Deck, card: Card, side: str, lang: str) -> str:
    order = _screen_order(replace(deck, cards=()), lang)
    return svg(order.single_face(card, Side(choose(msg("side"), side, Side))))


def cell_boxes(deck: Deck, card: Card, lang: str) -> dict[Colour, tuple[float, ...]]:
    """Each cell's left, top, width and height, as shares of the card's width and height."""
    painter = _screen_order(replace(deck, cards=()), lang).painter
    width, height = painter.style.card
    return {
        colour: (box.left / width, box.top / height, box.width / width, box.height / height)
        for colour, box in painter.places(card).items()
    }


@lru_cache(maxsize=8)
def _screen_order(empty_deck: Deck, lang: str) -> Order:
    """The print order for drawing cards on screen.

    It is cached by the deck without its cards, so that the painter's own cache of card layouts
    survives edits.
    """
    return make_order(empty_deck, PrintOptions(lang=lang))


# Calibrating a printer whose backs do not line up with the fronts


def with_saved_offset(options: PrintOptions) -> tuple[PrintOptions, list[Message]]:
    """Apply the back offset saved for this way of feeding paper. Returns the options and notes."""
    if not (saved := saved_offsets()):
        return options, []
    order = make_order(Deck(()), replace(options, cards=None, hints=None))
    feed = feed_name(order.layout.page, order.layout.duplex)
    if not order.has_backs:
        return options, []
    if feed not in saved:
        lacking = msg(
            "No back offset is saved for {feed} printing, only for {others}.",
            feed=feed,
            others=", ".join(saved),
        )
        return options, [lacking]
    used = msg(
        "Using {option} {offset} from {file}.",
        option=option("back_offset"),
        offset=write_offset(saved[feed]),
        file=config_path(),
    )
    return replace(options, back_offset=(saved[feed].real, saved[feed].imag)), [used]


def calibrate(
    path: Path,
    *,
    paper: str,
    duplex: str,
    landscape: bool,
    lang: str,
    back_offset: str | None,
    how_to_save: str,
    save: bool,
    force: bool,
) -> list[Message]:
    """Write a test sheet whose back is moved by `back_offset`, or else by the saved offset.

    With `save`, the offset is kept for every later job that feeds the paper the same way. Returns
    messages that say what was done.
    """
    from tangram_tools.printing.sheets.calibration import Calibration

    if save and back_offset is None:
        cure = msg("Add {option} X,Y, as you read them.", option=option("back_offset"))
        raise TangramError(msg("there is nothing to save"), cure)
    _check_pdf_name(path, force=force)
    sheet = Calibration.of(paper, duplex, landscape, lang)
    feed = feed_name(sheet.page, sheet.duplex)
    if back_offset is None:
        offset = saved_offsets().get(feed, 0j)
    else:
        with inside(option("back_offset")):
            offset = read_offset(back_offset)
    write_signed(path, sheet.pdf(offset, how_to_save), force=force)
    shift, notes = write_offset(offset), []
    if save:
        save_offset(feed, offset)
        notes.append(
            msg(
                "Saved {option} {offset} for {feed} printing in {file}.",
                option=option("back_offset"),
                offset=shift,
                feed=feed,
                file=config_path(),
            )
        )
    moved = msg(
        "Wrote {file}, with its back moved by {offset}. Print it to check.", file=path, offset=shift
    )
    plain = msg(
        "Wrote {file}. Print it on both sides at 100%, and hold it to the light.", file=path
    )
    return [*notes, moved if offset else plain]
