import re

import tangram_tools
from scripts.make_generated import ROOT

RELEASED = """Answer Assumptions Deck DeckRequest Figure Outline PieceSet Player PrintOptions Rating
TangramError Verdict check_deck generate library make_exact new_deck print_deck rate read_deck
read_figures read_piece_set simulate solve swap_figure write_deck write_figures"""
"""Names may be added here, and never taken away."""


def test_the_public_names_are_those_released_and_all_documented():
    assert sorted(tangram_tools.__all__) == RELEASED.split()
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for name in tangram_tools.__all__:
        assert getattr(tangram_tools, name).__name__ == name
        assert f"`{name}" in manual


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.S)
    exec(example, {})
    assert (tmp_path / "out/cards.pdf").is_file()


def test_the_manuals_figure_files_are_solvable(tmp_path):
    files = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/figures.md").read_text("utf-8"), re.S)
    assert files
    for text in files:
        (tmp_path / "figure.toml").write_text(text, encoding="utf-8")
        for figure in tangram_tools.read_figures(tmp_path / "figure.toml"):
            assert tangram_tools.solve(figure.outline).exact
