"""Worksheets for a classroom: a page for each figure at the pieces' true size, then answers."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import RIGHT, Canvas, Page, Pen
from tangram_tools.drawing.colours import BLACK, GREY, WHITE
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.render import pdf
from tangram_tools.errors import TangramError
from tangram_tools.figures.hints import hint_order
from tangram_tools.game.deck import Cell, Colour, by_colour
from tangram_tools.geometry.plane import Point, heading
from tangram_tools.languages.phrases import say
from tangram_tools.messages import option, quoted
from tangram_tools.printing.kit.headed_page import HEAD, body_of, new_page
from tangram_tools.printing.kit.solutions import Answer, answer_pages
from tangram_tools.printing.order import Order
from tangram_tools.progress import tracked

NAME_SPACE = 76.0
"""Millimetres at the right of a page's head, for the pupil's name."""
_SHADE = "#E2E2E6"
_GIVEN = Colour.PURPLE
"""For the pieces that are drawn in. It is deep enough to stand out from the shade in grey."""
_LABEL = Font(3.3, GREY, Weight.REGULAR)
_POSES = [(0, False), (0, True), *((degrees, False) for degrees in range(5, 180, 5))]
"""The figure's turn, and whether the page is landscape, in order of preference."""


class Task(NamedTuple):
    cell: Cell
    card: int
    """The number of the card that it is on, or 0."""


def tasks_of(order: Order) -> list[Task]:
    """Card by card. Figures that are on no card stay in the order that they were given in."""
    return [
        Task(cell, card.number)
        for card in order.cards
        for cell in (by_colour(card) if card.number else card.cells)
    ]


def worksheet_files(order: Order) -> dict[str, bytes]:
    return {"worksheets.pdf": workbook(order, tasks_of(order), order.hints or (0,))}


def workbook(
    order: Order, tasks: Sequence[Task], hints: Sequence[int], front: Sequence[Page] = ()
) -> bytes:
    """The front pages, each task once for each number of hints, and the answers."""
    pages, answers = list(front), []
    for number, task in enumerate(tracked(tasks, len(tasks), "drawing worksheets"), 1):
        title = task_title(order, task, number)
        answers.append(Answer(task.cell, title))
        pages += _worksheets(order, task, title, hints, len(pages) + 1)
    bookmarks = {len(pages): say(order.lang, "solutions.heading")}
    return pdf(pages + answer_pages(order, answers), order.deck.title, bookmarks=bookmarks)


def task_title(order: Order, task: Task, number: int) -> str:
    name = order.painter.name_of(task.cell.figure)
    if not name:
        return say(order.lang, "worksheet.figure", number=number)
    return f"{number}. {name[:1].upper()}{name[1:]}"


def draw_name_line(canvas: Canvas, order: Order, body: Rect) -> None:
    end = body.point(1, 0) - (HEAD - 6) * 1j
    canvas.text(say(order.lang, "worksheet.pupil"), end - 57 - 1.2j, _LABEL, RIGHT, 17)
    canvas.lines([(end - 55, end)], Pen(GREY, 0.2))


def _worksheets(
    order: Order, task: Task, title: str, hints: Sequence[int], first_page: int
) -> Iterator[Page]:
    lang, cell = order.lang, task.cell
    artwork, landscape = _at_true_size(order, task)
    body = body_of(order, landscape=landscape)
    rings = dict(zip(cell.pieces, artwork.pieces, strict=True))
    telling = hint_order(cell.figure) if any(hints) else ()
    for index, given in enumerate(hints):
        notes = [
            say(lang, "worksheet.size", size=order.piece_size),
            *[say(lang, "card.number", number=task.card)] * bool(task.card),
            say(lang, "worksheet.page", number=first_page + index),
        ]
        steps = " ".join(_steps(order, given, max(hints[index : index + 2])))
        canvas = new_page(order, title, steps, notes=notes, landscape=landscape, beside=NAME_SPACE)
        draw_name_line(canvas, order, body)
        _draw_gauge(canvas, say(lang, "worksheet.difficulty"), cell.level, body.point(1, 0) - 6j)
        ground = WHITE if order.painter.saves_ink else _SHADE
        canvas.shape(artwork.silhouette, ground)
        for piece in telling[:given]:
            own = order.painter.piece_colour(order.deck.piece_set, piece.kind)
            fill = _SHADE if order.painter.saves_ink else order.style.palette[_GIVEN]
            canvas.shape([rings[piece]], own or fill, Pen(BLACK, 0.3))
        canvas.shape(artwork.silhouette, pen=Pen(BLACK, 0.4))
        yield canvas.page()


def _steps(order: Order, given: int, next_given: int) -> Iterator[str]:
    count = order.deck.piece_set.count
    yield say(order.lang, "worksheet.steps", pieces=count)
    if given:
        yield say(order.lang, "worksheet.all_given" if given == count else "worksheet.some_given")
    if next_given > given:
        yield say(order.lang, "worksheet.more_help")


def _draw_gauge(canvas: Canvas, label: str, level: int, end: Point) -> None:
    """Five dots, as many of them filled as the level."""
    canvas.text(label, end - 20, _LABEL, RIGHT)
    for step in range(5):
        canvas.disc(end - 16.5 + 3.8 * step, 1.2, GREY if step < level else WHITE, Pen(GREY, 0.2))


def _at_true_size(order: Order, task: Task) -> tuple[Artwork, bool]:
    """The figure in the middle of a page that holds it, and whether that page is landscape."""
    figure, best_share = Artwork.of(task.cell.pieces), 0.0
    for degrees, landscape in _POSES:
        body = body_of(order, landscape=landscape)
        artwork = figure.placed(body.centre, order.true_scale * heading(math.radians(degrees)))
        bounds = artwork.bounds
        if body.size.holds(bounds.size):
            return artwork, landscape
        best_share = max(best_share, bounds.scale_to_fit(body))
    raise TangramError(
        f"at true size it is {figure.placed(0j, order.true_scale).bounds.size}, "
        f"and a worksheet has {body_of(order).size}",
        f"Use {option('piece_size')} {int(best_share * order.piece_size)} or less, "
        "or larger paper.",
        f"card {task.card}, " * bool(task.card) + f"figure {quoted(task.cell.figure.name)}",
    )
