"""Tell a panel (a sheet on a table, a card, a cell, a title's box) from a figure that is a box.

Pixels, shapes and sketches each offer a `Surface`, and these rules serve them all.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.rings import corner_count, polygons_of
from tangram_tools.vision.layout import is_boxy, is_plain, span

LEAST_CONTENT = 0.004
"""The share of a panel or a frame that a figure or a title on it covers, at least."""
LEAST_HOLES = 0.03
"""The least share of a figure that holes must take for a tangram fit to prove them holes."""
_MAX_DEPTH = 4
"""The deepest nesting of panels: a cell, on a card, on a sheet, on a table."""


class Surface(Protocol):
    """A background of one colour, with what lies on it."""

    @property
    def frame(self) -> Polygon:
        """The whole page. It is empty if the page has no edges."""

    @property
    def things(self) -> Sequence[Polygon]:
        """The separate things that lie on the surface."""

    def on(self, box: Polygon) -> "Surface | None":
        """The surface inside `box`, one of `things`; None unless one colour runs round its rim."""

    def shows_through(self, box: Polygon, content: Sequence[Polygon]) -> bool:
        """Whether the marks on a box have this surface's own colour, as holes in it would."""

    def marks(self, panels: Sequence[Polygon]) -> list[Polygon]:
        """The marks that stand out from the surface, except `panels` and all that is on them."""


def marks_on(
    surface: Surface,
    is_tangram: Callable[[BaseGeometry], bool] = lambda _: False,
    least_content: float = LEAST_CONTENT,
    depth: int = 0,
) -> list[Polygon]:
    """The marks on a surface, with each panel among them replaced by the marks on it."""
    boxes = [thing for thing in surface.things if is_boxy(Polygon(thing.exterior))]
    others = [thing for thing in surface.things if all(thing is not box for box in boxes)]
    panels: list[Polygon] = []
    contents: list[Polygon] = []
    for box in sorted(boxes, key=lambda box: -box.envelope.area) if depth < _MAX_DEPTH else ():
        whole = Polygon(box.exterior)
        if any(Polygon(p.exterior).contains(whole.centroid) for p in panels) or is_piece(
            box, others
        ):
            continue
        inner = surface.on(box)
        content = marks_on(inner, is_tangram, least_content, depth + 1) if inner else []
        content = [mark for mark in content if (mark & whole).area > 0.95 * mark.area]
        is_page = not surface.frame.is_empty and not _is_clear_of(whole, surface.frame)
        share = sum(mark.area for mark in content) / whole.area
        if share <= (least_content / 10 if is_page else least_content):
            continue
        if surface.shows_through(box, content):
            holed = whole - shapely.union_all(content)
            if (not is_page and could_be_holes(content, whole)) or (
                LEAST_HOLES < share < 0.5 and is_tangram(holed)
            ):
                continue
        panels.append(box)
        contents += content
    if not panels:
        return surface.marks([])
    sizes = [Polygon(panel.exterior).area for panel in panels]
    empty_cells = [b for b in boxes if any(abs(b.area - size) < 0.02 * size for size in sizes)]
    between = surface.marks([*panels, *empty_cells])
    if max(mark.area for mark in contents) > LEAST_CONTENT * 5 * min(sizes):
        # What the crop cuts through, beside a whole panel, is a strip of the next one.
        between = [m for m in between if not is_boxy(m) or _is_clear_of(m, surface.frame)]
    return contents + between


def is_piece(box: Polygon, others: Sequence[Polygon]) -> bool:
    """Whether a box is the square piece of a larger figure, whatever is drawn on it."""
    whole = Polygon(box.exterior)
    return any(
        whole.distance(other) < (3 if is_plain(other) else 0.35) * whole.area**0.5
        for other in others
        if 0.9 < other.area / whole.area < 8 and not Polygon(other.exterior).contains(whole)
    )


def could_be_holes(marks: Sequence[Polygon], box: BaseGeometry) -> bool:
    """Whether marks in a box are as few and as simple as the holes that pieces can leave in one."""
    holes = shapely.MultiPolygon([part for mark in marks for part in polygons_of(mark)])
    large = [hole for hole in holes.geoms if hole.area > LEAST_CONTENT * box.area / 4]
    if not large:
        return True
    holes = shapely.MultiPolygon(large)
    corners = max(corner_count(shape.simplify(span(box) / 80)) for shape in (holes, box))
    return corners <= 8 and span(holes) < 0.75 * span(box)


def _is_clear_of(shape: Polygon, frame: Polygon) -> bool:
    return frame.is_empty or frame.buffer(-span(frame) / 500).contains(shape)
