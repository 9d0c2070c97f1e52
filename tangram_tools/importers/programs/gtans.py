"""Read gTans files: a heading, then per figure three numbers and 7 lines `p KIND FLIP X Y TURN`."""

import math
from functools import partial
from itertools import groupby

from tangram_tools.errors import inside
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, attempt, numbered
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import SQRT2, Ring
from tangram_tools.importers.programs.pieces import damaged, figure_of, lines_in, numbers_in, placed
from tangram_tools.messages import msg, plural

_SHAPES: dict[float, Ring] = {
    0: (0, 2, 2j),
    1: (0, SQRT2, SQRT2 * 1j),
    2: (0, 1, 1 + 1j, 1j),
    3: tuple(corner / SQRT2 for corner in (1j, 1, 1 + 2j, 3j)),
    4: (0, 1, 1j),
}
_FULL_TURN = 65_536


def read(text: str, stem: str) -> list[Found]:
    lines = lines_in(text)
    runs = groupby(lines, key=lambda line: line[1].lower().startswith("p"))
    figures = [list(run) for are_pieces, run in runs if are_pieces]
    if not figures:
        raise damaged(msg("this gTans file holds no figure"))
    names = numbered(stem, len(figures))
    return [attempt(n, partial(_figure, n, own)) for n, own in zip(names, figures, strict=True)]


def _figure(name: str, lines: list[tuple[int, str]]) -> Figure:
    if len(lines) != 7:
        raise damaged(
            plural("it has {count:,} piece, not 7", "it has {count:,} pieces, not 7", len(lines))
        )
    return figure_of(name, [_piece(*line) for line in lines])


def _piece(number: int, line: str) -> Placement:
    with inside(msg("line {line}", line=number)):
        numbers = numbers_in(line[1:].split())
        if len(numbers) != 5 or numbers[0] not in _SHAPES:
            raise damaged(msg("this is not a piece as gTans writes one"))
    kind, flip, x, y, turn = numbers
    return placed(_SHAPES[kind], complex(x, y), -math.tau * turn / _FULL_TURN, bool(flip))
