"""All that was made out on one page, drawn or photographed."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.importers.marks.laid import Laid
from tangram_tools.importers.marks.tilt import Shot
from tangram_tools.pieces.piece_set import PieceSet


@dataclass(frozen=True)
class Page:
    """Its coordinates have y up."""

    marks: Sequence[Polygon]
    """The ink."""
    piece_set: PieceSet
    sets: Sequence[Laid] = ()
    """The sets of pieces, and parts of sets, that it shows."""
    _: KW_ONLY
    pixel: float = 0.0
    """The size of one, if the marks were traced."""
    shot: Shot | None = None
    """For a photo, which may have been taken at a tilt."""

    def enlarged(self, factor: float) -> "Page":
        def larger(laid: Laid) -> Laid:
            centre, unit = factor * laid.view.centre, factor * laid.view.unit
            return laid._replace(view=laid.view._replace(centre=centre, unit=unit))

        shot = self.shot and self.shot._replace(
            centre=factor * self.shot.centre,
            size=factor * self.shot.size,
            pages=[tuple(factor * corner for corner in page) for page in self.shot.pages],
        )
        marks = [shapely.transform(mark, lambda at: factor * at) for mark in self.marks]
        sets = list(map(larger, self.sets))
        return replace(self, marks=marks, sets=sets, pixel=factor * self.pixel, shot=shot)

    def where(self, shape: BaseGeometry) -> str:
        """A place in words, such as "at the top left", among all that is on the page."""
        left, bottom, right, top = shapely.total_bounds(
            [shape, *self.marks, *(laid.ground for laid in self.sets)]
        )
        if self.shot:
            left, bottom, right, top = 0, 2 * self.shot.centre.imag, 2 * self.shot.centre.real, 0
        middle = shape.centroid
        column = ("left", "", "right")[min(2, int(3 * (middle.x - left) / (right - left)))]
        row = ("bottom", "", "top")[min(2, int(3 * (middle.y - bottom) / (top - bottom)))]
        return f"at the {f'{row} {column}'.strip()}" if row or column else "in the middle"
