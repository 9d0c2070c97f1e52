"""The strip on every sheet that shows whether it was printed at its true size."""

from collections.abc import Sequence

from tangram_tools.drawing.canvas import RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import BLACK
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.messages import joined, msg
from tangram_tools.printing.sheets.layout import FOOTER

_ONE_LINE = 180.0
"""The shortest one-line footer, in mm. Below this it has two lines and a shorter ruler."""


def draw_footer(canvas: Canvas, length: float, title: str, notes: Sequence[str]) -> None:
    """Draw a ruler, the notes and the title, in a strip that starts at the origin."""
    roomy = length >= _ONE_LINE
    ruler = 50 if roomy else 20
    foot = FOOTER - 0.3
    heights = {mm: 3 if mm % 10 == 0 else 2 if mm % 5 == 0 else 1.2 for mm in range(ruler + 1)}
    ticks = [(complex(mm, foot), complex(mm, foot - height)) for mm, height in heights.items()]
    with canvas.group(0.1, name="ruler"):
        canvas.lines([(foot * 1j, ruler + foot * 1j), *ticks], Pen(BLACK, 0.12))

    size = 2.6 if roomy else 1.7
    font, bold = Font(size, weight=Weight.REGULAR), Font(size)
    start, room = ruler + 1.5, length - ruler - 1.5
    scale = msg("{length} mm · Print at 100%", length=ruler)
    if roomy:
        line, middle = joined(" · ", [scale, *notes]), FOOTER / 2 * 1j
        taken = min(canvas.width_of(line, font), 0.8 * room)
        canvas.text(line, start + middle, font, width=taken)
        canvas.text(title, length + middle, bold, RIGHT, room - taken - 3)
    else:
        taken = min(canvas.width_of(scale, font), 0.7 * room)
        canvas.text(scale, start + 0.8j, font, width=taken)
        canvas.text(title, length + 0.8j, bold, RIGHT, room - taken - 2)
        canvas.text(joined(" · ", notes), start + 2.6j, font, width=room)
