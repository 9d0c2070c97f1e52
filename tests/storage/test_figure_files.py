import numpy as np
import pytest

from scripts.make_generated import ROOT
from tangram_tools import (
    TangramError,
    library,
    make_exact,
    print_deck,
    read_deck,
    read_figures,
    solve,
    write_deck,
    write_figures,
)
from tangram_tools.geometry.placement import same_dissection
from tests.examples import named
from tests.printing.press import render

TRIANGLE = 'name = "tri"\noutline = [[0, 0], ["4*sqrt2", 0], ["2*sqrt2", "2*sqrt2"]]\n'


def read(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return read_figures(tmp_path / "mine.toml")


def test_a_typed_outline_is_exact(tmp_path):
    [figure] = read(tmp_path, TRIANGLE)
    assert (figure.name, figure.outline.scale) == ("tri", pytest.approx(1, abs=1e-12))


def test_a_figure_without_a_name_takes_the_files(tmp_path):
    assert read(tmp_path, "OUTLINE = [[0, 0], [1, 0], [0, 1]]")[0].name == "mine"


@pytest.mark.parametrize("suffix", [".toml", ".geojson"])
def test_every_library_figure_survives_being_written(tmp_path, suffix):
    write_figures(library(), tmp_path / f"all{suffix}")
    for before, after in zip(library(), read_figures(tmp_path / f"all{suffix}"), strict=True):
        assert (after.name, after.name_fr, after.theme) == (
            before.name,
            before.name_fr,
            before.theme,
        )
        assert after.outline.misfit(before.solution) < 1e-5
        assert bool(after.solution) == (suffix == ".toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 4\n" + TRIANGLE, "format 4.*\nUpgrade"),
        (TRIANGLE + "colour = 1", 'mine.toml, figure "tri": there is no key "colour"'),
        ('name = "x"', '"outline" is missing'),
        ('outline = [[0, 0], [1, 0], [0, "__import__(1)"]]', "point 3: .* is not a finite number"),
        (
            "[pieces]\nlarge1 = { turn = 0 }\nlarge2 = { at = 'large1.A' }",
            "large2: it overlaps large1",
        ),
    ],
)
def test_an_error_says_where_and_why(tmp_path, text, message):
    with pytest.raises(TangramError, match=message):
        read(tmp_path, text)


def test_a_solution_of_another_outline_is_an_error(tmp_path):
    write_figures([named("cat")], tmp_path / "cat.toml")
    solution = (tmp_path / "cat.toml").read_text().partition("solution")[2]
    with pytest.raises(TangramError, match="the solution misses the outline"):
        read(tmp_path, f"{TRIANGLE}solution{solution}")
    assert read(tmp_path, f"solution{solution}")[0].outline.misfit(named("cat").solution) < 1e-5


@pytest.mark.parametrize("number", range(4))
def test_a_solution_typed_with_two_decimals_keeps_its_arrangement(tmp_path, number):
    square = named("square").outline
    meant = solve(square, all_solutions=True).solutions[number]
    rows = (f'{{ kind = "{p.kind}", points = {np.round(p.points, 2).tolist()} }}' for p in meant)
    outline = "outline = [[0, 0], [2.83, 0], [2.83, 2.83], [0, 2.83]]"
    [typed] = read(tmp_path, f"{outline}\nsolution = [{', '.join(rows)}]")
    assert same_dissection(make_exact(typed).solution, meant, 0.05)


def test_a_file_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "deck.toml"
    path.write_text("precious")
    with pytest.raises(TangramError, match="‹force›"):
        write_deck(read_deck(), path)
    assert path.read_text() == "precious"
    write_deck(read_deck(), path, force=True)
    assert path.read_bytes() == (ROOT / "cards/standard.toml").read_bytes()


def test_the_committed_sheets_are_not_stale(tmp_path):
    fresh = {p.name: p.read_bytes() for p in print_deck(read_deck(), tmp_path).files}
    kept = {p.name: p.read_bytes() for p in (ROOT / "cards").glob("sheet-*.svg")}
    assert kept == {name: data for name, data in fresh.items() if name.endswith(".svg")}
    # A PDF's bytes depend on the libraries' versions, so it is compared by how it looks.
    for page in range(len(kept)):
        a, b = (render(folder / "cards.pdf", page, 2) for folder in (tmp_path, ROOT / "cards"))
        assert np.abs(a.astype(int) - b).mean() < 0.05
