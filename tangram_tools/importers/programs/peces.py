"""Read the files of the program Peces.

Each figure has a title line; a line with `SCALE` and then `KIND X Y TURN FLIP` for each piece; and
a line of flags.
"""

from collections import Counter
from functools import partial

from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, attempt, numbered
from tangram_tools.geometry.plane import SQRT2, Ring
from tangram_tools.importers.programs.pieces import damaged, figure_of, lines_in, numbers_in, placed
from tangram_tools.messages import msg

_SHAPES: dict[float, Ring] = {
    1: (0, 1, 1 + 1j, 1j),
    2: (0, -1j, 1),
    3: (0, SQRT2 * -1j, SQRT2),
    4: (0, -2j, 2),
    5: (0, -1, -2 + 1j, -1 + 1j),
}
_CLASSIC_KINDS = [1, 2, 2, 3, 4, 4, 5]
_FIELDS = 5
"""How many numbers describe each piece."""


def read(text: str, stem: str) -> list[Found]:
    lines = lines_in(text)
    places = [index for index, (_, line) in enumerate(lines) if _holds_pieces(line)]
    if not any(_is_classic(lines[index][1]) for index in places):
        raise _of_another_set()
    found, uses = [], Counter[str]()
    for index, fallback in zip(places, numbered(stem, len(places)), strict=True):
        title = lines[index - 1][1] if index else fallback
        uses[title.casefold()] += 1
        name = title if uses[title.casefold()] == 1 else f"{title} ({uses[title.casefold()]})"
        found.append(attempt(name, partial(_figure, name, *lines[index])))
    return found


def _holds_pieces(line: str) -> bool:
    return line[0].isdigit() and len(line.split(maxsplit=_FIELDS)) > _FIELDS


def _is_classic(line: str) -> bool:
    return sorted(line.split()[1::_FIELDS]) == list(map(str, _CLASSIC_KINDS))


def _of_another_set() -> TangramError:
    return TangramError(
        msg("this is from Peces, but not for the classic seven pieces, and only those are read"),
        msg("Save a picture of the figure from Peces."),
    )


def _figure(name: str, number: int, line: str) -> Figure:
    with inside(msg("line {line}", line=number)):
        scale, *numbers = numbers_in(line.split())
        if len(numbers) % _FIELDS or scale < 1:
            raise damaged(msg("these are not pieces as Peces writes them"))
        if not _is_classic(line):
            raise _of_another_set()
    pieces = []
    for start in range(0, len(numbers), _FIELDS):
        kind, x, y, turn, flip = numbers[start : start + _FIELDS]
        pieces.append(placed(_SHAPES[kind], complex(x, y) / scale, turn, bool(flip)))
    return figure_of(name, pieces, scale)
