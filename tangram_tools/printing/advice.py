"""What to tell the person at the printer."""

from tangram_tools.messages import option
from tangram_tools.printing.options import PrintOptions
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


def unused_options(options: PrintOptions) -> list[str]:
    """A warning for each option that is for an output which was not asked for."""
    needs = {} if options.booklet else {"count": "booklet"}
    if not (options.kit or options.shop):
        needs |= dict.fromkeys(("ages", "house_rule", "even"), "kit")
    return [
        f"{option(name)} does nothing without {option(output)}."
        for name, output in needs.items()
        if getattr(options, name)
    ]


def _pages(first: int, last: int) -> str:
    return f"page {first}" if first == last else f"pages {first}-{last}"
