"""Worksheets for a classroom: a page for each figure at the pieces' true size, then answers."""

import math
from collections.abc import Iterator, Sequence

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import GREY
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError, add_note
from tangram_tools.figures.hints import hint_order
from tangram_tools.game.deck import Cell, by_colour
from tangram_tools.geometry.plane import heading
from tangram_tools.messages import Message, joined, listed, msg, option, plural
from tangram_tools.printing.books.puzzles import (
    LABEL,
    Binder,
    Puzzle,
    add_solutions,
    draw_gauge,
    draw_hint,
    outline_shows_pieces,
)
from tangram_tools.printing.order import Order
from tangram_tools.printing.pages import HEAD
from tangram_tools.progress import tracked

NAME_SPACE = 76.0
"""The width, in millimetres, kept for the pupil's name to the right of a page's heading."""
_TURNS = [heading(math.radians(degrees)) for degrees in (0, 90, *range(5, 180, 5))]
"""The rotations to try, best first, to fit a figure on the page, which itself stays upright."""
_MOST_NAMED = 8
"""The most figures that one warning names."""


def worksheet_files(order: Order) -> dict[str, bytes]:
    binder, puzzles = Binder(order.painter, order.page_format), numbered(puzzles_that_fit(order))
    add_worksheets(binder, order, puzzles, order.hints or (0,))
    add_solutions(binder, puzzles)
    return {"worksheets.pdf": binder.pdf()}


def numbered(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    return [puzzle._replace(number=number) for number, puzzle in enumerate(puzzles, 1)]


def puzzles_that_fit(order: Order, *, enough: int | None = None) -> list[Puzzle]:
    """The figures that fit the page at true size, as unnumbered puzzles, card by card.

    Figures on no card keep the order that they were given in. Those that are too large are named in
    a warning, unless `enough` others are left.
    """
    every = [
        Puzzle(cell, 0, card.number)
        for card in order.cards
        for cell in (by_colour(card) if card.number else card.cells)
    ]
    shares = [_best_turn(order, puzzle.cell)[1] for puzzle in every]
    fitting = [puzzle for puzzle, share in zip(every, shares, strict=True) if share >= 1]
    cure = msg(
        "Use {option} {size} or less, or larger paper.",
        option=option("piece_size"),
        size=int(min(shares) * order.piece_size),
    )
    if not fitting:
        cause = msg("no figure fits the page at its true size")
        raise TangramError(cause, cure, every[0].cell.figure.place if len(every) == 1 else "")
    if len(fitting) < min(len(every), enough or len(every)):
        names = [p.cell.figure.quoted_name for p, s in zip(every, shares, strict=True) if s < 1]
        left_out = plural(
            "{count} figure is too large for the page, and is left out: {names}.",
            "{count} figures are too large for the page, and are left out: {names}.",
            len(names),
            names=listed(names)
            if len(names) <= _MOST_NAMED
            else joined(", ", [*names[:_MOST_NAMED], "…"]),
        )
        add_note(joined(" ", [left_out, cure]))
    return fitting


def add_worksheets(
    binder: Binder, order: Order, puzzles: Sequence[Puzzle], hints: Sequence[int]
) -> None:
    """Add a page for each puzzle and number of hints, or just one if hints would tell nothing."""
    for puzzle in tracked(puzzles, len(puzzles), "drawing worksheets"):
        cell, body = puzzle.cell, binder.format.body()
        counts = [min(hints)] if len(hints) > 1 and outline_shows_pieces(cell) else hints
        turn, _ = _best_turn(order, cell)
        artwork = Artwork.of(cell.pieces).placed(body.centre, order.true_scale * turn)
        telling = hint_order(cell.figure) if any(counts) else ()
        notes = [order.piece_size_note]
        notes += [msg("Card {number}", number=puzzle.card)] if puzzle.card else []
        for index, given in enumerate(counts):
            steps = joined(" ", _steps(len(cell.pieces), given, max(counts[index : index + 2])))
            canvas, _ = binder.new_page(puzzle.title(binder.look), steps, notes, NAME_SPACE)
            draw_name_line(canvas, body)
            draw_gauge(canvas, cell.level, body.point(1, 0) - 6j)
            draw_hint(canvas, binder.look, cell, artwork, telling[:given], 0.4)


def draw_name_line(canvas: Canvas, body: Rect) -> None:
    end = body.point(1, 0) - (HEAD - 6) * 1j
    canvas.text(msg("Name:"), end - 57 - 1.2j, LABEL, RIGHT, 17)
    canvas.lines([(end - 55, end)], Pen(GREY, 0.2))


def _steps(pieces: int, given: int, given_next: int) -> Iterator[Message]:
    yield msg("Cover the shape with all {pieces} pieces.", pieces=pieces)
    if given == pieces:
        yield msg("Lay each one on its place.")
    elif given:
        yield msg("Start with what is drawn in.")
    if given_next > given:
        yield msg("Stuck? The next page helps.")


def _best_turn(order: Order, cell: Cell) -> tuple[complex, float]:
    """The first rotation at which the figure fits the page, or else the one that comes nearest.

    Also return the scale at which the figure would fill the page, where 1 is true size.
    """
    corners = [corner.conjugate() for piece in cell.pieces for corner in piece.corners]
    body, best = order.page_format.body(), (1 + 0j, 0.0)
    for turn in _TURNS:
        turned = Rect.around([[corner * turn * order.true_scale for corner in corners]])
        best = max(best, (turn, turned.scale_to_fit(body)), key=lambda each: each[1])
        if best[1] >= 1:
            break
    return best
