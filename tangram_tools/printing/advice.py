"""What to tell the printer, in a sentence or two."""

from tangram_tools.printing.order import Order
from tangram_tools.printing.sheets.layout import Duplex, orientation


def printing_advice(order: Order, kit: bool) -> str:
    layout, sheets = order.layout, order.sheet_count
    file_name = "game.pdf" if kit else "cards.pdf"
    start = (
        f"Print {file_name} at 100% on {layout.page.upright()} paper ({orientation(layout.page)})"
    )
    if order.flip_edge:
        return f"{start}, on both sides, flipping on the {order.flip_edge} edge."
    if layout.duplex is Duplex.MANUAL:
        rest = " Print the other pages on one side." if kit else ""
        return (
            f"{start}: first {_pages(1, sheets)}; then turn the paper over on its long edge, "
            f"and print {_pages(sheets + 1, 2 * sheets)} on the backs.{rest}"
        )
    if layout.duplex is Duplex.FOLD:
        return f"{start}, on one side. Fold and glue each sheet of cards before you cut it."
    return f"{start}, on one side."


def _pages(first: int, last: int) -> str:
    return f"page {first}" if first == last else f"pages {first}-{last}"
