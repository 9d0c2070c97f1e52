"""A list of points, as a spreadsheet saves it or a person types it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, attempt
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.plane import Point
from tangram_tools.geometry.rings import enclosed
from tangram_tools.importers.foreign import unknown_format
from tangram_tools.importers.points.names import rows_by_name
from tangram_tools.importers.points.rows import Row, is_number, rows_in
from tangram_tools.messages import msg, plural, quoted
from tangram_tools.notation.numbers import read_number

_SUMMARY = re.compile(r"(sub|grand )?total\b|sum\b|mean\b|average\b", re.IGNORECASE)
_WORD = re.compile(r"[A-ZÀ-Þ]?[a-zß-ÿ]+|[A-ZÀ-Þ]+")
_BROKEN_NUMBER = re.compile(r"#[A-Z]|[-+.]?\d|\?|(?i:n/?a|nan|inf)$")
_STRUCTURED = re.compile(
    r"""["'](?![xy]["'])\w{1,40}["'] ?:"""  # a quoted key
    r"""|[{,]\s{0,40}\w{2,40} ?: ?["'\[{]"""  # a bare key
    r"|\bfunction ?\w{0,40}\(|=>",
    re.IGNORECASE,
)
_NAMED_LIST = re.compile(r"[=:(] ?\[\s{0,40}[\[({]")
"""These two patterns detect JSON and source code, which hold pairs of numbers too. A file with
keys, or with several lists of points, is not one outline: its numbers in order would give a false
figure."""
_FEW_ROWS = 12
_ALIKE_ROWS = 0.6
"""In a list longer than `_FEW_ROWS`, at least this share of rows must hold equally many numbers."""


def read(text: str, stem: str) -> list[Found]:
    rows = rows_in(text)
    if _STRUCTURED.search(text) or len(_NAMED_LIST.findall(text)) > 1:
        raise unknown_format()
    header, body = _table(rows)
    if not header and _is_irregular(body):
        raise unknown_format()
    if len(body) < 3:
        raise TangramError(
            msg("it has fewer than three points"), msg("Give one x, y point on each line.")
        )
    _refuse_ragged(body, header)
    x, y = (header and _named_columns(header)) or _unnamed_columns(body)
    _refuse_mixed_marks(body, (x, y))
    figures = rows_by_name(body, header, stem)
    return [attempt(name, partial(_figure, name, own, x, y)) for name, own in figures.items()]


def _table(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The row that names x and y, if one does, and the rows that stand for points."""
    first = next((i for i, row in enumerate(rows) if row.numbers >= 2), len(rows))
    header = next((row for row in reversed(rows[:first]) if _named_columns(row)), None)
    if first == len(rows):
        if header or sum(bool(row.numbers) for row in rows) > len(rows) / 2:
            raise TangramError(
                msg("no line has both an x and a y"), msg("Give two numbers on each line.")
            )
        raise unknown_format()
    if header:
        first = rows.index(header) + 1
    elif first and _is_mistyped(rows[first - 1]):
        first -= 1
    return header, list(filter(_stands_for_a_point, rows[first:]))


def _named_columns(row: Row) -> tuple[int, int] | None:
    """The columns headed x and y, or nearly so: "X (cm)", "coord_y"."""
    words = [[word.lower() for word in _WORD.findall(cell)] for cell in row.cells]
    found = []
    for axis in "xy":
        columns = [i for i, heading in enumerate(words) if axis in heading]
        found.append([i for i in columns if words[i] == [axis]] or columns)
    xs, ys = found
    if len(xs) > 1 and len(ys) > 1:
        raise TangramError(
            msg("several columns are headed x, and several y"),
            msg("Keep one of each."),
            msg("line {line}", line=row.line),
        )
    return (xs[0], ys[0]) if xs and ys and xs[0] != ys[0] else None


def _is_mistyped(row: Row) -> bool:
    """Whether a row above the points is a faulty point rather than a title."""
    is_titled = any(
        len(cell) > 2 and cell[0].isalpha() and not _BROKEN_NUMBER.match(cell) for cell in row.cells
    )
    return row.numbers > 0 and len(row.cells) > 1 and not is_titled


def _stands_for_a_point(row: Row) -> bool:
    """False for a note, a total or a repeated header. A broken point ("#REF!") is kept."""
    if any(_SUMMARY.match(cell) for cell in row.cells):
        return False
    return row.numbers > 0 or sum(bool(_BROKEN_NUMBER.match(cell)) for cell in row.cells) > 1


def _is_irregular(body: Sequence[Row]) -> bool:
    """Whether the rows differ in length more than a few typing errors would explain."""
    counts = Counter(row.numbers for row in body)
    # Decimal commas can make a point look like 2, 3 or 4 numbers.
    if len(body) <= _FEW_ROWS or counts.keys() <= {2, 3, 4}:
        return False
    return max(counts.values()) < _ALIKE_ROWS * len(body)


def _refuse_ragged(body: Sequence[Row], header: Row | None) -> None:
    """Refuse a row with too many numbers, as when commas are both separators and decimal marks."""
    for row in body:
        if header:
            is_too_long = any(map(is_number, row.cells[len(header.cells) :]))
        else:
            is_too_long = row.numbers > body[0].numbers >= 2
        if is_too_long:
            raise TangramError(
                msg(
                    "it has more numbers than line {line} has columns",
                    line=(header or body[0]).line,
                ),
                msg("Look for a stray separator. With decimal commas, write a point as 1,5; 2,5."),
                msg("line {line}", line=row.line),
            )


def _unnamed_columns(body: Sequence[Row]) -> tuple[int, int]:
    """The x and y columns of a table with no header. A row counter or a constant z is skipped."""
    model = max(body[:2], key=lambda row: row.numbers)
    columns = [i for i, cell in enumerate(model.cells) if is_number(cell)]
    if len(columns) == 3:
        numerals = [row.cell(columns[0]).rstrip(".") for row in body]
        counts = ([str(start + n) for n in range(len(body))] for start in (0, 1))
        if any(numerals in (count, count[:-1] + count[:1]) for count in counts):
            del columns[0]
        elif len({row.cell(columns[2]) for row in body}) == 1:
            del columns[2]
    if len(columns) != 2:
        raise TangramError(
            plural(
                "it has {count} number, and nothing says which are x and y",
                "it has {count} numbers, and nothing says which are x and y",
                len(columns),
            ),
            msg(
                'Add a first row that names two columns "x" and "y". '
                "With decimal commas, separate x from y with a semicolon."
            ),
            msg("line {line}", line=model.line),
        )
    return columns[0], columns[1]


def _refuse_mixed_marks(body: Sequence[Row], columns: tuple[int, int]) -> None:
    """Refuse 1,250 or 1.250 as ambiguous, if the table uses both commas and points."""
    cells = [(row.line, row.cell(column)) for row in body for column in columns]
    for mark, other in (",.", ".,"):
        if any(other in cell for _, cell in cells):
            for line, cell in cells:
                if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}[{mark}]\d{{3}}", cell):
                    raise TangramError(
                        msg("{cell} may be a decimal or may be thousands", cell=quoted(cell)),
                        msg("Use one decimal mark throughout, and no thousands separator."),
                        msg("line {line}", line=line),
                    )


def _figure(name: str, rows: Sequence[Row], x: int, y: int) -> Figure:
    if len(rows) < 3:
        raise TangramError(
            msg("fewer than three points have this name"),
            msg("Check its spelling."),
            msg("line {line}", line=rows[0].line),
        )
    points = []
    for row in rows:
        with inside(msg("line {line}", line=row.line)):
            points.append(complex(read_number(row.cell(x)), read_number(row.cell(y))))
    return Figure(name, Outline.from_shape(enclosed(_rings(points))))


def _rings(points: list[Point]) -> list[list[Point]]:
    """Split the points into rings if every run of them returns to its start; else keep one ring."""
    rings: list[list[Point]] = [[]]
    for point in points:
        rings[-1].append(point)
        if point == rings[-1][0] and len(set(rings[-1][-50:])) > 2:
            rings.append([])
    return [points] if rings[-1] or len(rings) == 1 else rings[:-1]
