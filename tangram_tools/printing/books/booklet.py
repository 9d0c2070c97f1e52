"""A pupil's booklet: figures that climb in difficulty, then hints, and then the answers."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import GREY, WHITE
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import add_note
from tangram_tools.game.deck import Colour
from tangram_tools.geometry.likeness import THE_SAME, LikenessIndex, views
from tangram_tools.geometry.outline import Outline
from tangram_tools.messages import msg, plural
from tangram_tools.printing.books.puzzles import (
    Binder,
    Puzzle,
    add_hints,
    add_solutions,
    levels_of_help,
)
from tangram_tools.printing.books.worksheets import (
    NAME_SPACE,
    add_worksheets,
    draw_name_line,
    numbered,
    puzzles_that_fit,
)
from tangram_tools.printing.kit.cut_outs import piece_block
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order

USUAL_COUNT = 6
"""The default number of figures that a booklet takes from a deck."""
_LEAST_CHART = 110.0
"""The height, in mm, that the cover needs for its figures if the cut-out pieces share it."""


def booklet_files(order: Order) -> dict[str, bytes]:
    """Make booklet.pdf. Hints are small pictures at the back, unless `order.hints` is given.

    In that case they are drawn on the figures' own pages, at true size.
    """
    count, binder = order.count or USUAL_COUNT, Binder(order.painter, order.page_format)
    every = puzzles_that_fit(order, enough=count)
    unspoilt = _unlike_the_cut_outs(order, every)
    puzzles = climbing(unspoilt if len(unspoilt) >= count else every, count)
    if len(puzzles) < (order.count or 0):
        add_note(
            plural(
                "The booklet has {count} figure, as there are no more.",
                "The booklet has {count} figures, as there are no more.",
                len(puzzles),
            )
        )
    _add_cover(binder, order, puzzles)
    add_worksheets(binder, order, puzzles, order.hints or (0,))
    if not order.hints:
        add_hints(binder, puzzles, levels_of_help(order.deck.piece_set.count))
    add_solutions(binder, puzzles)
    return {"booklet.pdf": binder.pdf()}


def climbing(puzzles: Sequence[Puzzle], count: int) -> list[Puzzle]:
    """Pick `count` puzzles in even steps from easiest to hardest, and colour them in that order."""
    ranked = sorted(puzzles, key=lambda puzzle: puzzle.cell.score)
    count, last = min(count, len(ranked)), len(ranked) - 1
    picked = []
    for step in range(count):
        puzzle = ranked[round(step * last / max(1, count - 1))]
        colour = list(Colour)[step * len(Colour) // count]
        picked.append(puzzle._replace(cell=replace(puzzle.cell, colour=colour)))
    return numbered(picked)


def _unlike_the_cut_outs(order: Order, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Leave out any puzzle shaped like the packed set, which the cut-out pieces would give away."""
    laid: LikenessIndex[None] = LikenessIndex()
    laid.add(views(Outline.around(order.deck.piece_set.packing)), None)
    return [each for each in puzzles if not laid.like(views(each.cell.figure.outline), THE_SAME)]


def _add_cover(binder: Binder, order: Order, puzzles: Sequence[Puzzle]) -> None:
    """Add the cover. The pieces to cut out go at its foot, or on their own page if large."""
    steps = msg("The figures get harder as you go. Tick each one that you have built.")
    canvas, body = binder.new_page(msg("My puzzle book"), steps, beside=NAME_SPACE)
    draw_name_line(canvas, body)
    pieces, offer = piece_block(order, Colour.BLUE), msg("No pieces yet? Cut these out.")
    low, wide = pieces.bounds.size.upright()
    foot = body.trimmed(top=body.height - low - 12)
    if foot.top - body.top < _LEAST_CHART or wide > body.width:
        _draw_chart(canvas, order, puzzles, body)
        pieces.draw_in(*binder.new_page(Part.PIECES.heading, offer, [order.piece_size_note]))
        return
    _draw_chart(canvas, order, puzzles, body.trimmed(top=2, bottom=foot.height + 5))
    canvas.lines([foot.ring[:2]], Pen(GREY, 0.2, (2, 1.5)))
    canvas.text(offer, foot.point(0.5, 0) + 5j, Font(3.6, GREY), CENTRE)
    pieces.draw_in(canvas, foot.trimmed(top=10, bottom=2))


def _draw_chart(canvas: Canvas, order: Order, puzzles: Sequence[Puzzle], area: Rect) -> None:
    """Draw each figure with a box to tick."""
    across = max(3, math.ceil(math.sqrt(len(puzzles) * area.width / area.height)))
    places = area.grid(across, max(2, math.ceil(len(puzzles) / across)), 12 / across)
    for puzzle, place in zip(puzzles, places, strict=False):
        colour, step = puzzle.cell.colour, place.width / 60
        fill = WHITE if order.painter.saves_ink else order.style.tints[colour]
        canvas.rect(place, fill, Pen(order.style.palette[colour], 0.4), 3 * step)
        frame = place.inset(6 * step).trimmed(bottom=8 * step)
        canvas.shape(Artwork.of(puzzle.cell.pieces).fitted(frame).silhouette, order.style.ink)
        tick = Rect(place.left + 4 * step, place.bottom - 10 * step, 6.5 * step, 6.5 * step)
        canvas.rect(tick, WHITE, Pen(order.style.ink, 0.3), step)
        title, font = puzzle.title(order.painter), Font(4.4 * step, order.style.ink)
        canvas.text(title, tick.point(1, 0.5) + 2.5 * step, font, width=place.width - 16 * step)
