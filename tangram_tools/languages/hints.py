"""A hint in words: which piece, where in the figure, and how it lies."""

import cmath
import math

from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.plane import Point, bends, dot, sides
from tangram_tools.languages.phrases import say
from tangram_tools.pieces.classic import CLASSIC

_WAYS = ("e", "ne", "n", "nw", "w", "sw", "s", "se")
_SLOPES = ("level", "rising", "upright", "falling")
_MIDDLE = 0.12
"""The share of a figure's width or height, either side of its centre, that is called its middle."""
_ALIKE = 0.01
"""Units within which two sides are equally long; and the dot product of a right angle, at most."""


def hint_words(figure: Figure, given: Arrangement, lang: str) -> str:
    """The sentence for the last of the pieces given so far."""
    piece = given[-1]
    pose, way = _pose(piece)
    return say(
        lang,
        "hint.sentence",
        piece=say(lang, f"hint.{_which(figure, given)}", name=piece.kind),
        place=say(lang, f"hint.at_{_place(figure, piece)}"),
        pose=say(lang, f"hint.{pose}", way=say(lang, f"hint.to_{_WAYS[_eighth(way)]}")),
    )


def _which(figure: Figure, given: Arrangement) -> str:
    kind = given[-1].kind
    if figure.piece_set.kinds != CLASSIC.kinds:
        return "named"
    if CLASSIC.kind_named[kind].copies == 1:
        return kind
    return f"other_{kind}" if any(piece.kind == kind for piece in given[:-1]) else f"a_{kind}"


def _place(figure: Figure, piece: Placement) -> str:
    left, bottom, right, top = figure.outline.shape.bounds
    centre = piece.polygon.centroid
    across, up = (
        0 if abs(share - 0.5) <= _MIDDLE else math.copysign(1, share - 0.5)
        for share in ((centre.x - left) / (right - left), (centre.y - bottom) / (top - bottom))
    )
    return _WAYS[_eighth(complex(across, up))] if across or up else "middle"


def _pose(piece: Placement) -> tuple[str, Point]:
    """The phrase that best tells how a piece lies, and the direction that the phrase names."""
    edges = [end - start for start, end in sides(piece.corners)]
    longest = [edge for edge in edges if abs(edge) >= max(map(abs, edges)) - _ALIKE]
    for before, corner, after in bends(piece.corners) if len(edges) == 3 else ():
        if abs(dot(before - corner, after - corner)) <= _ALIKE:
            return "right_angle", 2 * corner - before - after
    if len(longest) == 1:
        return "longest_side", longest[0] * -1j
    slopes = {_eighth(edge) % 4 for edge in longest}
    if len(slopes) == 1:
        return _SLOPES[slopes.pop()], 1
    base = min(piece.corners, key=lambda corner: corner.imag).imag
    feet = sum(corner.imag <= base + 10 * _ALIKE for corner in piece.corners)
    return "flat" if feet > 1 else "on_corner", 1


def _eighth(direction: Point) -> int:
    return round(cmath.phase(direction) / math.tau * 8) % 8
