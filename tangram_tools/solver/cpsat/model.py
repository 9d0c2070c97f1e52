"""The placement as a CP-SAT model. Each rule is one method."""

import itertools
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.plane import Point, dot, sides, unit
from tangram_tools.pieces.kinds import Kind
from tangram_tools.solver.cpsat.problem import Problem, Seat

STEPS = 2000
"""The number of steps in one unit. CP-SAT needs integers, so lengths are counted in steps."""
_FINE = 10_000
"""The factor by which a direction's components are scaled before rounding to integers."""
_ELSEWHERE = 0.05
"""How far, in units beyond the slack, a piece must move for a dissection to count as new."""


def _steps(length: float) -> int:
    return round(length * STEPS)


class Extent(NamedTuple):
    """Where one convex part of a piece begins and ends along each axis."""

    low: list[IntVar]
    high: list[IntVar]


class Piece(NamedTuple):
    """The variables of one piece."""

    kind: Kind
    x: IntVar
    y: IntVar
    pose: dict[int, IntVar]
    """One Boolean for each of its poses."""
    parts: list[Extent]
    seat: dict[Seat, IntVar]
    adrift: IntVar
    """True if the piece takes no seat in a corner, so only the outline's edges keep it inside."""


class PlacementModel:
    def __init__(self, problem: Problem) -> None:
        self.model = CpModel()
        self.problem = problem
        self.slack = _steps(problem.slack)
        self.pieces = [self._new_piece(kind) for kind in problem.piece_set.box]

    def add_rules(self) -> None:
        for piece in self.pieces:
            self.pose_sets_extent(piece)
            self.seat_sets_place(piece)
            for part in piece.parts:
                self.clear_of_walls(piece, part)
            self.centre_inside(piece)
        for first, second in itertools.combinations(self.pieces, 2):
            for parts in itertools.product(first.parts, second.parts):
                self.apart(*parts)
            if first.kind == second.kind:
                self.in_order(first, second)
        self.corners_filled()

    def _new_piece(self, kind: Kind) -> Piece:
        model, problem = self.model, self.problem
        own = [index for index, pose in enumerate(problem.poses) if pose.piece.kind == kind.name]
        seats = dict.fromkeys(s for corner in problem.corners for s in corner if s.pose in own)
        spans = []
        for axis in problem.axes:
            along = [_steps(dot(start, axis)) for start, _, _ in problem.edges]
            spans.append((min(along) - 3 * self.slack, max(along) + 3 * self.slack))

        def bounds() -> list[IntVar]:
            return [model.new_int_var(*span, "") for span in spans]

        return Piece(
            kind,
            model.new_int_var(0, _steps(problem.size.real), ""),
            model.new_int_var(0, _steps(problem.size.imag), ""),
            {index: model.new_bool_var("") for index in own},
            [Extent(bounds(), bounds()) for _ in problem.poses[own[0]].parts],
            {seat: model.new_bool_var("") for seat in seats},
            model.new_bool_var(""),
        )

    @staticmethod
    def _along(piece: Piece, direction: Point) -> LinearExpr:
        """The centre's position along a direction, in steps times `_FINE`."""
        return round(direction.real * _FINE) * piece.x + round(direction.imag * _FINE) * piece.y

    def pose_sets_extent(self, piece: Piece) -> None:
        """A piece has exactly one pose, which fixes its extent from its centre along each axis."""
        self.model.add_exactly_one(piece.pose.values())
        for number, axis in enumerate(self.problem.axes):
            span = piece.parts[0].low[number].domain
            centre = self.model.new_int_var(span.min(), span.max(), "")
            error = self._along(piece, axis) - _FINE * centre
            self.model.add_linear_constraint(error, -_FINE // 2, _FINE // 2)
            for index, chosen in piece.pose.items():
                rings = self.problem.poses[index].parts
                for ring, (low, high) in zip(rings, piece.parts, strict=True):
                    reach = [_steps(dot(corner, axis)) for corner in ring]
                    self.model.add(low[number] == centre + min(reach)).only_enforce_if(chosen)
                    self.model.add(high[number] == centre + max(reach)).only_enforce_if(chosen)

    def seat_sets_place(self, piece: Piece) -> None:
        self.model.add_exactly_one([piece.adrift, *piece.seat.values()])
        for seat, taken in piece.seat.items():
            self.model.add_implication(taken, piece.pose[seat.pose])
            self.model.add(piece.x == _steps(seat.centre.real)).only_enforce_if(taken)
            self.model.add(piece.y == _steps(seat.centre.imag)).only_enforce_if(taken)

    def corners_filled(self) -> None:
        """One piece lies flush in each convex corner. This is redundant, but speeds the search."""
        for seats in self.problem.corners:
            self.model.add_exactly_one(
                piece.seat[seat] for piece in self.pieces for seat in seats if seat in piece.seat
            )

    def apart(self, first: Extent, second: Extent) -> None:
        """Along some axis, one part ends before the other begins."""
        ways = []
        for a, b in ((first, second), (second, first)):
            for high, low in zip(a.high, b.low, strict=True):
                ways.append(self.model.new_bool_var(""))
                self.model.add(high <= low + 2 * self.slack).only_enforce_if(ways[-1])
        self.model.add_bool_or(ways)

    def clear_of_walls(self, piece: Piece, part: Extent) -> None:
        """Along some axis, the part is wholly before or after each edge of the outline."""
        # The least space that the part needs: `thinnest`, or 0 for a slice of a concave piece,
        # which may be very thin.
        room = _steps(self.problem.piece_set.thinnest) * (len(piece.parts) == 1)
        for start, end, _ in self.problem.edges:
            ways = []
            for axis, low, high in zip(self.problem.axes, part.low, part.high, strict=True):
                first, last = sorted((_steps(dot(start, axis)), _steps(dot(end, axis))))
                if first + 2 * self.slack >= low.domain.min() + room:
                    ways.append(self.model.new_bool_var(""))
                    self.model.add(high <= first + 2 * self.slack).only_enforce_if(ways[-1])
                if last - 2 * self.slack <= high.domain.max() - room:
                    ways.append(self.model.new_bool_var(""))
                    self.model.add(low >= last - 2 * self.slack).only_enforce_if(ways[-1])
            self.model.add_bool_or(ways).only_enforce_if(piece.adrift)

    def centre_inside(self, piece: Piece) -> None:
        """A piece's centre is inside the outline. A piece clear of the edges could be outside."""
        homes = []
        for triangle in self.problem.triangles:
            homes.append(self.model.new_bool_var(""))
            for start, end in sides(triangle):
                inward = 1j * unit(end - start)
                least = (_steps(dot(start, inward)) - self.slack) * _FINE
                self.model.add(self._along(piece, inward) >= least).only_enforce_if(homes[-1])
        self.model.add_bool_or(homes).only_enforce_if(piece.adrift)

    def in_order(self, first: Piece, second: Piece) -> None:
        """Swapping identical pieces changes nothing, so only one order is searched."""
        self.model.add(first.x <= second.x)

    def forbid(self, solver: CpSolver) -> None:
        """Exclude the solver's last answer: some piece must have another pose or another place."""
        changes: list[IntVar] = []
        margin = _steps(_ELSEWHERE) + 4 * self.slack
        for piece in self.pieces:
            changes += [pose for pose in piece.pose.values() if not solver.boolean_value(pose)]
            for variable, sign in itertools.product((piece.x, piece.y), (1, -1)):
                changes.append(self.model.new_bool_var(""))
                moved = sign * (variable - solver.value(variable)) >= margin
                self.model.add(moved).only_enforce_if(changes[-1])
        self.model.add_bool_or(changes)

    def arrangement(self, solver: CpSolver) -> Arrangement:
        return tuple(
            self.problem.poses[index].piece.moved(
                shift=complex(solver.value(piece.x), solver.value(piece.y)) / STEPS
            )
            for piece in self.pieces
            for index, chosen in piece.pose.items()
            if solver.boolean_value(chosen)
        )
