"""Deck sheets for Tabletop Simulator: a grid of faces, and a grid of unique backs to match."""

import math

from tangram_tools.drawing.render import png
from tangram_tools.notation.lengths import INCH, Size
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.order import Order

MAX_COLUMNS, MAX_ROWS, MAX_PIXELS = 10, 7, 4096
"""The simulator's limits on a sheet. It reserves the last cell for the picture of a hidden card."""
_MAX_DPI = 300


def tabletop_files(order: Order) -> dict[str, bytes]:
    """Make PNG sheets, named with the columns, rows and card count to enter on import."""
    card, files = order.style.card, {}
    for number, cards in enumerate(order.in_groups(MAX_COLUMNS * MAX_ROWS - 1), 1):
        places = len(cards) + 1
        rows = min(MAX_ROWS, max(2, math.isqrt(places)))
        columns = max(2, math.ceil(places / rows))
        size = Size(columns * card.width, rows * card.height)
        dpi = min(_MAX_DPI, MAX_PIXELS / max(size) * INCH)
        for side in Side:
            canvas = order.canvas(size)
            canvas.rect(canvas.area, order.painter.border_colour)
            for each, place in zip(cards, canvas.area.grid(columns, rows), strict=False):
                order.painter.draw(canvas, each, side, place.corner)
            name = f"tabletop-{number:02}-{columns}x{rows}-{len(cards)}-cards-{side}.png"
            files[name] = png(canvas.drawing(), dpi)
    return files
