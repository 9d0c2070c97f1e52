"""The whole game in one PDF: the cards, the pages to read, and the pages to cut up."""

from collections.abc import Sequence

from tangram_tools.drawing.canvas import Canvas, Page
from tangram_tools.drawing.render import pdf
from tangram_tools.languages.phrases import say
from tangram_tools.printing.kit.blocks import block_pages
from tangram_tools.printing.kit.box_art import box_blocks
from tangram_tools.printing.kit.cut_outs import piece_blocks
from tangram_tools.printing.kit.die import die_blocks
from tangram_tools.printing.kit.rule_sheet import rule_pages
from tangram_tools.printing.kit.solutions import solution_pages
from tangram_tools.printing.order import Order
from tangram_tools.printing.seating import crowding


def game_files(order: Order, card_pages: Sequence[Page]) -> dict[str, bytes]:
    """For a duplex printer it is one job, in which nothing prints behind what is cut out."""
    order.warnings.extend(crowding(order.tables, len(order.deck.cards)))
    pages, bookmarks = list(card_pages), {0: say(order.lang, "kit.cards")}
    begun: set[str] = set()

    def add(parts: Sequence[str], new_pages: Sequence[Page], *, ends_sheet: bool = True) -> None:
        if new := [say(order.lang, f"{part}.heading") for part in parts if part not in begun]:
            bookmarks[len(pages)] = " · ".join(new)
        begun.update(parts)
        pages.extend(new_pages)
        if ends_sheet and order.flip_edge and len(pages) % 2:
            pages.append(Canvas(pages[-1].size).page())

    for page in rule_pages(order):
        add(["rules"], [page], ends_sheet=len(order.tables) > 1)
    add(["solutions"], solution_pages(order, order.deck.cards))
    blocks = [*box_blocks(order), *die_blocks(order), *piece_blocks(order)]
    for parts, page in block_pages(order, blocks):
        add(parts, [page])
    return {
        "game.pdf": pdf(pages, order.deck.title, flip_edge=order.flip_edge, bookmarks=bookmarks)
    }
