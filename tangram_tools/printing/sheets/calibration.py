"""One two-sided sheet that, held to the light, shows how far a printer's backs drift.

The front has a cross at the centre of the page, so it is in the same place seen from behind. The
back has a scale across two of its arms. The reading where an arm shows through is how far the back
must move.
"""

from dataclasses import dataclass

from tangram_tools.drawing.canvas import CENTRE, LEFT, Canvas, Pen
from tangram_tools.drawing.colours import BLACK
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.pdf_writer import pdf
from tangram_tools.errors import TangramError, inside
from tangram_tools.geometry.plane import Point
from tangram_tools.messages import Message, languages, msg, option
from tangram_tools.notation.lengths import MAX_BACK_OFFSET, Size, read_paper, write_offset
from tangram_tools.printing.order import choose
from tangram_tools.printing.sheets.footer import draw_footer
from tangram_tools.printing.sheets.layout import FOOTER, Duplex

LEAST_PAPER = Size(140, 200)
SCALE_DISTANCE = 24.0
"""Millimetres from the middle of the page to each scale."""
_HEADING = msg("Printer calibration")
_ARM = 36.0
_MARGIN = 8.0
_TEXT = Font(3.5, weight=Weight.REGULAR)


@dataclass(frozen=True)
class Calibration:
    page: Size
    duplex: Duplex
    lang: str

    @classmethod
    def of(cls, paper: str, duplex: str, landscape: bool, lang: str) -> "Calibration":
        """Check and parse the options as the user typed them."""
        with inside(option("paper")):
            page = read_paper(paper)
            if not page.holds(LEAST_PAPER):
                raise TangramError(
                    msg(
                        "the test sheet needs {least}, and this is {paper}",
                        least=LEAST_PAPER,
                        paper=page,
                    ),
                    msg("Use A4 or Letter."),
                )
        mode = choose(msg("duplex mode"), duplex, (Duplex.LONG, Duplex.SHORT, Duplex.MANUAL))
        language = choose(msg("language"), lang, languages())
        return cls(page.turned() if landscape else page, Duplex(mode), language)

    def pdf(self, offset: Point, how_to_save: str) -> bytes:
        """The test sheet, with its back moved by `offset`.

        The scales allow for the offset, so a new reading replaces it and is not added to it.
        `how_to_save` is the command that saves a reading, which is printed on the back.
        """
        flip_edge = "" if self.duplex is Duplex.MANUAL else self.duplex
        pages = [self._front().drawing(), self._back(offset, how_to_save).drawing()]
        return pdf(pages, _HEADING.in_language(self.lang), flip_edge=flip_edge)

    def _front(self) -> Canvas:
        canvas = self._headed(
            msg(
                "Print on both sides of plain paper. "
                "Then hold the sheet to the light, with the other side towards you."
            )
        )
        middle = canvas.area.centre
        canvas.lines([(middle - arm, middle + arm) for arm in (_ARM, _ARM * 1j)], Pen(BLACK, 0.3))
        return canvas

    def _back(self, offset: Point, how_to_save: str) -> Canvas:
        steps = msg(
            "Hold this side towards you, against the light. Read X and Y where the cross on the "
            "other side shows through the scales, and save them with this command:"
        )
        canvas = self._headed(steps, how_to_save)
        if offset:
            done = msg(
                "This side is already moved by {offset}. "
                "If the cross meets both long marks, that is right.",
                offset=write_offset(offset),
            )
            area = canvas.area.inset(_MARGIN)
            canvas.text(done, area.point(0.5, 1) - 12j, _TEXT, CENTRE, area.width)
        with canvas.group(canvas.area.centre + offset):
            _draw_scale(canvas, "X", 1, -1j, offset.real)
            _draw_scale(canvas, "Y", 1j, 1, offset.imag)
        return canvas

    def _headed(self, steps: Message, command: str = "") -> Canvas:
        canvas = Canvas(self.page, lang=self.lang)
        area = canvas.area.inset(_MARGIN)
        canvas.text(_HEADING, area.corner + 3j, Font(6, weight=Weight.BLACK))
        below = canvas.paragraph(steps, area.corner + 10j, _TEXT, area.width)
        canvas.text(command, area.corner + (11 + below) * 1j, Font(3.5), width=area.width)
        with canvas.group(area.point(0, 1) - FOOTER * 1j):
            draw_footer(canvas, area.width, "", [self.duplex.instruction])
        return canvas


def _draw_scale(canvas: Canvas, axis: str, along: Point, out: Point, applied: float) -> None:
    """Draw a half-millimetre scale. Its long mark meets the cross if offset `applied` is right."""
    middle, reach = SCALE_DISTANCE * out, int(MAX_BACK_OFFSET)
    marks = [(middle - 9 * out, middle)]
    for halves in range(-2 * reach, 2 * reach + 1):
        at = middle + along * (halves / 2 - applied)
        length = 1.5 if halves % 2 else 2.5 if halves % 4 else 3.5
        marks.append((at, at + length * out))
        if halves % 4 == 0:
            with canvas.group(at + 4.2 * out, -90 if axis == "X" else 0):
                canvas.text(str(halves // 2), 0j, Font(2.1), LEFT)
    canvas.lines(marks, Pen(BLACK, 0.12))
    name = middle + 2 * out - along * (reach + applied + 4)
    canvas.text(axis, name, Font(5, weight=Weight.BLACK), CENTRE)
