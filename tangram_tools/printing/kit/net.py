"""Nets: panels that are cut out as one piece and folded where they meet."""

from collections.abc import Sequence
from itertools import combinations

import shapely

from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, GREY, WHITE
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.geometry.plane import Point, Ring, mean, unit, xy
from tangram_tools.geometry.rings import rings_of
from tangram_tools.messages import msg

TOP, RIGHT_SIDE, BOTTOM, LEFT_SIDE = range(4)
CUT = Pen(BLACK, 0.15)
HALO = Pen(WHITE, 0.5)
"""A white line under the cut line, so that it shows on any colour and in greyscale."""
_SAME_POINT = 1e-4
"""The grid, in mm, that corners are snapped to, so that neighbouring panels meet exactly."""


def flap(panel: Rect, edge: int, depth: float, taper: float) -> Ring:
    """A tab on one edge of a panel. It tapers, so that it is cut free of the panels beside it."""
    start, end = panel.ring[edge], panel.ring[(edge + 1) % 4]
    along = unit(end - start)
    out = -1j * along * depth
    return start, start + out + along * taper, end + out - along * taper, end


def around(panels: Sequence[Ring], beyond: float = 0) -> list[Ring]:
    """The outline of the panels' union, moved outwards by `beyond` millimetres."""
    whole = shapely.union_all(_polygons(panels))
    return list(rings_of(whole.buffer(beyond, join_style="mitre")))


def creases(panels: Sequence[Ring]) -> list[list[Point]]:
    """The edges that two panels share."""
    shared = (a.intersection(b) for a, b in combinations(_polygons(panels), 2))
    return [
        sorted((complex(x, y) for x, y in shapely.get_coordinates(edge)), key=xy)
        for edge in shared
        if edge.length
    ]


def draw_cut_line(canvas: Canvas, panels: Sequence[Ring]) -> None:
    """Draw the cut line just outside the net, so that an accurate cut removes it."""
    line = around(panels, HALO.width / 2)
    canvas.shape(line, pen=HALO)
    canvas.shape(line, pen=CUT)


def draw_glue_words(canvas: Canvas, tabs: Sequence[Ring]) -> None:
    for tab in tabs:
        hinge = tab[-1] - tab[0]
        with canvas.group(mean(tab), 90 if abs(hinge.imag) > abs(hinge.real) else 0):
            canvas.text(msg("glue"), 0j, Font(2.8, GREY, Weight.REGULAR), CENTRE)


def _polygons(panels: Sequence[Ring]) -> list[shapely.Polygon]:
    return [
        shapely.set_precision(shapely.Polygon([xy(point) for point in ring]), _SAME_POINT)
        for ring in panels
    ]
