"""Photos and drawings that show their pieces."""

import io
import json
import random

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFont
from shapely import affinity

from tangram_tools.app.figures import make_all_exact
from tangram_tools.app.pictures import bring_in
from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.grids import stray
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import coincide, mirrored, moved
from tangram_tools.importers.loader import find_figures
from tangram_tools.importers.recognise import figures_in
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.solver.policy import solve
from tangram_tools.storage.library import library_figure
from tangram_tools.storage.piece_sets import read_piece_set
from tangram_tools.vision.pieces.closing import closed
from tests.importers.drawn import COLOURS, error_of, path_data, picture, read, saved, svg
from tests.importers.photographed import (
    Scene,
    is_same_arrangement,
    laid_at_random,
    photo_of,
    photo_of_tight,
)

SQUARE = CLASSIC.packing


def solved(figure):
    return solve(figure.outline, piece_set=figure.piece_set, laid=figure.laid).pieces


def polygons(pieces):
    return [piece.polygon for piece in pieces]


@pytest.fixture(scope="module")
def photographed(sample):
    [figure] = read(photo_of(sample.solution, Scene(seed=3, tilt=35)))
    return figure


@pytest.mark.parametrize(
    "scene",
    [
        Scene(1, "oak", "painted", tilt=40, thickness=0.2, clutter=True),
        Scene(2, "white", "plain", tilt=30),
        Scene(3, "cloth", "grained", tilt=15, sloppiness=0.03),
        Scene(4, "white", "rimmed", tilt=5, fill=0.3),
        Scene(5, "granite", "foam", tilt=25, sloppiness=0.05),
        Scene(6, "gingham", "painted", tilt=20),
        Scene(7, "linen", "painted", tilt=30, hard_shadow=True, noise=5),
    ],
    ids=lambda scene: f"{scene.finish} on {scene.table}",
)
def test_a_photo_gives_the_arrangement_that_was_laid(scene):
    pieces = laid_at_random(CLASSIC, scene.seed)
    [figure] = read(photo_of(pieces, scene))
    assert is_same_arrangement(solved(figure), pieces)
    assert not is_same_arrangement(solved(figure), mirrored(pieces))


@pytest.mark.parametrize("name", ["pentominoes", "chie-no-ita", "t-puzzle"])
def test_a_photo_of_another_set_is_read(name):
    piece_set = read_piece_set(name)
    pieces = laid_at_random(piece_set, 1)
    [figure] = figures_in(photo_of(pieces, Scene(fill=0.8)), "file", piece_set=piece_set)
    assert is_same_arrangement(solved(figure), pieces)


def test_seen_pieces_lie_on_their_paint(sample):
    image = picture(polygons(sample.solution), COLOURS)
    [figure] = read(saved(image))
    middles = [(piece.centre.real, -piece.centre.imag) for piece in figure.seen]
    assert len({image.getpixel(at) for at in middles} - {(255, 255, 255, 255)}) == 7
    assert [piece.kind for piece in figure.seen] == [piece.kind for piece in solved(figure)]


def numbered(pieces):
    image = picture(polygons(pieces), COLOURS, margin=0.2)
    ImageDraw.Draw(image).rectangle((10, 5, 290, 15), "black")
    for number, at in enumerate([(150, 210), (85, 150), (220, 85)]):
        ImageDraw.Draw(image).text(at, str(number), "white", ImageFont.load_default(16), "mm")
    return saved(image)


DRAWINGS = {
    "coloured": lambda p: saved(picture(polygons(p), COLOURS)),
    "to the edges": lambda p: saved(picture(polygons(p), COLOURS, margin=0), "JPEG"),
    "lines": lambda p: saved(picture(polygons(p), ["white"], line="black", width=1)),
    "text and a bar": numbered,
    "SVG": lambda p: svg("".join(f'<path d="{path_data(s)}"/>' for s in polygons(p))),
}


@pytest.mark.parametrize("style", DRAWINGS)
@pytest.mark.parametrize("pieces", [SQUARE, mirrored(SQUARE)], ids=["square", "mirrored"])
def test_a_drawing_keeps_its_own_solution_of_the_square(style, pieces):
    [figure] = read(DRAWINGS[style](pieces))
    assert is_same_arrangement(solved(figure), pieces)


def test_a_stretched_drawing_of_pieces_is_not_put_right():
    stretched = [affinity.scale(p, 1.25, 1, origin=(0, 0)) for p in polygons(SQUARE)]
    [figure] = read(saved(picture(stretched, COLOURS)))
    _, _, width, height = figure.outline.shape.bounds
    assert (width / height, figure.laid) == (pytest.approx(1.25, abs=0.02), ())


def test_an_eighth_piece_in_a_drawing_is_named():
    eight = [*polygons(SQUARE), shapely.box(-1, 0, 0, 1)]
    with pytest.raises(TangramError, match=r"extra piece .*: square"):
        read(saved(picture(eight, [*COLOURS, "purple"])))


def test_a_missing_piece_is_counted_and_the_rest_are_drawn_over_the_photo(sample):
    [unread] = figures_in(photo_of(sample.solution[:-1], Scene(table="cloth")), "file")
    assert unread.error.cause.startswith("6 of the 7 pieces were found")
    red, green, blue = np.asarray(Image.open(io.BytesIO(unread.picture)), int).T
    assert ((red > 200) & (green < 100) & (blue > 150)).sum() > 1000


def test_a_bare_table_has_no_figure():
    photo = photo_of(
        moved(SQUARE[:1], 0.01), Scene(table="oak", fill=0.005, thickness=0, size=(480, 360))
    )
    with pytest.raises(TangramError, match=r"no figure|plain background"):
        read(photo)


def test_split_says_that_loose_pieces_were_left_out(sample):
    rng = random.Random(1)
    loose = [p.moved(shift=6 + 0.9 * p.centre + rng.random() / 9) for p in SQUARE]
    [figure] = read(photo_of([*sample.solution, *loose], Scene(tilt=10, fill=0.9)), split=True)
    assert is_same_arrangement(solved(figure), sample.solution)
    assert "loose pieces" in figure.notes[0]


def test_add_straightens_a_photo(photographed):
    [exact] = make_all_exact([photographed]).figures
    assert max(stray(b - a, 1) for a, b in exact.outline.edges) < 1e-6
    assert [len(ring) for ring in exact.outline.rings] == [4]


def test_add_mirrors_and_then_turns(sample):
    [posed] = make_all_exact([sample], turn=90, mirror=True).figures
    truth = Figure.from_pieces("", moved(mirrored(sample.solution), -1j)).solution
    assert all(any(coincide(piece, other) for other in truth) for piece in posed.solution)


def test_gaps_of_a_fifth_of_a_unit_are_closed_as_they_were_meant():
    random = np.random.default_rng(0)
    for figure in map(library_figure, ("cat", "house", "swan", "rabbit", "fish")):
        jitter = (complex(*random.normal(0, 0.015, 2)) for _ in figure.solution)
        loose = tuple(p.moved(shift=0.12 * p.centre + next(jitter)) for p in figure.solution)
        pieces = closed(loose, CLASSIC)
        assert is_same_arrangement(pieces, figure.solution), figure.name
        length = Outline.around(pieces).shape.length
        assert length == pytest.approx(figure.outline.shape.length, abs=0.3), figure.name


@pytest.mark.parametrize("in_tray", [True, False])
def test_wooden_pieces_that_are_pushed_tight_are_told_apart_by_their_seams(in_tray):
    pieces = mirrored(SQUARE) if in_tray else library_figure("house").solution
    [figure] = read(photo_of_tight(pieces, Scene(1, "cloth", fill=0.8, size=(700, 520)), in_tray))
    assert is_same_arrangement(solved(figure), pieces)


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_faint_seams_choose_the_arrangement_even_if_the_outline_alone_is_solvable(seed):
    pieces = library_figure("cat").solution
    [figure] = read(photo_of_tight(pieces, Scene(seed, "white", fill=0.8, size=(700, 520)), False))
    assert is_same_arrangement(figure.laid, pieces)


def test_a_photo_of_another_set_is_brought_in_for_that_set():
    piece_set = read_piece_set("t-puzzle")
    photo = photo_of(piece_set.packing, Scene(fill=0.8, size=(560, 420)))
    [read_figure] = bring_in(photo, "file", piece_set, split=False).figures
    assert read_figure.exact.piece_set == piece_set
    assert is_same_arrangement(read_figure.exact.solution, piece_set.packing)


def test_clip_art_is_told_from_a_picture_that_cannot_be_read():
    disc, blank = (picture([shapely.Point(0, 0).buffer(1)], [ink]) for ink in ("red", "white"))
    brought = [bring_in(saved(image), "file", CLASSIC, split=False) for image in (disc, blank)]
    assert [each.is_artwork for each in brought] == [True, False]


@pytest.mark.parametrize("folder", ["angled", "awkward"])
def test_published_photos_give_their_true_arrangements(corpus, folder):
    """One that shows no seams has no arrangement to keep, and must give the true outline."""
    truths = json.loads((corpus / "photos" / f"{folder}.json").read_text())
    for figure in find_figures([corpus / "photos" / folder]):
        rings = ([complex(*xy) for xy in ring] for ring in truths[figure.name])
        truth = CLASSIC.largest_first(CLASSIC.identify(ring, 0.01) for ring in rings)
        if figure.seen:
            assert is_same_arrangement(solved(figure), truth), figure.name
        else:
            assert solved(figure) and error_of(figure, Outline.around(truth).shape) < 0.03


@pytest.mark.parametrize(("folder", "count"), [("real", 20), ("table", 5)])
def test_each_piece_that_is_read_from_a_real_photo_lies_on_a_black_one(corpus, folder, count):
    figures = list(find_figures([corpus / "photos" / folder], split=folder == "table"))
    assert [len(solved(figure)) for figure in figures] == [7] * count
    for figure in figures:
        grey = Image.open(figure.source).convert("L")
        spots = [(corner + piece.centre) / 2 for piece in figure.seen for corner in piece.corners]
        assert len(spots) == 23
        assert max(grey.getpixel((at.real, -at.imag)) for at in spots) < 80, figure.name


def test_published_sheets_give_every_figure(corpus):
    figures = find_figures([corpus / "photos" / "sheets"], split=True)
    assert [len(solved(figure)) for figure in figures] == [7] * 24
