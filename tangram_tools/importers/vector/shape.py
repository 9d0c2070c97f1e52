"""One painted shape of a drawing, and the ground that it covers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiLineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polygonize

from tangram_tools.geometry.rings import MAX_RINGS, check_size, repaired
from tangram_tools.importers.vector.limits import over_limit, refuse_scribble

Points = NDArray[np.float64]
"""Rows of (x, y). A path that is closed ends where it starts."""
Matrix = NDArray[np.float64]
"""3 × 3, for columns of (x, y, 1)."""

WHITE = "#ffffff"
UNKNOWN_COLOUR = "#7b5e91"
"""Stands for the colours of an image or a pattern: it is unlike any usual paper or ink."""
FAINT = 0.1
"""Anything less opaque than this is hidden."""
CURVE_POINTS = 8
"""Points along one Bézier curve, and along each quarter turn of an arc."""
_ALIKE = 3
"""Levels, of 255, within which the eye takes two colours for one."""


@dataclass(frozen=True, eq=False)
class Shape:
    """In the drawing's own coordinates, with y down."""

    paths: list[Points]
    fill: str
    """As "#rrggbb", or "" for none."""
    stroke: str = ""
    even_odd: bool = False
    stroke_width: float = 0.0
    cap: Literal["flat", "round", "square"] = "flat"
    join: Literal["mitre", "round", "bevel"] = "mitre"
    opacity: float = 1.0
    """That of its fill, or of its stroke if it has none."""
    clip: BaseGeometry | None = None
    """The only ground on which it shows, if there is any such limit."""
    doubt: str = ""
    """What about it we cannot work out, as a message names it."""

    @cached_property
    def ground(self) -> BaseGeometry:
        """What its fill covers."""
        return self._clipped(filled(self.paths, self.even_odd) if self.fill else Polygon())

    @cached_property
    def line(self) -> BaseGeometry:
        """The middle of its stroke."""
        line = MultiLineString(self.paths if self.stroke else None)
        return line if self.clip is None or self.clip.covers(line) else line & self.clip

    @cached_property
    def band(self) -> BaseGeometry:
        """What its stroke covers."""
        line = MultiLineString(self.paths if self.stroke else None)
        radius = self.stroke_width / 2
        return self._clipped(line.buffer(radius, cap_style=self.cap, join_style=self.join))

    @cached_property
    def span(self) -> float:
        return float(np.ptp(np.vstack(self.paths), axis=0).max())

    def moved(self, matrix: Matrix) -> "Shape":
        move = partial(transformed, matrix=matrix)
        return replace(
            self,
            paths=list(map(move, self.paths)),
            stroke_width=self.stroke_width * scale_of(matrix),
            clip=None if self.clip is None else repaired(shapely.transform(self.clip, move)),
        )

    def _clipped(self, ground: BaseGeometry) -> BaseGeometry:
        if self.clip is None or self.clip.covers(ground):
            return ground
        return repaired(ground & self.clip)


def filled(paths: Sequence[Points], even_odd: bool) -> BaseGeometry:
    """The ground within paths, by a fill rule."""
    rings = [np.vstack([path, path[:1]]) for path in paths if len(path) > 2]
    check_size(sum(map(len, rings)))
    if len(rings) == 1 and (simple := Polygon(rings[0])).is_valid:
        return simple
    refuse_scribble(rings)
    borders = shapely.union_all([LineString(ring) for ring in rings])
    faces = list(polygonize(borders))
    if len(faces) > 4 * MAX_RINGS:
        raise over_limit(4 * MAX_RINGS, "faces in one path")
    closed = [ring @ np.array([1, 1j]) for ring in rings]
    starts = np.concatenate([path[:-1] for path in closed] or [[]])
    ends = np.concatenate([path[1:] for path in closed] or [[]])

    def is_filled(face: Polygon) -> bool:
        spot = complex(*face.representative_point().coords[0])
        winding = round(np.angle((ends - spot) * (starts - spot).conj()).sum() / (2 * np.pi))
        return bool(winding % 2 if even_odd else winding)

    return shapely.union_all(list(filter(is_filled, faces)))


def within(clip: BaseGeometry | None, other: BaseGeometry | None) -> BaseGeometry | None:
    """What two clips leave. None is no limit."""
    if clip is None or other is None:
        return other if clip is None else clip
    return repaired(clip & other)


def matrix_of(a: float, b: float, c: float, d: float, e: float, f: float) -> Matrix:
    """From six numbers in the order of SVG and PDF."""
    return np.array([[a, c, e], [b, d, f], [0, 0, 1]], float)


def transformed(points: Points, matrix: Matrix) -> Points:
    return points @ matrix[:2, :2].T + matrix[:2, 2]


def scale_of(matrix: Matrix) -> float:
    return float(abs(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0]) ** 0.5)


def box_path(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array(
        [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], float
    )


def levels_of(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def are_alike(colour: str, other: str) -> bool:
    pairs = zip(levels_of(colour), levels_of(other), strict=True)
    return all(abs(level - its) <= _ALIKE for level, its in pairs)
