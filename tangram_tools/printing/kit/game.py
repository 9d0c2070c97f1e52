"""The whole game in one PDF: the cards, the pages to read, and the pages to cut up.

To add a part to the kit, name it in `options.Part`, draw it in a module of this folder, and list
that module's function in one of the two tables here.
"""

from collections.abc import Callable, Sequence

from tangram_tools.drawing.marks import Drawing
from tangram_tools.drawing.pdf_writer import pdf
from tangram_tools.messages import joined
from tangram_tools.printing.kit.blocks import Block, block_pages
from tangram_tools.printing.kit.box_art import box_blocks
from tangram_tools.printing.kit.cut_outs import piece_blocks
from tangram_tools.printing.kit.die import die_blocks
from tangram_tools.printing.kit.rule_sheet import rule_pages
from tangram_tools.printing.kit.solutions import solution_pages
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order
from tangram_tools.printing.seating import warn_of_crowding

PAGES_TO_READ: dict[Part, Callable[[Order], list[Drawing]]] = {
    Part.RULES: rule_pages,
    Part.SOLUTIONS: solution_pages,
}
BLOCKS_TO_CUT_OUT: dict[Part, Callable[[Order], list[Block]]] = {
    # The largest first, since they share pages.
    Part.BOX: box_blocks,
    Part.DIE: die_blocks,
    Part.PIECES: piece_blocks,
}


def game_files(order: Order, card_pages: Sequence[Drawing]) -> dict[str, bytes]:
    """Make game.pdf. For a duplex printer, blank pages keep the backs of cut-outs empty."""
    warn_of_crowding(order.tables, len(order.deck.cards))
    pages: list[Drawing] = []
    first_pages: dict[Part, int] = {}

    def add(parts: Sequence[Part], page: Drawing, *, has_own_sheet: bool = False) -> None:
        blank = Drawing(page.size, ())
        if has_own_sheet and order.flip_edge and len(pages) % 2:
            pages.append(blank)
        for part in parts:
            first_pages.setdefault(part, len(pages))
        pages.extend([page, blank] if has_own_sheet and order.flip_edge else [page])

    for page in card_pages:
        add([Part.CARDS], page)
    for part, draw in PAGES_TO_READ.items():
        for page in draw(order) if part in order.parts else ():
            add([part], page, has_own_sheet=part is Part.RULES and len(order.tables) > 1)
    blocks = [make(order) for part, make in BLOCKS_TO_CUT_OUT.items() if part in order.parts]
    for parts, page in block_pages(order, [block for each in blocks for block in each]):
        add(parts, page, has_own_sheet=True)

    bookmarks = {
        index: joined(" · ", (part.heading for part in first_pages if first_pages[part] == index))
        for index in first_pages.values()
    }
    in_words = {index: name.in_language(order.lang) for index, name in bookmarks.items()}
    return {"game.pdf": pdf(pages, order.deck.title, flip_edge=order.flip_edge, bookmarks=in_words)}
