"""A pupil's booklet: figures that climb in difficulty, each with more and more help."""

import math
from collections.abc import Sequence

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Page, Pen
from tangram_tools.drawing.colours import GREY, WHITE
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Colour
from tangram_tools.languages.phrases import say
from tangram_tools.printing.kit.blocks import block_pages
from tangram_tools.printing.kit.cut_outs import piece_block
from tangram_tools.printing.kit.headed_page import body_of, new_page
from tangram_tools.printing.kit.worksheets import (
    NAME_SPACE,
    Task,
    draw_name_line,
    task_title,
    tasks_of,
    workbook,
)
from tangram_tools.printing.order import Order

USUAL_COUNT = 6
"""Figures from a deck. With the cover and the answers they make 20 pages."""
_LEAST_CHART = 110.0
"""Millimetres of the cover that the pieces must leave to the figures."""


def booklet_files(order: Order) -> dict[str, bytes]:
    tasks = climbing(tasks_of(order), order.count or USUAL_COUNT)
    hints = order.hints or levels_of_help(order.deck.piece_set.count)
    return {"booklet.pdf": workbook(order, tasks, hints, _front_pages(order, tasks))}


def climbing(tasks: Sequence[Task], count: int) -> list[Task]:
    """So many, in even steps from the easiest to the hardest."""
    ranked = sorted(tasks, key=lambda task: task.cell.score)
    if count >= len(ranked):
        return ranked
    return [ranked[round(step * (len(ranked) - 1) / max(1, count - 1))] for step in range(count)]


def levels_of_help(pieces: int) -> list[int]:
    """None, some and much: 0, 2 and 4 of seven pieces. A tiny set goes on to the whole answer."""
    some = max(1, round(2 * pieces / 7))
    return [0, some, min(pieces, pieces if pieces <= 3 else 2 * some)]


def _front_pages(order: Order, tasks: Sequence[Task]) -> list[Page]:
    """The cover, with pieces to cut from its foot, or on a page of their own if they are large."""
    lang, body, pieces = order.lang, body_of(order), piece_block(order, Colour.BLUE)
    heading, steps = say(lang, "booklet.heading"), say(lang, "booklet.steps")
    canvas = new_page(order, heading, steps, beside=NAME_SPACE)
    draw_name_line(canvas, order, body)
    low, wide = pieces.bounds.size.upright()
    foot = body.trimmed(top=body.height - low - 12)
    if foot.top - body.top < _LEAST_CHART or wide > body.width:
        _draw_chart(canvas, order, tasks, body)
        return [canvas.page(), *(page for _, page in block_pages(order, [pieces]))]
    _draw_chart(canvas, order, tasks, body.trimmed(top=2, bottom=foot.height + 5))
    canvas.lines([foot.ring[:2]], Pen(GREY, 0.2, "2 1.5"))
    canvas.text(say(lang, "booklet.pieces"), foot.point(0.5, 0) + 5j, Font(3.6, GREY), CENTRE)
    pieces.draw_in(canvas, foot.trimmed(top=10, bottom=2))
    return [canvas.page()]


def _draw_chart(canvas: Canvas, order: Order, tasks: Sequence[Task], area: Rect) -> None:
    """Each figure, with a box to tick. The colours climb as they do on the cards."""
    across = max(3, math.ceil(math.sqrt(len(tasks) * area.width / area.height)))
    places = area.grid(across, max(2, math.ceil(len(tasks) / across)), 12 / across)
    for index, (task, place) in enumerate(zip(tasks, places, strict=False)):
        colour, step = list(Colour)[index * len(Colour) // len(tasks)], place.width / 60
        fill = WHITE if order.painter.saves_ink else order.style.tints[colour]
        canvas.rect(place, fill, Pen(order.style.palette[colour], 0.4), 3 * step)
        frame = place.inset(6 * step).trimmed(bottom=8 * step)
        canvas.shape(Artwork.of(task.cell.pieces).fitted(frame).silhouette, order.style.ink)
        tick = Rect(place.left + 4 * step, place.bottom - 10 * step, 6.5 * step, 6.5 * step)
        canvas.rect(tick, WHITE, Pen(order.style.ink, 0.3), step)
        title, font = task_title(order, task, index + 1), Font(4.4 * step, order.style.ink)
        canvas.text(title, tick.point(1, 0.5) + 2.5 * step, font, width=place.width - 16 * step)
