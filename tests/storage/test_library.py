import html
import re
from collections import Counter

import pytest

from scripts.blind_check import recognised
from scripts.make_generated import ROOT, gallery_page, sections
from tangram_tools import library, rate, read_deck, solve
from tangram_tools.app.sources import list_library
from tangram_tools.geometry.cracks import has_hairline
from tangram_tools.geometry.likeness import NEARLY_THE_SAME, LikenessIndex, difference, views
from tangram_tools.geometry.placement import same_dissection
from tangram_tools.messages import languages
from tangram_tools.notation.names import slug
from tangram_tools.storage.library import entries, every_figure
from tangram_tools.storage.library_index import entry_of, figure_of, from_figure_files
from tests.examples import named

SETS = ["classic", "chie-no-ita", "egg", "heart", "starter-3", "starter-4", "starter-5"]


def test_there_are_enough_figures_themes_and_levels():
    levels = Counter(rate(figure).level for figure in library())
    themes = Counter(theme for figure in library() for theme in figure.themes)
    assert len(library()) >= 560
    assert len(themes) >= 16
    assert min(count for theme, count in themes.items() if theme not in ("letters", "shapes")) >= 45
    assert min(levels[level] for level in range(1, 6)) >= 25
    assert all(len(library(pieces=name)) >= 30 for name in SETS if name != "starter-3")
    assert len(list_library(themes=["first series"])) >= 30
    assert {figure.piece_set.name for figure in every_figure()} == set(SETS)


def test_each_is_exact_and_printable():
    assert [f.name for f in every_figure() if not solve(f, tolerance=0.001).exact] == []
    assert [f.name for f in every_figure() if has_hairline(f.outline)] == []


@pytest.mark.parametrize("pieces", SETS)
def test_no_two_of_a_set_are_nearly_the_same(pieces):
    known = LikenessIndex()
    for figure in library(pieces=pieces):
        assert known.like(views(figure.outline)) == [], figure.name
        known.add(views(figure.outline), figure.name)


def test_the_standard_deck_has_only_figures_that_a_fresh_reader_named():
    assert {cell.figure.name for _, cell in read_deck().cells()} <= recognised()


def test_all_thirteen_convex_figures_are_there():
    assert sum(figure.outline.compactness > 0.9999 for figure in library()) == 13


def test_each_has_its_own_name_in_each_language_and_a_file_named_after_it():
    for figure in every_figure():
        assert (ROOT / "figures" / slug(figure.theme) / f"{slug(figure.name)}.toml").is_file()
        assert named(figure.name) is figure
    for language in languages():
        assert len({slug(f.names[language]) for f in every_figure()}) == len(every_figure())


@pytest.mark.parametrize("name", ["Sea-Turtle", "sea_turtle", "SEA TURTLE"])
def test_a_name_is_found_however_it_is_typed(name):
    assert named(name).name == "sea turtle"


def test_a_french_name_is_found_without_its_accents():
    assert named("carre").name == "square"


def test_the_index_is_current():
    """Numbers may differ in their last digits, and samples on an edge, between machines."""
    for built, entry in zip(map(entry_of, from_figure_files()), entries(), strict=True):
        exact = ("names", "themes", "set", "score", "level", "reasons", "hairline")
        assert [entry[key] for key in exact] == [built[key] for key in exact]
        shipped, fresh = figure_of(entry), figure_of(built)
        assert same_dissection(shipped.solution, fresh.solution, 1e-7), shipped.name
        assert shipped.outline.misfit(fresh.solution) < 1e-6, shipped.name
        assert difference(shipped.outline, fresh.outline) < NEARLY_THE_SAME / 2, shipped.name


def test_a_ligature_is_found_when_it_is_spelt_out():
    assert named("coeur").name_fr == "cœur"


def test_the_gallery_is_not_stale():
    assert (ROOT / "docs/gallery.md").read_text(encoding="utf-8") == gallery_page()
    for name, figures in sections().items():
        picture = (ROOT / f"docs/gallery/{slug(name)}.svg").read_text(encoding="utf-8")
        labels = re.findall('aria-label="([^"]*)"', picture)
        assert list(map(html.unescape, labels)) == [figure.name for figure in figures]
