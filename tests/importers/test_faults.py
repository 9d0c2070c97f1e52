"""Files that were once misread. The SVG cats are also compared with Chromium's rendering."""

from pathlib import Path

import pytest

from tangram_tools import read_figures
from tangram_tools.solver.policy import solve
from tests.importers.drawn import error_of

FAULTS = Path(__file__).parents[1] / "faults"


@pytest.mark.parametrize("name", sorted(path.name for path in FAULTS.glob("cats/*.svg")))
def test_each_cat_is_the_plain_one_with_its_pieces(name):
    [cat], [plain] = (read_figures(FAULTS / "cats" / each) for each in (name, "base.svg"))
    assert error_of(cat, plain.outline.shape) < 0.001
    assert cat.outline.origin == pytest.approx(100 - 450j, abs=0.01)
    assert len(cat.laid) == 7


def test_a_star_in_wide_gamut_colours_is_not_taken_for_its_page():
    [star] = read_figures(FAULTS / "wide-gamut-star.svg")
    assert [len(ring) for ring in star.outline.rings] == [10]
    assert solve(star.outline).verdict == "unsolvable"


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("odd-exif.jpg", ["odd-exif"]),
        ("name-case.csv", ["roof", "BOX"]),
        ("id-column.csv", ["1", "2"]),
        ("named-wkt.csv", ["roof", "wall"]),
    ],
)
def test_the_figures_are_named_and_solvable(name, names):
    figures = read_figures(FAULTS / name)
    assert [figure.name for figure in figures] == names
    assert all(solve(figure.outline).verdict == "solvable" for figure in figures)
