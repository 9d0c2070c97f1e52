"""The puzzle book, read back from its PDF."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from pypdf import PdfReader

from tangram_tools import read_deck, read_figures
from tangram_tools.app.printing import BookOptions, book_figures, render_book, write_book
from tangram_tools.errors import TangramError
from tests.printing.kit.games import pictures_in
from tests.printing.press import POINTS_PER_MM

NAMES = ("cat", "fox", "swan", "house", "square", "rocket", "candle")


def book_of(given, **options):
    made = render_book(given, BookOptions(**options))
    assert made.warnings == ()
    return made.files["book.pdf"]


def read_back(pdf):
    """The text of each page, and the page of each bookmark, numbered from 1."""
    reader = PdfReader(io.BytesIO(pdf))
    marks = {mark.title: reader.get_destination_page_number(mark) + 1 for mark in reader.outline}
    return dict(enumerate((page.extract_text() for page in reader.pages), 1)), marks


def test_every_figure_is_set_once_and_its_page_numbers_lead_to_its_hint_and_its_solution():
    deck = read_deck()
    pages, marks = read_back(
        book_of(replace(deck, cards=deck.cards[:8]), paper="6x9in", per_page=4)
    )
    levels = [f"Level {level} of 5" for level in sorted({c.level for c in deck.cards[0].cells})]
    assert set(levels) < set(marks)
    assert list(marks)[-2:] == ["Hints", "Solutions"]
    for heading, number in marks.items():
        assert heading in pages[number]
        assert re.search(rf"{heading}\s*{number}\b", pages[3])
    found = []
    for number in range(4, marks["Hints"]):
        titles = re.findall(r"\d+\. [A-Z][a-z-]*", pages[number])
        notes = re.findall(r"(?:Hint: page (\d+) · )?Solution: page (\d+)", pages[number])
        assert 1 <= len(titles) <= 4
        found += zip(titles, notes, strict=True)
    assert [int(title.split(".")[0]) for title, _ in found] == list(range(1, 41))
    assert sum(bool(hint) for _, (hint, _) in found) > 20
    for title, (hint, solution) in found:
        assert int(solution) >= marks["Solutions"]
        assert title in pages[int(solution)]
        assert not hint or (title in pages[int(hint)] and int(hint) < marks["Solutions"])


@pytest.mark.parametrize(("paper", "size"), [("6x9in", (152.4, 228.6)), ("200x130", (200, 130))])
def test_a_page_has_the_size_asked_for_and_its_binding_margin_at_the_spine(paper, size):
    pdf = book_of(read_figures(*NAMES), paper=paper, binding=15, pupils=3)
    for page in PdfReader(io.BytesIO(pdf)).pages:
        assert np.array(page.mediabox[2:], float) / POINTS_PER_MM == pytest.approx(size, abs=0.01)
    for number, picture in enumerate(pictures_in(pdf, 2), 1):
        inked = np.flatnonzero((picture < 200).any(axis=0)) / 2
        left, right = inked[0], size[0] - inked[-1]
        spine, edge = (left, right) if number % 2 else (right, left)
        assert spine > 24
        assert edge > 9


def test_chapters_by_theme_are_named_in_the_books_language():
    figures = [*read_figures("swan", "cat"), replace(*read_figures("house"), themes=())]
    assert list(read_back(book_of(figures, chapters="theme"))[1])[:3] == [
        "Animals",
        "Birds",
        "Other figures",
    ]
    assert "Oiseaux" in read_back(book_of(figures, chapters="theme", lang="fr"))[1]


def test_a_class_grid_has_a_column_for_every_figure_and_a_row_for_every_pupil():
    pdf = book_of(read_figures(*NAMES), pupils=26)
    pages, marks = read_back(pdf)
    assert marks["Our class"] == len(pages)
    grid = pictures_in(pdf, 8)[-1] < 235
    rows, columns = (grid.mean(axis=axis) > 0.7 for axis in (1, 0))
    assert [(np.diff(lines.astype(int)) == 1).sum() for lines in (rows, columns)] == [28, 9]


def test_a_theme_or_the_library_is_a_source_of_figures():
    birds, every = book_figures([], themes=["oiseaux"]), book_figures([], whole_library=True)
    assert all("birds" in figure.themes for figure in birds)
    assert len(every) > 2 * len(list(book_figures([]).cells())) > len(birds) > 20


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"per_page": 0}, "‹per_page›"),
        ({"per_page": 30, "paper": "100x130"}, "too small on a page of 100 × 130 mm.\nGive 1 to"),
        ({"paper": "70x90"}, "too little room"),
        ({"chapters": "colour"}, "level, theme"),
        ({"pupils": 500}, "‹pupils›"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(TangramError, match=message):
        write_book(read_figures("cat"), tmp_path / "book.pdf", BookOptions(**options))
    assert not list(tmp_path.iterdir())


def test_a_book_replaces_an_earlier_book_and_no_other_file(tmp_path):
    for name in ("cat", "fox"):
        write_book(read_figures(name), tmp_path / "book.pdf")
    assert "Fox" in read_back((tmp_path / "book.pdf").read_bytes())[0][4]
    (tmp_path / "taxes.pdf").write_text("mine")
    with pytest.raises(TangramError, match="already exists"):
        write_book(read_figures("cat"), tmp_path / "taxes.pdf")


def test_a_letter_that_a_name_repeats_is_one_puzzle(tmp_path):
    (tmp_path / "anna.toml").write_text('cards = 2\nspell = "Anna"')
    pages, _ = read_back(book_of(read_deck(tmp_path / "anna.toml")))
    assert "8 puzzles to build" in pages[1]
