"""One two-sided sheet that, held to the light, shows how far a printer's backs drift.

The front has a cross through the middle of the page, which is where it is from behind too. The
back has a scale across each arm. Where an arm shows through is how far the back must move.
"""

from dataclasses import dataclass

from tangram_tools.drawing.canvas import CENTRE, LEFT, Canvas, Pen
from tangram_tools.drawing.colours import BLACK
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.render import pdf
from tangram_tools.errors import TangramError, inside
from tangram_tools.geometry.plane import Point
from tangram_tools.languages.phrases import languages, say
from tangram_tools.messages import option
from tangram_tools.notation.lengths import MAX_BACK_OFFSET, Size, read_paper, write_offset
from tangram_tools.printing.order import choose
from tangram_tools.printing.sheets.footer import draw_footer
from tangram_tools.printing.sheets.layout import FOOTER, Duplex, orientation

LEAST_PAPER = Size(140, 200)
SCALE_DISTANCE = 24.0
"""Millimetres from the middle of the page to each scale."""
_TITLE = "Tangram printer calibration"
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
        """From the options as they were typed."""
        with inside(option("paper")):
            page = read_paper(paper)
            if not page.holds(LEAST_PAPER):
                raise TangramError(
                    f"the test sheet needs {LEAST_PAPER}, and this is {page}", "Use A4 or Letter."
                )
        mode = choose("duplex mode", duplex, (Duplex.LONG, Duplex.SHORT, Duplex.MANUAL))
        language = choose("language", lang, languages())
        return cls(page.turned() if landscape else page, Duplex(mode), language)

    def pdf(self, offset: Point) -> bytes:
        """With the back moved by `offset`. The scales allow for it, so a reading replaces it."""
        flip_edge = "" if self.duplex is Duplex.MANUAL else self.duplex
        return pdf([self._front().page(), self._back(offset).page()], _TITLE, flip_edge=flip_edge)

    def _front(self) -> Canvas:
        canvas = self._headed(say(self.lang, "calibration.front"))
        middle = canvas.area.centre
        canvas.lines([(middle - arm, middle + arm) for arm in (_ARM, _ARM * 1j)], Pen(BLACK, 0.3))
        return canvas

    def _back(self, offset: Point) -> Canvas:
        options = ["--landscape"] if orientation(self.page) == "landscape" else []
        options += [] if self.duplex is Duplex.LONG else [f"--duplex {self.duplex}"]
        command = " ".join(["tangram calibrate", *options, "--back-offset X,Y --save"])
        canvas = self._headed(say(self.lang, "calibration.back"), command)
        if offset:
            done = say(self.lang, "calibration.done", offset=write_offset(offset))
            area = canvas.area.inset(_MARGIN)
            canvas.text(done, area.point(0.5, 1) - 12j, _TEXT, CENTRE, area.width)
        with canvas.group(canvas.area.centre + offset):
            _draw_scale(canvas, "X", 1, -1j, offset.real)
            _draw_scale(canvas, "Y", 1j, 1, offset.imag)
        return canvas

    def _headed(self, steps: str, command: str = "") -> Canvas:
        canvas = Canvas(self.page)
        area = canvas.area.inset(_MARGIN)
        heading = say(self.lang, "calibration.heading")
        canvas.text(heading, area.corner + 3j, Font(6, weight=Weight.BLACK))
        below = canvas.paragraph(steps, area.corner + 10j, _TEXT, area.width)
        canvas.text(command, area.corner + (11 + below) * 1j, Font(3.5), width=area.width)
        with canvas.group(area.point(0, 1) - FOOTER * 1j):
            turning = say(self.lang, f"turning.{self.duplex}")
            draw_footer(canvas, area.width, self.lang, "", [turning])
        return canvas


def _draw_scale(canvas: Canvas, axis: str, along: Point, out: Point, applied: float) -> None:
    """Half-millimetre marks, with a long one where the cross shows if `applied` is right."""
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
