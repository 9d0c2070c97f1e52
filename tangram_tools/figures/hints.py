"""The order in which hints reveal the pieces of a solution: the most helpful first.

We estimate a player's work as the number of ways to choose a place for each remaining piece.
Revealing a piece removes its own choices, and every place of another piece that would overlap it.
Each hint is the piece that leaves the least work.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.arcs import true_bends
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.plane import unit
from tangram_tools.pieces.kinds import Kind

_SLACK = 0.02
"""A piece may cross an edge by this many units and still seem to a player to fit."""
_SAME_PLACE = 2
"""Two placements count as the same if their corners agree to this many decimals."""


def hint_order(figure: Figure) -> Arrangement:
    """Every piece of the figure's solution, in units, in the order in which to show them.

    A figure that has no solution yet is made exact first: draw the pieces on `make_exact(figure)`.
    """
    figure = make_exact(figure)
    left = list(figure.solution or ())
    area = figure.outline.shape.buffer(_SLACK, join_style="mitre")
    shapely.prepare(area)
    places = {kind.name: _places(kind, left, area) for kind in figure.piece_set.kinds}
    cores = {piece: piece.polygon.buffer(-_SLACK, join_style="mitre") for piece in left}
    shapely.prepare(list(cores.values()))
    clear_of = {
        piece: {name: ~shapely.intersects(core, spots) for name, spots in places.items()}
        for piece, core in cores.items()
    }
    free = {name: np.ones(len(spots), bool) for name, spots in places.items()}

    def work_after(given: Placement) -> float:
        """The logarithm of the work left, weighted by area, as players lay large pieces first."""
        others = Counter(piece.kind for piece in left if piece != given)
        size = sum(
            copies
            * figure.piece_set.kind_named[name].area
            * math.log1p((free[name] & clear_of[given][name]).sum())
            for name, copies in others.items()
        )
        return round(size, 9)

    order = []
    while left:
        order.append(best := min(left, key=work_after))
        left.remove(best)
        free = {name: still & clear_of[best][name] for name, still in free.items()}
    return tuple(order)


def _places(
    kind: Kind, solution: Sequence[Placement], area: shapely.Geometry
) -> NDArray[np.object_]:
    """Where a player might try a piece: inside the figure, in a corner of a solution's piece."""
    corners = np.array(
        [
            (corner, unit(after - corner), unit(before - corner))
            for piece in solution
            for before, corner, after in true_bends(piece.corners)
        ]
    )
    tries = np.concatenate(
        [
            corners[:, :1] + corners[:, [side]] * (np.array(face) - corner) / unit(along - corner)
            for face in kind.faces
            for before, corner, after in true_bends(face)
            for side, along in ((1, after), (2, before))
        ]
    )
    # The odd offset keeps the usual coordinates away from where rounding changes.
    cells = np.sort((tries + 0.002718 * (1 + 1j)).round(_SAME_PLACE), axis=1)
    tries = tries[np.unique(cells.view(float), axis=0, return_index=True)[1]]
    polygons = np.asarray(shapely.polygons(np.stack([tries.real, tries.imag], axis=-1)))
    return polygons[shapely.contains(area, polygons)]
