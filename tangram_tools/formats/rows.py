"""Cut text into rows of cells, by whichever separator makes the best table of numbers."""

import csv
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from tangram_tools.errors import TangramError
from tangram_tools.formats.numbers import read_number
from tangram_tools.geometry.rings import MAX_POINTS

MAX_LINES = 2 * MAX_POINTS
MAX_CHARACTERS = 2 * 2**20
MAX_COLUMNS = 100
_SAMPLE = 60
"""Lines on which each separator is tried."""
_PAIR = re.compile(r"(?<!sqrt)(?<![√])[(\[{]((?:[^()\[\]{}]|\([^(),;]{1,40}\)){3,200})[)\]}]")
"""A point in brackets. Its numbers may have brackets of their own, as in sqrt(2)."""
_LABEL = re.compile(
    r"^\s*(?:[-*•]\s+(?=\S+\s*[,; ]\s*\S)|\w{1,12}\s*[:)]\s+|\d{1,5}\.\s+(?=\S+\s*[,;]))"
)
_AXIS = re.compile(r"\b[xy]\s*[=:]\s*", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def numbers(self) -> int:
        return sum(map(is_number, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@lru_cache(maxsize=1024)
def is_number(cell: str) -> bool:
    """Whether a cell is meant as a number, finite or not."""
    try:
        read_number(cell)
    except TangramError:
        return bool(re.fullmatch(r"[-+]?(nan|inf|infinity|[\d.]+e\+?\d+)", cell, re.IGNORECASE))
    return True


def rows_in(text: str) -> list[Row]:
    """The rows that hold anything, without comments, labels or the brackets round a point."""
    if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES:
        raise _too_long()
    lines = [
        (number, point)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not re.match(r"\s*(#(?![A-Z/\d]+[!?]|\s*[,;\t])|//)", line)
        for point in _points_on(line)
    ]
    if len(lines) > MAX_POINTS + _SAMPLE:
        raise _too_long()
    cut = max(_CUTTERS, key=lambda cut: _merit(_rows(lines[:_SAMPLE], cut)))
    rows = _rows(lines, cut)
    if (
        any(len(row.cells) > MAX_COLUMNS for row in rows)
        or sum(len(r.cells) for r in rows) > 10 * MAX_POINTS
    ):
        raise _too_long()
    return rows


def _too_long() -> TangramError:
    return TangramError(
        f"the list is over the limit of {MAX_POINTS:,} points, {MAX_COLUMNS} columns"
        f" or {MAX_CHARACTERS // 2**20} MB",
        "Simplify it: a figure needs its corners only.",
    )


def _points_on(line: str) -> list[str]:
    """A line as it is; or each of its points, if it has them in brackets or has many."""
    line = _AXIS.sub("", line.replace("\u00a0", " ").replace("\u202f", " "))
    pairs = [pair for pair in _PAIR.findall(line.lower()) if re.search(r"\d.*[,;\s].*\d", pair)]
    if pairs and any(re.search(r"[,;]", pair) or not is_number(pair) for pair in pairs):
        return (
            pairs
            if not re.search(
                r"[^\W\d]{3}",
                "".join(pairs).replace("sqrt", "").replace("nan", "").replace("inf", ""),
            )
            else [line]
        )
    for between, within in ((";", r"[, ]"), (",", " "), (" ", ",")):
        items = [item.strip() for item in line.strip().strip(between).split(between)]
        pair = rf"[-+\d.]+{within} ?[-+\d.]+"
        if (
            len(items) > 2
            and all(re.fullmatch(pair, item) for item in items)
            and (len(items) > 3 or "." in line or between == ",")
        ):
            return items
    return [_LABEL.sub("", line)]


def _delimited(line: str, mark: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    except csv.Error:
        return [line]


def _spaced(line: str) -> list[str]:
    return re.sub(r" ([-+*/]) ", r"\1", " ".join(line.split())).split()


_CUTTERS: list[Callable[[str], list[str]]] = [
    *(partial(_delimited, mark=mark) for mark in "\t;|"),
    lambda line: line.split(", "),
    partial(_delimited, mark=","),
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
            rows.append(Row(number, cells[: MAX_COLUMNS + 1]))
    return rows


def _merit(rows: list[Row]) -> tuple[int, int]:
    """Most rows with a point in them; and then fewest cells that only look like numbers."""
    points = [row for row in rows if row.numbers >= 2]
    spoilt = [
        c
        for row in points
        for c in row.cells
        if re.fullmatch(r"[-+\d\s.,;]+", c) and not is_number(c)
    ]
    return len(points), -len(spoilt)
