import math
import random

import pytest
import shapely
from shapely import affinity

from tangram_tools import (
    Figure,
    Outline,
    TangramError,
    Verdict,
    library,
    make_exact,
    read_piece_set,
    solve,
)
from tangram_tools.figures.generate.growth import AVERAGE_GROWTH, grown
from tangram_tools.geometry.arcs import ring_along, stretches_of
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.placement import Placement
from tangram_tools.importers.recognise import figures_in
from tangram_tools.pieces.compose import Step, compose
from tangram_tools.storage import set_toml
from tests.importers.drawn import picture, saved
from tests.importers.photographed import Scene, is_same_arrangement, photo_of

BOTH = pytest.mark.parametrize("name", ["egg", "heart"])
BITTEN_SQUARE = """
piece = [
  { points = [[0, 0], [1, 0], { arc = 90 }, [0, 1]] },
  { points = [[2, 2], [2, 0], [1, 0], { arc = -90 }, [0, 1], [0, 2]] },
  { points = [[2, 0], [2, 2], { arc = 180 }] },
]
"""


def set_from(text, folder):
    (folder / "mine.toml").write_text(text)
    return read_piece_set(folder / "mine.toml")


def drawn_smoothly(laid):
    """As a drawing program would give it: with arcs of many short chords, and turned."""
    smooth = (ring_along(stretches_of(piece.corners), math.radians(1.3)) for piece in laid)
    swollen = [Placement("", ring).polygon.buffer(1e-4, join_style="mitre") for ring in smooth]
    return affinity.rotate(shapely.union_all(swollen), 17)


@pytest.mark.parametrize(
    ("name", "area"), [("egg", math.pi * (3 - 2**0.5) - 1), ("heart", 4 + math.pi)]
)
def test_the_pieces_have_the_area_of_the_true_shape(name, area):
    assert 8 / read_piece_set(name).unit ** 2 == pytest.approx(area, rel=0.002)


@BOTH
@pytest.mark.parametrize("seed", [None, 1, 2])
def test_a_smooth_drawing_has_the_solutions_of_the_pieces_own_outline(name, seed):
    pieces = read_piece_set(name)
    laid = grown(pieces, AVERAGE_GROWTH, random.Random(seed)) if seed else pieces.packing
    own, drawn = (
        solve(shape, pieces=pieces, all_solutions=True)
        for shape in (Outline.around(laid), drawn_smoothly(laid))
    )
    assert own.exact
    assert drawn.misfit < 0.002
    assert (len(drawn.solutions), drawn.distinct) == (len(own.solutions), own.distinct)


@BOTH
def test_a_drawing_in_whole_pixels_is_made_exact(name):
    pieces = read_piece_set(name)
    smooth = drawn_smoothly(grown(pieces, AVERAGE_GROWTH, random.Random(3))).simplify(0.003)
    traced = Outline.from_shape(shapely.transform(smooth, lambda at: (at * 100).round()))
    exact = make_exact(Figure("", traced, piece_set=pieces))
    assert exact.outline.misfit(exact.solution) < 1e-5
    assert not overlapping_pair(exact.solution, 1e-5)


def test_a_piece_may_touch_an_arc_anywhere():
    pieces = read_piece_set("heart")
    top = max(
        (corner for piece in pieces.packing for corner in piece.corners), key=lambda c: c.imag
    )
    left = [piece for piece in pieces.packing if piece.kind != "triangle"]
    triangle = Placement("triangle", pieces.kind_named["triangle"].faces[0]).moved(1j**0.5, top)
    assert solve(Outline.around((*left, triangle)), pieces=pieces).exact


def test_a_curved_outline_is_not_blamed_for_its_curves_if_the_set_has_some():
    answer = solve(shapely.Point(0, 0).buffer(1) - shapely.Point(0, 0).buffer(0.8), pieces="egg")
    assert answer.verdict == Verdict.UNSOLVABLE
    assert "curved" not in answer.reason


def test_a_hollow_arc_takes_a_round_one_and_the_set_is_written_with_its_arcs(tmp_path):
    pieces = set_from(BITTEN_SQUARE, tmp_path)
    square = shapely.box(0, 0, 2, 2) | shapely.Point(2, 1).buffer(1, quad_segs=40)
    assert len(solve(square, pieces=pieces, all_solutions=True).solutions) == 4
    written = set_toml.record(pieces)
    assert "{ arc = -90 }" in written
    assert set_from(written, tmp_path).has_pieces_of(pieces)


def test_a_round_shape_is_cut_into_curved_pieces(tmp_path):
    text = """
    shape = [[1, 0], { arc = 180 }, [-1, 0], { arc = 180 }]
    cuts = [[[-2, 0], [2, 0]], [[0, 0], [0.707, 0.707]]]
    """
    faces = (kind.faces[0] for kind in set_from(text, tmp_path).kinds)
    sweeps = [math.degrees(side.sweep) for f in faces for side in stretches_of(f) if side.sweep]
    assert sweeps == pytest.approx([180, 135, 45])


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        ("[0, 0], [1, 0], { arc = 50 }, [0, 1]", "an arc is 50°"),
        ("{ arc = 90 }, [0, 0], [1, 0], [0, 1]", "between two corners"),
        ("[0, 0], [1, 0], { arc = -150 }, [0, 1]", "crosses itself"),
    ],
)
def test_a_bad_arc_is_refused(points, cause, tmp_path):
    with pytest.raises(TangramError, match=cause):
        set_from(f"piece = [{{ points = [{points}] }}]", tmp_path)


def test_only_true_corners_have_letters():
    steps = [Step("quarter1"), Step("quarter2", "AB", "quarter1.AD")]
    with pytest.raises(TangramError, match="AB, BC, CA"):
        compose(steps, read_piece_set("heart"))


@BOTH
def test_a_photo_of_curved_pieces_is_read_as_they_were_laid(name, tmp_path):
    laid = grown(read_piece_set(name), AVERAGE_GROWTH, random.Random(1))
    (tmp_path / "photo.jpg").write_bytes(photo_of(laid, Scene(fill=0.8, size=(800, 600))))
    assert is_same_arrangement(solve(tmp_path / "photo.jpg", pieces=name).pieces, laid)


@BOTH
def test_the_silhouettes_of_library_figures_verify_as_pictures(name):
    for figure in library(pieces=name)[::6]:
        png = saved(picture([figure.outline.shape], size=500), "PNG")
        [read] = figures_in(png, figure.name, piece_set=figure.piece_set)
        assert solve(read).misfit < 0.01, figure.name


def test_an_egg_drawn_with_true_arcs_is_exact():
    path = "M-100 0A100 100 0 0 0 100 0A200 200 0 0 0 41.421 -141.421"
    path += "A58.579 58.579 0 0 0 -41.421 -141.421A200 200 0 0 0 -100 0Z"
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg"><path d="{path}"/></svg>'
    [egg] = figures_in(drawing.encode(), "egg", piece_set=read_piece_set("egg"))
    assert solve(egg).misfit < 0.001
