import re
from itertools import combinations

import numpy as np
import pytest
import shapely
from pypdf import PdfReader

from tangram_tools.drawing.rect import Rect
from tangram_tools.geometry.plane import xy
from tangram_tools.pieces.checker import misfit
from tangram_tools.printing.kit.cut_outs import packed_in, piece_pages
from tangram_tools.printing.kit.die import EDGE, die_net, die_pages
from tangram_tools.printing.kit.rule_sheet import rule_pages
from tangram_tools.printing.kit.solutions import solution_pages
from tangram_tools.printing.kit.tuck_box import box_pages, boxes_for
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import make_order
from tangram_tools.printing.sheets.faces import sheet_faces
from tests.printing.press import dark, deck_of, labels, named, printed, render, runs


def folded(panels):
    """Each panel's corners in space, once every shared edge is folded back by a right angle."""
    flat = [shapely.Polygon(np.round([xy(point) for point in ring], 6)) for ring in panels]
    assert all(a.intersection(b).area == 0 for a, b in combinations(flat, 2))
    poses = {0: np.eye(4)}
    queue = [0]
    for parent in queue:
        for child, polygon in enumerate(flat):
            hinge = flat[parent].intersection(polygon)
            if hinge.length and child not in poses:
                poses[child] = poses[parent] @ quarter_turn(hinge, polygon.centroid)
                queue.append(child)
    hinges = sum(a.intersection(b).length > 0 for a, b in combinations(flat, 2))
    assert len(poses) == len(panels) == hinges + 1  # one piece, and no ring that could not fold
    return [
        np.round([(poses[index] @ [*xy(point), 0, 1])[:3] for point in ring], 3)
        for index, ring in enumerate(panels)
    ]


def quarter_turn(hinge, towards):
    start, end = (np.array([*point, 0]) for point in hinge.coords)
    along, up = (end - start) / hinge.length, np.array([0, 0, 1])
    out = np.cross(along, up)
    out *= np.sign(out @ (np.array([towards.x, towards.y, 0]) - start))
    pose = np.eye(4)
    pose[:3, :3] = np.outer(along, along) + np.outer(up, out) - np.outer(out, up)
    pose[:3, 3] = start - pose[:3, :3] @ start
    return pose


def side_of(corners):
    """The axis that a flat panel faces along, and where on that axis it is."""
    [axis] = np.flatnonzero(np.ptp(corners, axis=0) == 0)
    return axis, corners[0, axis]


def assert_closed_box(panels, size):
    """The first six panels are the six sides, and every other lies flat behind one of them."""
    assert np.ptp(np.vstack(panels), axis=0) == pytest.approx(size, abs=0.01)
    sides = {side_of(wall) for wall in panels[:6]}
    assert len(sides) == 6
    assert all(side_of(tab) in sides for tab in panels[6:])


def test_the_die_folds_into_a_cube_with_one_tab_on_each_open_edge():
    faces, tabs = die_net()
    panels = folded([face.ring for face in faces] + tabs)
    assert_closed_box(panels, (EDGE, EDGE, EDGE))
    glued = {frozenset(map(tuple, tab[[0, -1]])) for tab in panels[6:]}
    assert len(glued) == len(tabs) == 12 - 5


@pytest.mark.parametrize(
    ("count", "options", "stack"),
    [
        (1, {}, 0.35),
        (30, {"paper": "letter"}, 10.5),
        (30, {"card": "large", "paper": "letter"}, 10.5),
        (30, {"card": "tarot", "duplex": "fold", "thickness": 0.3}, 18),
    ],
)
def test_the_box_folds_shut_round_the_deck(count, options, stack):
    order = make_order(deck_of(count), PrintOptions(**options))
    box, boxes = boxes_for(order)
    panels = folded(box.panels)
    assert_closed_box(panels, (*box.face, box.depth))
    spare = np.subtract((*box.face, box.depth), (*order.style.card, stack))
    assert boxes == 1
    assert all(1 <= room <= 8 for room in spare)
    front, tongues, glue_tab = panels[0], panels[6:8], panels[-1]
    assert {side_of(tab) for tab in (*tongues, glue_tab)} == {side_of(front)}


def test_a_deck_too_thick_for_one_box_gets_several_and_a_warning():
    order = make_order(deck_of(300), PrintOptions())
    box, count = boxes_for(order)
    assert len(box_pages(order)) == count > 1
    assert count * box.depth > 300 * 0.35
    assert f"the kit has {count}" in order.warnings[0]


def test_the_template_is_the_seven_pieces():
    pieces = [[xy(point) for point in ring] for ring in packed_in(Rect(0, 0, 80, 80))]
    assert misfit(shapely.box(0, 0, 80, 80), pieces) < 1e-6


def test_each_player_gets_pieces_of_the_stated_size(tmp_path):
    printed(deck_of(1), tmp_path, kit=True, players=3, piece_size="3.5in", side="white")
    page = dark(render(tmp_path / "game.pdf", 3, 20, crop=(0, 15, 0, 31)))
    sets = [
        ((right - left) / 20, (bottom - top) / 20)
        for top, bottom in runs(page.any(axis=1))
        for left, right in runs(page[top:bottom].any(axis=0))
    ]
    line = 0.2
    assert sets == [pytest.approx((88.9 + line, 88.9 + line), abs=0.1)] * 3


def test_the_game_is_one_duplex_job_in_which_nothing_prints_behind_the_kit(tmp_path):
    printed(deck_of(1), tmp_path, kit=True)
    game = PdfReader(tmp_path / "game.pdf")
    starts = {mark.title: game.get_destination_page_number(mark) for mark in game.outline}
    parts = ("Cards", "How to play", "The die", "The pieces", "Solutions", "The box")
    assert starts == dict(zip(parts, range(0, 12, 2), strict=True))
    inked = [dark(render(tmp_path / "game.pdf", page, 1)).any() for page in range(len(game.pages))]
    assert inked == [True, True] + [True, False] * 5


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_kit_keeps_inside_the_margins_of_the_shortest_paper(tmp_path, lang):
    options = {"paper": "letter", "margin": 11, "side": "white", "lang": lang}
    assert printed(deck_of(10), tmp_path, kit=True, **options).warnings == ()
    for page in range(2, len(PdfReader(tmp_path / "game.pdf").pages)):
        ink = dark(render(tmp_path / "game.pdf", page, 3))
        assert ink.sum() == ink[32:-32, 32:-32].sum() > 0


def all_text(deck, **options):
    order = make_order(deck, PrintOptions(**options))
    pages = [face.page for face in sheet_faces(order)] + solution_pages(order, deck.cards)
    for part in (rule_pages, die_pages, piece_pages, box_pages):
        pages += part(order)
    return [line for page in pages for line in labels(page.svg)]


@pytest.mark.parametrize("duplex", ["long", "fold"])
def test_the_language_sets_every_printed_word(duplex):
    deck = deck_of(1, named("cat", "chat"), title="Club")
    english, french = (set(all_text(deck, lang=lang, duplex=duplex)) for lang in ("en", "fr"))
    shared = {line for line in english & french if re.search("[a-z]", line)}
    assert shared == {"Club", "Solutions", "joker", "orange"}
    assert "chat" in french


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_rules_fit_one_page_and_credit_the_games_author(lang):
    [page] = rule_pages(make_order(deck_of(1), PrintOptions(lang=lang)))
    assert "Régis Perriot" in " ".join(labels(page.svg))


def test_the_index_has_every_figure_of_a_long_deck():
    deck = deck_of(25, *(named(f"figure {n}") for n in range(125)))
    pages = solution_pages(make_order(deck, PrintOptions()), deck.cards)
    names = [line for page in pages for line in labels(page.svg) if line.startswith("figure")]
    assert names == [f"figure {n}" for n in range(125)]
