"""Five figures on a card: as large as they can be, at nearly one scale, each clear of its name."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.rect import Rect
from tangram_tools.geometry.plane import sides
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.slicing import Slicing

SCALE_SPREAD = 1.15
"""The largest scale on a card over the smallest. Beyond this, the pieces look like two sets."""
_TRIED = 24
"""The slicings that are looked at closely, of those that suit the figures' bounding boxes best."""


class Tenant(NamedTuple):
    """What a cell holds."""

    artwork: Artwork
    caption: Size
    """The room for its symbol and name, with some air, from the cell's bottom left corner."""


class Fitted(NamedTuple):
    place: Rect
    artwork: Artwork


def fit(tenants: Sequence[Tenant], field: Rect, padding: float, gutter: float) -> list[Fitted]:
    figures = [_Figure(tenant, padding) for tenant in tenants]
    margin = Size(2 * padding, padding + max(padding, tenants[0].caption.height))
    # A narrow figure counts as wider, to leave room for its name.
    usual = min(field.size) / 12
    sizes = [
        Size(
            max(each.box.width, min((each.caption.width - 2 * padding) / usual, 4)), each.box.height
        )
        for each in figures
    ]
    slicings = Slicing(field, sizes, margin, gutter).best(_TRIED)
    places = max((places for _, places in slicings), key=lambda places: _worth(figures, places))
    return [
        Fitted(place, figure.placed(place, scale))
        for figure, place, scale in zip(figures, places, _scales(figures, places), strict=True)
    ]


class _Figure:
    def __init__(self, tenant: Tenant, padding: float) -> None:
        self.artwork, self.caption = tenant.artwork.placed(0j), tenant.caption
        self.box, self._padding = self.artwork.bounds, padding
        self._sides = [side for ring in self.artwork.silhouette for side in sides(ring)]

    def largest_scale(self, place: Rect) -> float:
        scale = self.box.scale_to_fit(place.inset(self._padding))
        above_caption = place.height - self._padding - self.caption.height
        height = self._lowest_over_caption(place, scale) - self.box.top
        return min(scale, above_caption / height) if height > 0 else scale

    def placed(self, place: Rect, scale: float) -> Artwork:
        """In the middle of what the eye takes for its room, or as near to that as it may be."""
        half = scale * self.box.height / 2
        middle = place.centre.imag - self.caption.height / 4
        lowest = (
            place.bottom - self.caption.height - scale * self._lowest_over_caption(place, scale)
        )
        top, bottom = (
            place.top + self._padding + half,
            min(lowest, place.bottom - self._padding - half),
        )
        down = max(top, min(middle, (top + bottom) / 2 + self._padding / 2, bottom))
        return self.artwork.placed(complex(place.centre.real, down), scale)

    def _lowest_over_caption(self, place: Rect, scale: float) -> float:
        """In units, from the figure's centre. It is the figure's top if no part is over it."""
        edge, lowest = (self.caption.width - place.width / 2) / scale, self.box.top
        for a, b in self._sides:
            if a.real <= edge:
                lowest = max(lowest, a.imag)
            if (a.real <= edge) != (b.real <= edge):
                lowest = max(lowest, (a + (b - a) * (edge - a.real) / (b - a).real).imag)
        return lowest


def _scales(figures: Sequence[_Figure], places: Sequence[Rect]) -> list[float]:
    largest = [figure.largest_scale(place) for figure, place in zip(figures, places, strict=True)]
    return [min(scale, SCALE_SPREAD * min(largest)) for scale in largest]


def _worth(figures: Sequence[_Figure], places: Sequence[Rect]) -> float:
    """Large figures, in cells of like area, under which their names fit."""
    areas = [place.width * place.height for place in places]
    cramped = max(f.caption.width / place.width for f, place in zip(figures, places, strict=True))
    evenness: float = (min(areas) / max(areas)) ** 0.06
    return round(fmean(_scales(figures, places)) * evenness / float(max(1, cramped) ** 0.3), 6)
