"""Read one page: propose readings, judge them, and give the figures or say why there are none."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unreadable, numbered
from tangram_tools.geometry.curves import unit_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import moved
from tangram_tools.geometry.plane import Ring
from tangram_tools.geometry.rings import polygons_of, rings_of
from tangram_tools.messages import Message, joined, msg, option, plural, quoted
from tangram_tools.pictures import Pixels, on_white
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.shapes import VectorDrawing
from tangram_tools.vision import judge
from tangram_tools.vision.background import (
    backgrounds_of,
    is_photo,
    steady_threshold,
    without_edge_lines,
)
from tangram_tools.vision.layout import is_plain, reading_order, solid_marks
from tangram_tools.vision.painting import ink_of
from tangram_tools.vision.panels import LEAST_CONTENT, LEAST_HOLES, marks_on
from tangram_tools.vision.perspective import Camera
from tangram_tools.vision.pieces.faint_seams import sets_by_seams
from tangram_tools.vision.pieces.matching import sets_among
from tangram_tools.vision.pieces.search import sets_in
from tangram_tools.vision.pieces.seen import SeenSet, faces_among
from tangram_tools.vision.pixels import contours, frame_of, not_plain
from tangram_tools.vision.readings import Reader, Reading, Sighting, ink_under
from tangram_tools.vision.straighten import straightened
from tangram_tools.vision.tracing import PixelSurface, two_tone_marks


def figures_in_drawing(
    drawing: VectorDrawing, name: str, split: bool, piece_set: PieceSet
) -> list[Found]:
    """Read the figures in a vector drawing. The list is empty if no shape has an area."""
    reader = Reader(piece_set, split)
    marks, faces = ink_of(drawing, piece_set, reader.is_tangram)
    if not (solid := solid_marks(marks, piece_set)):
        return []
    sets = sets_among(faces_among([*faces, *solid], solid, piece_set), piece_set, tilted=False)
    reading = _of_marks(reader, marks, sets)
    return _found(reading, name, reader, shapely.box(*shapely.total_bounds(marks)))


def figures_in_pixels(
    pixels: Pixels, scale: float, name: str, split: bool, piece_set: PieceSet
) -> list[Found]:
    """Read the figures in a picture. `scale` is a pixel's length in the figures' coordinates.

    Each `Unreadable` result carries a copy of the picture, with the reason drawn on it.
    """
    reader, reading, sets = Reader(piece_set, split, pixel=1), Reading([]), []
    try:
        if marks := two_tone_marks(pixels):
            reading = reader.page(marks, [])
        elif is_photo(pixels):
            height, width, _ = pixels.shape
            reader = replace(reader, camera=Camera(complex(width, -height) / 2, max(width, height)))
            sets = sets_in(pixels, piece_set, tilted=True, many=split)
            reading = _of_photo(reader, pixels, sets)
        else:
            sets = sets_in(pixels, piece_set, tilted=False, many=split)
            reading = _of_flat_picture(reader, pixels, sets)
        found = _found(reading, name, reader, frame_of(pixels))
    except TangramError as error:
        found = [Unreadable(name, error)]
    if all(isinstance(each, Figure) for each in found):
        return [_scaled(each, scale) for each in found if isinstance(each, Figure)]
    picture = _with_reasons_drawn(pixels, reading, sets)
    return [
        _scaled(f, scale) if isinstance(f, Figure) else replace(f, picture=picture) for f in found
    ]


def _of_marks(reader: Reader, marks: list[Polygon], sets: list[SeenSet]) -> Reading:
    """Read a vector drawing or a flat picture's marks: whole sets first, then silhouettes."""
    whole = [seen for seen in sets if seen.is_whole(reader.piece_set)]
    sightings = []
    for seen in whole:
        ink = ink_under(seen, marks)
        others = [other for other in whole if other is not seen]
        objection = judge.objection_in_drawing(seen, ink, others, reader.piece_set)
        if judge.hangs_off(seen, ink) or (objection and reader.silhouette(ink).is_convincing):
            continue  # some parts of a silhouette look like pieces, and the rest was misplaced
        if objection:
            sightings.append(Sighting(ink, objection.error, shows_pieces=True, why=objection.where))
        elif reader.split and judge.is_loose_in_drawing(seen, marks, others):
            sightings.append(
                Sighting(ink, judge.scattered(), shows_pieces=True, is_unfinished=True)
            )
        else:
            # The ink is this set's own outline only if it has about the same area as the pieces.
            is_its_own = 0.7 < ink.area / seen.ground.area < 1.2
            sightings.append(reader.as_laid(seen, ink if is_its_own else None))
    return reader.page(marks, sightings, [seen for seen in sets if seen not in whole])


def _of_flat_picture(reader: Reader, pixels: Pixels, sets: list[SeenSet]) -> Reading:
    """Read a picture of flat colours by tracing it on each likely background, keeping the best."""
    proposals = list(_marks_by_background(reader, pixels))
    if whole := [seen for seen in sets if seen.is_whole(reader.piece_set)]:
        # The true background leaves the pieces inked, and little else.
        pieces = shapely.union_all([seen.ground for seen in whole])
        inked = [(shapely.union_all(marks) & pieces).area / pieces.area for marks, _ in proposals]
        # Take the first background on which over 70% of the pieces' area is ink.
        marks = next((m for (m, _), share in zip(proposals, inked, strict=True) if share > 0.7), [])
        return _of_marks(reader, marks, sets)
    readings = [(_of_marks(reader, marks, sets), is_blank) for marks, is_blank in proposals]
    frame = frame_of(pixels)
    best = _best(readings, frame)
    if _is_convincing(best) or not _is_cut(best, frame):
        return best
    # A careless crop includes scraps at the edge. Drop them if over 85% of the ink remains.
    inner = _of_marks(reader, list(filter(frame.buffer(-1).contains, proposals[0][0])), sets)
    if _is_convincing(inner) and inner.ground.area > 0.85 * best.ground.area:
        return inner
    # A hard shadow reaches the picture's edge, and may have swallowed the figure.
    shaded = _of_print(reader, pixels, [])
    # A mark swallowed the figure if it is over 1.5 times as large and covers over half of it.
    hosts = (mark for mark in polygons_of(best.ground) if mark.area > 1.5 * shaded.ground.area)
    is_swallowed = any((mark & shaded.ground).area > shaded.ground.area / 2 for mark in hosts)
    return shaded if is_swallowed and not judge.is_one_ink(pixels, best.ground) else best


def _of_photo(reader: Reader, pixels: Pixels, sets: list[SeenSet]) -> Reading:
    """Read a photo or a scan as real pieces, by its faint seams, or else as silhouettes."""
    piece_set, camera = reader.piece_set, reader.camera
    sets = [seen for seen in sets if judge.is_credible(seen, pixels, piece_set)]
    of_pieces = [_judged_in_photo(reader, pixels, seen, sets) for seen in sets]
    if reader.split:
        return _of_print(reader, pixels, of_pieces) if sets else _of_silhouettes(reader, pixels)
    # Pieces that cover under 1/200 of the photo are too small to be its subject.
    is_subject = [each.ground.area > frame_of(pixels).area / 200 for each in of_pieces]
    if any(large and each.is_tangram for large, each in zip(is_subject, of_pieces, strict=True)):
        return reader.page([], of_pieces)
    reading = _of_silhouettes(reader, pixels)
    # Only the first three silhouettes are checked for one ink and searched for faint seams.
    grounds = [each.ground for each in reading.figures][:3]
    is_whole = bool(sets) and sets[0].is_whole(piece_set)
    is_settled = is_whole and judge.is_finished(sets[0])
    if camera and not is_settled:
        for seen in sets_by_seams(pixels, grounds, camera, piece_set):
            if judge.has_even_pieces(seen, pixels):
                return Reading([_judged_in_photo(reader, pixels, seen, [seen])])
    has_seams = len(grounds) == 1 and judge.shows_seams(pixels, grounds[0])
    # The separate parts of a print can pass for a few pieces, but they do not lie side by side.
    # One seam in a set may be chance; two are not.
    is_print = all(judge.is_one_ink(pixels, g) for g in grounds) and all(s.seams < 2 for s in sets)
    # Nor does a print show every piece by itself, with gaps between them.
    is_print &= not is_whole or is_settled or sets[0].is_guessed
    if _is_convincing(reading) and not has_seams and (is_print or not any(is_subject)):
        return reading
    if any(is_subject) or (of_pieces and not grounds):
        return reader.page([], of_pieces)
    return Reading([Sighting(grounds[0], judge.too_few(None, piece_set))]) if has_seams else reading


def _of_silhouettes(reader: Reader, pixels: Pixels) -> Reading:
    """Read a photo or a scan of silhouettes: by one threshold, or else on each background."""
    readings = [_of_print(reader, pixels, [])]
    for marks, _ in () if _is_convincing(readings[0]) else _marks_by_background(reader, pixels):
        # What reaches the edge of a photo is the table or a shadow, unless it is a tight crop.
        inner = list(filter(frame_of(pixels).buffer(-1).contains, marks))
        if len(inner) < len(marks) and _is_convincing(cropped := reader.page(marks, [])):
            return cropped
        readings.append(reader.page(inner, []))
    return max(readings, key=_worth)


def _judged_in_photo(
    reader: Reader, pixels: Pixels, seen: SeenSet, sets: list[SeenSet]
) -> Sighting:
    piece_set, is_finished = reader.piece_set, judge.is_finished(seen)
    failed = partial(Sighting, seen.ground, shows_pieces=True, is_unfinished=not is_finished)
    if not seen.seams and not is_finished:
        return failed(judge.scattered())
    if not seen.is_whole(piece_set):
        return failed(judge.too_few(seen, piece_set))
    others = [other for other in sets if other is not seen and other.is_whole(piece_set)]
    if objection := judge.objection_in_photo(seen, pixels, others, piece_set):
        return failed(objection.error, why=objection.where)
    return reader.as_laid(seen) if is_finished else failed(judge.scattered())


def _marks_by_background(reader: Reader, pixels: Pixels) -> Iterator[tuple[list[Polygon], bool]]:
    """Yield the marks on each of the two likeliest backgrounds, and whether it is blank."""
    pixels = without_edge_lines(pixels)
    backgrounds = backgrounds_of(pixels, np.ones(pixels.shape[:2], bool))[:2]
    for rank, background in enumerate(backgrounds):
        # The second must cover enough of the picture, but under half if the first surrounds it.
        if rank and not LEAST_HOLES < background.share < (0.5 if backgrounds[0].surrounds else 1):
            continue
        surface = PixelSurface(pixels, reader.piece_set, background, frame_of(pixels))
        yield marks_on(surface, reader.is_tangram), background.is_blank


def _of_print(reader: Reader, pixels: Pixels, of_pieces: list[Sighting]) -> Reading:
    """Read a photographed page by one threshold, using the page's corners to undo the tilt."""
    levels = steady_threshold(pixels)
    if levels is None:
        return reader.page([], of_pieces)
    ink = list(filter(frame_of(pixels).buffer(-1).contains, contours(levels)))
    cards = _pages_among(ink, pixels)
    # A table may be nearly as dark as the ink, so first seek the page's edge 40 levels paler.
    sheets = (_pages_among(contours(-levels - paler), pixels) for paler in (40, 0))
    pages = [*next(filter(None, sheets), {}).values(), *cards.values()]
    camera = reader.camera and reader.camera._replace(pages=pages)
    return replace(reader, camera=camera).page([m for m in ink if m not in cards], of_pieces)


def _pages_among(patches: list[Polygon], pixels: Pixels) -> dict[Polygon, Ring]:
    """The four corners of each patch that is a quadrilateral with something on it."""
    frame = frame_of(pixels).buffer(-1)
    pages: dict[Polygon, Ring] = {}
    for patch in filter(frame.contains, patches):
        whole = Polygon(patch.exterior)
        is_printed_on = patch.area < (1 - LEAST_CONTENT) * whole.area
        # A page or a card covers at least 1% of the picture.
        if is_printed_on and whole.area > frame.area / 100 and is_plain(whole):
            rings = rings_of(straightened(whole, unit_of(whole), 1))
            if rings and len(rings[0]) == 4:
                pages[patch] = rings[0]
    return pages


def _worth(reading: Reading) -> tuple[int, bool]:
    """A sort key: the number of convincing figures, then whether there is any figure."""
    return sum(each.is_convincing for each in reading.figures), bool(reading.figures)


def _is_convincing(reading: Reading) -> bool:
    """Whether the reading explains all that stands out, and by more than chance."""
    figures = reading.figures
    is_complete = not reading.left_out and all(each.is_tangram for each in figures)
    return is_complete and any(each.is_convincing for each in figures)


def _is_cut(reading: Reading, frame: Polygon) -> bool:
    """Whether any figure comes within a pixel of the picture's edge."""
    return not all(frame.buffer(-1).contains(each.ground) for each in reading.figures)


def _best(readings: list[tuple[Reading, bool]], frame: Polygon) -> Reading:
    """Choose among readings, given likeliest first, each with whether its background is blank."""
    if len(readings) < 2:
        return readings[0][0] if readings else Reading([])
    convincing = [each for each in readings if _is_convincing(each[0])]
    if len(convincing) > 1:
        # A reading clear of the picture's edges is then only a hole in the one that reaches them.
        outer = [each for each in convincing if _is_cut(each[0], frame)] or convincing
        convincing = [each for each in outer if each[1]] or outer
    if len(convincing) > 1 and not _agree(convincing[0][0], convincing[1][0]):
        raise TangramError(
            msg("either of its two colours could be the figure"),
            msg("Leave a margin of the background all round the figure."),
        )
    return next(
        (r for r, _ in (*convincing, *readings) if not _is_offcut(r, frame)), readings[0][0]
    )


def _agree(one: Reading, other: Reading) -> bool:
    """Whether `other` covers over 90% of the area of `one`."""
    return (one.ground & other.ground).area > 0.9 * one.ground.area


def _is_offcut(reading: Reading, frame: Polygon) -> bool:
    """Whether the reading is empty, or only the plain notches that a tight crop leaves."""
    ground = reading.ground
    if ground.is_empty:
        return True
    spans = np.diff(np.reshape([ground.bounds, frame.bounds], (2, 2, 2)), axis=1)
    # A figure cropped tightly spans the picture's width or height to within 3 pixels.
    is_cropped_to_it = (spans[0] > spans[1] - 3).any()
    return (
        _is_cut(reading, frame) and not is_cropped_to_it and all(map(is_plain, polygons_of(ground)))
    )


def _found(reading: Reading, name: str, reader: Reader, frame: Polygon) -> list[Found]:
    """Name the figures in reading order. Without `split`, a figure's error is raised."""
    sightings = [reading.figures[i] for i in reading_order([s.ground for s in reading.figures])]
    if not sightings:
        raise _nothing_found(reader)
    if (
        reader.camera
        and len(sightings) > 1
        and not any(s.is_tangram or s.shows_pieces for s in sightings)
    ):
        raise not_plain()
    if not reader.split:
        if len(sightings) > 1 and any(s.is_tangram or not s.shows_pieces for s in sightings):
            raise TangramError(
                msg("it seems to hold {count} figures", count=len(sightings)),
                msg("Add {split} to read each by itself.", split=option("split")),
                code=Code.SEVERAL_FIGURES,
            )
        if isinstance(error := reading.figures[0].result, TangramError):
            raise error
    notes = (_left_out_note(reading.left_out, frame),) if reading.left_out else ()
    return [
        replace(each.result, name=own, notes=notes)
        if isinstance(each.result, Figure)
        else Unreadable(own, each.result.within(_place(own, each.ground, frame)))
        for each, own in zip(sightings, numbered(name, len(sightings)), strict=True)
    ]


def _nothing_found(reader: Reader) -> TangramError:
    cure = msg("Give a filled shape that stands out from its background.")
    if reader.camera:
        cure = msg(
            "Photograph it whole and sharp, from above, on a plain background of another colour."
            " For pieces of another set, give {pieces}.",
            pieces=option("pieces"),
        )
    return TangramError(msg("there is no figure in it"), cure)


def _place(name: str, ground: BaseGeometry, frame: Polygon) -> Message:
    return msg("figure {name} ({where})", name=quoted(name), where=_where(ground, frame))


def _where(ground: BaseGeometry, frame: Polygon) -> Message:
    places = (
        (msg("at the bottom left"), msg("at the bottom"), msg("at the bottom right")),
        (msg("at the left"), msg("in the middle"), msg("at the right")),
        (msg("at the top left"), msg("at the top"), msg("at the top right")),
    )
    low, high = np.reshape(frame.bounds, (2, 2))
    column, row = (3 * (ground.centroid.coords[0] - low) / (high - low)).astype(int).clip(0, 2)
    return places[int(row)][int(column)]


def _left_out_note(left_out: Sequence[Sighting], frame: Polygon) -> Message:
    things = [
        msg("loose pieces {where}", where=_where(each.ground, frame))
        if each.shows_pieces
        else msg("a mark {where}", where=_where(each.ground, frame))
        for each in left_out[:8]
    ]
    if more := len(left_out) - len(things):
        things.append(plural("{count} more mark", "{count} more marks", more))
    return msg("Left out, as no finished figure: {things}.", things=joined("; ", things))


def _scaled(figure: Figure, scale: float) -> Figure:
    if scale == 1:
        return figure
    outline = Outline(
        figure.outline.shape, scale * figure.outline.scale, scale * figure.outline.origin
    )
    return replace(figure, outline=outline, seen=moved(figure.seen, scale))


def _with_reasons_drawn(pixels: Pixels, reading: Reading, sets: Sequence[SeenSet]) -> bytes:
    """A JPEG of the picture, with what was found in magenta, and what speaks against it in red."""
    image = Image.fromarray(on_white(pixels))
    image.thumbnail((1200, 1200))
    zoom, pen = image.width / pixels.shape[1], ImageDraw.Draw(image, "RGBA")
    found = [piece.polygon for seen in sets if len(seen.pieces) > 2 for piece in seen.in_picture]
    found += [p for s in reading.figures for p in polygons_of(s.ground)]
    faults = [each.why for each in reading.figures]
    for shapes, colour, width in ((found, (255, 0, 200), 3), (faults, (230, 0, 0), 6)):
        for ring in (ring for shape in shapes for ring in rings_of(shape)):
            points = [(zoom * corner.real, -zoom * corner.imag) for corner in (*ring, ring[0])]
            pen.polygon(points, (*colour, 50))
            pen.line(points, "white", width + 3, "curve")
            pen.line(points, colour, width, "curve")
    image.save(stream := io.BytesIO(), "JPEG", quality=90)
    return stream.getvalue()
