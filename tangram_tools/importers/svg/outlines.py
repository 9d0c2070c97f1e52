"""Convert SVG's shape elements (paths, rectangles, circles and so on) to lists of points."""

import math
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import svgelements

from tangram_tools.errors import TangramError
from tangram_tools.importers.svg import values
from tangram_tools.importers.svg.properties import ComputedStyle
from tangram_tools.importers.svg.transforms import Bounds
from tangram_tools.importers.svg.values import NUMBER, CssLength, InvalidError
from tangram_tools.messages import msg, quoted
from tangram_tools.shapes import CURVE_POINTS, Polyline, box_path

SHAPES = ("path", "polygon", "polyline", "rect", "circle", "ellipse", "line")
_ACROSS = ("x", "x1", "x2", "cx", "rx", "width")
_DOWN = ("y", "y1", "y2", "cy", "ry", "height")
_PATH_DATA = re.compile(rf"\s*(?:[Mm](?:{NUMBER}|[\s,MmZzLlHhVvCcSsQqTtAa])*+)?")
_POINTS = re.compile(rf"(?:{NUMBER}|[\s,])*+")
_QUARTER = np.exp(1j * np.linspace(0, math.pi / 2, CURVE_POINTS + 1))


def resolved(name: str, given: CssLength | None, style: ComputedStyle, view: Bounds) -> float:
    """A length in user units. `name` decides which side of the view a percentage refers to."""
    diagonal = math.hypot(view.width, view.height) / math.sqrt(2)
    whole = view.width if name in _ACROSS else view.height if name in _DOWN else diagonal
    return given.resolved(whole, style["font-size"].number) if given else 0.0


def box_of(style: ComputedStyle, view: Bounds, auto: CssLength | None = None) -> Bounds:
    """The box given by a style's x, y, width and height, with `auto` for a size that is not set."""
    return Bounds(*(resolved(name, style[name] or auto, style, view) for name in Bounds._fields))


def attribute_length(element: Element, name: str, default: CssLength) -> CssLength:
    try:
        return values.length(values.only(values.tokens_of(element.get(name, ""))), may_be_bare=True)
    except InvalidError:
        return default


def data_of(element: Element, style: ComputedStyle) -> str:
    """The text of a path's or a polygon's numbers."""
    if element.tag == "path" and style["d"]:
        strings = values.tokens_of(getattr(style["d"][0], "arguments", ()))
        return str(getattr(strings[-1], "value", "")) if strings else ""
    return element.get("d" if element.tag == "path" else "points", "")


def paths_of(element: Element, style: ComputedStyle, view: Bounds) -> list[Polyline]:
    def own(name: str) -> float:
        given = style[name] if name in style else attribute_length(element, name, CssLength(0))
        return resolved(name, given, style, view)

    tag = element.tag
    if tag in ("path", "polygon", "polyline"):
        return _read(tag, data_of(element, style))
    if tag == "line":
        return [np.array([(own("x1"), own("y1")), (own("x2"), own("y2"))])]
    radii = own("rx" if style["rx"] else "ry"), own("ry" if style["ry"] else "rx")
    if tag == "rect":
        return _rounded(box_of(style, view), *radii)
    rx, ry = (own("r"), own("r")) if tag == "circle" else radii
    return _rounded(Bounds(own("cx") - rx, own("cy") - ry, 2 * rx, 2 * ry), rx, ry)


def _rounded(box: Bounds, rx: float, ry: float) -> list[Polyline]:
    if min(box.width, box.height) <= 0:
        return []
    if not (rx and ry):
        return [box_path(*box.bounds)]
    radii = np.minimum((rx, ry), np.array(box[2:]) / 2)
    left, top, right, bottom = np.array(box.bounds) + np.concatenate([radii, -radii])
    arcs = [
        centre + (_QUARTER * 1j**turn).view(float).reshape(-1, 2) * radii
        for turn, centre in enumerate([(right, bottom), (left, bottom), (left, top), (right, top)])
    ]
    return [np.vstack([*arcs, arcs[0][:1]])]


@lru_cache(maxsize=256)
def _read(tag: str, data: str) -> list[Polyline]:
    """Parse the points of a path, polygon or polyline.

    Faulty data is refused. A browser draws it up to the fault, which is never what was meant.
    """
    if found := re.search(r"nan|inf|undefined|null", data, re.IGNORECASE):
        raise TangramError(
            msg("a <{tag}> has {text} for a number", tag=tag, text=quoted(found[0])),
            msg("Give finite numbers."),
        )
    try:
        if data == "none":
            return []
        if not (_PATH_DATA if tag == "path" else _POINTS).fullmatch(data):
            raise ValueError
        if tag == "path":
            paths = _flattened(svgelements.Path(data).segments(False))
        else:
            points = np.array(re.findall(NUMBER, data), float).reshape(-1, 2).tolist()
            paths = [points + points[: tag == "polygon"]]
        return [np.array(path, float) for path in paths if len(path) > 1]
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        # svgelements has no error of its own, and fails in all these ways at a bad value.
        raise TangramError(
            msg(
                "the points of a <{tag}> are not valid: {text}",
                tag=tag,
                text=quoted(data.strip(), 30),
            ),
            msg("Open it in a drawing program, and save it again as plain SVG."),
        ) from None


def _flattened(segments: Any) -> list[list[Any]]:
    paths: list[list[Any]] = []
    for segment in segments:
        if isinstance(segment, svgelements.Move):
            paths.append([])
        if isinstance(segment, svgelements.Curve):
            count = CURVE_POINTS * max(1, round(abs(getattr(segment, "sweep", 0)) * 2 / np.pi))
            paths[-1] += [(x, y) for x, y in segment.npoint(np.arange(1, count) / count)]
        paths[-1].append((segment.end.x, segment.end.y))
        if isinstance(segment, svgelements.Close):
            paths.append(paths[-1][-1:])
    return paths
