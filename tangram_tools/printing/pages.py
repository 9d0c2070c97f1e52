"""A page with a heading and a footer, on which the kit, worksheets and books are drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from tangram_tools.drawing.canvas import LEFT, RIGHT, Canvas
from tangram_tools.drawing.colours import GREY
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.messages import msg
from tangram_tools.notation.lengths import PAPERS, Size
from tangram_tools.printing.cards.look import Look
from tangram_tools.printing.sheets.footer import draw_footer
from tangram_tools.printing.sheets.layout import FOOTER

HEAD = 17.5
"""The height, in mm, of a page's heading and the two lines under it.

It leaves just enough room for three sets of pieces on Letter paper.
"""


class PageFormat(NamedTuple):
    paper: Size
    margin: float
    """The width of the blank edge."""
    binding: float = 0
    """The extra margin at the spine: on the left of an odd page, and the right of an even one."""
    has_ruler: bool = True
    """Whether the footer has a ruler, for checking that the page was printed at true size."""

    @property
    def scale(self) -> float:
        """The scale of the lettering: 1, or less on a page narrower than A4."""
        return min(1, (min(self.paper) / PAPERS["a4"].width) ** 0.6)

    def body(self, number: int = 1) -> Rect:
        """The part of a page that is below its heading and above its footer."""
        side, top = max(self.margin, 10), max(self.margin, 8) + HEAD * self.scale
        body = Rect.at(0j, self.paper).trimmed(side, top, side, self.margin + FOOTER + 2)
        return body.trimmed(left=self.binding) if number % 2 else body.trimmed(right=self.binding)


def footed_page(
    look: Look, page_format: PageFormat, notes: Sequence[str] = (), number: int = 0
) -> Canvas:
    """An empty page with its footer, which has the page's number unless that is 0."""
    canvas, body = look.canvas(page_format.paper), page_format.body(number)
    foot = page_format.paper.height - page_format.margin
    if page_format.has_ruler:
        page = [msg("Page {number}", number=number)] if number else []
        with canvas.group(complex(body.left, foot - FOOTER)):
            draw_footer(canvas, body.width, look.title, [*notes, *page])
        return canvas
    outer, inner = (RIGHT, LEFT) if number % 2 else (LEFT, RIGHT)
    line, font = Rect(body.left, foot - FOOTER / 2, body.width, 0), Font(3.2 * page_format.scale)
    canvas.text(str(number), line.point(outer, 0), font, outer)
    quiet = font._replace(colour=GREY, weight=Weight.REGULAR)
    canvas.text(look.title, line.point(inner, 0), quiet, inner, body.width - 15)
    return canvas


def draw_head(
    canvas: Canvas, look: Look, heading: str, steps: str, body: Rect, scale: float = 1
) -> None:
    """Draw a heading above the body, and under the heading the page's instructions, `steps`."""
    with canvas.group(body.corner - 1j * HEAD * scale, scale=scale):
        head = Rect(0, 0, body.width / scale, HEAD)
        canvas.text(heading, 3.4j, Font(7.5, look.style.ink, Weight.BLACK), width=head.width)
        canvas.prose(steps, head.trimmed(top=8, bottom=0.8), Font(3.3, GREY, Weight.REGULAR))
