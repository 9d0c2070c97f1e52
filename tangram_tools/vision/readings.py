"""One reading of a whole page: the figures that its marks and its sets of pieces make."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.curves import unit_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.rings import polygons_of, without_holes
from tangram_tools.messages import msg
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.solver.fits import checked
from tangram_tools.solver.policy import fits_readily
from tangram_tools.solver.search import Search
from tangram_tools.vision.judge import is_scattered, scattered, too_few
from tangram_tools.vision.layout import (
    FRAGMENT,
    clusters,
    could_be_part,
    is_boxy,
    is_plain,
    solid_marks,
    speck_share,
)
from tangram_tools.vision.perspective import Camera
from tangram_tools.vision.pieces.closing import MOST_OVERLAP, closed, overlap_of
from tangram_tools.vision.pieces.seen import SeenSet
from tangram_tools.vision.silhouette import SMALLEST_UNIT, outline_of, too_small

_LOGO = 1 / 12
"""The share of a figure's area below which a mark beside it is a logo, a bullet or a speck."""
_MOST_PARTS = 24
"""The most clusters of marks examined, largest first, on a page that is to have one figure."""
_TRUE_SHAPE = 0.02
"""Units by which the corners of a piece in a vector drawing may be off a true one's."""
_FAITHFUL, _ROUGH = 0.01, 0.1
"""The misfits of drawn pieces on their silhouette that count as faithful, and as worth keeping."""


@dataclass(frozen=True, eq=False)
class Sighting:
    """Something on the page that may be one figure."""

    ground: BaseGeometry
    result: Figure | TangramError
    _: KW_ONLY
    shows_pieces: bool = False
    is_unfinished: bool = False
    """Whether it is pieces that lie about, and that nobody means as a figure."""
    why: BaseGeometry = field(default_factory=Polygon)
    """The part of the picture that shows why it was refused; empty if there is none."""

    @cached_property
    def is_tangram(self) -> bool:
        """Whether the pieces make it. The search is limited by steps, so load cannot affect it."""
        if not isinstance(figure := self.result, Figure):
            return False
        is_simple = len(figure.outline.edges) < 1.5 * figure.piece_set.corner_count
        return self.shows_pieces or (is_simple and fits_readily(figure.outline, figure.piece_set))

    @cached_property
    def is_convincing(self) -> bool:
        """Whether it is a tangram that is no accident, as a few triangles would be."""
        if not isinstance(figure := self.result, Figure):
            return False
        parts = polygons_of(figure.outline.shape)
        return (len(parts) > 3 or not all(map(is_plain, parts))) and self.is_tangram


@dataclass(frozen=True)
class Reading:
    figures: list[Sighting]
    """The page's figures, including those that could not be read."""
    left_out: list[Sighting] = field(default_factory=list)
    """What is not a figure, but is large enough for the user to wonder about."""

    @cached_property
    def ground(self) -> BaseGeometry:
        return shapely.union_all([each.ground for each in (*self.figures, *self.left_out)])


@dataclass(frozen=True)
class Reader:
    """Reads marks and sets of pieces as figures, for one page."""

    piece_set: PieceSet
    split: bool
    """Whether the page may hold several figures."""
    pixel: float = 0.0
    """1 if the marks were traced from pixels, and 0 for a vector drawing."""
    camera: Camera | None = None
    """The camera of a photo, which may have been taken at a tilt; None for other pictures."""
    _known: dict[BaseGeometry, Sighting] = field(default_factory=dict, init=False)

    def silhouette(self, marks: BaseGeometry) -> Sighting:
        if marks not in self._known:
            try:
                outline = outline_of(marks, self.piece_set, self.pixel, self.camera)
                figure = Figure("", outline, piece_set=self.piece_set, traced=bool(self.pixel))
                self._known[marks] = Sighting(marks, figure)
            except TangramError as error:
                self._known[marks] = Sighting(marks, error)
        return self._known[marks]

    def is_tangram(self, marks: BaseGeometry) -> bool:
        return self.silhouette(marks).is_tangram

    def as_laid(self, seen: SeenSet, ink: BaseGeometry | None = None) -> Sighting:
        """The figure that a whole set makes, with its pieces arranged as they were seen.

        Real pieces are taken to have their exact shapes. A drawing keeps the outline of its `ink`,
        flaws included, unless its pieces have the right shapes and only their gaps spoil it.
        """
        piece_set = self.piece_set
        seen = seen._replace(pieces=piece_set.largest_first(map(piece_set.trued, seen.pieces)))
        in_picture = seen.in_picture if self.pixel else ()
        if ink and isinstance(drawn := self.silhouette(ink).result, Figure):
            pieces = tuple(map(piece_set.trued, drawn.outline.in_units(seen.in_picture)))
            # In a picture, the set would not have been found if its pieces were far from true.
            is_true = bool(self.pixel) or seen.error <= _TRUE_SHAPE
            is_true = is_true and overlap_of(seen.pieces) <= MOST_OVERLAP
            is_exploded = len(drawn.outline.rings) >= piece_set.count and seen.seams > 0
            if seen.is_guessed and not is_exploded and self.is_tangram(ink):
                is_true = False  # the outline is surer than the guess
            fit = checked(drawn.outline, pieces, Search(piece_set=piece_set))
            if fit.misfit < (_ROUGH if not is_true else 0 if is_exploded else _FAITHFUL):
                figure = replace(drawn, laid=pieces, seen=in_picture)
                return Sighting(seen.ground, figure, shows_pieces=True)
            if not is_true:
                return self.silhouette(ink)
        if not (exact := closed(seen.pieces, piece_set)):
            error = TangramError(msg("the pieces overlap"), msg("Lay them flat, side by side."))
            return Sighting(seen.ground, error, shows_pieces=True)
        outline, (centre, unit, *_) = Outline.around(exact), seen.view
        figure = Figure(
            "",
            Outline(outline.shape, unit, centre + unit * outline.origin),
            piece_set=piece_set,
            laid=outline.in_units(exact),
            seen=in_picture,
            traced=bool(self.pixel),
        )
        return Sighting(seen.ground, figure, shows_pieces=True)

    def page(
        self, marks: Sequence[Polygon], of_pieces: Sequence[Sighting], parts: Sequence[SeenSet] = ()
    ) -> Reading:
        """The page's figures: those `of_pieces`, and the silhouettes that the other marks make.

        `parts` are the sets that lack some pieces.
        """
        taken = shapely.union_all([each.ground for each in of_pieces])
        marks = [
            mark for mark in marks if (mark & taken).area < 0.05 * min(mark.area, taken.area or 1)
        ]
        found = clusters(solid_marks(marks, self.piece_set), self.piece_set)
        found = [each for each in found if each.area > (SMALLEST_UNIT * self.pixel) ** 2]
        found = found if self.split else found[:_MOST_PARTS]
        whole = None
        if not self.split and not of_pieces and found:
            least = speck_share(self.piece_set) * found[0].area
            large = [each for each in found if each.area > least]
            if len(large) <= self.piece_set.count:
                whole = self.silhouette(shapely.union_all(large))
                if len(found) == 1 or (len(large) > 1 and whole.is_tangram):
                    return Reading([self._checked(whole, parts)])
        found = sorted(
            (part for each in found for part in self._apart(each)), key=lambda p: -p.area
        )
        reading = self._sorted_out([*of_pieces, *map(self.silhouette, self._with_parts(found))])
        figures = reading.figures
        are_figures = any(f.is_convincing for f in figures) or all(f.is_tangram for f in figures)
        if whole and len(figures) > 1 and not are_figures:
            reading = Reading([whole])
        return replace(reading, figures=[self._checked(f, parts) for f in reading.figures])

    def _apart(self, cluster: BaseGeometry) -> list[BaseGeometry]:
        """Split a cluster into its marks if they are figures crowded together on a sheet."""
        marks = polygons_of(cluster)
        if len(marks) == 1 or not self.split or self.is_tangram(cluster):
            return [cluster]
        large = [mark for mark in marks if mark.area > FRAGMENT * max(shapely.area(marks))]
        are_figures = sum(self.silhouette(mark).is_convincing for mark in large) > len(large) / 4
        are_equal = len(large) > 2 and np.ptp(shapely.area(large)) < 0.1 * large[0].area
        return list(marks) if are_figures or are_equal else [cluster]

    def _with_parts(self, found: list[BaseGeometry]) -> list[BaseGeometry]:
        """The clusters, largest first, each joined to those beside it that are parts of it."""
        groups, waiting = [], list(found)
        while waiting:
            body = waiting.pop(0)
            rivals = [other for other in waiting if other.area > FRAGMENT * body.area]
            near = [
                part
                for part in waiting
                if could_be_part(part, body, self.piece_set)
                and not self.silhouette(part).is_convincing
            ]
            small = [
                part
                for part in near
                if part not in rivals
                and all(part.distance(body) <= part.distance(r) for r in rivals)
            ]
            parts = self._parts_of(body, near, small)
            waiting = [other for other in waiting if other not in parts]
            groups.append(shapely.union_all([body, *parts]) if parts else body)
        return groups

    def _parts_of(
        self, body: BaseGeometry, near: list[BaseGeometry], small: list[BaseGeometry]
    ) -> list[BaseGeometry]:
        """The clusters that make a tangram with a body; or else the small ones, if it needs any."""
        if not near:
            return []
        alone = self.silhouette(body)
        if isinstance(alone.result, TangramError):
            return small
        # Two squares side by side make a tangram together, but on a sheet they are two figures.
        proposals = [small] if alone.is_tangram else [near, small, *([part] for part in near[:4])]
        for parts in proposals:
            if parts and self.is_tangram(shapely.union_all([body, *parts])):
                return parts
        return [] if alone.is_convincing or (alone.is_tangram and self.split) else small

    def _sorted_out(self, sightings: list[Sighting]) -> Reading:
        """Pick out the figures. A convincing one counts at any size, and sets the rest's size."""
        if not sightings:
            return Reading([])
        largest = max(each.ground.area for each in sightings)
        sure = [each for each in sightings if each.is_convincing]
        if not self.split and len([s for s in sure if s.ground.area < _LOGO * largest]) == 1:
            sure = [each for each in sure if each.ground.area >= _LOGO * largest]  # not a logo
        size = min((each.ground.area for each in sure), default=largest)
        good = [each for each in sightings if each.is_tangram and each.ground.area > _LOGO * size]

        def is_figure(each: Sighting) -> bool:
            if each in sure or each.ground.area <= _LOGO * size:
                return each in sure
            if each.shows_pieces:
                return each.is_tangram or not good or (self.split and not each.is_unfinished)
            if self.camera and sure and not self.split:  # it lies apart from a sure figure
                return False
            is_box = is_boxy(without_holes(each.ground))  # lettering makes holes in a title's box
            is_clutter = is_box or (self.camera and any(s.shows_pieces for s in good))
            is_large = each.ground.area > FRAGMENT * size
            return is_large and (each.is_tangram or not (good and is_clutter))

        figures = list(filter(is_figure, sightings))
        others = (each for each in sightings if each not in figures)
        return Reading(figures, [each for each in others if each.ground.area > _LOGO * size])

    def _checked(self, sighting: Sighting, parts: Sequence[SeenSet]) -> Sighting:
        """Turn a silhouette into an error if it is loose pieces, lacks one, or is too coarse."""
        ground, count = sighting.ground, self.piece_set.count
        is_coarse = unit_of(ground) < 2 * SMALLEST_UNIT * self.pixel
        if is_coarse and isinstance(sighting.result, Figure) and not sighting.is_tangram:
            return Sighting(ground, too_small())
        if sighting.shows_pieces:
            return sighting
        if (
            self.camera
            and isinstance(figure := sighting.result, Figure)
            and is_scattered(figure.outline, self.piece_set)
            and (all(map(is_plain, polygons_of(figure.outline.shape))) or sighting.is_tangram)
        ):
            return Sighting(ground, scattered(), shows_pieces=True, is_unfinished=True)
        for part in parts:
            is_most = len(part.pieces) > max(3, count - 3) and part.seams > 0
            covered = (part.ground & ground).area / ground.area
            # If they leave no room for another piece, a rough fit of the whole set is chance.
            if is_most and (covered > 0.97 or (covered > 0.85 and not sighting.is_tangram)):
                return Sighting(ground, too_few(part, self.piece_set), shows_pieces=True)
        return sighting


def ink_under(seen: SeenSet, marks: Sequence[Polygon]) -> BaseGeometry:
    """The marks that a set's pieces lie on, except a page or a panel that surrounds the set."""
    ground = seen.ground
    around = ground.buffer(seen.view.unit / 3)
    own = (mark for mark in marks if (mark & ground).area > seen.view.unit**2 / 20)
    return shapely.union_all([mark for mark in own if not Polygon(mark.exterior).contains(around)])
