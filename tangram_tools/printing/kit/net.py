"""Nets: panels that are cut out as one piece and folded where they meet."""

from collections.abc import Sequence
from itertools import combinations

import shapely

from tangram_tools.drawing.canvas import Canvas, Pen
from tangram_tools.drawing.colours import BLACK
from tangram_tools.drawing.rect import Rect
from tangram_tools.geometry.plane import Point, Ring, unit, xy
from tangram_tools.geometry.rings import rings_of

TOP, RIGHT_SIDE, BOTTOM, LEFT_SIDE = range(4)
_SAME_POINT = 1e-4
"""Millimetres."""
_CREASE = Pen("#9A9AA4", 0.2, "1.5 1")
"""A grey that shows on white and on dark panels alike."""


def flap(panel: Rect, edge: int, depth: float, taper: float) -> Ring:
    """A tab on one edge of a panel. It narrows, so it is cut free of the panels beside it."""
    start, end = panel.ring[edge], panel.ring[(edge + 1) % 4]
    along = unit(end - start)
    out = -1j * along * depth
    return start, start + out + along * taper, end + out - along * taper, end


def draw_net_lines(canvas: Canvas, panels: Sequence[Ring]) -> None:
    """A solid line round the whole net, and a dashed one wherever two panels share an edge."""
    polygons = [
        shapely.set_precision(shapely.Polygon([xy(point) for point in ring]), _SAME_POINT)
        for ring in panels
    ]
    shared = (a.intersection(b) for a, b in combinations(polygons, 2))
    creases: list[list[Point]] = [
        sorted((complex(x, y) for x, y in shapely.get_coordinates(edge)), key=xy)
        for edge in shared
        if edge.length
    ]
    canvas.lines(creases, _CREASE)
    canvas.shape(rings_of(shapely.union_all(polygons)), pen=Pen(BLACK, 0.25))
