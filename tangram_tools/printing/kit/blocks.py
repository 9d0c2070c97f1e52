"""Pack the kit's cut-out parts onto as few pages as they will fit."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.marks import Drawing
from tangram_tools.drawing.rect import Rect
from tangram_tools.messages import Message, joined
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order
from tangram_tools.printing.pages import draw_head, footed_page
from tangram_tools.progress import tracked

_GAP = 1.5
"""The gap between two blocks, in millimetres, which leaves room for a blade."""


class Block(NamedTuple):
    """One thing to cut out."""

    part: Part
    steps: Message
    """The instructions to print at the top of the block's page."""
    bounds: Rect
    draw: Callable[[Canvas], None]

    def draw_in(self, canvas: Canvas, place: Rect) -> None:
        """Draw the block centred in `place`, turned sideways if it does not fit upright."""
        turn = 0 if place.inset(-_GAP / 100).size.holds(self.bounds.size) else 90
        with canvas.group(place.centre, turn), canvas.group(-self.bounds.centre):
            self.draw(canvas)


BlockPage = list[tuple[Block, Rect]]


def laid_out(blocks: Sequence[Block], room: Size) -> list[BlockPage]:
    """Pack blocks onto pages, each in the first place that it fits. Pass the largest first."""
    pages: list[BlockPage] = []
    for block in blocks:
        pages.append([])
        for page in pages:
            if place := _free_place(block.bounds.size, [place for _, place in page], room):
                page.append((block, place))
                break
        pages = [page for page in pages if page]
    return pages


def block_pages(order: Order, blocks: Sequence[Block]) -> list[tuple[list[Part], Drawing]]:
    """Draw the blocks, and return each page with the parts of the game that are on it."""
    body, pages = order.page_format.body(), []
    layouts = laid_out(blocks, body.size)
    for layout in tracked(layouts, len(layouts), "drawing the kit"):
        steps = {block.part: block.steps for block, _ in layout}
        notes = [order.piece_size_note] if Part.PIECES in steps else []
        canvas = footed_page(order.painter, order.page_format, notes)
        heading = joined(" · ", (part.heading for part in steps))
        draw_head(canvas, order.painter, heading, joined(" ", steps.values()), body)
        spare = body.width - max(place.right for _, place in layout)
        for block, place in layout:
            block.draw_in(canvas, place.moved(body.corner + spare / 2))
        pages.append((list(steps), canvas.drawing()))
    return pages


def _free_place(size: Size, taken: Sequence[Rect], room: Size) -> Rect | None:
    """The highest free place for a block, or None. Prefer the way round that fits more per page."""

    def fit_on_a_page(way: Size) -> float:
        return ((room.width + _GAP) // (way.width + _GAP)) * (
            (room.height + _GAP) // (way.height + _GAP)
        )

    lefts = sorted({0, *(other.right + _GAP for other in taken)})
    tops = sorted({0, *(other.bottom + _GAP for other in taken)})
    ways = sorted((size, size.turned()), key=fit_on_a_page, reverse=True)
    places = (Rect(left, top, *way) for top in tops for left in lefts for way in ways)
    return next((place for place in places if _is_free(place, taken, room)), None)


def _is_free(place: Rect, taken: Sequence[Rect], room: Size) -> bool:
    near = place.inset(-_GAP / 2)
    return room.holds(Size(place.right, place.bottom)) and not any(
        near.left < o.right and o.left < near.right and near.top < o.bottom and o.top < near.bottom
        for o in taken
    )
