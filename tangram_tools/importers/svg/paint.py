"""What is left of a drawing's filled shapes once they are painted in order, backgrounds aside."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.rings import polygons_of, repaired
from tangram_tools.importers.marks.grouping import (
    LEAST_CONTENT,
    could_be_holes,
    figures_are_on_panels,
    is_boxy,
)
from tangram_tools.importers.svg.document import over_limit

WHITE = "#ffffff"
MAX_PANELS = 300
MAX_OVERLAPS = 40_000
"""Pairs of filled shapes whose boxes overlap."""
_COVERED = 0.95
"""A shape lies on another if this share of its area does."""
_SMALLEST_PANEL = 1 / 300
"""Of the largest shape's area. A cell on a sheet of cards has 1/90."""


class Paint(NamedTuple):
    ground: BaseGeometry
    colour: str
    is_stroked: bool


def marks_of(paints: Sequence[Paint], page: Polygon, grid: float) -> list[Polygon]:
    """The ink, with its points rounded to `grid`, so that shared sides match."""
    panels = _panels(paints, page)
    innermost = set(panels) - set(panels.values())
    inks: dict[bool, list[BaseGeometry]] = {True: [], False: []}  # on an innermost panel, or not
    for index, (ground, colour, is_stroked) in enumerate(paints):
        if index in panels:
            continue
        panel = _panel_under(index, paints, list(panels))
        ink = inks[panel in innermost]
        if colour != _colour_of(panel, paints):
            ink.append(ground)
        elif erased := np.flatnonzero(shapely.intersects(ink, ground.point_on_surface())).tolist():
            for i in erased:
                ink[i] = repaired(shapely.difference(ink[i], ground, grid_size=grid))
        elif is_stroked or panel is None:
            ink.append(ground)
    on, between = (polygons_of(shapely.union_all(ink, grid_size=grid)) for ink in inks.values())
    return on if figures_are_on_panels(on, between) else between


def _panel_under(index: int, paints: Sequence[Paint], panels: Sequence[int]) -> int | None:
    spot = paints[index].ground.point_on_surface()
    return next((i for i in panels[::-1] if i < index and paints[i].ground.contains(spot)), None)


def _colour_of(panel: int | None, paints: Sequence[Paint]) -> str:
    return WHITE if panel is None else paints[panel].colour


def _panels(paints: Sequence[Paint], page: Polygon) -> dict[int, int | None]:
    """The index of each box that is a background, with that of the one under it."""
    grounds = [paint.ground for paint in paints]
    # A square piece is smaller than other shapes of its figure; a panel is not.
    others = [part.area for g in grounds if not is_boxy(g) for part in polygons_of(g)]
    least = max([*others, *(_SMALLEST_PANEL * ground.area for ground in grounds)], default=0)
    tree = shapely.STRtree(grounds)
    if any(total > MAX_OVERLAPS for total in accumulate(len(tree.query(g)) for g in grounds)):
        raise over_limit(MAX_OVERLAPS, "pairs of overlapping shapes")
    panels: dict[int, int | None] = {}
    for index, box in enumerate(paints):
        if box.ground.area < least or not is_boxy(box.ground):
            continue
        under = _panel_under(index, paints, list(panels))
        later = [paints[i] for i in tree.query(box.ground) if i > index]
        is_page = not page.is_empty and _lies_on(page, box.ground)
        is_twin = any(np.isclose(grounds[i].area, box.ground.area, 0.01, 0) for i in panels)
        if is_twin or _is_panel(box, later, _colour_of(under, paints), is_page):
            panels[index] = under
        if len(panels) > MAX_PANELS:
            raise over_limit(MAX_PANELS, "background boxes")
    return panels


def _is_panel(box: Paint, later: Sequence[Paint], paper: str, is_page: bool) -> bool:
    shown = [paint for paint in later if paint.colour != box.colour or paint.is_stroked]
    on_it = [paint for paint in shown if _lies_on(paint.ground, box.ground)]
    if box.colour == paper and (is_page or on_it):
        return True
    marks = [mark for paint in on_it for mark in polygons_of(paint.ground)]
    if sum(mark.area for mark in marks) < LEAST_CONTENT * box.ground.area:
        return False
    are_bare = all(paint.colour == paper for paint in on_it)
    return is_page or not (are_bare and could_be_holes(marks, box.ground))


def _lies_on(shape: BaseGeometry, ground: BaseGeometry) -> bool:
    return (shape & ground).area > _COVERED * shape.area
