import re
from pathlib import Path

import pytest

from tangram_tools import (
    TangramError,
    check_deck,
    generate,
    read_deck,
    read_figures,
    read_piece_set,
    solve,
    write_figures,
)
from tangram_tools.pieces.piece_set import CLASSIC

ROOT = Path(__file__).parent.parent.parent
FORMAT_2 = Path(__file__).parent / "released/format-2"
SQUARE = "shape = [[0, 0], [3, 0], [3, 3], [0, 3]]\n"


@pytest.fixture
def set_of(tmp_path):
    def read(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return read_piece_set(tmp_path / "mine.toml")

    return read


def test_the_manuals_sets_are_read(set_of):
    texts = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/pieces.md").read_text("utf-8"), re.S)
    assert [set_of(text).count for text in texts] == [4, 4, 1]


def test_cuts_typed_with_three_decimals_still_reach_their_edges(set_of):
    cuts = "cuts = [[[0, 0], [3, 1]], [[1, 0.334], [1, 3]], [[1, 0.333], [3, 3]]]"
    pieces = set_of(SQUARE + cuts)
    assert (pieces.name, pieces.count) == ("mine", 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SQUARE + "cuts = [[[0, 0], [1, 1]]]", "mine.toml: cut 1 parts nothing"),
        (SQUARE + "cuts = [[[1, 1], [2, 1], [2, 2], [1, 1]]]", "a piece has a hole"),
        (SQUARE + "cuts = [[[1, 1], [1, 1]]]", "cut 1 has no length"),
        ("[[piece]]\npoints = [[0, 0], [1, 0], [0, 1]]\ncopies = 1000000000", "1,000,000,000"),
        ("[[piece]]\npoint = []", 'piece 1: there is no key "point"'),
        ('[[piece]]\nname = "a.b"\npoints = [[0, 0], [1, 0], [0, 1]]', "cannot be called"),
        ("format = 99\n" + SQUARE + "cuts = []", "Upgrade"),
        ("outline = [[0, 0], [1, 0], [0, 1]]", "the file has no piece set"),
    ],
)
def test_a_bad_file_gets_a_clear_error(set_of, text, message):
    with pytest.raises(TangramError, match=message):
        set_of(text)


@pytest.mark.parametrize("ending", ["toml", "geojson"])
@pytest.mark.parametrize("source", ["t-puzzle", FORMAT_2 / "set.toml"])
def test_a_file_records_its_set_and_keeps_it_against_another(tmp_path, ending, source):
    pieces = read_piece_set(source)
    write_figures(generate(2, pieces=pieces), file := tmp_path / f"two.{ending}")
    for figure in read_figures(file, pieces="starter-3"):
        assert list(figure.piece_set.piece_names) == list(pieces.piece_names)
        assert solve(figure).exact
    assert read_piece_set(file).has_pieces_of(pieces)


def test_figures_of_several_sets_share_one_figure_file(tmp_path):
    write_figures(["cat", generate(1, pieces="starter-4")], tmp_path / "both.toml")
    assert [f.piece_set.name for f in read_figures(tmp_path / "both.toml")] == [
        "classic",
        "starter-4",
    ]


def test_a_classic_figure_file_lends_its_outline_to_another_set(tmp_path):
    write_figures("square", tmp_path / "square.toml")
    [figure] = read_figures(tmp_path / "square.toml", pieces="pythagoras")
    assert (figure.solution, len(solve(figure).pieces)) == (None, 7)
    assert read_figures(tmp_path / "square.toml")[0].piece_set is CLASSIC


def test_format_2_files_still_open_whole():
    [figure] = read_figures(FORMAT_2 / "figure.toml")
    assert figure.names == {"en": "house", "fr": "maison", "es": "casa", "pt-br": "casinha"}
    assert (figure.themes, figure.piece_set.name) == (("buildings", "home"), "starter-4")
    assert len(figure.solution) == 4
    [other] = read_figures(FORMAT_2 / "figures.geojson")
    assert (other.names, other.themes, other.piece_set) == (
        figure.names,
        figure.themes,
        figure.piece_set,
    )
    deck = read_deck(FORMAT_2 / "deck-own-set.toml")
    assert deck.piece_set.has_pieces_of(read_piece_set(FORMAT_2 / "set.toml"))
    assert check_deck(deck) == []
