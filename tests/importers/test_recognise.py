from pathlib import Path

import pytest

from tangram_tools import TangramError, read_figures
from tangram_tools.importers.recognise import figures_in
from tangram_tools.storage.library import entries
from tangram_tools.storage.text import decode

FAULTS = Path(__file__).parents[1] / "faults"
ROOF = "[[0, 0], [8, 0], [4, 4]]"
NOT_FIGURES = {
    "fenced GeoJSON": (FAULTS / "fence.geojson").read_text("utf-8"),
    "one fenced feature": f'```\n{{"type": "Polygon", "coordinates": [{ROOF}]}}\n```',
    "JavaScript levels": f'levels = [\n  {{name: "roof", points: {ROOF}}},\n];',
    "JavaScript that looks like TOML": 'var level = {};\nname = "roof"\npieces = load()',
    "assignments": f'name = "roof";\nshapes[0] = {ROOF};\nshapes[1] = {ROOF};',
    "a function": f"function roof() {{\n  return {ROOF}\n}}",
    "Python lists": "roof = [(0, 0), (8, 0), (4, 4)]\nbox = [(0, 0), (1, 0), (1, 1), (0, 1)]",
    "YAML": f"figures:\n  roof: {ROOF}\n  wall: {ROOF}",
    "another program's settings": '[project]\nversion = "1.0"\nauthors = []',
    "prose": "Dear Sam,\nthe cat is on the card.\n",
}


@pytest.mark.parametrize("kind", NOT_FIGURES)
def test_a_file_that_no_reader_knows_gets_one_message(kind):
    with pytest.raises(TangramError, match="not a figure in any format that can be read"):
        figures_in(NOT_FIGURES[kind].encode(), "file")


@pytest.mark.parametrize(
    "text",
    [
        "roof = [(0, 0), (8, 0), (4, 4)]",
        f"var roof = {ROOF};",
        "scale = 2\n0,0\n8,0\n4,4",
        "```\n0,0\n8,0\n4,4\n```",
    ],
)
def test_one_list_of_points_is_read_whatever_is_round_it(text):
    [roof] = figures_in(text.encode(), "roof")
    assert [len(ring) for ring in roof.outline.rings] == [3]


def test_a_typing_error_in_our_own_toml_is_still_called_that():
    with pytest.raises(TangramError, match="not valid TOML"):
        figures_in(f'name = "roof\noutline = {ROOF}'.encode(), "roof")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_short_text_with_an_accented_name_is_decoded(encoding):
    names = [name for entry in entries() for name in entry["names"].values() if not name.isascii()]
    for name in names[::12]:
        text = f'name = "{name}"\noutline = {ROOF}\n'
        assert decode(text.encode(encoding)) == text


def test_a_guess_at_the_code_page_is_told_with_a_word_to_check(tmp_path):
    text = f'name = "кошка"\noutline = {ROOF}\n'
    (tmp_path / "1251.toml").write_text(text, "cp1251")
    (tmp_path / "utf-8.toml").write_text(text, "utf-8")
    guessed, sure = read_figures(tmp_path)
    [note] = guessed.notes
    assert 'read as Windows-1252. If "êîøêà" is wrong' in note
    assert (sure.name, sure.notes) == ("кошка", ())
