"""The shapes that an SVG drawing shows, in its own user units and in the order of painting."""

from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely import Polygon

from tangram_tools.errors import TangramError
from tangram_tools.geometry.rings import MAX_COORDINATE
from tangram_tools.importers.svg.effects import Effects, Role, bounding_box, cut
from tangram_tools.importers.svg.leaves import STAND_INS, actual, markers, painted, stand_in
from tangram_tools.importers.svg.outlines import SHAPES, box_of, data_of, paths_of
from tangram_tools.importers.svg.properties import ComputedStyle
from tangram_tools.importers.svg.transforms import Bounds, composed, fitted, shift, view_box
from tangram_tools.importers.svg.tree import SvgTree, meets_conditions
from tangram_tools.importers.svg.values import CssLength
from tangram_tools.messages import msg
from tangram_tools.shapes import (
    FAINT,
    UNKNOWN_COLOUR,
    WHITE,
    Matrix,
    Shape,
    box_path,
    transformed,
    unsupported,
)

_GROUPS = ("g", "a", "switch")
_SHOWN = (*SHAPES, *STAND_INS, *_GROUPS, "use", "svg")
_IN_A_CLIP = (*SHAPES, "text", "use")
_MOVES = ("translate", "rotate", "scale", "transform")
_WHOLE = CssLength(100, "%")
_WINDOW = Bounds(0, 0, 1000, 1000)
"""The viewport that percentages refer to, if the drawing has no size of its own."""


class _Context(NamedTuple):
    """What an element inherits from its place in the drawing."""

    style: ComputedStyle
    view: Bounds
    scope: Element
    """The document, or the element that the nearest `use` shows."""
    role: Role = "paint"
    depth: int = 0


class SvgDrawing:
    def __init__(self, document: Element, root: Element) -> None:
        self._tree, self._root = SvgTree(document), root
        self._style = style = self._tree.style_in_place(root)
        if any(style[name] for name in _MOVES):
            raise unsupported(msg("a transform on the outermost <svg>"))
        port = box_of(style, _WINDOW, _WHOLE)._replace(x=0, y=0)
        has_size = all(style[side] and style[side].unit != "%" for side in ("width", "height"))
        view = view_box(root.get("viewBox", ""))
        self._view = view or port
        _check_range([*port, *self._view])
        self.page = shapely.box(*self._view.bounds) if view or has_size else Polygon()
        """The area that a browser shows. It is empty if that depends on the size of the window."""
        if view and has_size and min(*port[2:], *view[2:]) > 1 / MAX_COORDINATE:
            fit = fitted(view, port, root.get("preserveAspectRatio", ""))
            back = np.linalg.inv(fit).astype(float)
            self.page = Polygon(transformed(box_path(*port.bounds), back))

    def shapes(self) -> list[Shape]:
        if self._style["display"] == "none":
            return []
        context = _Context(self._style, self._view, self._tree.document)
        shapes = self._with_effects(self._children(list(self._root), context), context)
        shown = [
            shape
            for shape in shapes
            if shape.opacity >= FAINT and (shape.fill or shape.stroke or shape.is_caption)
        ]
        background = actual(self._style["background-color"], self._style)
        if shown and background.code and background.alpha >= FAINT:
            x, y, width, height = bounding_box(shown)
            around = (x - width, y - height, x + 2 * width, y + 2 * height)
            bounds = self.page.bounds if self.page else around
            shown.insert(0, Shape([box_path(*bounds)], background.code))
        return shown

    def _children(self, children: list[Element], context: _Context) -> list[Shape]:
        return [shape for child in children for shape in self._shown(child, context)]

    def _shown(
        self, element: Element, outer: _Context, user: ComputedStyle | None = None
    ) -> list[Shape]:
        """An element's shapes, painted or not, in its parent's coordinates.

        `user` is the style of the `use` element that refers to it, if there is one.
        """
        self._tree.count_element(outer.depth)
        tags = _IN_A_CLIP if outer.role == "clip" else (*_SHOWN, "symbol") if user else _SHOWN
        if element.tag not in tags or not meets_conditions(element):
            return []
        style = self._tree.style(element, outer.style, outer.scope)
        if style["display"] == "none":
            return []
        context = outer._replace(style=style, depth=outer.depth + 1)
        if element.tag in ("svg", "symbol"):
            return self._transformed(self._in_viewport(element, context, user), context)
        shapes = self._with_effects(self._content(element, context), context)
        if element.tag == "use":  # its x and y move its clip path too
            shapes = _moved(shapes, shift(*box_of(style, outer.view)[:2]))
        return self._transformed(shapes, context)

    def _content(self, element: Element, context: _Context) -> list[Shape]:
        if element.tag == "use":
            target = self._tree.target(element.get("href", ""))
            if target is None:
                return []
            return self._shown(target, context._replace(scope=target), context.style)
        if element.tag == "switch":
            choices = [each for each in element if ":" not in each.tag and meets_conditions(each)]
            return self._children(choices[:1], context)
        if element.tag in _GROUPS:
            return self._children(list(element), context)
        shapes = self._leaf(element, context)
        _check_range(np.vstack([(0, 0), *(path for shape in shapes for path in shape.paths)]))
        is_visible = context.style["visibility"] == "visible"
        return shapes if is_visible else [Shape(shape.paths, "") for shape in shapes]

    def _leaf(self, element: Element, context: _Context) -> list[Shape]:
        style, view, role = context.style, context.view, context.role
        if element.tag in STAND_INS:
            if role != "paint":
                return [
                    Shape(
                        [box_path(*view.bounds)],
                        UNKNOWN_COLOUR,
                        unsupported=msg("a <{tag}>", tag=element.tag),
                    )
                ]
            return list(stand_in(element, style, view))
        self._tree.count_shape(data_of(element, style))
        if not (paths := paths_of(element, style, view)):
            return []
        if role == "clip":
            return [Shape(paths, WHITE, even_odd=style["clip-rule"] == "evenodd")]
        shape = painted(self._tree, paths, style, view, role == "mask")
        has_corners = element.tag not in ("rect", "circle", "ellipse")
        return [shape, *(markers(self._tree, paths, style, view) if has_corners else ())]

    def _in_viewport(
        self, element: Element, context: _Context, user: ComputedStyle | None
    ) -> list[Shape]:
        size = {side: user[side] for side in ("width", "height") if user and user[side]}
        port = box_of({**context.style, **size}, context.view, _WHOLE)
        view = view_box(element.get("viewBox", "")) or port._replace(x=0, y=0)
        if min(port.width, port.height) <= 0:
            return []
        shapes = self._children(list(element), context._replace(view=view))
        shapes = self._with_effects(shapes, context)
        shapes = _moved(shapes, fitted(view, port, element.get("preserveAspectRatio", "")))
        if context.style["overflow"] in ("visible", "auto"):
            return shapes
        return cut(shapes, shapely.box(*port.bounds))

    def _with_effects(self, shapes: list[Shape], context: _Context) -> list[Shape]:
        effects = Effects(self._tree, context.style, context.view, partial(self._held, context))
        return effects.applied(shapes) if shapes else []

    def _held(
        self, outer: _Context, holder: Element, role: Role, box: Bounds | None
    ) -> list[Shape]:
        """The shapes inside a clip path or a mask."""
        self._tree.count_element(outer.depth)
        style = self._tree.style_in_place(holder)
        context = _Context(style, outer.view, self._tree.document, role, outer.depth + 1)
        shapes = self._children(list(holder), context)
        shapes = _moved(shapes, box.matrix) if box else shapes
        return self._transformed(shapes, context) if role == "clip" else shapes

    def _transformed(self, shapes: list[Shape], context: _Context) -> list[Shape]:
        style = context.style
        steps = [step for name in _MOVES for step in style[name]]
        if not steps or not shapes:
            return shapes
        box = context.view._replace(x=0, y=0)
        if style["transform-box"] != "view-box":
            box = bounding_box(shapes)
        if style["transform-box"] in ("stroke-box", "border-box"):
            rim = max(shape.stroke_width for shape in shapes) / 2
            box = Bounds(box.x - rim, box.y - rim, box.width + 2 * rim, box.height + 2 * rim)
        matrix = composed(steps, style["transform-origin"], box, style["font-size"].number)
        return _moved(shapes, matrix)


def _moved(shapes: list[Shape], matrix: Matrix) -> list[Shape]:
    corners = box_path(*bounding_box(shapes).bounds)
    _check_range(transformed(corners, matrix))
    return [shape.moved(matrix) for shape in shapes] if np.linalg.det(matrix) else []


def _check_range(numbers: ArrayLike) -> None:
    if not (np.abs(numbers) <= MAX_COORDINATE).all():
        raise TangramError(
            msg("a number in it is out of range"),
            msg("Give finite numbers, up to {limit:g}.", limit=MAX_COORDINATE),
        )
