"""Where the cards lie on a sheet, and where their backs must lie to be behind them."""

import math
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError
from tangram_tools.messages import Message, msg
from tangram_tools.notation.lengths import Size

FOOTER = 3.6
"""The height, in mm, of the strip that holds the ruler and the sheet's notes."""
SHORTEST_MARK = 1.5
"""The room, in mm, kept for cut marks between the footer and the cards' bleed."""
FOLD_GUTTER = 4.0
"""The gap, in mm, between fronts and backs on a sheet to fold, so that the crease is cut away."""
_EXACT_FIT = 1e-6


class Duplex(StrEnum):
    LONG = "long"
    SHORT = "short"
    MANUAL = "manual"
    """All fronts, then all backs. The stack is turned over on its long edge."""
    FOLD = "fold"
    """Fronts and backs are printed side by side, to be folded and glued."""

    @property
    def instruction(self) -> Message:
        return {
            Duplex.LONG: msg("Flip on the long edge"),
            Duplex.SHORT: msg("Flip on the short edge"),
            Duplex.MANUAL: msg("Turn by hand on the long edge"),
            Duplex.FOLD: msg("Fold, glue, then cut"),
        }[self]


def orientation(page: Size) -> str:
    return "landscape" if page.width > page.height else "portrait"


def feed_name(page: Size, duplex: Duplex) -> str:
    """The key of a saved back offset, like "portrait-long": each paper feed has its own drift."""
    return f"{orientation(page)}-{duplex}"


@dataclass(frozen=True)
class SheetLayout:
    """A grid of cards, centred on the page so that it is the same from behind."""

    page: Size
    card: Size
    duplex: Duplex
    margin: float
    gap: float
    bleed: float
    footer_at_side: bool

    @property
    def columns(self) -> int:
        room = self.page.width - 2 * self._reserved(self.footer_at_side)
        if self.duplex is Duplex.FOLD:
            room = (room - FOLD_GUTTER) / 2
        return self._count(room, self.card.width)

    @property
    def rows(self) -> int:
        room = self.page.height - 2 * self._reserved(not self.footer_at_side)
        return self._count(room, self.card.height)

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def fronts(self) -> list[Rect]:
        """Each card's place, in reading order. On a sheet to fold, they are left of the crease."""
        width = self.columns * (self.card.width + self.gap) - self.gap
        height = self.rows * (self.card.height + self.gap) - self.gap
        block = Rect.about(complex(*self.page) / 2, Size(width, height))
        if self.duplex is Duplex.FOLD:
            block = block.moved(-(width + FOLD_GUTTER) / 2)
        return block.grid(self.columns, self.rows, self.gap)

    def behind(self, front: Rect) -> Rect:
        """The same place, seen after turning the sheet over from left to right."""
        return front._replace(left=self.page.width - front.right)

    @property
    def block(self) -> Rect:
        """The bounding box of all the cards of a full sheet, fronts and backs together."""
        return Rect.around([r.ring for front in self.fronts for r in (front, self.behind(front))])

    @property
    def tumbles(self) -> bool:
        """Whether the printer turns the sheet from top to bottom, so backs go upside down."""
        is_landscape = orientation(self.page) == "landscape"
        return self.duplex is not Duplex.FOLD and is_landscape != (self.duplex is Duplex.SHORT)

    @property
    def least_page(self) -> Size:
        """The smallest page, this way round, that would hold one card."""
        folded = self.duplex is Duplex.FOLD
        width = 2 * self.card.width + FOLD_GUTTER if folded else self.card.width
        return Size(
            width + 2 * self._reserved(self.footer_at_side),
            self.card.height + 2 * self._reserved(not self.footer_at_side),
        )

    def _reserved(self, has_footer: bool) -> float:
        """The space from page edge to cut. Bleed may run into a margin, but not into the footer."""
        return self.margin + (FOOTER + SHORTEST_MARK + self.bleed if has_footer else 0)

    def _count(self, room: float, length: float) -> int:
        return max(0, math.floor((room + self.gap) / (length + self.gap) + _EXACT_FIT))


def best_layout(
    paper: Size, card: Size, duplex: Duplex, margin: float, gap: float, bleed: float
) -> SheetLayout:
    """The layout that holds most cards. A tie goes to portrait, with the footer at the foot."""
    layouts = [
        SheetLayout(page, card, duplex, margin, gap, bleed, footer_at_side)
        for page, footer_at_side in product((paper, paper.turned()), (False, True))
    ]
    best = max(layouts, key=lambda layout: layout.capacity)
    if not best.capacity:
        raise TangramError(
            msg(
                "a card of {card} does not fit on paper of {paper}: "
                "with its margins, bleed and ruler, it needs {needed}",
                card=card,
                paper=paper,
                needed=best.least_page.upright(),
            ),
            msg("Use larger paper, a smaller card, or less margin or bleed."),
        )
    return best
