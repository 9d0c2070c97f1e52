"""A puzzle book: a cover, chapters of silhouettes, hints, and the solutions at the back."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, product
from typing import NamedTuple

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, FAINT, GREY, WHITE
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.figure import GENERATED
from tangram_tools.game.deck import Cell, Colour, Deck
from tangram_tools.game.edition import Wording
from tangram_tools.messages import Message, joined, msg, option, plural
from tangram_tools.messages.themes import theme_name
from tangram_tools.notation.lengths import Size, read_page_size
from tangram_tools.printing.books.puzzles import (
    LABEL,
    Binder,
    Puzzle,
    Slot,
    add_hints,
    add_solutions,
    gallery,
    levels_of_help,
    roomiest_grid,
)
from tangram_tools.printing.cards.look import Look, Side, best_illustrations
from tangram_tools.printing.options import BookOptions
from tangram_tools.printing.order import check_count, choose, length_option, make_look
from tangram_tools.printing.pages import PageFormat
from tangram_tools.printing.sheets.layout import Duplex

MAX_PER_PAGE = 30
MAX_PUPILS = 60
_MARGIN = 10.0
"""The page margin, in millimetres, not counting the extra margin for the binding."""
_LEAST_BODY = Size(60, 60)
_LEAST_PLACE = 17.0
"""The least width and height, in millimetres, of the space for a silhouette and its caption."""
_LINE = 8.0
"""The line spacing of the table of contents on A4, in millimetres."""
_TICK_BOX = 6.0
_PUPIL_WIDTH = 32.0


class Chapter(NamedTuple):
    heading: str
    puzzles: list[Puzzle]


def book_file(deck: Deck, options: BookOptions) -> bytes:
    """The book of all a deck's figures."""
    look = make_look(replace(deck, title=options.title or deck.title), options)
    binder = Binder(look, _page_format(options))
    by_theme = choose(msg("kind of chapter"), options.chapters, ("level", "theme")) == "theme"
    if options.pupils:
        check_count(options.pupils, MAX_PUPILS, option("pupils"))
    # A spelt name may repeat a letter, which is one puzzle.
    cells = {cell.letter or place: cell for place, (_, cell) in enumerate(deck.cells())}
    chapters = _chapters(list(cells.values()), look.lang, by_theme=by_theme)
    puzzles = [puzzle for chapter in chapters for puzzle in chapter.puzzles]

    _add_cover(binder, puzzles)
    _add_introduction(binder, deck)
    contents = _reserve_contents(binder, len(chapters) + 2 + bool(options.pupils))
    slots = [slot for each in chapters for slot in _add_chapter(binder, each, options.per_page)]
    hints = add_hints(binder, puzzles, levels_of_help(deck.piece_set.count)[:1])
    solutions = add_solutions(binder, puzzles)
    if options.pupils:
        _add_class_grid(binder, len(puzzles), options.pupils)

    for puzzle, slot in zip(puzzles, slots, strict=True):
        slot.note(_where_to_look(hints.get(puzzle.number), solutions[puzzle.number]))
    _draw_contents(binder, contents)
    paper = binder.format.paper
    return binder.pdf(flip_edge=Duplex.LONG if paper.width <= paper.height else Duplex.SHORT)


def _page_format(options: BookOptions) -> PageFormat:
    with inside(option("paper")):
        paper = read_page_size(options.paper)
    binding = length_option("binding", options.binding, 0, 50)
    page_format = PageFormat(paper, _MARGIN, binding, has_ruler=False)
    if not page_format.body().size.holds(_LEAST_BODY):
        raise TangramError(
            msg("a page of {paper} has too little room within its margins", paper=paper),
            msg("Use larger paper, or less {option}.", option=option("binding")),
        )
    check_count(options.per_page, MAX_PER_PAGE, option("per_page"))
    most = max(
        per_page
        for per_page in range(1, MAX_PER_PAGE + 1)
        if min(roomiest_grid(page_format.body(), per_page)[0].size) >= _LEAST_PLACE
    )
    if options.per_page > most:
        raise TangramError(
            msg("the figures would be too small on a page of {paper}", paper=paper),
            msg("Give 1 to {most}.", most=most),
            option("per_page"),
        )
    return page_format


def _chapters(cells: Sequence[Cell], lang: str, *, by_theme: bool) -> list[Chapter]:
    """Group the figures into chapters, each easiest first, and colour them by their level."""
    groups: dict[str, list[Cell]] = {}
    for cell in sorted(cells, key=lambda cell: (cell.level, cell.score)):
        heading = _theme_heading(cell, lang) if by_theme else _level_heading(cell.level)
        groups.setdefault(heading, []).append(replace(cell, colour=list(Colour)[cell.level - 1]))
    headings = list(groups)
    if by_theme:  # the figures with no theme, whose heading is a message, come last
        headings.sort(key=lambda heading: (isinstance(heading, Message), heading))
    numbers = count(1)
    return [Chapter(h, [Puzzle(cell, next(numbers)) for cell in groups[h]]) for h in headings]


def _level_heading(level: int) -> Message:
    return msg("Level {level} of 5", level=level)


def _theme_heading(cell: Cell, lang: str) -> str:
    if cell.figure.theme in ("", GENERATED):
        return msg("Other figures")
    name = theme_name(cell.figure.theme, lang)
    return name[:1].upper() + name[1:]


def _add_cover(binder: Binder, puzzles: Sequence[Puzzle]) -> None:
    """Add the cover, with silhouettes of early figures, which are the easiest to recognise."""
    look, canvas = binder.look, binder.look.canvas(binder.format.paper)
    binder.pages.append(canvas)
    area = canvas.area.inset(_MARGIN).trimmed(left=binder.format.binding)
    step = math.sqrt(math.prod(area.size)) / 100
    title = Font(13 * step, look.style.ink, Weight.BLACK)
    canvas.prose(look.title, area.band(0.02, 0.2), title, CENTRE, down=0.7)
    size = plural("{count} puzzle to build", "{count} puzzles to build", len(puzzles))
    tagline = look.wording(Wording.TAGLINE, size)
    canvas.prose(tagline, area.band(0.2, 0.27), Font(4.4 * step, GREY), CENTRE)
    if look.style.logo:
        look.draw_logo(
            canvas, Rect.about(area.point(0.5, 0.95), Size(50 * step, area.height / 11)), WHITE
        )
    stage = area.band(0.3, 0.87 if look.style.logo else 1)
    shown = best_illustrations((puzzle.cell for puzzle in puzzles[: max(9, len(puzzles) // 2)]), 9)
    full_grids = (n for n in range(1, len(shown) + 1) if len(roomiest_grid(stage, n)) == n)
    shown = shown[: max(full_grids)]
    for index, (cell, place) in enumerate(
        zip(shown, roomiest_grid(stage, len(shown)), strict=False)
    ):
        colour = list(Colour)[index % len(Colour)]
        look.draw_swatch(canvas, replace(cell, colour=colour), Side.BLACK, place)


def _add_introduction(binder: Binder, deck: Deck) -> None:
    look, piece_set = binder.look, deck.piece_set
    canvas, body = binder.new_page(msg("How to use this book"))
    body = body.trimmed(top=-6 * binder.format.scale)
    words = [
        msg(
            "Build each figure with all {pieces} pieces, laid flat and none overlapping.",
            pieces=piece_set.count,
        ),
        msg("Any piece may be turned over. A figure may need that!")
        if piece_set.chiral_kinds
        else "",
        msg("The figures are not at true size: build them beside the book."),
        msg("If you are stuck, turn to the page that is given under the figure."),
    ]
    font = Font(4.8 * binder.format.scale, weight=Weight.REGULAR)
    canvas.prose(joined(" ", words), body.band(0, 0.3), font)
    _draw_loose_pieces(canvas, look, deck, body.band(0.32, 0.8))
    credit = look.wording(Wording.CREDIT, msg("This book was made with tangram-tools."))
    small_print = joined(" ", [credit, look.wording(Wording.COPYRIGHT)])
    canvas.prose(small_print, body.band(0.85, 0.99), LABEL._replace(size=0.65 * font.size), down=1)


def _draw_loose_pieces(canvas: Canvas, look: Look, deck: Deck, area: Rect) -> None:
    """Draw the pieces apart, since the shape that they pack into may be one of the puzzles."""
    pieces = deck.piece_set.packing
    places, artworks = roomiest_grid(area, len(pieces)), [Artwork.of((piece,)) for piece in pieces]
    scale = min(artwork.bounds.scale_to_fit(places[0]) for artwork in artworks)
    for piece, artwork, place in zip(pieces, artworks, places, strict=False):
        fill = look.piece_fill(deck.piece_set, piece.kind, Colour.BLUE)
        canvas.shape(artwork.placed(place.centre, scale).pieces, fill, Pen(look.style.ink, 0.3))


def _reserve_contents(binder: Binder, entries: int) -> list[tuple[Canvas, Rect]]:
    """Add empty contents pages, and return their lines, to fill once page numbers are known."""
    lines: list[tuple[Canvas, Rect]] = []
    while len(lines) < entries:
        canvas, body = binder.new_page(msg("Contents"))
        rows = body.grid(1, int(body.height / _LINE / binder.format.scale))
        lines += [(canvas, row) for row in rows]
    return lines


def _draw_contents(binder: Binder, lines: Sequence[tuple[Canvas, Rect]]) -> None:
    font = Font(4.6 * binder.format.scale, binder.look.style.ink)
    for (page, heading), (canvas, row) in zip(binder.bookmarks.items(), lines, strict=False):
        canvas.text(heading, row.point(0, 0.5), font, width=row.width - 15)
        canvas.text(str(page), row.point(1, 0.5), font, RIGHT)
        canvas.lines([row.ring[2:]], FAINT)


def _add_chapter(binder: Binder, chapter: Chapter, per_page: int) -> list[Slot]:
    pieces = len(chapter.puzzles[0].cell.pieces)
    steps = msg("Build each figure with all {pieces} pieces.", pieces=pieces)
    slots = list(gallery(binder, chapter.heading, steps, chapter.puzzles, per_page))
    for slot in slots:
        slot.canvas.shape(slot.artwork.silhouette, BLACK)
    return slots


def _where_to_look(hint_page: int | None, solution_page: int) -> Message:
    hint = msg("Hint: page {number}", number=hint_page) if hint_page else ""
    return joined(" · ", [hint, msg("Solution: page {number}", number=solution_page)])


def _add_class_grid(binder: Binder, figures: int, pupils: int) -> None:
    """Add a table with a row for each pupil and a column for each figure, over enough pages."""
    heading, steps = msg("Our class"), msg("Tick each figure that a pupil has built.")
    size = binder.format.body().size
    columns = _even_runs(figures, int((size.width - _PUPIL_WIDTH) / _TICK_BOX))
    rows = _even_runs(pupils, int(size.height / _TICK_BOX) - 1)
    binder.bookmark_next_page(heading)
    for its_pupils, its_figures in product(rows, columns):
        canvas, body = binder.new_page(heading, steps)
        wide = min(1.5 * _TICK_BOX, (body.width - _PUPIL_WIDTH) / len(its_figures))
        high = min(1.5 * _TICK_BOX, body.height / (len(its_pupils) + 1))
        table = body._replace(height=high * (len(its_pupils) + 1))
        boxes = table.trimmed(left=table.width - wide * len(its_figures)).grid(len(its_figures), 1)
        canvas.text(msg("Name:"), table.corner + complex(1.5, high / 2), LABEL)
        for number, column in zip(its_figures, boxes, strict=True):
            canvas.text(
                str(number), column.point(0.5, 0) + 0.5j * high, Font(2.8), CENTRE, wide - 1
            )
        cells = [*boxes, *table.grid(1, len(its_pupils) + 1)]
        canvas.shape([cell.ring for cell in cells], pen=Pen(GREY, 0.15))


def _even_runs(total: int, most: int) -> list[range]:
    """Split 1 to `total` into the fewest ranges, of similar length, with at most `most` in each."""
    length = math.ceil(total / math.ceil(total / most))
    return [range(start, min(start + length, total + 1)) for start in range(1, total + 1, length)]
