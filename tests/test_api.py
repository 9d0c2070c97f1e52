import re
from dataclasses import replace

import numpy as np
import pytest

import tangram_tools
from scripts.make_generated import ROOT


def test_the_public_names_are_all_documented():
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


def test_a_figure_may_be_given_in_any_form():
    [cat] = tangram_tools.read_figures(["cat"])
    forms = [cat, cat.outline, cat.outline.shape, "cat"]
    assert all(tangram_tools.solve(form).exact for form in forms)
    assert len({tangram_tools.rate(form).score for form in forms}) == 1


def test_names_decks_and_numpy_integers_compose_a_deck():
    standard, two = tangram_tools.read_deck(), np.int64(2)
    used = {cell.figure.name for _, cell in standard.cells()}
    wanted = next(figure.name for figure in tangram_tools.library() if figure.name not in used)
    request = tangram_tools.DeckRequest(cards=two, seed=two, include=[wanted], avoid=standard)
    deck = tangram_tools.new_deck(tangram_tools.library(), request).deck
    names = {cell.figure.name for _, cell in deck.cells()}
    assert (len(names), wanted in names, names & used, type(deck.seed)) == (10, True, set(), int)
    assert len(list(tangram_tools.generate(two, seed=two, level=two, avoid=deck))) == 2
    assert len(tangram_tools.simulate(standard, two, games=np.int32(9)).rounds) == 9


@pytest.mark.parametrize(
    "call",
    [
        lambda t: t.solve(None),
        lambda t: t.solve([(0, 0), (1, 0), (0, 1)]),
        lambda t: t.solve(["cat", "dog"]),
        lambda t: t.solve("cat", tolerance="3%"),
        lambda t: t.generate("many"),
        lambda t: t.check_deck("deck.toml"),
        lambda t: t.new_deck("cat", t.DeckRequest(levels="1-3")),
        lambda t: t.simulate(t.read_deck(), ["white", "black"]),
    ],
)
def test_what_makes_no_sense_raises_our_own_error(call):
    with pytest.raises(tangram_tools.TangramError):
        call(tangram_tools)


def test_a_figures_names_and_themes_are_given_in_the_documented_ways():
    square = tangram_tools.Outline.from_points([(0, 0), (1, 0), (1, 1), (0, 1)])
    box = tangram_tools.Figure(
        "box", square, "boîte", "a", other_names={"de": "Kiste"}, other_themes=("b",)
    )
    assert (box.name_fr, box.theme, box.themes) == ("boîte", "a", ("a", "b"))
    assert box.names == {"en": "box", "fr": "boîte", "de": "Kiste"}
    changed = replace(box, name="crate", name_fr="caisse", other_themes=("c",))
    assert changed.names == {"en": "crate", "fr": "caisse", "de": "Kiste"}
    assert (changed.themes, replace(box, theme="z").themes) == (("a", "c"), ("z", "b"))
