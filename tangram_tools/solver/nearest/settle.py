"""Turn a rough arrangement into an exact one that keeps its contacts.

First the pieces take common directions. Then a linear program slides them: none may overlap,
what touched should touch, corners that met should meet, and nothing should move far. Its costs are
absolute values, so each contact that can be made is made exactly.
"""

import cmath
import itertools
import math

from ortools.linear_solver import pywraplp

from tangram_tools.geometry.contacts import distance, groups, shared_length, widest_gap
from tangram_tools.geometry.convex import convex_parts
from tangram_tools.geometry.grids import snapped, stray
from tangram_tools.geometry.placement import Arrangement, Placement, moved
from tangram_tools.geometry.plane import Point, dot, heading, sides, unit
from tangram_tools.pieces.piece_set import PieceSet, size_of

_TOUCH_COST, _MEET_COST, _MOVE_COST = 100.0, 5.0, 0.05
_NEIGHBOURS = 1.0
"""Pieces within this many units could be pushed into each other, so are constrained not to be."""
_SHARED_SIDE = 0.4
"""Two pieces are put on one grid if their sides face each other over at least this many units."""


def settled(
    pieces: Arrangement, reach: float, piece_set: PieceSet, *, freely: bool = False
) -> Arrangement:
    """An exact arrangement, in units, with gaps and overlaps of up to `reach` units closed.

    If the set has a grid of directions, the pieces are turned onto it, and a figure within `reach`
    radians of upright is straightened. If it has none, touching sides are only made parallel. With
    `freely`, the pieces only slide: nothing is turned or straightened. The result is empty if the
    overlaps cannot be removed.
    """
    true = tuple(map(piece_set.trued, moved(pieces, 1 / size_of(pieces))))
    if freely:
        return _slid(true, reach)
    if piece_set.fold:
        return _slid(_on_grids(true, reach, piece_set.fold), reach)
    return _slid(_side_to_side(true, reach), reach)


def _turned(piece: Placement, turn: Point) -> Placement:
    return piece.moved(turn, piece.centre * (1 - turn))


def _on_grids(pieces: Arrangement, reach: float, fold: int) -> Arrangement:
    links = (
        (i, j)
        for (i, a), (j, b) in itertools.combinations(enumerate(pieces), 2)
        if stray(a.direction, b.direction, fold) <= reach / 2
        or shared_length(a.corners, b.corners, reach) >= _SHARED_SIDE
    )
    grid_of: dict[int, Point] = {}
    for group in groups(len(pieces), links):
        total = sum(pieces[i].direction ** fold * pieces[i].area for i in group)
        grid = heading(cmath.phase(total) / fold)
        near = (other for other in grid_of.values() if stray(grid, other, fold) <= reach)
        grid_of.update(dict.fromkeys(group, next(near, grid)))
    main = next(iter(grid_of.values()))
    aligned = (
        _turned(piece, snapped(piece.direction, grid_of[i], fold) / piece.direction)
        for i, piece in enumerate(pieces)
    )
    upright = snapped(main, 1, math.lcm(fold, 8))
    return moved(aligned, upright / main if abs(upright - main) <= reach else 1)


def _side_to_side(pieces: Arrangement, reach: float) -> Arrangement:
    """For a set with no grid: turn each piece to lie parallel along its longest contact."""
    done, left = {0: pieces[0]}, dict(enumerate(pieces[1:], 1))
    while left:
        contacts = (
            (length, index, -unit(b - a) / unit(d - c))
            for index, piece in left.items()
            for other in done.values()
            for (a, b), (c, d) in itertools.product(sides(other.corners), sides(piece.corners))
            if (length := shared_length((a, b), (c, d), reach)) and dot(b - a, d - c) < 0
        )
        length, index, turn = max(contacts, key=lambda c: c[0], default=(0, min(left), 1))
        done[index] = _turned(left.pop(index), turn if length > 2 * reach else 1)
    return tuple(done[index] for index in range(len(pieces)))


def _slid(pieces: Arrangement, reach: float) -> Arrangement:
    program = pywraplp.Solver.CreateSolver("GLOP")
    objective = program.Objective()
    shifts = [[program.NumVar(-math.inf, math.inf, "") for _ in "xy"] for _ in pieces]

    def gap(i: int, j: int | None, along: Point, now: float, cost: float, may_cross: bool) -> None:
        """Add a cost for the gap from piece i to piece j, whose present width is `now`.

        If j is None, the cost is for the distance that piece i moves.
        """
        # Rounding error, as a coefficient of 1e-17, would upset the solver's scaling.
        now, along = round(now, 12), complex(round(along.real, 12), round(along.imag, 12))
        row = program.Constraint(-now, -now)
        for index, sign in ((i, -1), (j, 1)):
            if index is not None:
                row.SetCoefficient(shifts[index][0], sign * along.real)
                row.SetCoefficient(shifts[index][1], sign * along.imag)
        for sign in (-1, 1) if may_cross else (-1,):
            size = program.NumVar(0, math.inf, "")
            row.SetCoefficient(size, sign)
            objective.SetCoefficient(size, cost)

    corners = [piece.true_corners for piece in pieces]
    for i, axis in itertools.product(range(len(pieces)), (1, 1j)):
        gap(i, None, axis, 0.0, _MOVE_COST, may_cross=True)
    for (i, a), (j, b) in itertools.combinations(enumerate(pieces), 2):
        for p_part, q_part in itertools.product(convex_parts(a.corners), convex_parts(b.corners)):
            width, normal = widest_gap(p_part, q_part)
            if width <= _NEIGHBOURS:
                touches = width <= reach and (width < 0 or distance(p_part, q_part) <= reach)
                gap(i, j, normal, width, _TOUCH_COST * touches, may_cross=False)
        for p, q in itertools.product(corners[i], corners[j]):
            if abs(q - p) <= reach:
                cost = _MEET_COST * (1.5 - abs(q - p) / reach)
                gap(i, j, 1, (q - p).real, cost, may_cross=True)
                gap(i, j, 1j, (q - p).imag, cost, may_cross=True)
    if program.Solve() != pywraplp.Solver.OPTIMAL:
        return ()
    return tuple(
        piece.moved(shift=complex(x.solution_value(), y.solution_value()))
        for piece, (x, y) in zip(pieces, shifts, strict=True)
    )
