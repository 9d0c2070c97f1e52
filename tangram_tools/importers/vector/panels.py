"""Which boxes of a drawing are backgrounds: the page, a card, a cell."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.rings import polygons_of
from tangram_tools.importers.marks.grouping import BOXY, LEAST_CONTENT, could_be_holes, is_boxy
from tangram_tools.importers.vector.limits import over_limit
from tangram_tools.importers.vector.shape import WHITE, are_alike

MAX_PANELS = 300
MAX_OVERLAPS = 40_000
"""Pairs of filled shapes whose boxes overlap."""
_COVERED = 0.95
"""A shape lies on another if this share of its area does."""
_SMALLEST_PANEL = 1 / 300
"""Of the largest shape's area. A cell on a sheet of cards has 1/90."""


class Paint(NamedTuple):
    """One coat of one colour."""

    ground: BaseGeometry
    """An area, or the middle of a line."""
    colour: str
    is_stroked: bool = False
    """Whether an area has an edge of another colour."""
    is_opaque: bool = True

    @property
    def is_line(self) -> bool:
        return not self.ground.area


class Panels:
    """The backgrounds among paints, each known by its index."""

    def __init__(self, paints: Sequence[Paint], page: Polygon, outlined: Sequence[Polygon]) -> None:
        """`outlined` is the ground within each web of lines."""
        self._paints, self._page, self._outlined = paints, page, outlined
        self.beneath: dict[int, int | None] = {}
        """For each panel, the one that it lies on."""
        grounds = [Polygon() if paint.is_line else paint.ground for paint in paints]
        # A square piece is smaller than other shapes of its figure; a panel is not.
        others = [part.area for g in grounds if g and not is_boxy(g) for part in polygons_of(g)]
        least = max([*others, *(_SMALLEST_PANEL * ground.area for ground in grounds)], default=0)
        tree = shapely.STRtree(grounds)
        if any(total > MAX_OVERLAPS for total in accumulate(len(tree.query(g)) for g in grounds)):
            raise over_limit(MAX_OVERLAPS, "pairs of overlapping shapes")
        for index, box in enumerate(grounds):
            if box.is_empty or box.area < least or not is_boxy(box):
                continue
            later = [paints[i] for i in tree.query(box) if i > index]
            is_twin = any(np.isclose(grounds[i].area, box.area, 0.01, 0) for i in self.beneath)
            under = self.under(index)
            if is_twin or self._is_panel(paints[index], later, self.colour_of(under)):
                self.beneath[index] = under
            if len(self.beneath) > MAX_PANELS:
                raise over_limit(MAX_PANELS, "background boxes")

    @property
    def innermost(self) -> set[int]:
        return set(self.beneath) - set(self.beneath.values())

    def under(self, index: int) -> int | None:
        """The panel that a paint lies on, if any."""
        spot = self._paints[index].ground.point_on_surface()
        earlier = (i for i in reversed(self.beneath) if i < index)
        return next((i for i in earlier if self._paints[i].ground.contains(spot)), None)

    def colour_of(self, panel: int | None) -> str:
        return WHITE if panel is None else self._paints[panel].colour

    def _is_panel(self, box: Paint, later: Sequence[Paint], paper: str) -> bool:
        is_page = not self._page.is_empty and _lies_on(self._page, box.ground)
        shown = [p for p in later if p.is_stroked or not are_alike(p.colour, box.colour)]
        on_it = [paint for paint in shown if _lies_on(paint.ground, box.ground)]
        if (is_page and on_it) or (are_alike(box.colour, paper) and (is_page or on_it)):
            return True
        least, most = LEAST_CONTENT * box.ground.area, BOXY * box.ground.area
        drawn = (ground for ground in self._outlined if least < ground.area < most)
        if any(shapely.contains_properly(box.ground, ground) for ground in drawn):
            return True
        marks = [mark for paint in on_it for mark in polygons_of(paint.ground)]
        if sum(mark.area for mark in marks) < least:
            return False
        are_bare = all(are_alike(paint.colour, paper) for paint in on_it)
        return not (are_bare and could_be_holes(marks, box.ground))


def _lies_on(shape: BaseGeometry, ground: BaseGeometry) -> bool:
    return (shape & ground).area > _COVERED * shape.area
