import itertools
from dataclasses import replace
from functools import cache
from threading import Event

import numpy as np
import pytest
import shapely
from shapely import Point, Polygon, affinity, box

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.subjects import Subjects
from tangram_tools.figures.suggest.known import Knowledge, named_like
from tangram_tools.figures.suggest.search import suggest
from tangram_tools.geometry.contacts import overlapping_pair, touching_groups
from tangram_tools.geometry.cracks import has_hairline
from tangram_tools.geometry.likeness import difference
from tangram_tools.geometry.outline import Outline
from tangram_tools.pieces.checker import is_the_set
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.progress import CancelledError, Watcher, watched
from tangram_tools.storage.library import library, library_figure, recogniser, subject_groups
from tangram_tools.storage.piece_sets import read_piece_set


def oval(x, y, across, up):
    return affinity.scale(Point(x, y).buffer(1), across, up)


LEGS = [box(117, 20, 128, 50), box(141, 20, 152, 50)]
HEAD, TAIL = oval(176, 98, 9, 5), Polygon([(116, 61), (69, 40), (114, 41)])
NECK = shapely.LineString([(152, 55), (166, 70), (170, 96)]).buffer(4.5)
DINOSAUR = shapely.union_all([oval(134, 50, 26, 16), NECK, HEAD, TAIL, *LEGS])
GOBLET = shapely.union_all(
    [oval(0, 5, 2.5, 3) & box(-3, 0, 3, 5), box(-0.3, 0, 0.3, 3), oval(0, 0, 1.6, 0.4)]
)
FIR = shapely.union_all(
    [
        box(-0.4, -1, 0.4, 1),
        *(Polygon([(-w, y), (w, y), (0, y + 3)]) for w, y in [(3, 0), (2.2, 2), (1.5, 4)]),
    ]
)
HOUSE = Polygon([(-4, 0), (4, 0), (4, 5), (5, 5), (0, 9.5), (-5, 5), (-4, 5)]) - box(-1, 0, 1, 3)
CAR = shapely.union_all(
    [
        box(0.5, 1.5, 9.5, 2.5).buffer(0.6),
        Polygon([(1.2, 3), (7.6, 3), (6.2, 4.8), (2.4, 4.8)]).buffer(0.2),
        *(Point(x, 1).buffer(1.1) for x in (2.3, 7.7)),
    ]
)
KNOWLEDGE = Knowledge(library(), Subjects(subject_groups()), recogniser())


@cache
def suggested(shape, set_name="classic"):
    return suggest(Figure("sketch", Outline.from_shape(shape), piece_set=read_piece_set(set_name)))


def ground(suggestion):
    return shapely.union_all([piece.polygon for piece in suggestion.pieces], grid_size=1e-6)


@pytest.mark.parametrize("set_name", ["classic", "starter-3", "t-puzzle", "stomachion"])
def test_suggestions_are_true_connected_figures_over_the_silhouette(set_name):
    suggestions = suggested(DINOSAUR, set_name)
    assert len(suggestions) == 4
    for each in suggestions:
        pieces = each.figure.solution
        assert is_the_set([piece.points for piece in each.pieces], read_piece_set(set_name))
        assert not overlapping_pair(pieces, 1e-5)
        assert len(touching_groups(pieces, 1e-3)) == 1
        assert not has_hairline(each.figure.outline)
        shared = (ground(each) & DINOSAUR).area / (ground(each) | DINOSAUR).area
        assert each.overlap == pytest.approx(shared, abs=1e-3)
        assert shared > 0.45


def test_suggestions_differ_plainly():
    shapes = [each.figure.outline.shape for each in suggested(DINOSAUR)]
    centred = [affinity.translate(s, -s.centroid.x, -s.centroid.y) for s in shapes]
    assert all((a ^ b).area > 0.15 * 8 for a, b in itertools.combinations(centred, 2))


def test_thin_parts_are_kept():
    best = ground(suggested(DINOSAUR)[0])
    for tip in (Point(176, 98), Point(75, 42), Point(122, 24), Point(146, 24)):
        assert best.distance(tip) < 8


def test_a_mirror_line_is_kept_even_if_it_slants():
    shape = suggested(affinity.rotate(GOBLET, 30))[0].figure.outline.shape
    upright = affinity.rotate(shape, -30)
    image = affinity.scale(upright, -1, 1, origin="centroid")
    assert shapely.symmetric_difference(upright, image, grid_size=1e-6).area < 0.01


@pytest.mark.parametrize("turn", [0, 17])
def test_a_true_figure_is_its_own_first_suggestion(turn):
    cat = affinity.rotate(library_figure("cat").outline.shape, turn)
    assert suggest(Figure("cat", Outline.from_shape(cat)), count=1)[0].overlap > 0.99


def test_the_result_repeats_and_progress_is_reported():
    reports = []
    with watched(Watcher(reports.append)):
        again = suggest(Figure("sketch", Outline.from_shape(DINOSAUR)))
    assert again == suggested(DINOSAUR)
    assert reports[-1].done == reports[-1].total > 5


def test_the_search_can_be_stopped():
    cancel = Event()
    with watched(Watcher(lambda _: cancel.set(), cancel)), pytest.raises(CancelledError):
        suggest(Figure("sketch", Outline.from_shape(DINOSAUR)))


@pytest.mark.parametrize(
    "shape",
    [
        box(0, 0, 1000, 1),
        shapely.MultiPolygon([box(0, 0, 1, 1), box(30, 30, 31, 31)]),
        Point(0, 0).buffer(1) - Point(0, 0).buffer(0.99),
    ],
    ids=["line", "far apart", "thin ring"],
)
def test_a_shape_that_no_figure_resembles_still_gets_one(shape):
    (only,) = suggest(Figure("odd", Outline.from_shape(shape)), count=1)
    assert is_the_set([piece.points for piece in only.pieces], CLASSIC)


@pytest.mark.parametrize("count", [0, 25])
def test_a_count_out_of_range_is_refused(count):
    with pytest.raises(TangramError, match="Give 1 to 24"):
        suggest(library_figure("cat"), count=count)


@pytest.mark.parametrize(
    ("file_name", "names"),
    [
        ("Camel", {"camel"}),
        ("chameau_02", {"camel"}),
        ("camels-clipart", {"camel"}),
        ("hat", {"Santa hat", "witch's hat", "wizard's hat", "top hat"}),
        ("hot dog", set()),
        ("07", set()),
    ],
)
def test_a_pictures_name_finds_the_librarys_figures_of_its_subject(file_name, names):
    found = {figure.name for figure in named_like(file_name, library(), Subjects())}
    assert names <= found
    assert bool(found) == bool(names)


def test_the_librarys_figure_of_the_pictures_name_comes_first_and_is_marked():
    first, second = suggest(Figure("camel", Outline.from_shape(GOBLET)), KNOWLEDGE, count=2)
    assert (first.library_name, second.library_name) == ("camel", "")
    assert difference(first.figure.outline, library_figure("camel").outline) < 0.02


def test_a_library_figure_is_known_by_its_shape_and_faces_the_pictures_way():
    drawn = library_figure("camel").outline.shape.buffer(0.12)
    picture = affinity.scale(drawn, -1.1, 0.9)
    offered = suggest(Figure("07", Outline.from_shape(picture)), KNOWLEDGE)
    [camel] = [each for each in offered if each.library_name]
    assert camel.library_name == "camel"
    assert camel.overlap > 0.7


@pytest.mark.parametrize(("shape", "subject"), [(CAR, "car"), (FIR, "fir"), (HOUSE, "house")])
def test_clip_art_with_no_name_gets_the_librarys_figure_of_its_subject_first(shape, subject):
    [first] = suggest(Figure("07", Outline.from_shape(shape)), KNOWLEDGE, count=1)
    assert KNOWLEDGE.subjects.of(first.library_name) == subject


@pytest.mark.parametrize("name", ["?", "bus"])
def test_a_subject_that_the_library_lacks_is_offered_none_of_its_figures(name):
    sure_of_it = recogniser()._replace(names=np.array([name]), output=recogniser().output[:, :1])
    knowledge = replace(KNOWLEDGE, recogniser=sure_of_it)
    assert knowledge.guesses(Figure("07", Outline.from_shape(CAR))) == []


def test_a_subject_is_recognised_at_any_size_and_in_a_mirror():
    chances, image = map(recogniser().chances, (CAR, affinity.scale(CAR, -40, 40)))
    assert image == pytest.approx(chances, abs=0.02)
    assert sum(chances.values()) == pytest.approx(1, abs=0.02)
