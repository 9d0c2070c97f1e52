import pytest
from shapely import affinity

from tangram_tools.errors import TangramError
from tangram_tools.importers.recognise import figures_in
from tangram_tools.solver.policy import solve
from tests.importers.drawn import error_of, read

# The `sample` figure, upside down, in each program's terms.
GTANS = """gTans v1.0 1
1.0 1.0 1024
p 0 1 1.414214 0.471405 40960
p 0 1 0.471405 1.414214 57344
p 1 1 3.299832 0.471405 16384
p 2 1 2.121320 1.414214 8192
p 4 1 2.592725 0.707107 24576
p 3 1 1.060660 2.474874 16384
p 4 1 1.414214 1.885618 8192
"""
PECES = """Château
60 4 84.8528 28.2843 0.785398 1 4 28.2843 84.8528 5.497787 1 3 197.9899 28.2843 3.141593 1 \
1 127.2792 84.8528 0.785398 1 2 155.5635 42.4264 2.356194 1 5 63.6396 148.4924 2.356194 1 \
2 84.8528 113.1371 3.926991 1
1 2 0
"""


@pytest.mark.parametrize(
    ("data", "name", "scale"),
    [(GTANS.encode(), "file", 1), (PECES.encode("latin-1"), "Château", 60)],
)
def test_a_figure_keeps_its_coordinates_and_its_pieces_as_laid(data, name, scale, shape):
    [figure] = read(data)
    assert figure.name == name
    assert error_of(figure, affinity.scale(shape, 1, -1)) < 1e-4
    assert figure.outline.origin == pytest.approx(-(8**0.5) * 1j * scale, abs=0.001)
    assert len(figure.laid) == 7
    assert figure.outline.misfit(figure.laid) < 1e-4


def test_figures_with_one_title_get_a_name_each():
    assert [figure.name for figure in read(PECES * 2)] == ["Château", "Château (2)"]


def test_a_spoilt_figure_does_not_hide_the_next():
    bad, good = figures_in((GTANS.replace("p 2", "p nan") + GTANS[13:]).encode(), "file")
    assert 'line 6: "nan"' in str(bad.error)
    assert good.name == "file-2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gTans v1.0 0\n", "holds no figure"),
        pytest.param(GTANS + "p\n" * 500_000, "500,000 lines", id="long"),
        (GTANS[: GTANS.rindex("p ")], "6 pieces, not 7"),
        (GTANS.replace("p 2", "p 4"), 'of kind "square"'),
        (PECES.replace("60 4", "60 21"), "from Peces, but not for the classic"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(TangramError, match=cause):
        read(text)


@pytest.mark.parametrize("name", ["gtans.figures", "peces.fig"])
def test_published_figures_are_solved_as_they_were_laid(corpus, name):
    figures = read((corpus / "programs" / name).read_bytes())
    assert len(figures) == 10
    for figure in figures:
        assert figure.outline.misfit(figure.laid) < 0.02
        assert solve(figure.outline, laid=figure.laid).verdict == "solvable"
