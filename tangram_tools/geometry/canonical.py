"""One way to lay each outline, whichever way it was given."""

import numpy as np
import shapely

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.plane import Point, unit

_TIE = 1e-7
"""Units within which two edges are equally long."""
_DECIMALS = 8


def canonical(outline: Outline) -> Outline:
    """The outline with a longest edge along the x axis, mirrored if that makes it sort first."""
    longest = max(abs(end - start) for start, end in outline.edges)
    corners = np.array([corner for ring in outline.rings for corner in ring])

    def laid(points: np.ndarray, start: Point, end: Point, mirror: bool) -> np.ndarray:
        moved = (points - start) / unit(end - start)
        return np.column_stack([moved.real, -moved.imag if mirror else moved.imag])

    ways = [
        way
        for start, end in outline.edges
        if abs(end - start) >= longest - _TIE
        for way in ((start, end, False), (end, start, True))
    ]
    first = min(ways, key=lambda way: sorted(laid(corners, *way).round(5).tolist()))
    shape = shapely.transform(outline.shape, lambda at: laid(at @ (1, 1j), *first).round(_DECIMALS))
    return Outline.from_shape(shapely.normalize(shape))
