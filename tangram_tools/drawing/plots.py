"""Axes, bars and dots: what a chart is made of."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tangram_tools.drawing.canvas import CENTRE, LEADING, RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import GREY, INK
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.geometry.plane import Point
from tangram_tools.messages import in_language

LABEL = Font(3, GREY, Weight.REGULAR)
_RULE = Pen("#DEDEE4", 0.2)
Span = tuple[float, float]


def round_step(length: float, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20... that covers `length` in at most `most` steps."""
    decade = 10 ** math.floor(math.log10(max(length / most, 1)))
    return next(int(n * decade) for n in (1, 2, 5, 10) if n * decade * most >= length)


def round_ticks(span: Span, most: int, unit: str = "") -> dict[float, str]:
    step = round_step(span[1] - span[0], most)
    values = range(math.ceil(span[0] / step) * step, math.floor(span[1]) + 1, step)
    return {value: f"{value:,}{unit}" for value in values}


@dataclass(frozen=True)
class Plot:
    canvas: Canvas
    frame: Rect
    across: Span
    top: float
    """The value at the top of the y axis, which starts at 0."""

    @classmethod
    def drawn(
        cls, canvas: Canvas, place: Rect, title: str, across: Span, highest: float, unit: str = ""
    ) -> "Plot":
        """Draw a title and an empty, ruled plot, with room for values up to `highest`."""
        step = round_step(highest, 6)
        top = step * max(1, math.ceil(highest / step))
        plot = cls(canvas, place.trimmed(11, 12, 3, 14), across, top)
        canvas.text(title, place.corner + 3j, Font(4, INK), width=place.width)
        for value in range(0, top + 1, step):
            plot.level(value, _RULE if value else Pen(GREY, 0.3))
            canvas.text(f"{value:,}{unit}", plot.at(across[0], value) - 1.5, LABEL, RIGHT, 10)
        return plot

    def at(self, x: float, y: float) -> Point:
        left, right = self.across
        return self.frame.point((x - left) / (right - left), 1 - y / self.top)

    def label(self, ticks: Mapping[float, str], caption: str = "") -> None:
        """Draw the x axis's tick labels and caption. A tick's label may have two lines."""
        room = self.frame.width / max(1, len(ticks))
        for x, text in ticks.items():
            for row, line in enumerate(in_language(text, self.canvas.lang).split("\n")):
                below = 3j + row * LEADING * LABEL.size * 1j
                self.canvas.text(line, self.at(x, 0) + below, LABEL, CENTRE, room)
        self.canvas.text(caption, self.frame.point(0.5, 1) + 11.5j, LABEL, CENTRE)

    def level(self, y: float, pen: Pen) -> None:
        self.canvas.lines([[self.at(x, y) for x in self.across]], pen)

    def bars(self, bars: Iterable[tuple[float, float, float]], width: float, fill: str) -> None:
        """Draw bars, each given as the x of its centre, the y of its base, and its height."""
        corners = (
            (self.at(x - width / 2, foot), self.at(x + width / 2, foot + height))
            for x, foot, height in bars
            if height
        )
        self.canvas.shape([Rect.around([pair]).ring for pair in corners], fill)

    def columns(self, counts: Sequence[int], step: float, fill: str) -> None:
        """Draw a histogram whose bins are `step` wide and start at the left edge."""
        bars = ((self.across[0] + (n + 0.5) * step, 0, count) for n, count in enumerate(counts))
        self.bars(bars, 0.88 * step, fill)
