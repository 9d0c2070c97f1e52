"""What one element paints by itself: its fill and stroke, or a box in place of an image."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from tangram_tools.importers.svg import values
from tangram_tools.importers.svg.outlines import attribute_length, box_of, resolved
from tangram_tools.importers.svg.properties import ComputedStyle
from tangram_tools.importers.svg.transforms import Bounds
from tangram_tools.importers.svg.tree import SvgTree
from tangram_tools.importers.svg.values import CssColour, CssLength, CssLink
from tangram_tools.messages import Message, msg
from tangram_tools.shapes import (
    FAINT,
    UNKNOWN_COLOUR,
    WHITE,
    Polyline,
    Shape,
    are_alike,
    box_path,
    levels_of,
)

STAND_INS = ("image", "foreignObject", "text")
_GRADIENTS = ("linearGradient", "radialGradient")
_MOST_LINKS = 10
"""The most links that are followed from one gradient to another, in search of its stops."""
_SHAPE_LETTERS = re.compile(
    "[\u2580-\u25ff\u2b1b-\u2b2f\U0001f532-\U0001f53d\U0001f7e0-\U0001f7eb]"
)
"""Characters that are blocks, triangles and squares."""
_PICTURES = ("svg", "html:img", "html:canvas", "html:iframe", "html:object", "html:embed")
_CAPS: dict[str, Any] = {"butt": "flat", "round": "round", "square": "square"}


class _SvgPaint(NamedTuple):
    colour: str = ""
    opacity: float = 0.0
    unsupported: Message | None = None


def painted(
    tree: SvgTree, paths: list[Polyline], style: ComputedStyle, view: Bounds, is_mask: bool
) -> Shape:
    fill, stroke = (_paint(tree, style, name, is_mask) for name in ("fill", "stroke"))
    width = resolved("stroke-width", style["stroke-width"], style, view)
    if width <= 0 or _is_all_gaps(style):
        stroke = _SvgPaint()
    return Shape(
        paths,
        fill.colour,
        stroke.colour,
        even_odd=style["fill-rule"] == "evenodd",
        stroke_width=width if stroke.colour and style["vector-effect"] == "none" else 0,
        cap=_CAPS[style["stroke-linecap"]],
        join=style["stroke-linejoin"].replace("miter", "mitre"),
        opacity=(fill if fill.colour else stroke).opacity,
        unsupported=fill.unsupported or (None if fill.colour else stroke.unsupported),
    )


def _is_all_gaps(style: ComputedStyle) -> bool:
    dashes = [getattr(t, "value", 0) for t in style["stroke-dasharray"] if t.type != "literal"]
    are_pairs = len(dashes) % 2 == 0 and style["stroke-linecap"] == "butt"
    return are_pairs and not any(dashes[::2]) and any(dashes)


def _paint(tree: SvgTree, style: ComputedStyle, name: str, is_mask: bool) -> _SvgPaint:
    paint: CssColour | CssLink = style[name]
    feature = None
    if isinstance(paint, CssLink):
        server = tree.target(paint.address, "pattern", *_GRADIENTS)
        if server is None:
            paint = paint.fallback
        elif server.tag == "pattern":
            paint, feature = CssColour(UNKNOWN_COLOUR), msg("a <pattern>")
        else:
            paint, feature = _mean_of(_stops(tree, server), is_mask)
    colour = actual(paint, style)
    opacity = colour.alpha * style[f"{name}-opacity"]
    return (
        _SvgPaint(colour.code, opacity, feature)
        if colour.code and opacity >= FAINT
        else _SvgPaint()
    )


def actual(colour: CssColour, style: ComputedStyle) -> CssColour:
    """The colour, with `currentcolor` resolved."""
    own: CssColour = style["color"]
    return own if colour.code == "currentcolor" else colour


def _stops(tree: SvgTree, gradient: Element) -> list[tuple[str, CssColour]]:
    """The offset and colour of each of a gradient's stops."""
    for _ in range(_MOST_LINKS):
        other = None if len(gradient) else tree.target(gradient.get("href", ""), *_GRADIENTS)
        gradient = gradient if other is None else other
    stops = []
    for stop in gradient.findall("stop"):
        tree.count_element(0)
        style = tree.style_in_place(stop)
        code, alpha = actual(style["stop-color"], style)
        stops.append((stop.get("offset", ""), CssColour(code, alpha * style["stop-opacity"])))
    return stops


def _mean_of(stops: list[tuple[str, CssColour]], is_mask: bool) -> tuple[CssColour, Message | None]:
    """A gradient's mean colour, and an "unsupported" message if part of it may be invisible."""
    colours = [colour for _, colour in stops]
    if not any(colour.alpha >= FAINT for colour in colours):
        return CssColour(""), None
    levels = np.mean([list(levels_of(colour.code)) for colour in colours], axis=0)
    mean = CssColour(
        "#" + bytes(levels.round().astype(np.uint8)).hex(), max(c.alpha for c in colours)
    )
    is_split = any(offset == other for (offset, _), (other, _) in pairwise(stops))
    has_white = any(are_alike(colour.code, WHITE) for colour in colours)
    may_vanish = min(c.alpha for c in colours) < FAINT or is_mask or (is_split and has_white)
    return mean, msg("a gradient that fades out") if may_vanish and len(set(colours)) > 1 else None


def stand_in(element: Element, style: ComputedStyle, view: Bounds) -> Iterator[Shape]:
    """Yield a placeholder box for an image or the like. Plain text becomes a caption."""
    words = "".join(element.itertext()).strip()
    if element.tag == "text":
        size = max(style["font-size"].number, 1)
        x, y = (_first_place(element, name, style, view) for name in "xy")
        if _SHAPE_LETTERS.search(words):
            yield _unknown_box(
                Bounds(x, y - size, size * len(words), size), msg("text made of shapes")
            )
        elif len(words) > 2:
            yield Shape([box_path(x, y - size / 2, x + size / 2, y)], "", is_caption=True)
    elif element.tag == "image":
        yield _unknown_box(box_of(style, view, CssLength(100, "%")), msg("an <image>"))
    elif len(element) and (not words or any(each.tag in _PICTURES for each in element.iter())):
        yield _unknown_box(box_of(style, view), msg("a <foreignObject>"))


def _first_place(element: Element, name: str, style: ComputedStyle, view: Bounds) -> float:
    placed = next((each for each in element.iter() if name in each.attrib), element)
    return resolved(name, attribute_length(placed, name, CssLength(0)), style, view)


def markers(
    tree: SvgTree, paths: list[Polyline], style: ComputedStyle, view: Bounds
) -> Iterator[Shape]:
    """Yield a placeholder box for each marker. Arrowheads give boxes too small to matter."""
    for name, places in (("start", slice(1)), ("mid", slice(1, -1)), ("end", slice(-1, None))):
        address = style[f"marker-{name}"] and values.link(style[f"marker-{name}"][0])
        marker = tree.target(address.address, "marker") if address else None
        if marker is None or not len(marker):
            continue
        sides = (attribute_length(marker, f"marker{s}", CssLength(3)) for s in ("Width", "Height"))
        size = max(resolved("", side, style, view) for side in sides)
        if marker.get("markerUnits") != "userSpaceOnUse":
            size *= resolved("", style["stroke-width"], style, view)
        for x, y in np.vstack(paths)[places]:
            tree.count_shape("")
            yield _unknown_box(Bounds(x - size / 2, y - size / 2, size, size), msg("a <marker>"))


def _unknown_box(box: Bounds, feature: Message) -> Shape:
    return Shape([box_path(*box.bounds)], UNKNOWN_COLOUR, unsupported=feature)
