"""Lay pieces against each other, so that an author needs no coordinates."""

import math
import string
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tangram_tools.errors import TangramError, inside, unknown
from tangram_tools.geometry.contacts import distance, touching_groups, widest_gap
from tangram_tools.geometry.outline import WELD
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.plane import Point, heading, unit
from tangram_tools.messages import joined, msg, quoted
from tangram_tools.pieces.kinds import Kind
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet

LETTERS = string.ascii_uppercase


@dataclass(frozen=True)
class Step:
    """How to lay one piece: with its `edge` `against` another's, or its `corner` `at` a point."""

    piece: str
    edge: str = ""
    against: str = ""
    """Another piece's edge, such as "large1.BC". The piece is laid from the first corner named."""
    corner: str = "A"
    at: str = ""
    """Another piece's corner, such as "large1.B", or an edge, meaning its first-named corner."""
    slide: float = 0.0
    """How far to move along the other piece's edge, from its first letter towards its second."""
    turn: float = 0.0
    """With `at`: the direction from A to B, in degrees anticlockwise from the x axis."""
    flip: bool = False


def compose(steps: Sequence[Step], piece_set: PieceSet = CLASSIC) -> Arrangement:
    """Lay all the pieces in order. None may overlap another, and all must hold together."""
    names = piece_set.piece_names
    laid: dict[str, Placement] = {}
    for name, piece in laid_in_turn(steps, piece_set):
        with inside(msg("piece {name}", name=name)):
            _refuse_overlap(piece, laid)
        laid[name] = piece
    if missing := [name for name in names if name not in laid]:
        cure = msg("A figure uses all {pieces} pieces.", pieces=piece_set.count)
        raise TangramError(msg("{names} not placed", names=joined(", ", missing)), cure)
    _refuse_floating(laid)
    return tuple(laid[name] for name in names)


def laid_in_turn(steps: Sequence[Step], piece_set: PieceSet) -> Iterator[tuple[str, Placement]]:
    """Each piece's name and placement, step by step, with no check for overlaps or gaps."""
    laid: dict[str, Placement] = {}
    for step in steps:
        if step.piece not in piece_set.piece_names:
            raise unknown(msg("piece"), step.piece, piece_set.piece_names)
        with inside(msg("piece {name}", name=step.piece)):
            in_units = replace(step, slide=step.slide * piece_set.unit)
            laid[step.piece] = _lay(piece_set.piece_names[step.piece], in_units, laid)
        yield step.piece, laid[step.piece]


def _lay(kind: Kind, step: Step, laid: Mapping[str, Placement]) -> Placement:
    piece = Placement(kind.name, kind.faces[-1 if step.flip else 0])
    if step.against:
        return _lay_against(piece, step, _spot(step.against, laid))
    if laid and not step.at:
        raise TangramError(
            msg("it floats: nothing says where it goes"),
            msg('Give it "edge" and "against", or "at".'),
        )
    target = _spot(step.at, laid) if step.at else [0j]
    piece = piece.moved(heading(math.radians(step.turn)))
    corner = _lettered(piece, step.corner, "corner")[0]
    return piece.moved(shift=_slid(target, step.slide) - corner)


def _lay_against(piece: Placement, step: Step, target: Sequence[Point]) -> Placement:
    if len(target) != 2:
        raise TangramError(
            msg('"against" needs an edge'), msg('Write two letters, as in "large1.BC".')
        )
    start, end = _lettered(piece, step.edge, "edge")
    # Two pieces that face each other run round their shared edge in opposite directions.
    if _anticlockwise(step.edge) == _anticlockwise(step.against.partition(".")[2]):
        start, end = end, start
    turn = unit(target[1] - target[0]) / unit(end - start)
    return piece.moved(turn, _slid(target, step.slide) - start * turn)


def _anticlockwise(edge: str) -> bool:
    first, second = map(LETTERS.index, edge.upper())
    return second == first + 1 or second == 0 < first - 1


def _slid(target: Sequence[Point], slide: float) -> Point:
    if not slide:
        return target[0]
    if len(target) != 2:
        raise TangramError(
            msg('"slide" needs an edge to slide along'), msg('Name one, as in "large1.BC".')
        )
    return target[0] + slide * unit(target[1] - target[0])


def _spot(reference: str, laid: Mapping[str, Placement]) -> list[Point]:
    """The one or two points of a reference such as "large1.B" or "large1.BC"."""
    name, _, letters = reference.partition(".")
    name = name.strip().lower()
    if name not in laid:
        raise TangramError(
            msg("{name} is not one of the pieces placed before it", name=quoted(name)),
            msg("Use one of: {choices}.", choices=joined(", ", laid))
            if laid
            else msg('Give the first piece only a "turn".'),
        )
    return _lettered(laid[name], letters, "corner" if len(letters) < 2 else "edge")


def _lettered(piece: Placement, letters: str, what: str) -> list[Point]:
    corners = piece.true_corners
    own = LETTERS[: len(corners)]
    edges = [a + b for a, b in zip(own, own[1:] + own[0], strict=True)]
    choices = list(own) if what == "corner" else edges + [edge[::-1] for edge in edges]
    if letters.upper() not in choices:
        corner, edge = msg("{kind} corner", kind=piece.kind), msg("{kind} edge", kind=piece.kind)
        raise unknown(corner if what == "corner" else edge, letters, choices)
    return [corners[own.index(letter)] for letter in letters.upper()]


def _refuse_overlap(piece: Placement, laid: Mapping[str, Placement]) -> None:
    for name, other in laid.items():
        depth = -widest_gap(piece.corners, other.corners)[0]
        if depth > WELD:
            raise TangramError(
                msg("it overlaps {name} by {depth:.3g} units", name=name, depth=depth),
                msg("Turn it, slide it, or move it."),
            )


def _refuse_floating(laid: Mapping[str, Placement]) -> None:
    names, pieces = list(laid), list(laid.values())
    body, *loose = touching_groups(pieces, WELD)
    if loose:
        gap, index = min(
            (distance(pieces[i].corners, pieces[j].corners), i) for i in loose[0] for j in body
        )
        raise TangramError(
            msg("it floats {gap:.3g} units from the rest", gap=gap),
            msg("Slide it less far, so that it touches."),
            msg("piece {name}", name=names[index]),
        )
