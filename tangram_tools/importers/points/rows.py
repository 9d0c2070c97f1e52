"""Cut text into rows of cells, by whichever separator makes the best table of numbers."""

import csv
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from tangram_tools.errors import TangramError
from tangram_tools.geometry.rings import MAX_POINTS
from tangram_tools.messages import msg
from tangram_tools.notation.numbers import read_number

MAX_LINES = 2 * MAX_POINTS
MAX_CHARACTERS = 2 * 2**20
MAX_CELLS = 10 * MAX_POINTS
MAX_COLUMNS = 100
"""Columns beyond these are not looked at."""
_SAMPLE = 60
"""The number of lines on which each separator is tried."""
_COMMENT = re.compile(r"\s*(//|#(?![A-Z/\d]+[!?]|\s*[,;\t]))")
"""A comment line starts with // or #, unless it is a spreadsheet's #REF! or a column headed #."""
_BRACKETED = re.compile(r"(?<!sqrt)(?<!√)[(\[{]((?:[^()\[\]{}]|\([^(),;]{1,40}\)){3,200})[)\]}]")
"""Matches a possible point in brackets. Its numbers may have their own brackets, as in sqrt(2)."""
_LABEL = re.compile(r"^\s*(\w{1,12}\s?[:)]\s+|(\d{1,5}\.|[-*•])\s+(?=\S+\s?[,;]))")
"""What starts an item of a typed list: "A:", "1)", "1." or a bullet."""
_AXIS = re.compile(r"\b[xy]\s?[=:]\s?", re.IGNORECASE)
_NEARLY_A_NUMBER = re.compile(r"[-+]?(nan|inf|infinity|[\d.]+e\+?\d+)|\([\d.]+\)", re.IGNORECASE)
_DIGITS_AND_MARKS = re.compile(r"[-+\d\s.,;]+")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def numbers(self) -> int:
        return sum(map(is_number, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@lru_cache(maxsize=2 * MAX_POINTS)
def is_number(cell: str) -> bool:
    """Whether a cell is meant as a number, finite or not."""
    try:
        read_number(cell)
    except TangramError:
        return bool(_NEARLY_A_NUMBER.fullmatch(cell))
    return True


def rows_in(text: str) -> list[Row]:
    """The rows that hold anything, without comments, labels or the brackets round a point."""
    if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES:
        raise _too_long()
    if max(sum(map(text.count, ",;|\t(")), len(text.split())) > MAX_CELLS:
        raise _too_long()
    is_alone = text.strip().count("\n") < 2
    lines = [
        (number, point)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not _COMMENT.match(line)
        for point in _points_on(line, is_alone)
    ]
    if len(lines) > MAX_POINTS + _SAMPLE:
        raise _too_long()
    return _rows(lines, max(_SPLITTERS, key=lambda cut: _table_score(_rows(lines[:_SAMPLE], cut))))


def _too_long() -> TangramError:
    return TangramError(
        msg(
            "the list is over the limit of {points:,} points, {cells:,} cells or {megabytes} MB",
            points=MAX_POINTS,
            cells=MAX_CELLS,
            megabytes=MAX_CHARACTERS // 2**20,
        ),
        msg("Simplify it: a figure needs its corners only."),
    )


def _points_on(line: str, is_alone: bool) -> list[str]:
    """Split a line into its points. `is_alone` means that the file has at most two lines."""
    line = _AXIS.sub("", line.replace("\u00a0", " ").replace("\u202f", " "))
    if bracketed := list(filter(_is_point, _BRACKETED.findall(line.lower()))):
        return bracketed
    # Among other lines, "0,5 1,5 2,5" is a row with decimal commas, and not three points.
    for between, within in (
        ((";", "[, ]"), (",", " "), (" ", ",")) if is_alone or "." in line else ()
    ):
        items = [item.strip() for item in line.strip().strip(between).split(between)]
        if len(items) > 2 and all(re.fullmatch(rf"[-+\d.]+{within} ?[-+\d.]+", i) for i in items):
            return items
    return [_LABEL.sub("", line)]


def _is_point(text: str) -> bool:
    """Whether text in brackets is two numbers or more, and not a sum or a remark."""
    has_two = any(sum(map(is_number, cut(text))) >= 2 for cut in _SPLITTERS)
    return has_two and not (is_number(text) and "," not in text and not re.search(r" -\S", text))


def delimited(line: str, mark: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    except csv.Error:
        return [line]


def _spaced(line: str) -> list[str]:
    return re.sub(r" ([-+*/]) ", r"\1", " ".join(line.split())).split()


_SPLITTERS: list[Callable[[str], list[str]]] = [
    *(partial(delimited, mark=mark) for mark in "\t;|"),
    lambda line: line.split(", "),
    partial(delimited, mark=","),
    _spaced,
    lambda line: re.split(r"\s*[,;\t]\s*|\s+", line.strip()),
]


def _rows(lines: Iterable[tuple[int, str]], cut: Callable[[str], list[str]]) -> list[Row]:
    rows = []
    for number, line in lines:
        cells = [cell.strip().strip("'\"").strip() for cell in cut(line)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells[:MAX_COLUMNS]))
    return rows


def _table_score(rows: list[Row]) -> tuple[int, int]:
    """Higher is better: the number of rows that hold a point, then fewest garbled numbers."""
    points = [row for row in rows if row.numbers >= 2]
    if not points:  # the split with the most cells gives the most helpful error
        return 0, sum(len(row.cells) for row in rows)
    cells = (cell for row in points for cell in row.cells)
    spoilt = [cell for cell in cells if _DIGITS_AND_MARKS.fullmatch(cell) and not is_number(cell)]
    return len(points), -len(spoilt)
