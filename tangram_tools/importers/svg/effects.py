"""Clip paths, masks, filters and blends: what an element does to the shapes within it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.rings import repaired
from tangram_tools.importers.svg import values
from tangram_tools.importers.svg.outlines import attribute_length, resolved
from tangram_tools.importers.svg.properties import ComputedStyle
from tangram_tools.importers.svg.transforms import Bounds
from tangram_tools.importers.svg.tree import SvgTree
from tangram_tools.importers.svg.values import CssLength, InvalidError, Tokens
from tangram_tools.messages import Message, msg
from tangram_tools.shapes import (
    FAINT,
    OPAQUE,
    UNKNOWN_COLOUR,
    Shape,
    filled,
    levels_of,
    refuse_scribble,
    unsupported,
    within,
)

Role = Literal["paint", "clip", "mask"]

_LUMINANCE = np.array([0.2125, 0.7154, 0.0721]) / 255
_MASK_REGION = {"x": -10, "y": -10, "width": 120, "height": 120}
"""A mask's default region, in percent."""
_DARKENING_OPACITY = 0.8
"""A blend that only darkens hides nothing beneath it, so it is treated as this opacity."""


class Effects(NamedTuple):
    """The effects of one element, in its own coordinates."""

    tree: SvgTree
    style: ComputedStyle
    view: Bounds
    drawn: Callable[[Element, Role, Bounds | None], list[Shape]]
    """Returns the shapes in a clip path or mask. With a box, coordinates are fractions of it."""

    def applied(self, shapes: list[Shape]) -> list[Shape]:
        style, blend = self.style, self.style["mix-blend-mode"]
        if style["filter"] and not self._is_shadow(style["filter"]):
            shapes = _recoloured(shapes, msg("a filter"))
        if blend not in ("normal", "multiply", "darken"):
            shapes = _recoloured(shapes, msg("the blend mode {mode}", mode=blend))
        if (opacity := style["opacity"] * (1 if blend == "normal" else _DARKENING_OPACITY)) < 1:
            shapes = [replace(shape, opacity=shape.opacity * opacity) for shape in shapes]
        if style["mask"]:
            shapes = self._masked(shapes)
        return self.clipped(shapes, bounding_box(shapes)) if style["clip-path"] else shapes

    def clipped(self, shapes: list[Shape], box: Bounds) -> list[Shape]:
        tokens = self.style["clip-path"]
        if not tokens or not shapes:
            return shapes
        if not (link := values.link(tokens[0])):
            return self._cut_by_polygon(shapes, tokens)
        path = self.tree.target(link.address, "clipPath")
        if path is None or self.tree.style_in_place(path)["display"] == "none":
            return shapes
        is_relative = path.get("clipPathUnits") == "objectBoundingBox"
        parts = self.drawn(path, "clip", box if is_relative else None)
        parts = self._replace(style=self.tree.style_in_place(path)).clipped(parts, box)
        if any(part.unsupported for part in parts):
            return _as_unsupported(shapes, msg("text or an image as a clip path"))
        refuse_scribble([points for part in parts for points in part.paths])
        return cut(shapes, shapely.union_all([part.ground for part in parts]))

    def _cut_by_polygon(self, shapes: list[Shape], tokens: Tokens) -> list[Shape]:
        functions = [token for token in tokens if token.type == "function"]
        if [function.lower_name for function in functions] != ["polygon"]:
            return _as_unsupported(shapes, msg("a CSS clip-path other than polygon() or url()"))
        words = set(map(values.word, tokens))
        box = self.view._replace(x=0, y=0) if "view-box" in words else bounding_box(shapes)
        if not words & {"view-box", "fill-box"} and any(shape.stroke for shape in shapes):
            return _as_unsupported(shapes, msg("a CSS clip-path on a shape with a stroke"))
        parts = values.between_commas(functions[0].arguments)
        rule = values.word(parts.pop(0)[0]) if len(parts[0]) == 1 else ""
        try:
            pairs = [zip("xy", map(values.length, part), strict=True) for part in parts]
            points = [[resolved(*each, self.style, box) for each in pair] for pair in pairs]
        except (InvalidError, ValueError):
            raise unsupported(msg("a clip-path polygon() that is not valid")) from None
        ring = np.array(points).reshape(-1, 2) + box[:2]
        return cut(shapes, filled([ring], rule == "evenodd"))

    def _masked(self, shapes: list[Shape]) -> list[Shape]:
        link = values.link(self.style["mask"][0])
        if not link or len(self.style["mask"]) > 1 or not link.address.startswith("#"):
            return _as_unsupported(shapes, msg("a CSS mask"))
        mask, box = self.tree.target(link.address, "mask"), bounding_box(shapes)
        if mask is None or self.tree.style_in_place(mask)["display"] == "none":
            return _as_unsupported(shapes, msg("a mask that is missing"))
        is_relative = mask.get("maskContentUnits") == "objectBoundingBox"
        parts = self.drawn(mask, "mask", box if is_relative else None)
        if feature := next((part.unsupported for part in parts if part.unsupported), None):
            return _as_unsupported(shapes, msg("a mask with {feature}", feature=feature))
        is_alpha = self.tree.style_in_place(mask)["mask-type"] == "alpha"
        return cut(shapes, _let_through(parts, is_alpha) & self._region(mask, box))

    def _region(self, mask: Element, box: Bounds) -> Polygon:
        is_relative = mask.get("maskUnits") != "userSpaceOnUse"
        whole = Bounds(0, 0, 1, 1) if is_relative else self.view
        given = {n: attribute_length(mask, n, CssLength(at, "%")) for n, at in _MASK_REGION.items()}
        x, y, width, height = (resolved(*each, self.style, whole) for each in given.items())
        if is_relative:
            x, y = box.x + x * box.width, box.y + y * box.height
            width, height = width * box.width, height * box.height
        return shapely.box(*Bounds(x, y, width, height).bounds)

    def _is_shadow(self, tokens: Tokens) -> bool:
        """Whether a filter only adds a soft shadow, and leaves the shapes themselves unchanged."""
        if not (link := values.link(tokens[0])):
            return all(getattr(token, "lower_name", "") == "drop-shadow" for token in tokens)
        element = self.tree.target(link.address, "filter")
        if element is None or len(tokens) > 1 or not len(element):
            return element is None and len(tokens) == 1
        last = list(element.iter())[-1]
        is_soft = any(each.get("stdDeviation", "0").strip("0. ") for each in element)
        is_on_top = last.tag in ("feMergeNode", "feBlend") and last.get("in") == "SourceGraphic"
        return is_soft and (is_on_top or [each.tag for each in element] == ["feDropShadow"])


def bounding_box(shapes: Sequence[Shape]) -> Bounds:
    paths = [path for shape in shapes if not shape.is_caption for path in shape.paths]
    points = np.vstack(paths or [np.zeros(2)])
    return Bounds(*points.min(axis=0).tolist(), *np.ptp(points, axis=0).tolist())


def cut(shapes: Sequence[Shape], clip: BaseGeometry) -> list[Shape]:
    clip = repaired(clip)
    return [replace(shape, clip=within(shape.clip, clip)) for shape in shapes]


def _let_through(parts: Sequence[Shape], is_alpha: bool) -> BaseGeometry:
    """The area in which a mask is light enough to show what is under it."""
    refuse_scribble([points for part in parts for points in part.paths])
    clear: BaseGeometry = Polygon()
    for part in parts:
        for ground, colour in ((part.ground, part.fill), (part.band, part.stroke)):
            light = 1 if is_alpha or not colour else _LUMINANCE @ list(levels_of(colour))
            if light * part.opacity >= FAINT:
                clear |= ground
            elif part.opacity > OPAQUE:
                clear -= ground
    return clear


def _as_unsupported(shapes: Sequence[Shape], feature: Message) -> list[Shape]:
    return [replace(shape, unsupported=feature) for shape in shapes]


def _recoloured(shapes: Sequence[Shape], feature: Message) -> list[Shape]:
    return [
        replace(shape, fill=shape.fill and UNKNOWN_COLOUR, unsupported=feature) for shape in shapes
    ]
