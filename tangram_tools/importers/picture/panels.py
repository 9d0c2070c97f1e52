"""The marks in a drawing or a scan: what stands out from the paper or panel under it."""

import cv2
import numpy as np
import shapely
from shapely import Polygon

from tangram_tools.geometry.rings import polygons_of
from tangram_tools.importers.marks.grouping import (
    LEAST_CONTENT,
    MAX_MARKS,
    could_be_holes,
    figure_marks,
    figures_are_on_panels,
    is_boxy,
    span,
    thickness,
    without_specks,
)
from tangram_tools.importers.marks.line_art import filled_in
from tangram_tools.importers.picture.background import (
    Mask,
    Paper,
    common_colours,
    is_photographic,
    paper_in,
)
from tangram_tools.importers.picture.pixels import Pixels
from tangram_tools.importers.picture.tracing import (
    BLUR,
    not_plain,
    patches_of,
    traced,
    within_stroke,
)

MAX_PANEL_DEPTH = 4
"""Panels within panels: a cell, on a card, on a sheet, on a table."""
PLAIN_RIM = 0.9
"""The share of a panel's rim that is of one colour."""
_MOSTLY_CLEAR = 0.8
"""With less of its rim bare, a picture is a tight crop of a drawing, or else a scene."""
SMALLEST_PANEL = 40
"""Pixels across."""
_LETTER = 0.04
"""A mark that spans less than this share of the widest is a speck or a letter."""
THIN_LINE = 0.012
"""Lines are at most this share of the width of what they draw."""
_LINE_CORE = 0.05
"""The share of a line drawing's area that is thicker than a line: where lines meet."""
_RULED = 0.125
"""With this share of its edge along thin lines, a mark has rules running into it."""


def marks_in(pixels: Pixels) -> list[Polygon]:
    """In pixels, with y down."""
    paper = paper_in(pixels, np.ones(pixels.shape[:2], bool))
    marks = [] if paper.rim_share == 1 else _on_main_panel(pixels)
    return marks or _marks(pixels, paper, depth=0)


def _on_main_panel(pixels: Pixels) -> list[Polygon]:
    """The marks on a panel that was cropped carelessly, so that no one colour surrounds it."""
    height, width, _ = pixels.shape
    for colour in common_colours(pixels)[:3]:
        patches = patches_of(pixels, colour)
        box = max(patches, key=lambda patch: patch.envelope.area, default=Polygon())
        ground = Polygon(box.exterior)
        is_main = ground.area > height * width / 2 and is_boxy(ground)
        if is_main and (marks := _on_panel(pixels, box, depth=0)):
            return marks
    return []


def _marks(pixels: Pixels, paper: Paper, depth: int) -> list[Polygon]:
    """The marks on some paper, with each panel among them replaced by the marks on it."""
    marks = traced(paper)
    grounds = [Polygon(mark.exterior) for mark in marks]
    boxy = [is_boxy(ground) for ground in grounds]
    # A square piece is smaller than other marks of its figure; a panel is not.
    others = [mark.area for mark, is_box in zip(marks, boxy, strict=True) if not is_box]
    least = max([SMALLEST_PANEL**2, *others]) if depth < MAX_PANEL_DEPTH else np.inf
    loose: list[Polygon] = []
    panels: list[Polygon] = []
    on_panels: list[Polygon] = []
    for index in np.argsort([-ground.area for ground in grounds]):
        mark, ground = marks[index], grounds[index]
        if any(panel.contains(mark.representative_point()) for panel in panels):
            continue
        if boxy[index] and ground.area > least and (on_it := _on_panel(pixels, mark, depth)):
            panels.append(ground)
            on_panels += on_it
        else:
            loose.append(mark)
    if figures_are_on_panels(on_panels, loose):
        return on_panels
    if depth == 0 and paper.rim_share < _MOSTLY_CLEAR and is_photographic(pixels):
        raise not_plain()
    return [part for mark in _solid(loose) for part in within_stroke(pixels, without_specks(mark))]


def _on_panel(pixels: Pixels, box: Polygon, depth: int) -> list[Polygon]:
    """The marks on a box of one colour; or none, if the box is itself a figure."""
    ground = Polygon(box.exterior)
    within = polygons_of(ground.buffer(-BLUR - span(ground) / 300))
    inner = max(within, key=lambda part: part.area, default=None)
    if inner is None:
        return []
    left, top, right, bottom = (round(edge) for edge in inner.bounds)
    crop = pixels[top:bottom, left:right]
    if min(crop.shape[:2]) < SMALLEST_PANEL:
        return []
    region = shapely.transform(inner, lambda at: at - (left, top))
    paper = paper_in(crop, _mask(region, crop))
    if paper.rim_share < PLAIN_RIM:
        return []
    clear = region.buffer(-1)
    marks = [
        shapely.transform(mark, lambda at: at + (left, top))  # noqa: RUF005 (an array)
        for mark in _marks(crop, paper, depth + 1)
        if clear.contains(mark)
    ]
    large = figure_marks(marks)
    if sum(mark.area for mark in large) < LEAST_CONTENT * ground.area:
        return []
    are_bare = not any(box.contains(mark.representative_point()) for mark in large)
    is_cut = not shapely.box(1, 1, pixels.shape[1] - 1, pixels.shape[0] - 1).contains(ground)
    return [] if are_bare and not is_cut and could_be_holes(large, ground) else marks


def _mask(region: Polygon, pixels: Pixels) -> Mask:
    corners = shapely.get_coordinates(region.exterior).astype(np.int32)
    return np.asarray(cv2.fillPoly(np.zeros(pixels.shape[:2], np.uint8), [corners], 1), bool)


def _solid(marks: list[Polygon]) -> list[Polygon]:
    """Marks without the rules that run into them; or, on a page of lines, what those enclose."""
    largest = max(map(span, marks), default=0)
    marks = [mark for mark in marks if span(mark) > _LETTER * largest]
    if len(marks) > MAX_MARKS:
        raise not_plain()
    solid, lines = [], []
    for mark in marks:
        # Wearing a mark down by this much leaves its pieces, and none of its lines.
        radius = max(1.5, min(THIN_LINE * span(mark), 1.5 * thickness(mark)))
        core = mark.buffer(-radius, quad_segs=2)
        if core.area < _LINE_CORE * mark.area:
            lines.append(mark)
        else:
            body = core.buffer(3 * radius, quad_segs=2)  # far enough to regain a 45° tip
            has_rules = (mark - body).length > _RULED * mark.length
            solid += polygons_of(mark & body) if has_rules else [mark]
    drawn = filled_in(lines, solid)
    return drawn + solid
