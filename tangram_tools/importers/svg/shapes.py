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
from tangram_tools.importers.svg.properties import Style
from tangram_tools.importers.svg.transforms import Box, composed, fitted, shift, view_box
from tangram_tools.importers.svg.tree import Tree, meets_conditions
from tangram_tools.importers.svg.values import Length
from tangram_tools.importers.vector.limits import uninterpreted
from tangram_tools.importers.vector.shape import (
    FAINT,
    UNKNOWN_COLOUR,
    WHITE,
    Matrix,
    Shape,
    box_path,
    transformed,
)

_GROUPS = ("g", "a", "switch")
_SHOWN = (*SHAPES, *STAND_INS, *_GROUPS, "use", "svg")
_IN_A_CLIP = (*SHAPES, "text", "use")
_MOVES = ("translate", "rotate", "scale", "transform")
_WHOLE = Length(100, "%")
_WINDOW = Box(0, 0, 1000, 1000)
"""What percentages are of, if the drawing has no size of its own."""


class _Setting(NamedTuple):
    """What an element takes from where it stands."""

    style: Style
    view: Box
    scope: Element
    """The document, or the element that the nearest `use` shows."""
    role: Role = "paint"
    depth: int = 0


class Drawing:
    def __init__(self, document: Element, root: Element) -> None:
        self._tree, self._root = Tree(document), root
        self._style = style = self._tree.style_in_place(root)
        if any(style[name] for name in _MOVES):
            raise uninterpreted("a transform on the outermost <svg>")
        port = box_of(style, _WINDOW, _WHOLE)._replace(x=0, y=0)
        has_size = all(style[side] and style[side].unit != "%" for side in ("width", "height"))
        view = view_box(root.get("viewBox", ""))
        self._view = view or port
        _check_range([*port, *self._view])
        self.page = shapely.box(*self._view.bounds) if view or has_size else Polygon()
        """What a browser shows of the plane. It is empty if that depends on the window."""
        if view and has_size and min(*port[2:], *view[2:]) > 1 / MAX_COORDINATE:
            fit = fitted(view, port, root.get("preserveAspectRatio", ""))
            back = np.linalg.inv(fit).astype(float)
            self.page = Polygon(transformed(box_path(*port.bounds), back))

    def shapes(self) -> list[Shape]:
        if self._style["display"] == "none":
            return []
        setting = _Setting(self._style, self._view, self._tree.document)
        shapes = self._with_effects(self._children(list(self._root), setting), setting)
        shown = [
            shape for shape in shapes if shape.opacity >= FAINT and (shape.fill or shape.stroke)
        ]
        background = actual(self._style["background-color"], self._style)
        if shown and background.code and background.alpha >= FAINT:
            x, y, width, height = bounding_box(shown)
            around = (x - width, y - height, x + 2 * width, y + 2 * height)
            bounds = self.page.bounds if self.page else around
            shown.insert(0, Shape([box_path(*bounds)], background.code))
        return shown

    def _children(self, children: list[Element], setting: _Setting) -> list[Shape]:
        return [shape for child in children for shape in self._shown(child, setting)]

    def _shown(self, element: Element, outer: _Setting, user: Style | None = None) -> list[Shape]:
        """In its parent's coordinates, unpainted ones too. `user` is a `use` that shows it."""
        self._tree.count_element(outer.depth)
        tags = _IN_A_CLIP if outer.role == "clip" else (*_SHOWN, "symbol") if user else _SHOWN
        if element.tag not in tags or not meets_conditions(element):
            return []
        style = self._tree.style(element, outer.style, outer.scope)
        if style["display"] == "none":
            return []
        setting = outer._replace(style=style, depth=outer.depth + 1)
        if element.tag in ("svg", "symbol"):
            return self._transformed(self._in_viewport(element, setting, user), setting)
        shapes = self._with_effects(self._content(element, setting), setting)
        if element.tag == "use":  # its x and y move its clip path too
            shapes = _moved(shapes, shift(*box_of(style, outer.view)[:2]))
        return self._transformed(shapes, setting)

    def _content(self, element: Element, setting: _Setting) -> list[Shape]:
        if element.tag == "use":
            target = self._tree.target(element.get("href", ""))
            if target is None:
                return []
            return self._shown(target, setting._replace(scope=target), setting.style)
        if element.tag == "switch":
            choices = [each for each in element if ":" not in each.tag and meets_conditions(each)]
            return self._children(choices[:1], setting)
        if element.tag in _GROUPS:
            return self._children(list(element), setting)
        shapes = self._leaf(element, setting)
        _check_range(np.vstack([(0, 0), *(path for shape in shapes for path in shape.paths)]))
        is_visible = setting.style["visibility"] == "visible"
        return shapes if is_visible else [Shape(shape.paths, "") for shape in shapes]

    def _leaf(self, element: Element, setting: _Setting) -> list[Shape]:
        style, view, role = setting.style, setting.view, setting.role
        if element.tag in STAND_INS:
            if role != "paint":
                return [Shape([box_path(*view.bounds)], UNKNOWN_COLOUR, doubt=f"<{element.tag}>")]
            return list(stand_in(element, style, view))
        self._tree.count_shape(data_of(element, style))
        if not (paths := paths_of(element, style, view)):
            return []
        if role == "clip":
            return [Shape(paths, WHITE, even_odd=style["clip-rule"] == "evenodd")]
        shape = painted(self._tree, paths, style, view, role == "mask")
        has_corners = element.tag not in ("rect", "circle", "ellipse")
        return [shape, *(markers(self._tree, paths, style, view) if has_corners else ())]

    def _in_viewport(self, element: Element, setting: _Setting, user: Style | None) -> list[Shape]:
        size = {side: user[side] for side in ("width", "height") if user and user[side]}
        port = box_of({**setting.style, **size}, setting.view, _WHOLE)
        view = view_box(element.get("viewBox", "")) or port._replace(x=0, y=0)
        if min(port.width, port.height) <= 0:
            return []
        shapes = self._children(list(element), setting._replace(view=view))
        shapes = self._with_effects(shapes, setting)
        shapes = _moved(shapes, fitted(view, port, element.get("preserveAspectRatio", "")))
        if setting.style["overflow"] in ("visible", "auto"):
            return shapes
        return cut(shapes, shapely.box(*port.bounds))

    def _with_effects(self, shapes: list[Shape], setting: _Setting) -> list[Shape]:
        effects = Effects(self._tree, setting.style, setting.view, partial(self._held, setting))
        return effects.applied(shapes) if shapes else []

    def _held(self, outer: _Setting, holder: Element, role: Role, box: Box | None) -> list[Shape]:
        """What a clip path or a mask holds."""
        self._tree.count_element(outer.depth)
        style = self._tree.style_in_place(holder)
        setting = _Setting(style, outer.view, self._tree.document, role, outer.depth + 1)
        shapes = self._children(list(holder), setting)
        shapes = _moved(shapes, box.matrix) if box else shapes
        return self._transformed(shapes, setting) if role == "clip" else shapes

    def _transformed(self, shapes: list[Shape], setting: _Setting) -> list[Shape]:
        style = setting.style
        steps = [step for name in _MOVES for step in style[name]]
        if not steps or not shapes:
            return shapes
        box = setting.view._replace(x=0, y=0)
        if style["transform-box"] != "view-box":
            box = bounding_box(shapes)
        if style["transform-box"] in ("stroke-box", "border-box"):
            rim = max(shape.stroke_width for shape in shapes) / 2
            box = Box(box.x - rim, box.y - rim, box.width + 2 * rim, box.height + 2 * rim)
        matrix = composed(steps, style["transform-origin"], box, style["font-size"].number)
        return _moved(shapes, matrix)


def _moved(shapes: list[Shape], matrix: Matrix) -> list[Shape]:
    corners = box_path(*bounding_box(shapes).bounds)
    _check_range(transformed(corners, matrix))
    return [shape.moved(matrix) for shape in shapes] if np.linalg.det(matrix) else []


def _check_range(numbers: ArrayLike) -> None:
    if not (np.abs(numbers) <= MAX_COORDINATE).all():
        raise TangramError(
            "a number in it is out of range", f"Give finite numbers, up to {MAX_COORDINATE:g}."
        )
