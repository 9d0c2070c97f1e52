"""GeoJSON, in plane coordinates. A feature is a figure."""

import json
import re
from collections.abc import Iterable
from functools import partial
from typing import Any

import shapely
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError, quoted
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.rings import MAX_RINGS, enclosed, joined
from tangram_tools.storage.figure_toml import read_points
from tangram_tools.storage.found import Found, attempt, numbered
from tangram_tools.storage.tables import refuse_long_list

FORMAT = 1
MAX_NESTING = 20
MAX_BRACKETS = 2_000_000
"""Lists and objects in one file. Each costs far more memory than its two characters."""
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*//.*")
_DECIMALS = 9


def read(text: str, stem: str) -> list[Found]:
    document = _parse(text)
    if isinstance(document, dict) and _type(document) == "featurecollection":
        _check_version(document)
        document = document.get("features")
    elif isinstance(document, dict):
        document = [document]
    if not isinstance(document, list) or not document:
        raise TangramError("the file has no features", "Give a Polygon, or features that have one.")
    if all(isinstance(item, dict) and item.keys() >= {"x", "y"} for item in document):
        document = [[item["x"], item["y"]] for item in document]
    if isinstance(document[0], list):  # bare coordinates: one ring, or a list of rings
        nested = bool(document[0]) and isinstance(document[0][0], list)
        document = [{"type": "Polygon", "coordinates": document if nested else [document]}]
    return list(map(_found, document, numbered(stem, len(document))))


def _parse(text: str) -> Any:
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise TangramError(f"the file has over {MAX_BRACKETS:,} points and objects", "Split it.")

    refuse_long_list(text, between=":")
    text = _COMMENT_LINE.sub("", text)

    def lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {key.strip().lower(): value for key, value in pairs}

    decoder = json.JSONDecoder(object_pairs_hook=lower_keys)
    try:
        try:
            return decoder.decode(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return [decoder.decode(line) for line in text.split("\n") if line.strip()]
    except RecursionError:
        raise TangramError("the file nests too deeply", "Check its brackets.") from None
    except ValueError as error:
        raise TangramError(
            f"this is not valid JSON: {error}", "Check that the file is whole."
        ) from None


def _check_version(collection: dict[str, Any]) -> None:
    version = collection.get("tangram_format", FORMAT)
    if version != FORMAT:
        raise TangramError(
            f"the file is in format {quoted(version)}, and this release reads format {FORMAT}",
            "Upgrade tangram-tools.",
        )


def _type(value: object) -> str:
    return str(value.get("type", "")).strip().lower() if isinstance(value, dict) else ""


def _found(feature: Any, fallback: str) -> Found:
    is_feature = isinstance(feature, dict) and "geometry" in feature
    properties = feature.get("properties") if is_feature else None

    def text(key: str) -> str:
        value = properties.get(key) if isinstance(properties, dict) else None
        return "" if value is None else str(value).strip()

    name = text("name") or fallback
    geometry = feature["geometry"] if is_feature else feature
    return attempt(name, partial(_figure, geometry, name, text("name_fr"), text("theme")))


def _figure(geometry: Any, name: str, name_fr: str, theme: str) -> Figure:
    return Figure(name, Outline.from_shape(_shape(geometry)), name_fr, theme)


def _shape(geometry: Any, depth: int = 0) -> BaseGeometry:
    kind = _type(geometry)
    if kind == "geometrycollection" and depth < MAX_NESTING:
        parts = [_shape(part, depth + 1) for part in _list(geometry.get("geometries"))]
    elif kind == "multipolygon":
        parts = [_polygon(rings) for rings in _list(geometry.get("coordinates"))]
    elif kind in ("polygon", "multilinestring"):
        parts = [_polygon(geometry.get("coordinates"))]
    elif kind == "linestring":
        parts = [_polygon([geometry.get("coordinates")])]
    else:
        raise TangramError(
            f"its geometry is {quoted(kind) if kind else 'missing'}",
            "Give a Polygon or a MultiPolygon.",
        )
    return joined(parts)


def _polygon(rings: object) -> BaseGeometry:
    def flat(ring: object) -> object:
        """Without the height that a position may carry."""
        if not isinstance(ring, list):
            return ring
        return [point[:2] if isinstance(point, list) else point for point in ring]

    return enclosed([read_points(flat(ring)) for ring in _list(rings)])


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TangramError("its coordinates are not a list", "Give rings of [x, y] points.")
    if len(value) > MAX_RINGS:
        raise TangramError(f"it has over {MAX_RINGS} parts or rings", "Keep to one figure.")
    return value


def write(figures: Iterable[Figure]) -> str:
    """A feature collection, one feature a line."""
    features = ",\n".join(json.dumps(_feature(figure), ensure_ascii=False) for figure in figures)
    head = f'"type": "FeatureCollection", "tangram_format": {FORMAT}'
    return f'{{{head}, "features": [\n{features}\n]}}\n'


def _feature(figure: Figure) -> dict[str, object]:
    rounded = shapely.transform(figure.outline.shape, lambda points: points.round(_DECIMALS) + 0.0)
    shape = shapely.orient_polygons(rounded.geoms[0] if len(rounded.geoms) == 1 else rounded)
    names = {"name": figure.name, "name_fr": figure.name_fr, "theme": figure.theme}
    properties = {key: value for key, value in names.items() if value}
    return {"type": "Feature", "properties": properties, "geometry": mapping(shape)}
