"""The shapes that an SVG drawing shows, in its own user units and in the order of painting."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import svgelements

from tangram_tools.errors import TangramError, quoted
from tangram_tools.geometry.rings import MAX_COORDINATE
from tangram_tools.importers.svg.document import INHERITED, MAX_DEPTH, MAX_ELEMENTS
from tangram_tools.importers.vector.limits import MAX_NUMBERS, MAX_SHAPES, over_limit
from tangram_tools.importers.vector.shape import FAINT, Shape, scale_of

_CURVE_POINTS = 8
"""Points along one Bézier curve, and along each quarter turn of an arc."""
_DPI = 96
_GROUPS = ("svg", "g", "a", "switch")
_SHAPES = {
    "path": svgelements.Path,
    "polygon": svgelements.Polygon,
    "polyline": svgelements.Polyline,
    "rect": svgelements.Rect,
    "circle": svgelements.Circle,
    "ellipse": svgelements.Ellipse,
    "line": svgelements.SimpleLine,
}
_LENGTHS = {
    **dict.fromkeys(("x", "x1", "x2", "cx", "rx", "r", "width"), 0),
    **dict.fromkeys(("y", "y1", "y2", "cy", "ry", "height"), 1),
}
"""For each attribute that is a length, the side of the viewport that a percentage is of."""
_READ = {*INHERITED, *_LENGTHS, "d", "points", "transform", "display", "opacity", "href", "viewBox"}
_LONGEST = 30
"""Characters that count as one number, whatever they are."""
_TOKEN = re.compile(r"[0-9]+\.?[0-9]*|[a-zA-Z]")


class Drawing:
    """A document, with its groups, transforms and `use` resolved."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._by_id = {element.get("id"): element for element in root.iter()}
        self._elements = self._numbers = 0
        self._size = (1000.0, 1000.0)
        box = svgelements.Viewbox(root.get("viewBox"))
        self.view: tuple[float, float, float, float] | None = None
        """The bounds of the page, if the drawing gives them."""
        if box.width and box.height:
            self.view = (box.x, box.y, box.x + box.width, box.y + box.height)
            self._size = (box.width, box.height)
        else:
            own = self._lengths(root)
            self._size = (own.get("width") or 1000.0, own.get("height") or 1000.0)

    def shapes(self) -> list[Shape]:
        # Listing them all first finds a drawing that is too large before any path is parsed.
        shown = list(self._shown(self._root, {"fill": "black"}, svgelements.Matrix(), 0))
        if len(shown) > MAX_SHAPES:
            raise over_limit(MAX_SHAPES, "shapes")
        return [self._shape(*entry) for entry in shown]

    def _shown(
        self, element: Element, inherited: Mapping[str, str], matrix: Any, depth: int
    ) -> Iterator[tuple[Element, Mapping[str, str], Any]]:
        self._count(element, depth)
        if element.get("display", "").strip() == "none" or _is_faint(element.get("opacity")):
            return
        own = {key: element.get(key, "inherit").strip() for key in INHERITED}
        style = {**inherited, **{key: value for key, value in own.items() if value != "inherit"}}
        matrix = svgelements.Matrix(element.get("transform", ""), ppi=_DPI) * matrix
        if element.tag in _SHAPES:
            if style.get("visibility", "visible") == "visible":
                yield element, style, matrix
            return
        children = list(element) if element.tag in _GROUPS else []
        if element.tag == "use":
            children = self._used(element)
        if depth and element.tag in ("use", "svg"):
            matrix = self._placing(element) * matrix
        for child in children:
            yield from self._shown(child, style, matrix, depth + 1)

    def _count(self, element: Element, depth: int) -> None:
        self._elements += 1
        for key in _READ & element.attrib.keys():
            text = element.attrib[key]
            is_numbers = key in ("d", "points", "transform") and len(text) < _LONGEST * MAX_NUMBERS
            self._numbers += max(
                len(text) // _LONGEST, len(_TOKEN.findall(text)) if is_numbers else 0
            )
        if depth > MAX_DEPTH:
            raise over_limit(MAX_DEPTH, "levels of nesting, counting each <use>")
        if self._elements > MAX_ELEMENTS:
            raise over_limit(MAX_ELEMENTS, "elements, counting each <use>")
        if self._numbers > MAX_NUMBERS:
            raise over_limit(MAX_NUMBERS, "numbers in its shapes")

    def _used(self, use: Element) -> list[Element]:
        """What a `use` shows. A link to anything outside the file shows nothing."""
        link = use.get("href", "").strip()
        target = self._by_id.get(link[1:]) if link.startswith("#") else None
        if target is None or target.tag not in ("symbol", "svg"):
            return [] if target is None else [target]
        size = {key: use.attrib[key] for key in ("width", "height") if key in use.attrib}
        viewport = Element("svg", target.attrib | size)
        viewport.extend(target)
        return [viewport]

    def _placing(self, element: Element) -> Any:
        """The move, and the scaling to a `viewBox`, that `use` or an inner `svg` makes."""
        own = self._lengths(element)
        x, y = own.get("x", 0), own.get("y", 0)
        box = svgelements.Viewbox(element.get("viewBox"))
        if not (box.width and box.height):
            return svgelements.Matrix.translate(x, y)
        size = own.get("width", self._size[0]), own.get("height", self._size[1])
        view = box.x, box.y, box.width, box.height
        aspect = element.get("preserveAspectRatio")
        return svgelements.Matrix(box.viewbox_transform(x, y, *size, *view, aspect))

    def _lengths(self, element: Element) -> dict[str, float]:
        def in_user_units(text: str, side: int) -> float:
            length = svgelements.Length(text.strip())
            return float(length.value(ppi=_DPI, relative_length=self._size[side], font_size=16))

        given = _LENGTHS.keys() & element.attrib.keys()
        return {key: in_user_units(element.attrib[key], _LENGTHS[key]) for key in given}

    def _shape(self, element: Element, style: Mapping[str, str], matrix: Any) -> Shape:
        data = {key: element.attrib[key] for key in ("d", "points") if key in element.attrib}
        if found := re.search(r"nan|inf|undefined|null", "".join(data.values()), re.IGNORECASE):
            raise TangramError(
                f"a <{element.tag}> has {quoted(found[0])} for a number", "Give finite numbers."
            )
        segments = _SHAPES[element.tag](data | self._lengths(element)).segments(False)
        turn = np.array([[matrix.a, matrix.b], [matrix.c, matrix.d]], float)
        shift = np.array([matrix.e, matrix.f], float)
        paths = [np.array(path, float) @ turn + shift for path in _flattened(segments)]
        if not all((np.abs(path) <= MAX_COORDINATE).all() for path in paths):
            raise TangramError(
                f"a <{element.tag}> has a point out of range",
                f"Give finite numbers, up to {MAX_COORDINATE:g}.",
            )
        fill = "" if _is_faint(style.get("fill-opacity")) else _colour(style, "fill")
        width = svgelements.Length(style.get("stroke-width", "1")).value(
            ppi=_DPI, font_size=16, relative_length=self._size[0]
        )
        is_even_odd = style.get("fill-rule") == "evenodd"
        return Shape(
            paths,
            fill,
            _colour(style, "stroke"),
            is_even_odd,
            width * scale_of(turn) if _colour(style, "stroke") else 0,
        )


def _flattened(segments: Any) -> list[list[tuple[float, float]]]:
    paths: list[list[tuple[float, float]]] = []
    for segment in segments:
        if isinstance(segment, svgelements.Move) or not paths:
            paths.append([])
        if isinstance(segment, svgelements.Curve):
            count = _CURVE_POINTS * max(1, round(abs(getattr(segment, "sweep", 0)) * 2 / np.pi))
            paths[-1] += [(x, y) for x, y in segment.npoint(np.arange(1, count) / count)]
        paths[-1].append((segment.end.x, segment.end.y))
    return [path for path in paths if len(path) > 1]


def _is_faint(opacity: str | None) -> bool:
    return bool(opacity) and svgelements.Length(opacity).value(relative_length=1) < FAINT


def _colour(style: Mapping[str, str], key: str) -> str:
    value = style.get(key, "none").lower()
    if value == "currentcolor":
        value = style.get("color", "black").lower()
    if "url(" in value or "var(" in value:
        return "#808080"
    colour = svgelements.Color(value)
    return "" if colour.value is None or colour.opacity < FAINT else str(colour.hexrgb)
