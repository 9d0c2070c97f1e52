"""Well-known text (WKT). Each geometry is a figure, so a CSV export from a GIS can be read too."""

import re
import warnings
from functools import partial
from unicodedata import normalize

import shapely
from shapely import LineString, Polygon
from shapely.errors import ShapelyError
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import MAX_FIGURES, Found, attempt, numbered
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.rings import check_ring_count, check_size, enclosed, joined
from tangram_tools.importers.points.names import naming_columns
from tangram_tools.importers.points.rows import Row, delimited
from tangram_tools.messages import msg
from tangram_tools.storage.geojson import MAX_NESTING

_PLAIN_TYPES = {
    "triangle": "polygon",
    "curvepolygon": "polygon",
    "multisurface": "multipolygon",
    "polyhedralsurface": "multipolygon",
    "tin": "multipolygon",
    "compoundcurve": "linestring",
    "circularstring": "linestring",
    "multicurve": "multilinestring",
}
"""For each WKT type that shapely cannot read, the plain type that it equals if it has no arcs."""
_TYPE = (
    rf"(?<![a-z])({'|'.join(_PLAIN_TYPES)}|(?:multi)?(?:polygon|linestring)|geometrycollection)"
    r"\s{0,9}(zm|z|m)?\s{0,99}"
)
_START = re.compile(_TYPE + r"(?=\(\s{0,99}[-+−.\d(cglmpt]|empty\b)", re.IGNORECASE)
_BRACKET = re.compile(rf"(?:{_TYPE})?\(|\)")
_TITLE_LINES = 20
_LONGEST_ROW = 2000
"""When a table's row holds WKT, this many of its other characters are searched for the figure's
name."""
_MARKER = "\ufffc"
"""Stands in for a geometry while the table round it is read."""


def read(text: str, stem: str) -> list[Found]:
    texts: list[str] = []
    around: list[str] = []
    position = 0
    while len(texts) <= MAX_FIGURES and (start := _START.search(text, position)):
        around.append(text[position : start.start()])
        position = _end_of_geometry(text, start.end())
        texts.append(text[start.start() : position])
    if not texts:
        raise _not_valid()
    given = _names(_MARKER.join(part.replace(_MARKER, "") for part in [*around, text[position:]]))
    names = [given.get(index) or name for index, name in enumerate(numbered(stem, len(texts)))]
    return [attempt(n, partial(_figure, n, one)) for n, one in zip(names, texts, strict=True)]


def _names(table: str) -> dict[int, str]:
    """The name in each geometry's row, by the geometry's index, if the table has a name column."""
    table = re.sub('"[^"]*"', lambda cell: cell[0].replace("\n", " "), table)
    above = table[: table.index(_MARKER)].split("\n")[:-1]
    for heading in reversed(above[-_TITLE_LINES:]):
        for mark in "\t;|,":
            if mark in heading and (columns := naming_columns(delimited(heading, mark))):
                lines = (line for line in table.split("\n") for _ in range(line.count(_MARKER)))
                rows = (Row(0, delimited(line[:_LONGEST_ROW], mark)) for line in lines)
                cells = (next(filter(None, map(row.cell, columns)), "") for row in rows)
                names = (normalize("NFC", cell.strip()) for cell in cells)
                return {i: name for i, name in enumerate(names) if _MARKER not in name}
    return {}


def _end_of_geometry(text: str, start: int) -> int:
    if text[start] != "(":
        return start + len("empty")
    depth = 0
    for count, bracket in enumerate(re.compile(r"[()]").finditer(text, start)):
        depth += 1 if bracket[0] == "(" else -1
        check_ring_count(count // 4)
        if depth > MAX_NESTING:
            raise TangramError(msg("the file nests too deeply"), msg("Check its brackets."))
        if depth == 0:
            return bracket.end()
    return len(text)


def _figure(name: str, text: str) -> Figure:
    check_size(text.count(","))
    if "circularstring" in text.lower():
        raise TangramError(
            msg("it has a CIRCULARSTRING, and curved sides are not read"),
            msg("Give straight sides only."),
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            geometry = shapely.from_wkt(_in_plain_types(text), on_invalid="fix")
    except (ShapelyError, NotImplementedError):
        geometry = None
    if geometry is None:
        raise _not_valid()
    return Figure(name, Outline.from_shape(_area(geometry)))


def _not_valid() -> TangramError:
    return TangramError(
        msg("this is not a valid WKT polygon"),
        msg(
            "Write POLYGON ((0 0, 2.5 0, 0 2.5)), with decimal points, and check that it is whole."
        ),
    )


def _in_plain_types(text: str) -> str:
    """Rewrite WKT with only the types that shapely reads.

    Type names are dropped except directly within a collection, and the parts of a compound curve
    are run together into one line.
    """
    types = ["geometrycollection"]

    def rewritten(bracket: re.Match[str]) -> str:
        if bracket[0] == ")":
            del types[max(1, len(types) - 1) :]
            return "" if types[-1] == "compoundcurve" else ")"
        within, own = types[-1], bracket[1]
        types.append(own)
        if within == "geometrycollection" and own:
            return f"{_PLAIN_TYPES.get(own, own)} {bracket[2] or ''}("
        return "" if within == "compoundcurve" else "("

    return _BRACKET.sub(rewritten, " ".join(text.lower().replace("−", "-").split()))


def _area(geometry: BaseGeometry) -> BaseGeometry:
    if isinstance(geometry, Polygon | LineString | shapely.MultiLineString):
        rings = (
            shapely.get_rings(geometry)
            if isinstance(geometry, Polygon)
            else shapely.get_parts(geometry)
        )
        return enclosed([[complex(x, y) for x, y, *_ in ring.coords] for ring in rings])
    return joined([_area(part) for part in getattr(geometry, "geoms", ())])
