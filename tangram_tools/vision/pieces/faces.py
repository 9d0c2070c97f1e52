"""The polygons in a picture or a drawing that may each be the top of a piece.

No one threshold parts a pale piece from a white table and also keeps a grainy piece whole. So a
picture is cut along its edges at many strengths, and the pieces' shapes choose among the results.
"""

import itertools
import math
from collections.abc import Iterator
from functools import partial, reduce

import cv2
import numpy as np
import shapely
from cv2.typing import MatLike
from numpy.typing import NDArray

from tangram_tools.geometry.curves import Contour, as_pairs
from tangram_tools.geometry.plane import Point, cross, meeting, signed_area
from tangram_tools.pictures import Pixels
from tangram_tools.vision.perspective import Numbers
from tangram_tools.vision.pieces.round_sides import with_round_sides
from tangram_tools.vision.pieces.seen import MAX_FACES, SeenFace
from tangram_tools.vision.pixels import LOGARITHM, SAME_COLOUR, colours_at, frame_of, thin_lines

_STRENGTHS = (100, 60, 36, 22, 14, 9, 6, 4)
"""The edge thresholds to try, as levels by which a colour changes across three pixels."""
_SMALLEST_SHARE = 1 / 12_000
"""The smallest patch, as a share of the picture: a small triangle whose figure spans a twentieth of
the picture's width."""
_DEEPEST_SHADOW = 60
"""Logarithmic levels that a shadow takes off, at most: it leaves half the light."""
_MOST_ALIKE = 8
"""In a picture that is mostly boxes, more than this many of one colour are a pattern."""
_SLENDER = 16
"""A piece's length squared over its area, at most. The Stomachion's thinnest has about 13."""
_TIP = 0.045
"""The share of a patch's area that may be added or taken, to do away with one corner."""
_FIRST_EDGE = 0.45
"""The nearest edge is the face's own if it has this share of the strongest edge's strength."""
_FAINTEST_EDGE = 3.0
"""Levels by which the colour changes in one pixel, across the faintest edge."""
_TABLE_LIKE = 25.0
"""Levels within which a colour may be the table's, in the shade of the pieces."""


def faces_in(pixels: Pixels, most_corners: int, thorough: bool) -> list[SeenFace]:
    """Find polygons that may be pieces. A `thorough` search is slower but ignores shadows."""
    polygons = (_polygon(patch, most_corners) for patch in _patches(pixels, thorough))
    rough = _distinct([ring for ring in polygons if ring is not None])
    rough.sort(key=lambda ring: -signed_area(ring.tolist()))
    fitted = (_on_edges(pixels, ring) for ring in rough[:MAX_FACES])
    return _with_penalties(pixels, _distinct([ring for ring in fitted if ring is not None]))


def curved_faces_in(pixels: Pixels, most_corners: int, thorough: bool) -> list[SeenFace]:
    """Like `faces_in`, for a set in which a side may be an arc."""
    found = []
    for patch in sorted(_patches(pixels, thorough), key=cv2.contourArea)[-MAX_FACES:]:
        size = math.sqrt(cv2.contourArea(patch))
        depths = np.arange(-min(1 + size / 20, 5), min(4 + size / 15, 9) + 0.5, 0.5)
        rim = patch[:, 0] @ np.array([1, -1j]) + (0.5 - 0.5j)
        found += [
            (corners, sweeps)
            for corners, sweeps in with_round_sides(
                rim, most_corners, partial(_first_edges, pixels, depths=depths)
            )
            if signed_area(corners.tolist()) > 0 and shapely.Polygon(as_pairs(corners)).is_valid
        ]
    sweeps_of = {corners.tobytes(): each for corners, each in found}
    faces = _with_penalties(pixels, _distinct([corners for corners, _ in found]))
    return [face._replace(sweeps=sweeps_of[face.corners.tobytes()]) for face in faces]


def _patches(pixels: Pixels, thorough: bool) -> Iterator[NDArray[np.int32]]:
    """The outer contour of each patch that edges enclose."""
    least = max(40, _SMALLEST_SHARE * pixels.shape[0] * pixels.shape[1])
    # The first keeps hairline seams; the second wipes out grain, weave and lettering.
    fine, coarse = cv2.GaussianBlur(pixels, (0, 0), 0.8), cv2.medianBlur(pixels, 5)
    cuts = [(_steps(fine), 3), (_steps(coarse), 5)]
    if thorough:
        cuts.append((_edges_in_any_light(fine), 7))
    met = set()
    for edges, neck in cuts:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (neck, neck))
        for strength in _STRENGTHS:
            even = cv2.morphologyEx((edges < strength).view(np.uint8), cv2.MORPH_OPEN, disc)
            contours = cv2.findContours(even, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
            large = [c for c in contours if len(c) > 2 and -cv2.contourArea(c, True) > least]
            for contour in _without_pattern(large, coarse):
                if (key := (*cv2.boundingRect(contour), cv2.contourArea(contour) // 30)) not in met:
                    met.add(key)
                    yield np.asarray(contour, np.int32)


def _without_pattern(contours: list[MatLike], colours: MatLike) -> list[MatLike]:
    """Drop streaks of grain, and the cells of squared paper or of a checked cloth."""
    contours = sorted(contours, key=cv2.contourArea, reverse=True)[: 3 * MAX_FACES]
    boxes = np.array([(*at, *size) for at, size, _ in map(cv2.minAreaRect, contours)]).reshape(
        -1, 4
    )
    areas = np.array(list(map(cv2.contourArea, contours)))
    is_boxy = areas > 0.65 * boxes[:, 2] * boxes[:, 3]  # at a tilt; a triangle fills half
    is_cell = np.zeros(len(areas), bool)
    if is_boxy.sum() > max(3 * _MOST_ALIKE, len(areas) / 2):
        x, y = boxes[:, :2].T.astype(int)
        own = colours[y.clip(0, len(colours) - 1), x.clip(0, colours.shape[1] - 1)].astype(np.int16)
        alike = np.abs(own[:, None] - own[is_boxy]).max(axis=-1) < SAME_COLOUR
        is_cell = alike.sum(axis=1) > _MOST_ALIKE
    is_streak = boxes[:, 2:].max(axis=1) ** 2 > _SLENDER * areas
    return list(itertools.compress(contours, ~(is_cell | is_streak)))


def _steps(colours: MatLike, across: int = 3) -> MatLike:
    change = cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, np.ones((across, across), np.uint8))
    return reduce(cv2.max, cv2.split(change))


def _edges_in_any_light(colours: MatLike) -> MatLike:
    """Changes of hue, seams, and steps too great for a shadow's edge."""
    red, green, blue, *_ = cv2.split(cv2.LUT(colours, LOGARITHM))
    grey = cv2.addWeighted(red, 0.4, green, 0.6, 0)
    hues = [cv2.addWeighted(one, 0.5, green, -0.5, 128) for one in (red, blue)]
    hue_steps = _steps(cv2.blur(cv2.merge(hues), (3, 3)), across=5)
    cliffs = _steps(grey, across=5).clip(_DEEPEST_SHADOW) - _DEEPEST_SHADOW
    return reduce(cv2.max, [hue_steps, thin_lines(grey), cliffs])


def _polygon(contour: NDArray[np.int32], most_corners: int) -> Contour | None:
    """Fit a polygon to a patch, ignoring worn tips and a few nicks. None if no polygon fits."""
    area = cv2.contourArea(contour)
    points = cv2.approxPolyDP(contour, 0.7 + 0.03 * math.sqrt(area), closed=True)[:, 0]
    if not 3 <= len(points) <= 3 * most_corners + 6:
        return None
    ring = [complex(x + 0.5, -y - 0.5) for x, y in points.tolist()]
    while len(ring) > 3:
        change, fewer = min(_with_fewer_corners(ring), key=lambda option: option[0])
        if change > _TIP * area:
            break
        ring = fewer
    if len(ring) > most_corners or signed_area(ring) <= 0:
        return None
    polygon, patch = (
        shapely.Polygon(as_pairs(np.array(ring))),
        shapely.Polygon(points * (1, -1) + (0.5, -0.5)),
    )
    if not (polygon.is_valid and patch.is_valid):
        return None
    shared = (polygon & patch).area
    return np.array(ring) if shared > 0.88 * (polygon.area + patch.area - shared) else None


def _with_fewer_corners(ring: list[Point]) -> Iterator[tuple[float, list[Point]]]:
    """Each ring that lacks one corner or one side, with the area that this changes."""
    for start in range(len(ring)):
        a, b, c, d, *rest = ring[start:] + ring[:start]
        yield abs(cross(b - a, c - b)) / 2, [a, c, d, *rest]
        if cross(b - a, d - c):
            tip = meeting(a, b - a, d, c - d)
            if abs(tip - b) + abs(tip - c) < 6 * abs(c - b):
                # Tips are what blur wears away, so putting one back costs less.
                yield abs(cross(tip - b, c - b)) / 3, [a, tip, d, *rest]


def _on_edges(pixels: Pixels, ring: Contour) -> Contour | None:
    size = math.sqrt(signed_area(ring.tolist()))
    near = _snapped(pixels, ring, min(1 + size / 20, 5), min(4 + size / 15, 9))
    face = None if near is None else _snapped(pixels, near, min(1.5 + size / 25, 4), 2.5)
    if face is None or signed_area(face.tolist()) < size**2 / 2:
        return None
    return face if shapely.Polygon(as_pairs(face)).is_valid else None


def _distinct(rings: list[Contour]) -> list[Contour]:
    """Drop each ring that has nearly the same corners as an earlier one."""
    middles = np.array([ring.mean() for ring in rings])
    is_kept = np.zeros(len(rings), bool)
    for index, ring in enumerate(rings):
        reach = 1 + 0.04 * abs(ring[1] - ring[0])
        near = (
            rings[i] for i in np.flatnonzero(is_kept & (np.abs(middles - middles[index]) < reach))
        )
        is_kept[index] = not any(
            len(other) == len(ring) and np.abs(other[:, None] - ring).min(axis=0).max() < reach
            for other in near
        )
    return list(itertools.compress(rings, is_kept))


def _first_edges(
    pixels: Pixels, stations: Contour, outwards: Contour, depths: Numbers
) -> Contour | None:
    """Rows of points along each side, each moved to the first edge that is met on the way out.

    So a thick piece is measured by its top, without its wall or its shadow. None if a side has no
    edge.
    """
    colours = colours_at(pixels, stations[..., None] + outwards[..., None] * depths)
    change = np.linalg.norm(colours[:, :, 2:] - colours[:, :, :-2], axis=-1)
    if np.median(change.max(axis=-1), axis=-1).min() < _FAINTEST_EDGE:
        return None
    peaks = change >= _FIRST_EDGE * change.max(axis=-1, keepdims=True)
    peaks[..., :-1] &= change[..., :-1] >= change[..., 1:]
    weights = change * (np.abs(np.arange(change.shape[-1]) - peaks.argmax(-1)[..., None]) < 2)
    depth = (weights * depths[1:-1]).sum(axis=-1) / (weights.sum(axis=-1) + 1e-9)
    return np.asarray(stations + outwards * depth)


def _snapped(pixels: Pixels, ring: Contour, inside: float, outside: float) -> Contour | None:
    """A ring with each side moved to its edge, or None if one has no edge."""
    along = (np.roll(ring, -1) - ring)[:, None]
    # Other edges are too close at the ends of a side.
    stations = ring[:, None] + along * np.linspace(0.14, 0.86, 13)
    depths = np.arange(-inside, outside + 0.5, 0.5)
    points = _first_edges(pixels, stations, -1j * along / np.abs(along), depths)
    if points is None:
        return None
    lines = np.array(
        [cv2.fitLine(as_pairs(side), cv2.DIST_L12, 0, 0.01, 0.01).ravel() for side in points], float
    )
    ways, middles = lines.view(complex).T
    before, earlier = np.roll(ways, 1), np.roll(middles, 1)
    slants = (ways.conj() * before).imag
    if np.abs(slants).min() < 0.1:  # two sides too nearly parallel to place a corner
        return None
    return np.asarray(middles + ways * ((earlier - middles).conj() * before).imag / slants)


def _with_penalties(pixels: Pixels, rings: list[Contour]) -> list[SeenFace]:
    """Make faces of the rings, penalising those that may be a gap, or two pieces together."""
    polygons = np.array([shapely.Polygon(as_pairs(ring)) for ring in rings], object)
    areas, tree, picture = shapely.area(polygons), shapely.STRtree(polygons), frame_of(pixels)
    spiral = np.exp(2.4j * np.arange(60)) * np.linspace(1, 6, 60)  # evenly spread, as a sunflower's

    def is_on_piece(points: Contour, area: float) -> NDArray[np.bool_]:
        spots, hosts = tree.query(shapely.points(as_pairs(points)), "within")
        return np.isin(np.arange(len(points)), spots[areas[hosts] < 8 * area])

    faces = []
    for ring, polygon, area in zip(rings, polygons, areas, strict=True):
        middle, size = complex(*polygon.point_on_surface().coords[0]), math.sqrt(area)
        own = np.median(colours_at(pixels, (ring + 2 * middle) / 3), axis=0)
        spots: Contour = np.asarray(middle + size * spiral, complex)
        is_bare = shapely.contains_xy(picture, spots.real, spots.imag) & ~is_on_piece(spots, area)
        apart = np.sort(np.abs(colours_at(pixels, spots)[is_bare] - own).max(axis=1))
        # The lower quartile, as a table may be checked, or partly in shadow.
        from_table = apart[len(apart) // 4] if len(apart) else math.inf
        along = np.roll(ring, -1) - ring
        beside = ring + along / 2 - 0.15j * size * along / np.abs(along)
        inner = areas[tree.query(polygon.buffer(0.05 * size), "contains")]
        is_divided = bool(((inner > 0.2 * area) & (inner < 0.7 * area)).sum() > 1)
        is_enclosed = bool(is_on_piece(beside, area).all())
        penalty = 0.15 * math.exp(-from_table / _TABLE_LIKE) + 0.1 * is_divided + 0.04 * is_enclosed
        faces.append(SeenFace(ring, penalty, from_table < _TABLE_LIKE, is_enclosed))
    return faces
