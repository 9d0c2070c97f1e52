"""Write a drawing as SVG, at its true size in millimetres."""

import base64
import hashlib
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, tostring

import svgwrite

from tangram_tools.drawing.marks import (
    Drawing,
    GroupMark,
    Mark,
    PathMark,
    PictureMark,
    Stamp,
    StampsMark,
    Subpath,
    decimal,
    to_hundredths,
)
from tangram_tools.geometry.plane import Point

_CURVES = {2: "Q", 3: "C"}
"""The command for a curve, by its number of points."""


def svg(drawing: Drawing) -> str:
    return _SvgFile(drawing).text()


@lru_cache(maxsize=2048)  # letters, and the cells of a card's two sides, repeat
def _path_data(subpaths: tuple[Subpath, ...]) -> str:
    steps = []
    for start, segments, closed in subpaths:
        steps.append("M" + to_hundredths(start))
        steps += [
            _CURVES[len(segment)] + " ".join(map(to_hundredths, segment))
            if isinstance(segment, tuple)
            else "L" + to_hundredths(segment)
            for segment in segments
        ]
        steps.append("Z" if closed else "")
    return "".join(steps)


class _Use(NamedTuple):
    """A faster stand-in for svgwrite's <use> element, of which a page has one for each letter."""

    key: str
    x: int = 0
    y: int = 0

    @lru_cache(maxsize=8192)  # noqa: B019 (it is a small value)
    def get_xml(self) -> Element:
        shift = {axis: str(by) for axis, by in (("x", self.x), ("y", self.y)) if by}
        return Element("use", {**shift, "xlink:href": f"#{self.key}"})


class _SvgFile:
    def __init__(self, drawing: Drawing) -> None:
        width, height = map(decimal, drawing.size)
        self._svg = svgwrite.Drawing(
            size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
        )
        self._svg["stroke-linejoin"] = "round"
        self._defined: set[str] = set()
        self._svg.elements += map(self._element, drawing.marks)

    def text(self) -> str:
        return tostring(self._svg.get_xml(), "unicode")  # svgwrite's own goes through bytes, slowly

    def _element(self, mark: Mark) -> Any:
        match mark:
            case PathMark():
                return self._svg.path(_path_data(mark.subpaths), **_paint(mark))
            case StampsMark():
                group = self._group(mark.at, 0, mark.scale, fill=mark.fill, aria_label=mark.text)
                group.elements += map(self._stamp, mark.stamps)
            case PictureMark():
                group = self._group(mark.at, 0, mark.scale)
                group.add(self._picture(mark))
            case GroupMark():
                names = {"id": mark.name, "aria_label": mark.label}
                group = self._group(mark.at, mark.turn, mark.scale, **names)
                group.elements += map(self._element, mark.marks)
        return group

    def _group(self, at: Point, turn: float, scale: float, **attributes: str) -> Any:
        """Make a <g> element. svgwrite leaves out any attribute that is empty."""
        steps = [f"translate({decimal(at.real)} {decimal(at.imag)})"] if at else []
        steps += [f"rotate({decimal(turn)})"] if turn else []
        steps += [f"scale({decimal(scale, 6)})"] if scale != 1 else []
        return self._svg.g(transform=" ".join(steps), **attributes)

    def _stamp(self, stamp: Stamp) -> _Use:
        if stamp.key not in self._defined:
            self._defined.add(stamp.key)
            self._svg.defs.add(self._svg.path(_path_data(stamp.subpaths), id=stamp.key))
        return _Use(stamp.key, stamp.x, stamp.y)

    def _picture(self, mark: PictureMark) -> _Use:
        key = "p" + hashlib.sha256(mark.picture.png).hexdigest()[:9]
        if key not in self._defined:
            self._defined.add(key)
            data = "data:image/png;base64," + base64.b64encode(mark.picture.png).decode()
            self._svg.defs.add(self._svg.image(data, size=mark.picture.size, id=key))
        return _Use(key)


def _paint(mark: PathMark) -> dict[str, str]:
    if mark.pen is None:
        return {"fill": mark.fill}
    return {
        "fill": mark.fill,
        "stroke": mark.pen.colour,
        "stroke_width": decimal(mark.pen.width),
        "stroke_dasharray": " ".join(map(decimal, mark.pen.dashes)),
    }
