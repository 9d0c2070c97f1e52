"""A vector drawing as painted shapes, with its limits. The SVG and PDF readers both give this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiLineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polygonize

from tangram_tools.errors import Code, TangramError
from tangram_tools.geometry.rings import MAX_RINGS, check_size, polygons_of, repaired
from tangram_tools.messages import Message, msg
from tangram_tools.pictures import Bitmap

Polyline = NDArray[np.float64]
"""Rows of (x, y). A path that is closed ends where it starts."""
Matrix = NDArray[np.float64]
"""3 × 3, for columns of (x, y, 1)."""

WHITE = "#ffffff"
UNKNOWN_COLOUR = "#7b5e91"
"""Stands for the colours of an image or a pattern, and is unlike any usual paper or ink."""
FAINT = 0.05
"""Anything less opaque than this is hidden. GeoGebra fills its polygons at 0.098."""
OPAQUE = 0.9
"""Anything more opaque than this hides what is under it."""
CURVE_POINTS = 18
"""Points along one Bézier curve, and along each quarter turn of an arc: as on a piece."""
MAX_SHAPES = 4000
MAX_NUMBERS = 200_000
"""The limit on numbers and path commands in a drawing, counting each copy of a shape."""
MAX_TANGLE = 400_000
"""The limit on pairs of sides whose boxes overlap. A sheet of nine cards has under a tenth of
it."""
_ALIKE = 3
"""Two colours look the same if each channel is within this many levels, of 255."""


@dataclass(frozen=True, eq=False)
class Shape:
    """Paths with their fill and stroke, in the drawing's own coordinates, with y down."""

    paths: list[Polyline]
    fill: str
    """The fill's colour as "#rrggbb", or "" for none."""
    stroke: str = ""
    even_odd: bool = False
    stroke_width: float = 0.0
    cap: Literal["flat", "round", "square"] = "flat"
    join: Literal["mitre", "round", "bevel"] = "mitre"
    opacity: float = 1.0
    """The opacity of the fill, or of the stroke if there is no fill."""
    clip: BaseGeometry | None = None
    """The area that the shape is clipped to; None if it is not clipped."""
    unsupported: Message | None = None
    """The feature, such as a filter, that keeps us from working out exactly what it paints."""
    is_caption: bool = False
    """Whether it paints nothing, and only marks where some words are written."""

    @cached_property
    def ground(self) -> BaseGeometry:
        """What its fill covers."""
        return self._clipped(filled(self.paths, self.even_odd) if self.fill else Polygon())

    @cached_property
    def line(self) -> BaseGeometry:
        """The centre line of its stroke."""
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


class VectorDrawing(NamedTuple):
    """One page, in its own coordinates, with y down."""

    shapes: list[Shape]
    """What shows of each shape, in the order of painting."""
    page: Polygon
    """Empty for a page without edges."""
    captions: Sequence[BaseGeometry]
    """A point on each run of words."""

    @classmethod
    def cut_to_page(cls, shapes: Sequence[Shape], page: Polygon) -> "VectorDrawing":
        """Clip shapes to the page. One that sticks out by under 2%, as tips do, is kept whole."""
        ample = page.buffer(0.02 * page.length / 4, join_style="mitre")
        shown, captions = [], []
        for shape in shapes:
            lines = MultiLineString(shape.paths)
            if shape.is_caption:
                captions.append(lines.centroid)
            elif page.is_empty or ample.covers(lines):
                shown.append(shape)
            elif page.intersects(lines.envelope):
                shown.append(replace(shape, clip=within(shape.clip, page)))
        return cls(shown, page, captions)

    def bitmap(self, side: int = 600) -> Bitmap:
        """What is painted on the page, with a small clear margin, about `side` pixels across."""
        grounds = [ground for shape in self.shapes for ground in (shape.ground, shape.band)]
        if all(shapely.is_empty(grounds)):
            return Bitmap(np.zeros((side, side, 4), np.uint8))
        frame: BaseGeometry = shapely.box(*shapely.total_bounds(grounds))
        frame = frame & self.page if (frame & self.page).area else frame
        left, top, right, bottom = frame.bounds
        pixel, margin = max(right - left, bottom - top) / side, side // 50
        size = (round(length / pixel) + 2 * margin for length in (right - left, bottom - top))
        shapes = [replace(shape, clip=within(shape.clip, frame)) for shape in self.shapes]
        return rasterised(shapes, complex(left, top) - (1 + 1j) * margin * pixel, pixel, *size)


def rasterised(
    shapes: Sequence[Shape], corner: complex, pixel: float, width: int, height: int
) -> Bitmap:
    """The shapes, painted in order on a clear background, without anti-aliasing."""
    from PIL import Image, ImageDraw

    image = Image.new("RGBa", (width, height))
    for shape in shapes:
        for ground, colour in ((shape.ground, shape.fill), (shape.band, shape.stroke)):
            if ground.is_empty:
                continue
            mask = Image.new("L", image.size)
            pen = ImageDraw.Draw(mask)
            for part in sorted(polygons_of(ground), key=lambda part: -part.envelope.area):
                for index, ring in enumerate(shapely.get_rings(part)):
                    points = (shapely.get_coordinates(ring) - (corner.real, corner.imag)) / pixel
                    level = 0 if index else round(255 * shape.opacity)
                    pen.polygon(points.clip(-1e6, 1e6).ravel().tolist(), level)
            if box := mask.getbbox():
                image.paste((*levels_of(colour), 255), box, mask.crop(box))
    return Bitmap(np.asarray(image), pixel, corner)


class UnsupportedError(TangramError):
    """A drawing uses something that could change the figure, and that we do not work out."""


def unsupported(feature: Message) -> UnsupportedError:
    return UnsupportedError(
        msg(
            "the drawing uses {feature}, which is not read and could change the figure",
            feature=feature,
        ),
        msg("Remove it, or export the drawing as PNG."),
    )


def over_limit(limit: int, things: Message) -> TangramError:
    return TangramError(
        msg("the drawing is over the limit of {limit:,} {things}", limit=limit, things=things),
        msg("Save the figure alone, as plain SVG."),
        code=Code.OVER_LIMIT,
    )


def refuse_scribble(paths: Sequence[Polyline]) -> None:
    """Refuse paths with too many crossings, as each costs time and memory in an overlay."""
    if sum(map(len, paths)) ** 2 <= MAX_TANGLE:
        return
    ends = np.vstack([np.stack([path, np.roll(path, 1, axis=0)], axis=1) for path in paths])
    edges = np.asarray(shapely.linestrings(ends))
    tree, pairs = shapely.STRtree(edges), 0
    for batch in np.array_split(edges, len(edges) // 20 + 1):
        pairs += tree.query(batch).shape[1] - 3 * len(batch)  # not itself, nor its neighbours
        if pairs > MAX_TANGLE:
            raise over_limit(MAX_TANGLE, msg("pairs of overlapping sides"))


def filled(paths: Sequence[Polyline], even_odd: bool) -> BaseGeometry:
    """The area that paths enclose, by the even-odd or the non-zero fill rule."""
    rings = [np.vstack([path, path[:1]]) for path in paths if len(path) > 2]
    check_size(sum(map(len, rings)))
    if len(rings) == 1 and (simple := Polygon(rings[0])).is_valid:
        return simple
    refuse_scribble(rings)
    borders = shapely.union_all([LineString(ring) for ring in rings])
    faces = list(polygonize(borders))
    if len(faces) > 4 * MAX_RINGS:
        raise over_limit(4 * MAX_RINGS, msg("faces in one path"))
    closed = [ring @ np.array([1, 1j]) for ring in rings]
    starts = np.concatenate([path[:-1] for path in closed] or [[]])
    ends = np.concatenate([path[1:] for path in closed] or [[]])

    def is_filled(face: Polygon) -> bool:
        spot = complex(*face.representative_point().coords[0])
        winding = round(np.angle((ends - spot) * (starts - spot).conj()).sum() / (2 * np.pi))
        return bool(winding % 2 if even_odd else winding)

    return shapely.union_all(list(filter(is_filled, faces)))


def within(clip: BaseGeometry | None, other: BaseGeometry | None) -> BaseGeometry | None:
    """The intersection of two clips, where None means no clip."""
    if clip is None or other is None:
        return other if clip is None else clip
    return repaired(clip & other)


def matrix_of(a: float, b: float, c: float, d: float, e: float, f: float) -> Matrix:
    """Build a matrix from six numbers, in the order that SVG and PDF give them."""
    return np.array([[a, c, e], [b, d, f], [0, 0, 1]], float)


def transformed(points: Polyline, matrix: Matrix) -> Polyline:
    return points @ matrix[:2, :2].T + matrix[:2, 2]


def scale_of(matrix: Matrix) -> float:
    return float(abs(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] * matrix[1, 0]) ** 0.5)


def box_path(left: float, top: float, right: float, bottom: float) -> Polyline:
    return np.array(
        [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], float
    )


def levels_of(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def are_alike(colour: str, other: str) -> bool:
    pairs = zip(levels_of(colour), levels_of(other), strict=True)
    return all(abs(level - its) <= _ALIKE for level, its in pairs)
