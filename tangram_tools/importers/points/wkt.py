"""Well-known text. Each geometry in the file is a figure, so a GIS's CSV export reads too."""

import re
import warnings
from functools import partial

import shapely
from shapely import LineString, Polygon
from shapely.errors import ShapelyError
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.curves import curved
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.rings import check_ring_count, check_size, enclosed, joined
from tangram_tools.storage.found import MAX_FIGURES, Found, attempt, numbered
from tangram_tools.storage.geojson import MAX_NESTING

_START = re.compile(
    r"(?:(?:multi|curve)?(?:polygon|linestring)|"
    r"geometrycollection)\s{0,9}(?:zm|z|m)?\s{0,99}(?=\(|empty\b)",
    re.IGNORECASE,
)


def read(text: str, stem: str) -> list[Found]:
    texts: list[str] = []
    position = 0
    while len(texts) <= MAX_FIGURES and (start := _START.search(text, position)):
        position = _end_of_geometry(text, start.end())
        texts.append(text[start.start() : position])
    names = numbered(stem, len(texts))
    return [attempt(n, partial(_figure, n, one)) for n, one in zip(names, texts, strict=True)]


def _end_of_geometry(text: str, start: int) -> int:
    if text[start] != "(":
        return start + len("empty")
    depth = 0
    for count, bracket in enumerate(re.compile(r"[()]").finditer(text, start)):
        depth += 1 if bracket[0] == "(" else -1
        check_ring_count(count // 4)
        if depth > MAX_NESTING:
            raise TangramError("the file nests too deeply", "Check its brackets.")
        if depth == 0:
            return bracket.end()
    return len(text)


def _figure(name: str, text: str) -> Figure:
    check_size(text.count(","))
    if "circularstring" in text.lower():
        raise curved()
    try:
        with warnings.catch_warnings(action="ignore"):
            geometry = shapely.from_wkt(" ".join(text.replace("−", "-").split()), on_invalid="fix")
    except (ShapelyError, NotImplementedError):
        geometry = None
    if geometry is None:
        raise TangramError(
            "this is not a valid WKT polygon",
            "Write POLYGON ((0 0, 2.5 0, 0 2.5)), with decimal points, and check that it is whole.",
        )
    return Figure(name, Outline.from_shape(_ground(geometry)))


def _ground(geometry: BaseGeometry) -> BaseGeometry:
    if isinstance(geometry, Polygon | LineString | shapely.MultiLineString):
        rings = (
            shapely.get_rings(geometry)
            if isinstance(geometry, Polygon)
            else shapely.get_parts(geometry)
        )
        return enclosed([[complex(x, y) for x, y, *_ in ring.coords] for ring in rings])
    return joined([_ground(part) for part in getattr(geometry, "geoms", ())])
