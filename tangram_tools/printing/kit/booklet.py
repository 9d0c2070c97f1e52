"""A pupil's booklet: figures that climb in difficulty, each with more and more help."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Page, Pen
from tangram_tools.drawing.colours import GREY, WHITE
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Colour
from tangram_tools.geometry.likeness import THE_SAME, LikenessIndex, views
from tangram_tools.geometry.outline import Outline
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
    every, count = tasks_of(order), order.count or USUAL_COUNT
    unspoilt = _unlike_the_cut_outs(order, every)
    tasks = climbing(unspoilt if len(unspoilt) >= count else every, count)
    hints = order.hints or levels_of_help(order.deck.piece_set.count)
    return {"booklet.pdf": workbook(order, tasks, hints, _front_pages(order, tasks))}


def climbing(tasks: Sequence[Task], count: int) -> list[Task]:
    """So many, in even steps from the easiest to the hardest, in colours that climb with them."""
    ranked = sorted(tasks, key=lambda task: task.cell.score)
    count, last = min(count, len(ranked)), len(ranked) - 1
    picked = (ranked[round(step * last / max(1, count - 1))] for step in range(count))
    return [
        Task(replace(cell, colour=list(Colour)[step * len(Colour) // count]), card)
        for step, (cell, card) in enumerate(picked)
    ]


def levels_of_help(pieces: int) -> list[int]:
    """None, some and much: 0, 2 and 4 of seven pieces. A tiny set goes on to the whole answer."""
    some = max(1, round(2 * pieces / 7))
    return [0, some, min(pieces, pieces if pieces <= 3 else 2 * some)]


def _unlike_the_cut_outs(order: Order, tasks: Sequence[Task]) -> list[Task]:
    """The pieces on the cover would give away the figure that they are laid in."""
    laid: LikenessIndex[None] = LikenessIndex()
    laid.add(views(Outline.around(order.deck.piece_set.packing)), None)
    return [task for task in tasks if not laid.like(views(task.cell.figure.outline), THE_SAME)]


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
    """Each figure, with a box to tick."""
    across = max(3, math.ceil(math.sqrt(len(tasks) * area.width / area.height)))
    places = area.grid(across, max(2, math.ceil(len(tasks) / across)), 12 / across)
    for index, (task, place) in enumerate(zip(tasks, places, strict=False)):
        colour, step = task.cell.colour, place.width / 60
        fill = WHITE if order.painter.saves_ink else order.style.tints[colour]
        canvas.rect(place, fill, Pen(order.style.palette[colour], 0.4), 3 * step)
        frame = place.inset(6 * step).trimmed(bottom=8 * step)
        canvas.shape(Artwork.of(task.cell.pieces).fitted(frame).silhouette, order.style.ink)
        tick = Rect(place.left + 4 * step, place.bottom - 10 * step, 6.5 * step, 6.5 * step)
        canvas.rect(tick, WHITE, Pen(order.style.ink, 0.3), step)
        title, font = task_title(order, task, index + 1), Font(4.4 * step, order.style.ink)
        canvas.text(title, tick.point(1, 0.5) + 2.5 * step, font, width=place.width - 16 * step)
