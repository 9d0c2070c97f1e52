"""Worksheets, the booklet, and printing with no deck."""

import io
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from tangram_tools import read_deck
from tangram_tools.app.printing import loose_cards, render_deck, render_figures
from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.hints import hint_order
from tangram_tools.game.deck import Colour
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.printing.books.booklet import climbing
from tangram_tools.printing.books.puzzles import levels_of_help, outline_shows_pieces
from tangram_tools.printing.books.worksheets import puzzles_that_fit
from tangram_tools.printing.options import PrintOptions
from tangram_tools.storage.library import library_figure
from tests.printing.kit.games import deck_for, order_of, pictures_in
from tests.printing.press import figures, labels

DENSITY = 6


def some(*names):
    return [library_figure(name) for name in names]


def bare_areas(pdf):
    """Square millimetres of shade on each page: the ground that no piece is drawn on."""
    return [
        (abs(page.astype(int) - 226) < 3).sum() / DENSITY**2 for page in pictures_in(pdf, DENSITY)
    ]


def test_hints_draw_in_the_most_telling_pieces_at_true_size_from_none_to_all():
    [cat] = some("cat")
    made = render_figures([cat], PrintOptions(hints="0,1,3,all", piece_size=70))
    assert list(made.files) == ["worksheets.pdf"]
    areas = [piece.area * 70**2 / 8 for piece in hint_order(cat)]
    left = [pytest.approx(sum(areas[given:]), abs=200) for given in (0, 1, 3, 7)]
    assert bare_areas(made.files["worksheets.pdf"])[:-1] == left


@pytest.mark.parametrize(("name", "area"), [("starter-4", 3200), ("pentominoes", 6400)])
def test_a_worksheet_is_as_large_as_the_pieces_of_the_kit(name, area):
    files = render_deck(deck_for(name), PrintOptions(worksheet=True)).files
    assert bare_areas(files["worksheets.pdf"])[0] == pytest.approx(area, rel=0.03)


def texts(pdf):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def test_a_booklet_has_a_cover_a_page_for_each_figure_and_then_hints_and_answers():
    files = render_figures(some("house", "swan"), PrintOptions(booklet=True)).files
    assert list(files) == ["booklet.pdf"]
    assert bare_areas(files["booklet.pdf"])[1:3] == pytest.approx([6400, 6400], rel=0.03)
    *_, hints, answers = pages = texts(files["booklet.pdf"])
    assert len(pages) == 5
    assert (hints.count("Hint 2 of 2"), answers.count("Solutions")) == (2, 1)


def test_a_class_booklet_of_24_figures_takes_about_a_page_for_each():
    made = render_deck(read_deck(), PrintOptions(booklet=True, count=24))
    assert 26 < len(texts(made.files["booklet.pdf"])) < 30


def test_a_figure_whose_outline_shows_its_pieces_gets_no_page_of_hints():
    chain, tip = [], 0j
    for piece in (piece.moved(0.96 + 0.28j) for piece in CLASSIC.packing):
        chain.append(piece.moved(shift=tip - min(piece.corners, key=lambda corner: corner.real)))
        tip = max(chain[-1].corners, key=lambda corner: corner.real)
    given = [Figure.from_pieces("chain", tuple(chain)), *some("house")]
    cells = loose_cards(given, numbered=False).cards[0].cells
    assert [outline_shows_pieces(cell) for cell in cells] == [True, False]
    pages = texts(
        render_figures(given, PrintOptions(hints="0,2,4", piece_size=40)).files["worksheets.pdf"]
    )
    assert [("Chain" in page, "Stuck?" in page) for page in pages[:-1]] == [
        (True, False),
        (False, True),
        (False, True),
        (False, False),
    ]


def test_a_figure_too_large_for_the_page_is_named_and_the_others_are_printed():
    long = max(figures(), key=lambda figure: max(figure.outline.shape.bounds))
    options = PrintOptions(worksheet=True, piece_size=140)
    made = render_figures([long, *some("square")], options)
    [warning] = made.warnings
    assert f'left out: "{long.name}". Use ‹piece_size›' in warning
    assert len(texts(made.files["worksheets.pdf"])) == 2
    smaller = replace(options, piece_size=re.search(r"(\d+) or less", warning)[1])
    assert render_figures([long, *some("square")], smaller).warnings == ()


def test_a_booklet_climbs_from_the_easiest_figure_to_the_hardest():
    tasks = puzzles_that_fit(order_of(read_deck()))
    every = sorted(task.cell.score for task in tasks)
    scores = [task.cell.score for task in climbing(tasks, 6)]
    assert scores == sorted(set(scores))
    assert (len(scores), scores[0], scores[-1]) == (6, every[0], every[-1])


def test_a_booklet_leaves_out_the_square_that_its_cover_gives_away():
    def answers(count):
        made = render_figures(some("cat", "fox", "square"), PrintOptions(booklet=True, count=count))
        return PdfReader(io.BytesIO(made.files["booklet.pdf"])).pages[-1].extract_text()

    assert "2. Fox" in answers(2)
    assert "3. Square" in answers(None)


@pytest.mark.parametrize("pieces", range(2, 21))
def test_every_set_has_three_different_levels_of_help(pieces):
    some_help, much = levels_of_help(pieces)
    assert 0 < some_help < much <= pieces


def test_figures_go_five_to_a_card_with_colours_that_rise_with_their_scores():
    names = ("square", "cat", "fox", "house", "swan", "rabbit")
    full, rest = loose_cards(some(*names), numbered=True).cards
    assert [cell.figure.name for cell in full.cells + rest.cells] == list(names)
    assert [cell.colour for cell in sorted(full.cells, key=lambda c: c.score)] == list(Colour)
    assert rest.cells[0].colour == list(Colour)[rest.cells[0].level - 1]


def test_a_figure_with_no_solution_yet_is_solved_and_gets_a_card():
    [cat] = some("cat")
    made = render_figures([replace(cat, solution=None)], PrintOptions())
    assert b'id="card-1"' in made.files["sheet-01-black.svg"]
    assert "cat" in labels(made.files["sheet-01-white.svg"])


def test_figures_that_cannot_make_a_game_are_refused():
    with pytest.raises(TangramError, match="Name 3 more"):
        render_figures(some("cat", "fox"), PrintOptions(kit=True))
    other = deck_for("t-puzzle").cards[0].cells[0].figure
    with pytest.raises(TangramError, match=r'"t-puzzle".*"cat" is for "classic"'):
        render_figures([*some("cat"), other], PrintOptions())
