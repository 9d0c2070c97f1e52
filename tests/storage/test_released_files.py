"""A sample of every kind of file that a release stored opens whole. The samples never change."""

import shutil
from pathlib import Path

import pytest

from tangram_tools import check_deck, read_deck, read_figures, read_piece_set, solve
from tangram_tools.storage.config_toml import saved_offsets
from tangram_tools.storage.style_toml import read_style

RELEASED = Path(__file__).parent / "released"
FIGURES = {
    "format-1/composed.toml": ["square"],
    "format-1/figure.toml": ["cat"],
    "format-1/figures.geojson": ["no. 0-1", "no. 0-2"],
    "format-1/figures.toml": ["no. 0-1", "no. 0-2"],
    "format-2/drawings/fox.geojson": ["fox"],
    "format-2/figure.toml": ["house"],
    "format-2/figures.geojson": ["house"],
    "format-2/figures.toml": ["owl", "kitten"],
}
DECKS = {
    "format-1/deck.toml": ("Kept", "PRESTO TANGRAM!", 1, 0),
    "format-2/deck-by-hand.toml": ("Léa's deck", "PRESTO TANGRAM!", 4, 4),
    "format-2/deck-own-set.toml": ("Tangram", "PRESTO TANGRAM!", 1, 0),
    "format-2/deck-pinned.toml": ("Hiver", "Fini !", 1, 2),
}
SETS = {"format-1/set-by-pieces.toml": ("three parts", 3), "format-2/set.toml": ("my square", 4)}
STYLES = ["format-1/style.toml", "format-2/style.toml"]
CONFIG, DRAFT = "format-1/config.toml", "format-2/workshop-draft.json"


def test_no_sample_is_forgotten():
    """The workshop's own tests open its draft."""
    samples = {path.relative_to(RELEASED).as_posix() for path in RELEASED.rglob("*.*")}
    assert samples == {*FIGURES, *DECKS, *SETS, *STYLES, CONFIG, DRAFT}


@pytest.mark.parametrize("file", FIGURES)
def test_figures(file):
    figures = read_figures(RELEASED / file)
    assert [figure.name for figure in figures] == FIGURES[file]
    assert all(solve(figure).exact and figure.theme for figure in figures)


@pytest.mark.parametrize("file", DECKS)
def test_decks(file):
    deck = read_deck(RELEASED / file)
    pins = sum(cell.pinned for _, cell in deck.cells())
    assert (deck.title, deck.shout, len(deck.cards), pins) == DECKS[file]
    assert check_deck(deck) == []


def test_a_format_1_figure_and_deck_keep_their_details():
    [cat] = read_figures(RELEASED / "format-1/figure.toml")
    assert (cat.name_fr, cat.theme, len(cat.solution)) == ("chat", "animals", 7)
    deck = read_deck(RELEASED / "format-1/deck.toml")
    assert (deck.colouring, deck.seed) == ("mixed", 5)


@pytest.mark.parametrize("file", SETS)
def test_sets(file):
    piece_set = read_piece_set(RELEASED / file)
    assert (piece_set.name, piece_set.count) == SETS[file]


@pytest.mark.parametrize("file", STYLES)
def test_styles(file):
    assert read_style(RELEASED / file).palette != read_style().palette


def test_settings(config_file):
    shutil.copy(RELEASED / CONFIG, config_file)
    assert saved_offsets() == {"portrait-long": 1.5 - 0.5j}
