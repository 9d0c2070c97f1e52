"""The seven pieces of the tangram. The other built-in sets are files: see `sets/`."""

from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import COMPASS, SQRT2, Ring
from tangram_tools.pieces.piece_set import Kind, PieceSet


def _triangle(leg: float) -> Ring:
    return (0j, leg + 0j, leg * 1j)


def _parallelogram(base: float, slant: float) -> Ring:
    return (0j, base + 0j, base + slant * COMPASS[1], slant * COMPASS[1])


_IN_A_SQUARE_OF_FOUR = (
    ("large", (2 + 2j, 0j, 4 + 0j)),
    ("large", (2 + 2j, 4j, 0j)),
    ("medium", (4 + 4j, 2 + 4j, 4 + 2j)),
    ("parallelogram", (3 + 3j, 2 + 4j, 4j, 1 + 3j)),
    ("square", (2 + 2j, 3 + 1j, 4 + 2j, 3 + 3j)),
    ("small", (3 + 1j, 4 + 0j, 4 + 2j)),
    ("small", (2 + 2j, 3 + 3j, 1 + 3j)),
)

CLASSIC = PieceSet(
    name="classic",
    about="The Chinese tangram",
    kinds=(
        Kind("large", 2, (_triangle(2),)),
        Kind("medium", 1, (_triangle(SQRT2),)),
        Kind("parallelogram", 1, (_parallelogram(SQRT2, 1), _parallelogram(1, SQRT2))),
        Kind("square", 1, ((0j, 1 + 0j, 1 + 1j, 1j),)),
        Kind("small", 2, (_triangle(1),)),
    ),
    packing=tuple(Placement(*piece).moved(1 / SQRT2) for piece in _IN_A_SQUARE_OF_FOUR),
)
