"""Code shared by the gTans and Peces readers.

Both programs store a piece as its centroid, a rotation and a flip, with y down.
"""

import cmath
from collections.abc import Iterable, Sequence
from itertools import islice

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import MAX_FIGURES
from tangram_tools.geometry.outline import WELD, Outline, silhouette
from tangram_tools.geometry.placement import Placement, moved
from tangram_tools.geometry.plane import Point, Ring, mean
from tangram_tools.messages import Message, msg, quoted
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.vision.seams import without_cracks

MAX_LINES = 10 * MAX_FIGURES
_ROUNDING = 0.04
"""Gaps narrower than this, in units, are closed: these programs round positions to pixels."""
_MOST_NUMBERS = 501
"""The most numbers read from one line. A longer line cannot be a figure of seven pieces."""
_LARGEST_NUMBER = 1e7


def lines_in(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, with their line numbers."""
    if text.count("\n") > MAX_LINES:
        cause = msg("the file is over the limit of {limit:,} lines", limit=MAX_LINES)
        raise TangramError(cause, msg("Split it."), code=Code.OVER_LIMIT)
    return [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]


def numbers_in(words: Iterable[str]) -> list[float]:
    numbers = []
    for word in islice(words, _MOST_NUMBERS):
        try:
            numbers.append(float(word.replace(",", ".")))  # gTans writes in the user's locale
        except ValueError:
            numbers.append(cmath.nan)
        if not abs(numbers[-1]) < _LARGEST_NUMBER:
            raise damaged(msg("{word} stands where a number should", word=quoted(word)))
    return numbers


def damaged(cause: Message) -> TangramError:
    return TangramError(cause, msg("Save the file again from the program that made it."))


def placed(shape: Ring, centroid: Point, turn: float, flip: bool) -> Placement:
    """Place a classic piece: flip it left to right if asked, and rotate it by `turn` radians.

    The arguments have y down, and the result has y up.
    """
    arms = (corner - mean(shape) for corner in shape)
    turned = (cmath.rect(1, turn) * (-arm.conjugate() if flip else arm) for arm in arms)
    piece = CLASSIC.identify([(centroid + arm).conjugate() for arm in turned], WELD)
    assert piece, "a turn and a flip keep a piece's shape"
    return piece


def figure_of(name: str, pieces: Sequence[Placement], scale: float = 1.0) -> Figure:
    """Build the figure that the pieces make. `scale` is the length of one unit in the file."""
    if why := CLASSIC.why_not_whole(pieces):
        raise damaged(why)
    fitted = Outline.from_shape(without_cracks(silhouette(tuple(pieces)), _ROUNDING))
    outline = Outline(fitted.shape, fitted.scale * scale, fitted.origin * scale)
    return Figure(name, outline, laid=outline.in_units(moved(pieces, scale)))
