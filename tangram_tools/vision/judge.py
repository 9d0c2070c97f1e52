"""Lay a reading back over the picture, and find what speaks against it.

That the pieces can make a reading is weak evidence for it. So each is checked for two faults:
something that stands out from the background and is left unexplained, in it or against it; and a
piece where the picture shows none.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.geometry.contacts import touching_groups
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import TOTAL_AREA, Placement
from tangram_tools.geometry.rings import polygons_of, repaired, without_holes
from tangram_tools.messages import Message, listed, msg, option
from tangram_tools.pictures import Pixels
from tangram_tools.pieces.names import piece_name
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.vision.layout import NEAR, is_boxy
from tangram_tools.vision.perspective import mapped
from tangram_tools.vision.pieces.seen import SeenSet, TopView, covered_by
from tangram_tools.vision.pixels import (
    BLUR,
    LOGARITHM,
    SAME_COLOUR,
    Levels,
    Mask,
    common_colours,
    contours,
    difference,
    eroded,
    mask_of,
    thin_lines,
)
from tangram_tools.vision.seams import WIDEST_SEAM

_MARGIN = 0.07
"""A mark within this many units of a piece is the piece's own edge, outline or wall."""
_THINNEST = 0.17
"""The radius, in units, of a disc that fits in any stray piece but no shadow, wall or pencil."""
_AROUND = 3.0
"""How far round a figure, in units, to examine the table and what lies on it."""
_SAME_HUE = 9.0
"""The most that a shadow or a grain may tint the table, in logarithmic levels."""
_SURE_MERIT = 2.2
"""The merit of three likely pieces, which is more than a cloth or a print shows by chance."""


class Objection(NamedTuple):
    error: TangramError
    where: BaseGeometry
    """The part of the picture that shows why."""


def is_finished(seen: SeenSet) -> bool:
    """Whether the set's pieces all touch, or else lie near each other and mostly side by side."""
    if len(touching_groups(seen.pieces, WIDEST_SEAM / 2)) == 1:
        return True
    is_near = len(touching_groups(seen.pieces, NEAR)) == 1
    return is_near and seen.seams >= len(seen.pieces) // 2


def is_loose_in_drawing(seen: SeenSet, marks: Sequence[Polygon], others: Sequence[SeenSet]) -> bool:
    """Whether a whole set is loose pieces, and not a figure that is drawn in separate parts.

    It is if no two lie side by side, or if a piece that no set in `others` has lies among them.
    """
    if is_finished(seen):
        return False
    if not seen.seams:
        return True
    figure = covered_by(seen.pieces)
    near = [spare.polygon for spare in seen.spares if spare.polygon.distance(figure) < NEAR]
    if not near:
        return False
    ink = shapely.union_all(marks) - shapely.union_all([other.ground for other in others])
    return any(ink.contains(mapped(spare, seen.view.as_seen).centroid) for spare in near)


def is_scattered(outline: Outline, piece_set: PieceSet) -> bool:
    """Whether a photo's silhouette is in so many parts that most must be single pieces."""
    return len(polygons_of(outline.shape.buffer(NEAR / 2))) > piece_set.count / 2


def is_credible(part: SeenSet, pixels: Pixels, piece_set: PieceSet) -> bool:
    """Whether part of a set, in a photo, is real pieces and no chance likeness."""
    # A print may have three parts that look like pieces, but they lie apart and share one ink.
    return part.merit(piece_set) > _SURE_MERIT and (
        len(part.pieces) > 3 or part.seams > 0 or not is_one_ink(pixels, part.ground)
    )


def scattered() -> TangramError:
    return TangramError(
        msg("the pieces lie apart, so they make no finished figure"),
        msg("Push them together into a figure, and photograph it again."),
    )


def too_few(seen: SeenSet | None, piece_set: PieceSet) -> TangramError:
    cure = msg(
        "Show every piece whole, in even light, on a surface of another colour, and leave hairline"
        " gaps between pieces of one colour. For another set, give {pieces}.",
        pieces=option("pieces"),
    )
    if seen is None:
        return TangramError(msg("it shows pieces, but they cannot be told apart"), cure)
    cause = msg(
        "{found} of the {total} pieces were found; missing, hidden or of the wrong size: {names}",
        found=len(seen.pieces),
        total=piece_set.count,
        names=listed(piece_name(piece_set, kind.name) for kind in seen.missing(piece_set)),
    )
    return TangramError(cause, cure)


def objection_in_drawing(
    seen: SeenSet, ink: BaseGeometry, others: Sequence[SeenSet], piece_set: PieceSet
) -> Objection | None:
    """Object if the ink touching a whole set has a lump that neither it nor `others` explain."""
    explained = shapely.union_all([each.ground for each in (seen, *others)])
    spare = mapped(ink - explained.buffer(_MARGIN * seen.view.unit), seen.view.from_above)
    return _extra_piece(seen, _lumps(spare, seen, piece_set), piece_set)


def objection_in_photo(
    seen: SeenSet, pixels: Pixels, others: Sequence[SeenSet], piece_set: PieceSet
) -> Objection | None:
    """Object if a whole set has a piece too small or absent, or something lies against it.

    The sets in `others` may explain some of what lies round it.
    """
    view = TopView(seen, pixels, dots=24, margin=_AROUND)
    colours = view.colours[..., :3]
    free = view.shown & (view.away > _MARGIN)
    for other in others:
        free &= ~view.mask(repaired(mapped(other.ground, seen.view.from_above)).buffer(_MARGIN))
    table = _palette(colours[free & (view.away < _AROUND)])
    if not len(table):  # the figure fills the picture
        return None
    tray = _tray_colours(colours[free & (view.away < WIDEST_SEAM)])
    backgrounds = np.vstack([table, tray])
    middles = [view.mask(piece.polygon.buffer(-_MARGIN - seen.rim)) for piece in seen.pieces]
    own = np.array([np.quantile(colours[middle], 0.6, axis=0) for middle in middles], np.float32)
    # A grey piece on a white table looks like a shadow, but it matches the other pieces.
    is_like_a_piece = _nearest(colours, own) < SAME_COLOUR
    is_like_a_piece &= _nearest(colours, backgrounds) > 2 * SAME_COLOUR
    stands_out = ~_is_shade_of(colours, backgrounds, darkest=90) | is_like_a_piece
    # What runs on out of sight is a hand, a book or the edge of the sheet.
    beyond = _in_units(view.away > _AROUND - WIDEST_SEAM, view)
    lumps = _lumps(_in_units(stands_out & free, view), seen, piece_set)
    lumps = [lump for lump in lumps if not lump.intersects(beyond)]
    loose = {_kind_like(lump, piece_set) for lump in lumps}
    is_bare, is_table = (_is_shade_of(own, each, darkest=25) for each in (backgrounds, table))
    is_floor = _are_tray_floor(own, tray, _palette(colours[free & (view.away > _AROUND / 2)]))
    for index, piece in enumerate(seen.pieces):
        name = piece_name(piece_set, piece.kind)
        if not is_bare[index] and _is_smaller(piece, seen, view, own[index], ~stands_out):
            return _against(
                piece, seen, msg("a piece is too small for this set: {name}", name=name)
            )
        # If most pieces have the background's colour, that tells nothing of this one.
        is_odd = is_bare[index] and is_bare.mean() < 0.5
        if is_floor[index] or (
            is_odd
            and (not is_table[index] or piece.kind in loose or not _has_own_edge(piece, seen, view))
        ):
            return _against(piece, seen, msg("the place of a piece is empty: {name}", name=name))
    # A piece of nearly the table's colour makes no lump, but its edges show. So do those of a
    # hole in the figure, which has pieces all round it.
    near = covered_by(seen.pieces).buffer(WIDEST_SEAM)
    lumps += [
        spare.polygon
        for spare in seen.spares
        if free[view.mask(spare.polygon)].sum() > spare.area * view.dots**2 / 2
        and (spare.polygon.exterior - near).length > WIDEST_SEAM
        and _has_own_edge(spare, seen, view)
    ]
    return _extra_piece(seen, lumps, piece_set)


def hangs_off(seen: SeenSet, ink: BaseGeometry) -> bool:
    """Whether a piece lies partly on a drawing's ink and partly on bare paper."""
    # Lettering on a piece makes holes in the ink.
    whole = without_holes(ink)
    cores = (p.polygon.buffer(-2 * _MARGIN * seen.view.unit) for p in seen.in_picture)
    return any(0.3 * core.area < (core & whole).area < 0.85 * core.area for core in cores)


def is_one_ink(pixels: Pixels, marks: BaseGeometry) -> bool:
    """Whether a photo's marks have one colour, as a printed silhouette has."""
    colours = pixels[mask_of(marks.buffer(-2 * BLUR), pixels.shape)][::20, :3].astype(np.float32)
    if not len(colours):
        return True
    return bool(_is_shade_of(colours, np.median(colours, axis=0)[None], darkest=20).mean() > 0.9)


def has_even_pieces(seen: SeenSet, pixels: Pixels) -> bool:
    """Whether each piece has one colour, which a piece laid across other things would not."""
    view = TopView(seen, pixels, dots=24, margin=0)
    tops = (view.colours[view.mask(p.polygon.buffer(-_MARGIN))][:, :3] for p in seen.pieces)
    return all(
        _is_shade_of(top, np.quantile(top, 0.8, axis=0)[None], darkest=60).mean() > 0.85
        for top in tops
    )


def shows_seams(pixels: Pixels, marks: BaseGeometry) -> bool:
    """Whether straight lines run through a photo's ink, which a silhouette would not explain."""
    ink, size = mask_of(marks, pixels.shape), math.sqrt(marks.area)
    within = eroded(ink.view(np.uint8), round(3 + size / 40)) > 0
    if not within.any():
        return False
    lines = thin_lines(cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY), (0, 0), 1))
    is_line = within & (lines > 5 + 2 * np.median(lines[within]))
    straight = cv2.HoughLinesP(
        is_line.view(np.uint8), 1, 0.02, round(size / 5), minLineLength=size / 5, maxLineGap=2
    )
    return straight is not None and len(straight) > 0


def _against(piece: Placement, seen: SeenSet, cause: Message) -> Objection:
    cure = msg("Lay every piece of one set in the figure, and photograph it again.")
    return Objection(TangramError(cause, cure), mapped(piece.polygon, seen.view.as_seen))


def _lumps(unexplained: BaseGeometry, seen: SeenSet, piece_set: PieceSet) -> list[Polygon]:
    """The unexplained parts stout enough to be pieces: not lines, shadows, bars or a tray."""
    figure, radius = covered_by(seen.pieces), _THINNEST * piece_set.fineness
    longest = max(piece.polygon.length**2 / piece.area for piece in seen.pieces)
    lumps = []
    for part in polygons_of(_opened(unexplained, _MARGIN)):
        if (part.convex_hull & figure).area > TOTAL_AREA / 2:
            continue
        for lump in polygons_of(_opened(part, radius)):
            is_bar = is_boxy(lump) and lump.length**2 / lump.area > 1.5 * longest
            if lump.area > piece_set.box[-1].area / 2.5 and not is_bar:
                lumps.append(lump)
    return lumps


def _opened(shape: BaseGeometry, radius: float) -> BaseGeometry:
    """The parts in which a disc of this radius can lie, with their sharp tips."""
    return shape.buffer(-radius, quad_segs=3).buffer(2 * radius, quad_segs=3) & shape


def _extra_piece(seen: SeenSet, lumps: list[Polygon], piece_set: PieceSet) -> Objection | None:
    figure = covered_by(seen.pieces)
    for lump in sorted(lumps, key=figure.distance):
        if lump.distance(figure) < WIDEST_SEAM:
            if kind := _kind_like(lump, piece_set):
                cause = msg(
                    "an extra piece lies against the figure: {name}",
                    name=piece_name(piece_set, kind),
                )
            else:
                cause = msg("something that is no piece of the set lies against the figure")
            cure = msg("Take it away, or give the right set as {pieces}.", pieces=option("pieces"))
            return Objection(TangramError(cause, cure), mapped(lump, seen.view.as_seen))
    return None


def _kind_like(lump: Polygon, piece_set: PieceSet) -> str | None:
    """The kind of piece with about the lump's area and proportions, or None."""

    def measures(shape: Polygon) -> Levels:
        moments = cv2.moments(shapely.get_coordinates(shape.exterior).astype(np.float32))
        spread = [[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]
        narrow, wide = np.abs(np.linalg.eigvalsh(spread))
        return np.log([shape.area, math.sqrt(wide / narrow)])

    own = measures(Polygon(lump.buffer(_MARGIN / 3).exterior))
    errors = {
        kind.name: np.abs(measures(Placement("", kind.faces[0]).polygon) - own).max()
        for kind in piece_set.kinds
    }
    best = min(errors, key=errors.__getitem__)
    return best if errors[best] < 0.3 else None


def _is_smaller(
    piece: Placement, seen: SeenSet, view: TopView, own: Levels, is_table: Mask
) -> bool:
    """Whether the table shows along much of a band just inside the piece's edge."""
    inset = max(0, seen.rim) + _MARGIN * 0.7
    band = view.mask(piece.polygon.buffer(-inset) - piece.polygon.buffer(-inset - _MARGIN))
    if not band.any():
        return False
    # A thick piece's wall, which is darker than its top, may hide most of that table.
    is_own, is_top = (_is_shade_of(view.colours[band][:, :3], own[None], dark) for dark in (60, 25))
    table_share = (is_table[band] & ~is_own).mean()
    return bool(table_share > 0.3 or (table_share > 0.08 and is_top.mean() < 0.6))


def _has_own_edge(piece: Placement, seen: SeenSet, view: TopView) -> bool:
    """Whether an edge shows along most of the rim that the piece shares with no other."""
    others = covered_by([other for other in seen.pieces if other is not piece])
    rim = view.mask(piece.polygon.exterior.buffer(0.6 / view.dots) - others.buffer(2 * _MARGIN))
    change = cv2.morphologyEx(view.colours, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(
        axis=2
    )
    # The upper quartile, since a checked cloth is smooth between its lines.
    grain = np.quantile(change[view.mask(piece.polygon.buffer(-2 * _MARGIN))], 0.75)
    return bool(rim.sum() > WIDEST_SEAM * view.dots and np.median(change[rim]) > 2 + 1.5 * grain)


def _palette(colours: Levels) -> Levels:
    """The table's colours: those too common round a figure to be a stray piece's."""
    some = colours[:: len(colours) // 400 + 1]
    return np.array(common_colours(some, 0.08) if len(some) > 20 else [], np.float32).reshape(-1, 3)


def _tray_colours(beside: Levels) -> Levels:
    """The shades of any one colour that runs nearly all round a figure, as a tray's rim does."""
    shades = _palette(beside)
    if len(shades):
        palest = shades[[shades.sum(axis=1).argmax()]]
        shades = shades[_is_shade_of(shades, palest, darkest=40)]
    return shades if len(shades) and _is_shade_of(beside, shades, 40).mean() > 0.7 else shades[:0]


def _are_tray_floor(pieces: Levels, beside: Levels, beyond: Levels) -> Mask:
    """Which of the pieces' colours are really a tray's floor: its rim's hue, in shade.

    The palettes are of what lies `beside` the figure, and `beyond` any rim. Among pieces of several
    colours a dark one may well be a piece, so the shade must then be light.
    """
    is_odd = ~_is_shade_of(pieces, np.median(pieces, axis=0)[None], darkest=20)
    rim = beside[_nearest(beside, beyond) > SAME_COLOUR] if len(beyond) else beside
    if not len(rim):
        return np.zeros_like(is_odd)
    if is_odd.sum() <= 2:
        return np.asarray(is_odd & _is_shade_of(pieces, rim, darkest=70))
    is_alike = _is_shade_of(pieces, rim, darkest=35)
    return np.asarray(is_alike & (is_alike.sum() <= 2))  # more are pieces of the tray's own wood


def _nearest(colours: Levels, palette: Levels) -> Levels:
    return np.asarray(difference(colours[..., None, :] - palette).min(axis=-1))


def _is_shade_of(colours: Levels, palette: Levels, darkest: float) -> Mask:
    """Whether each colour is one of a palette's, in a little more light or in less.

    `darkest` is in logarithmic levels: 60 is half the light.
    """
    logs, known = (
        LOGARITHM[each.astype(np.uint8)].astype(np.float32) for each in (colours, palette)
    )
    change = logs[..., None, :] - known
    shade = change.mean(axis=-1)
    tint = difference(change - shade[..., None])
    is_lit = (tint < _SAME_HUE) & (-darkest < shade) & (shade < 20)
    return np.asarray(is_lit.any(axis=-1) | (_nearest(colours, palette) < SAME_COLOUR))


def _in_units(mask: Mask, view: TopView) -> BaseGeometry:
    dots = shapely.MultiPolygon(contours(mask.astype(np.float32) - np.float32(0.5), -0.5 + 0.5j))
    return mapped(dots.simplify(0.5), lambda at: view.origin + at.conj() / view.dots)
