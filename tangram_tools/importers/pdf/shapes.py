"""The shapes that a page paints, in points and in the order of painting."""

import ctypes
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.messages import msg
from tangram_tools.shapes import (
    CURVE_POINTS,
    FAINT,
    MAX_NUMBERS,
    MAX_SHAPES,
    UNKNOWN_COLOUR,
    Matrix,
    Polyline,
    Shape,
    box_path,
    filled,
    matrix_of,
    over_limit,
    scale_of,
    transformed,
    within,
)

_LARGEST_LETTER = 100.0
"""Text larger than this, in points, is not hidden: it may be a figure set in a tangram font."""
_ALONG = np.arange(1, CURVE_POINTS + 1)[:, None] / CURVE_POINTS
_BEZIER = np.array([1, 3, 3, 1]) * _ALONG ** np.arange(4) * (1 - _ALONG) ** np.arange(3, -1, -1)
"""For each point along a Bézier curve, the weights of the four control points."""


class PdfDrawing:
    """A PDFium page, turned as it is shown, with y down."""

    def __init__(self, page: Any) -> None:
        turn = (1, -1j, -1, 1j)[page.get_rotation() // 90]
        self._matrix = matrix_of(turn.real, -turn.imag, -turn.imag, -turn.real, 0, 0)
        self._page, self._numbers = page, 0
        self.page = Polygon(transformed(box_path(*page.get_bbox()), self._matrix))

    def hide_words(self) -> None:
        """Hide text from later renderings, so that it is not read as part of a figure."""
        for each in self._page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            left, bottom, right, top = each.get_bounds()
            raw.FPDFPageObj_SetIsActive(each, min(right - left, top - bottom) > _LARGEST_LETTER)

    def shapes(self) -> list[Shape]:
        count = raw.FPDFPage_CountObjects(self._page)
        objects = (raw.FPDFPage_GetObject(self._page, index) for index in range(count))
        shapes, drawn = [], 0
        for shape in self._shapes(objects, self._matrix, None):
            shapes.append(shape)
            drawn += not shape.is_caption
            if drawn > MAX_SHAPES:
                raise over_limit(MAX_SHAPES, msg("shapes"))
        return [
            shape
            for shape in shapes
            if shape.paths and (shape.fill or shape.stroke or shape.is_caption)
        ]

    def _shapes(
        self, objects: Iterable[Any], outer: Matrix, clip: BaseGeometry | None
    ) -> Iterator[Shape]:
        for each in objects:
            kind = raw.FPDFPageObj_GetType(each)
            left, bottom, right, top = _asked(raw.FPDFPageObj_GetBounds, each, count=4)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                # Text this wide is a caption. Narrower text, such as a figure's number, is not.
                if right - left > 2 * (top - bottom):
                    box = transformed(box_path(left, bottom, right, top), outer)
                    yield Shape([box], "", is_caption=True)
                continue
            own = raw.FS_MATRIX(1, 0, 0, 1, 0, 0)
            raw.FPDFPageObj_GetMatrix(each, own)
            matrix = outer @ matrix_of(own.a, own.b, own.c, own.d, own.e, own.f)
            shown = self._clip(each, outer, clip)
            if kind == raw.FPDF_PAGEOBJ_FORM:
                indexes = range(raw.FPDFFormObj_CountObjects(each))
                parts = (raw.FPDFFormObj_GetObject(each, index) for index in indexes)
                yield from self._shapes(parts, matrix, shown)
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                yield self._shape(each, matrix, shown)
            else:
                box = transformed(box_path(left, bottom, right, top), outer)
                yield Shape([box], UNKNOWN_COLOUR, clip=shown, unsupported=msg("an image"))

    def _shape(self, path: Any, matrix: Matrix, clip: BaseGeometry | None) -> Shape:
        indexes = range(raw.FPDFPath_CountSegments(path))
        paths = self._paths((raw.FPDFPath_GetPathSegment(path, i) for i in indexes), matrix)
        rule, is_stroked = _asked(raw.FPDFPath_GetDrawMode, path, count=2, kind=ctypes.c_int)
        fill, fill_opacity = _colour(raw.FPDFPageObj_GetFillColor, path) if rule else ("", 0)
        stroke, opacity = _colour(raw.FPDFPageObj_GetStrokeColor, path) if is_stroked else ("", 0)
        [width] = _asked(raw.FPDFPageObj_GetStrokeWidth, path, count=1)
        return Shape(
            paths,
            fill,
            stroke,
            even_odd=rule == raw.FPDF_FILLMODE_ALTERNATE,
            stroke_width=width * scale_of(matrix) if stroke else 0,
            cap=("flat", "round", "square")[raw.FPDFPageObj_GetLineCap(path) % 3],
            join=("mitre", "round", "bevel")[raw.FPDFPageObj_GetLineJoin(path) % 3],
            opacity=fill_opacity if fill else opacity,
            clip=clip,
        )

    def _clip(self, each: Any, outer: Matrix, clip: BaseGeometry | None) -> BaseGeometry | None:
        own = raw.FPDFPageObj_GetClipPath(each)
        for number in range(raw.FPDFClipPath_CountPaths(own)):
            indexes = range(raw.FPDFClipPath_CountPathSegments(own, number))
            segments = (raw.FPDFClipPath_GetPathSegment(own, number, index) for index in indexes)
            clip = within(clip, filled(self._paths(segments, outer), even_odd=False))
        return clip

    def _paths(self, segments: Iterable[Any], matrix: Matrix) -> list[Polyline]:
        paths: list[list[Any]] = []
        controls = []
        for segment in segments:
            self._numbers += 2
            if self._numbers > MAX_NUMBERS:
                raise over_limit(MAX_NUMBERS, msg("numbers in its shapes"))
            kind = raw.FPDFPathSegment_GetType(segment)
            controls.append(_asked(raw.FPDFPathSegment_GetPoint, segment, count=2))
            if kind == raw.FPDF_SEGMENT_MOVETO or not paths:
                paths.append([controls.pop()])
            elif kind != raw.FPDF_SEGMENT_BEZIERTO:
                paths[-1].append(controls.pop())
            elif len(controls) == 3:
                paths[-1] += (_BEZIER @ [paths[-1][-1], *controls]).tolist()
                controls = []
            if raw.FPDFPathSegment_GetClose(segment) and paths[-1][-1] != paths[-1][0]:
                paths[-1].append(paths[-1][0])
        points = (transformed(np.array(path), matrix) for path in paths if len(path) > 1)
        return [path for path in points if np.isfinite(path).all()]


def _asked(
    getter: Callable[..., Any], of: Any, count: int, kind: Any = ctypes.c_float
) -> list[Any]:
    """Call a PDFium getter, and return the `count` numbers that it writes to its out-parameters."""
    numbers = [kind() for _ in range(count)]
    getter(of, *numbers)
    return [number.value for number in numbers]


def _colour(getter: Callable[..., Any], path: Any) -> tuple[str, float]:
    *levels, alpha = _asked(getter, path, count=4, kind=ctypes.c_uint)
    return ("" if alpha / 255 < FAINT else "#" + bytes(levels).hex()), alpha / 255
