"""The ink that is read from a drawing is the ink that Chromium shows."""

from pathlib import Path

import numpy as np
import pytest
import shapely
from numpy.lib.stride_tricks import sliding_window_view

from tangram_tools.errors import TangramError
from tangram_tools.importers.svg.reader import read_svg
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.vision.painting import ink_of
from tests.importers.drawn import error_in, svg
from tests.importers.svg import tricks

SIDE = 200
"""Pixels across a rendering."""
VISIBLE = 12
"""Levels by which ink differs from the paper."""
CATS = Path(__file__).parents[2] / "faults" / "cats"


def page_of(body, attributes='viewBox="0 0 100 100"'):
    return svg(body + tricks.FLAG, f'width="{SIDE}" height="{SIDE}" {attributes}')


def disagreement(text, shown):
    """The number of places, wider than an edge's blur, where only one of the two has ink."""
    drawing = read_svg(text)
    ink = shapely.union_all(ink_of(drawing, CLASSIC, lambda _: False).marks)
    left, top, right, bottom = drawing.page.bounds
    shares = (np.arange(SIDE) + 0.5) / SIDE
    xs, ys = left + shares * (right - left), top + shares * (bottom - top)
    theirs = np.abs(shown - shown[-1, -1]).max(axis=2) > VISIBLE
    assert theirs.any()
    differs = shapely.contains_xy(ink, xs, -ys[:, None]) != theirs
    return sliding_window_view(differs, (3, 3)).all(axis=(2, 3)).sum()


@pytest.mark.parametrize("body", tricks.READ, ids=lambda body: body[:400])
def test_a_drawing_has_the_ink_that_chromium_shows(body, chromium_shows):
    text = page_of(body)
    assert disagreement(text, chromium_shows(text, SIDE)) == 0


@pytest.mark.parametrize(
    "attributes",
    [
        "",
        'viewBox="30 0 30 100"',
        'viewBox="0 0 50 100" preserveAspectRatio="xMinYMin slice"',
        'viewBox="-20 -9 120 120"',
        'viewBox="0 0 100 100" fill="white" style="background:black"',
    ],
)
def test_the_page_is_the_one_that_chromium_shows(attributes, chromium_shows):
    turned = tricks.styled("transform:rotate(9deg);transform-origin:center")
    text = page_of(turned, attributes)
    assert disagreement(text, chromium_shows(text, SIDE)) == 0


@pytest.mark.parametrize("name", sorted(path.name for path in CATS.glob("*.svg")))
def test_each_cat_is_the_one_that_chromium_shows_for_the_plain_file(name, chromium_shows):
    plain = chromium_shows((CATS / "base.svg").read_text(), SIDE)
    assert disagreement((CATS / name).read_text(), plain) == 0


def test_the_comparison_sees_a_shape_that_has_moved_a_little(chromium_shows):
    moved = page_of(tricks.wedge('transform="translate(2)"'))
    assert disagreement(page_of(tricks.wedge()), chromium_shows(moved, SIDE)) > 0


@pytest.mark.parametrize("name", tricks.REFUSED)
def test_what_could_change_the_figure_is_refused_by_name(name):
    with pytest.raises(TangramError, match=f"uses .*{name}.*\n.*PNG"):
        error_in(page_of(tricks.REFUSED[name]), None)


@pytest.mark.parametrize("body", tricks.HARMLESS)
def test_what_cannot_change_the_figure_is_passed_over(body):
    assert error_in(page_of(body), shapely.Polygon([(5, -60), (45, -60), (5, -95)])) < 1e-6
