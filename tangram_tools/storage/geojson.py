"""GeoJSON, in plane coordinates. A feature is a figure."""

import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, attempt, numbered
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.plane import xy
from tangram_tools.geometry.rings import MAX_RINGS, enclosed, joined
from tangram_tools.messages import msg, quoted
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.storage import set_toml
from tangram_tools.storage.figure_values import LANGUAGE_CODE
from tangram_tools.storage.tables import FORMAT, Table, newer_format, read_points, refuse_long_list

MAX_NESTING = 20
MAX_BRACKETS = 2_000_000
"""The most lists and objects in one file. Each costs far more memory than its two brackets."""
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*//.*")
_DECIMALS = 9


def read(text: str, stem: str, piece_set: PieceSet = CLASSIC) -> list[Found]:
    """Read each feature as a figure. `piece_set` is used if the file has no `pieces` of its own."""
    document = _parse(text)
    piece_set = _recorded_set(document, stem) or piece_set
    if isinstance(document, dict) and _type(document) == "featurecollection":
        _check_version(document)
        document = document.get("features")
    elif isinstance(document, dict):
        document = [document]
    if not isinstance(document, list) or not document:
        raise TangramError(
            msg("the file has no features"), msg("Give a Polygon, or features that have one.")
        )
    if all(isinstance(item, dict) and item.keys() >= {"x", "y"} for item in document):
        document = [[item["x"], item["y"]] for item in document]
    if isinstance(document[0], list):  # bare coordinates: one ring, or a list of rings
        nested = bool(document[0]) and isinstance(document[0][0], list)
        document = [{"type": "Polygon", "coordinates": document if nested else [document]}]
    names = numbered(stem, len(document))
    return [_found(*named, piece_set) for named in zip(document, names, strict=True)]


def read_set(text: str, stem: str) -> PieceSet | None:
    return _recorded_set(_parse(text), stem)


def _recorded_set(document: Any, stem: str) -> PieceSet | None:
    """The piece set that a file records, if any.

    `pieces` gives the shapes. In our own files, `piece_set` gives their names too.
    """
    if not isinstance(document, dict) or document.get("pieces") is None:
        return None
    with inside('"pieces"'):
        listed = document["pieces"]
        if not isinstance(listed, list):
            raise TangramError(
                msg("they are not a list"), msg("Give polygons, each a list of [x, y].")
            )
        rings = (map(xy, read_points(ring)) for ring in listed)
        shapes = PieceSet.from_polygons(rings, name=stem)
    named = set_toml.recorded(
        Table({"set": document["piece_set"]} if "piece_set" in document else {})
    )
    return named if named and named.has_pieces_of(shapes) else shapes


def _parse(text: str) -> Any:
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise TangramError(
            msg("the file has over {limit:,} points and objects", limit=MAX_BRACKETS),
            msg("Split it."),
        )

    refuse_long_list(text, between=":")
    text = _COMMENT_LINE.sub("", text)

    def lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {key.strip().lower(): value for key, value in pairs}

    decoder = json.JSONDecoder(object_pairs_hook=lower_keys)
    try:
        try:
            return decoder.decode(text)
        except json.JSONDecodeError as error:
            # "Extra data" is the error for a file with one feature on each line.
            if error.msg != "Extra data":
                raise
            return [decoder.decode(line) for line in text.split("\n") if line.strip()]
    except RecursionError:
        raise TangramError(msg("the file nests too deeply"), msg("Check its brackets.")) from None
    except ValueError as error:
        line, column = getattr(error, "lineno", 1), getattr(error, "colno", 1)
        cause = msg(
            "this is not valid JSON at line {line}, column {column}", line=line, column=column
        )
        raise TangramError(cause, msg("Check that the file is whole.")) from None


def _check_version(collection: dict[str, Any]) -> None:
    version = collection.get("tangram_format", FORMAT)
    if version not in range(1, FORMAT + 1):
        raise newer_format(quoted(version))


def _type(value: object) -> str:
    return str(value.get("type", "")).strip().lower() if isinstance(value, dict) else ""


def _found(feature: Any, fallback: str, piece_set: PieceSet) -> Found:
    is_feature = isinstance(feature, dict) and "geometry" in feature
    given = feature.get("properties") if is_feature else None
    properties = given if isinstance(given, dict) else {}

    def text(value: object) -> str:
        return "" if value is None else str(value).strip()

    candidates = (text(properties.get(key)) for key in ("name", "name_en", "id"))
    names = {"en": next(filter(None, candidates), fallback)}
    for key, value in properties.items():
        code = key.removeprefix("name_")
        if code != key and LANGUAGE_CODE.fullmatch(code) and text(value):
            names.setdefault(code, text(value))
    others = properties.get("other_themes")
    themes = map(text, [properties.get("theme"), *(others if isinstance(others, list) else [])])

    def figure() -> Figure:
        outline = Outline.from_shape(_shape(feature["geometry"] if is_feature else feature))
        return Figure("", outline, piece_set=piece_set).labelled(names, tuple(filter(None, themes)))

    return attempt(names["en"], figure)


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
            msg("its geometry is {kind}", kind=quoted(kind))
            if kind
            else msg("its geometry is missing"),
            msg("Give a Polygon or a MultiPolygon."),
        )
    return joined(parts)


def _polygon(rings: object) -> BaseGeometry:
    def flat(ring: object) -> object:
        """Drop the third coordinate (the height) that a position may carry."""
        if not isinstance(ring, list):
            return ring
        return [point[:2] if isinstance(point, list) else point for point in ring]

    return enclosed([read_points(flat(ring)) for ring in _list(rings)])


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TangramError(
            msg("its coordinates are not a list"), msg("Give rings of [x, y] points.")
        )
    if len(value) > MAX_RINGS:
        raise TangramError(
            msg("it has over {limit} parts or rings", limit=MAX_RINGS), msg("Keep to one figure.")
        )
    return value


def write(figures: Sequence[Figure]) -> str:
    """A feature collection, one feature a line."""
    head: dict[str, object] = {"type": "FeatureCollection", "tangram_format": FORMAT}
    piece_set, *others = {figure.piece_set for figure in figures}
    if others:
        raise TangramError(
            msg("a GeoJSON file holds figures of one piece set"),
            msg("End the file’s name in .toml."),
        )
    if piece_set != CLASSIC:
        head |= {
            "pieces": [np.round(piece.points, _DECIMALS).tolist() for piece in piece_set.packing],
            "piece_set": set_toml.as_value(piece_set),
        }
    features = ",\n".join(json.dumps(_feature(figure), ensure_ascii=False) for figure in figures)
    return f'{json.dumps(head)[:-1]}, "features": [\n{features}\n]}}\n'


def _feature(figure: Figure) -> dict[str, object]:
    rounded = shapely.transform(figure.outline.shape, lambda points: points.round(_DECIMALS) + 0.0)
    shape = shapely.orient_polygons(rounded.geoms[0] if len(rounded.geoms) == 1 else rounded)
    names = {"name" if code == "en" else f"name_{code}": n for code, n in figure.names.items()}
    labels = {**names, "theme": figure.theme, "other_themes": figure.other_themes}
    properties = {key: value for key, value in labels.items() if value}
    return {"type": "Feature", "properties": properties, "geometry": mapping(shape)}
