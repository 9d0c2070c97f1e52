"""Rectangles on a page. A point is a complex number of millimetres, to the right and down."""

from collections.abc import Sequence
from typing import NamedTuple

from tangram_tools.geometry.plane import Point, Ring
from tangram_tools.notation.lengths import Size


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def at(cls, corner: Point, size: Size) -> "Rect":
        return cls(corner.real, corner.imag, *size)

    @classmethod
    def about(cls, centre: Point, size: Size) -> "Rect":
        return cls.at(centre - complex(*size) / 2, size)

    @classmethod
    def around(cls, rings: Sequence[Sequence[Point]]) -> "Rect":
        xs = [point.real for ring in rings for point in ring]
        ys = [point.imag for ring in rings for point in ring]
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def corner(self) -> Point:
        """The top left corner."""
        return complex(self.left, self.top)

    @property
    def centre(self) -> Point:
        return self.point(0.5, 0.5)

    @property
    def ring(self) -> Ring:
        """The four corners, clockwise from the top left as seen on the page."""
        return self.corner, self.point(1, 0), self.point(1, 1), self.point(0, 1)

    def point(self, across: float, down: float) -> Point:
        """The point at these shares of the width and the height."""
        return complex(self.left + across * self.width, self.top + down * self.height)

    def scale_to_fit(self, frame: "Rect") -> float:
        """The largest scale at which this fits in the frame."""
        return min(frame.width / self.width, frame.height / self.height)

    def inset(self, depth: float) -> "Rect":
        return self.trimmed(depth, depth, depth, depth)

    def trimmed(
        self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
    ) -> "Rect":
        width, height = self.width - left - right, self.height - top - bottom
        return Rect(self.left + left, self.top + top, width, height)

    def band(self, top: float, bottom: float) -> "Rect":
        """The strip between these shares of the height."""
        return self._replace(top=self.top + top * self.height, height=(bottom - top) * self.height)

    def moved(self, shift: Point) -> "Rect":
        return Rect.at(self.corner + shift, self.size)

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Rect"]:
        """Divide the rectangle into equal cells, listed in reading order."""
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        return [
            Rect(self.left + column * across, self.top + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]
