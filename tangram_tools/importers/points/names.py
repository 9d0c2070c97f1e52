"""Which column of a table names its figures, and which rows belong to each."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from tangram_tools.importers.points.rows import Row, is_number

_NAMES = ("figure", "name", "shape", "nom", "title")
_IDS = ("id", "fid", "polygon")
_FEWEST_POINTS = 3


def naming_columns(headings: Sequence[str]) -> list[int]:
    """The columns headed "name", "Figure ID" and the like, with names before ids."""

    def words(column: int) -> set[str]:
        return set(re.findall("[a-z]+", headings[column].lower()))

    columns = [i for i in range(len(headings)) if words(i) and words(i) <= {*_NAMES, *_IDS}]
    return sorted(columns, key=lambda column: not words(column).isdisjoint(_IDS))


def rows_by_name(body: Sequence[Row], header: Row | None, stem: str) -> dict[str, list[Row]]:
    """Group the rows by figure name. If no column names figures, all rows are one figure."""
    if header:
        columns = naming_columns(header.cells)
    else:
        columns = [i for i, cell in enumerate(body[0].cells) if cell and not is_number(cell)]
    for column in columns:
        names = _names(body, column, stem)
        figures: dict[str, list[Row]] = {}
        for name, row in zip(names, body, strict=True):
            figures.setdefault(name, []).append(row)
        runs = [len(list(run)) for _, run in groupby(names)]
        are_in_runs = sum(run for run in runs if run >= _FEWEST_POINTS) > len(body) / 2
        if not header:
            if len(figures) > 1 and min(runs) >= _FEWEST_POINTS:
                return figures
        elif are_in_runs or (
            min(map(len, figures.values())) >= _FEWEST_POINTS and not is_number(names[0])
        ):
            return figures
    return {stem: list(body)}


def _names(body: Sequence[Row], column: int, stem: str) -> list[str]:
    """Each row's name. An empty cell repeats the one above, and letter case is ignored."""
    spellings: dict[str, str] = {}
    names = [stem]
    for row in body:
        name = unicodedata.normalize("NFC", " ".join(row.cell(column).split())) or names[-1]
        names.append(spellings.setdefault(name.casefold(), name))
    return names[1:]
