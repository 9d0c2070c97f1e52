"""Lay out a card's figures as large as possible, at nearly one scale, clear of their captions."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.rect import Rect
from tangram_tools.geometry.plane import sides
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.slicing import Slicing

SCALE_SPREAD = 1.2
"""The greatest ratio of two figures' scales on a card. With more, the pieces look like two sets."""
_TRIED = 8
"""How many layouts to evaluate in full, taken from those that best fit the bounding boxes."""
_USUAL_CELL = Size(5.6, 5.8)
"""The size of a typical cell, in units: a fifth of a card, at the figures' usual scale."""
_EVEN_CELLS, _WHOLE_NAMES = 0.08, 0.4
"""Exponents that weight two of a layout's merits against the figures' scale: cells of equal area,
and room for the most cramped name."""


class FittedCell(NamedTuple):
    place: Rect
    artwork: Artwork


class CellContents:
    """What a cell holds: a figure, and a caption in its bottom left corner."""

    def __init__(self, artwork: Artwork, caption: Sequence[Size], padding: float) -> None:
        """`caption` lists the boxes that the figure must avoid, each at the bottom left corner."""
        self._artwork, self._caption, self._padding = artwork.placed(0j), caption, padding
        self._box = self._artwork.bounds
        self._sides = [side for ring in self._artwork.silhouette for side in sides(ring)]
        self.caption_width = max(box.width for box in caption)

    def extent(self, scale: float) -> Size:
        """The size, in units, that the figure and caption need in a typical cell at this scale."""
        for_name = (self.caption_width - 2 * self._padding) / scale
        cell = max(scale * _USUAL_CELL.width, scale * self._box.width + 2 * self._padding)
        below = self._reach_below(cell, scale) - self._padding
        width = max(self._box.width, min(for_name, 0.75 * _USUAL_CELL.width))
        return Size(width, below / scale - self._box.top)

    def largest_scale(self, place: Rect) -> float:
        # Shrinking moves a figure away from the caption, so it is safe to measure at full size.
        boxed = self._box.scale_to_fit(place.inset(self._padding))
        scale = boxed
        for box in self._caption:
            height = self._lowest_over(box, place.width, boxed) - self._box.top
            if height > 0:
                scale = min(scale, (place.height - self._padding - box.height) / height)
        return scale

    def placed(self, place: Rect, scale: float) -> Artwork:
        """The figure placed in the cell, as near as it can be to the middle above the caption."""
        highest = place.top + self._padding - scale * self._box.top
        lowest = place.bottom - self._reach_below(place.width, scale)
        middle = place.centre.imag - self._caption[0].height / 4
        down = max(highest, min(middle, (highest + 2 * lowest) / 3))
        return self._artwork.placed(complex(place.centre.real, down), scale)

    def _reach_below(self, width: float, scale: float) -> float:
        """How far the foot of a cell of this width must be below the figure's centre."""
        over = (box.height + scale * self._lowest_over(box, width, scale) for box in self._caption)
        return max(self._padding + scale * self._box.bottom, *over)

    def _lowest_over(self, box: Size, width: float, scale: float) -> float:
        """The y of the figure's lowest point above a caption box, in units from its centre.

        If no part of the figure is above the box, return the y of its top.
        """
        edge, lowest = (box.width - width / 2) / scale, self._box.top
        for a, b in self._sides:
            if a.real <= edge and a.imag > lowest:
                lowest = a.imag
            if (a.real <= edge) != (b.real <= edge):
                lowest = max(lowest, (a + (b - a) * (edge - a.real) / (b - a).real).imag)
        return lowest


def fit(
    contents: Sequence[CellContents], field: Rect, padding: float, gutter: float
) -> list[FittedCell]:
    usual = (field.width * field.height / len(contents) / math.prod(_USUAL_CELL)) ** 0.5
    slicing = Slicing(field, [content.extent(usual) for content in contents], 2 * padding, gutter)
    places = max(slicing.best(_TRIED), key=lambda places: _merit(contents, places))
    return [
        FittedCell(place, content.placed(place, scale))
        for content, place, scale in zip(contents, places, _scales(contents, places), strict=True)
    ]


def _scales(contents: Sequence[CellContents], places: Sequence[Rect]) -> list[float]:
    largest = [
        content.largest_scale(place) for content, place in zip(contents, places, strict=True)
    ]
    return [min(scale, SCALE_SPREAD * min(largest)) for scale in largest]


def _merit(contents: Sequence[CellContents], places: Sequence[Rect]) -> float:
    """Score a layout: the figures' mean scale, reduced for unequal cells and cramped names.

    The score is rounded, so that the last bit, which differs between machines, never breaks a tie.
    """
    areas = [place.width * place.height for place in places]
    room = min(p.width / content.caption_width for content, p in zip(contents, places, strict=True))
    evenness = math.pow(min(areas) / max(areas), _EVEN_CELLS) * math.pow(min(1, room), _WHOLE_NAMES)
    return round(sum(_scales(contents, places)) / len(places) * evenness, 6)
