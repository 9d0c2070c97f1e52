"""game.pdf and its parts."""

import io
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from tangram_tools.app.printing import render_deck
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError
from tangram_tools.geometry.plane import xy
from tangram_tools.messages import languages, message
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.kit.blocks import Block, block_pages, laid_out
from tangram_tools.printing.kit.box_art import box_blocks
from tangram_tools.printing.kit.cut_outs import piece_blocks
from tangram_tools.printing.kit.die import die_blocks
from tangram_tools.printing.kit.rule_cards import die_card, rules_card
from tangram_tools.printing.kit.rule_sheet import rule_pages
from tangram_tools.printing.kit.solutions import solution_pages
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.sheets.faces import sheet_faces
from tests.printing.kit.games import (
    deck_for,
    order_of,
    page_of,
    picture_of,
    pictures_in,
    words_on,
)
from tests.printing.press import deck_of, figures, labels, named, runs


def blocks_of(order):
    return [*box_blocks(order), *die_blocks(order), *piece_blocks(order)]


def kit_pages(order):
    cut_outs = [page for _, page in block_pages(order, blocks_of(order))]
    return rule_pages(order) + solution_pages(order) + cut_outs


@pytest.mark.parametrize(
    ("name", "share"), [("classic", 1), ("t-puzzle", 1), ("pentominoes", 1), ("starter-4", 0.5)]
)
def test_a_set_has_the_area_of_its_square_and_a_starter_set_the_classic_pieces(name, share):
    order = order_of(deck_for(name), piece_size="3.5in")
    inked = picture_of(order, piece_blocks(order)[0], 8).min(axis=2) < 250
    assert inked.sum() / 8**2 == pytest.approx(share * 88.9**2, rel=0.015)


@pytest.mark.parametrize(("cards", "sets"), [(1, 2), (6, 2), (12, 4), (30, 6), (60, 6)])
def test_there_are_as_many_sets_as_the_deck_has_hands(cards, sets):
    assert len(piece_blocks(order_of(deck_of(cards)))) == sets


def test_players_without_tables_are_sets_of_pieces_for_one_deck_and_get_advice():
    made = render_deck(deck_of(18), PrintOptions(kit=True, players=26, cards="1"))
    assert len(piece_blocks(order_of(deck_of(18), players=26))) == 26
    assert any("‹tables› 5" in warning for warning in made.warnings)


def test_each_table_gets_every_card_a_die_a_box_and_rules_under_its_own_mark():
    order = order_of(deck_of(2), players=26, tables=5)
    copies = Counter((card.mark, card.number) for card in order.for_every_table().cards)
    assert copies == Counter((mark, number) for mark in "ABCDE" for number in (1, 2))
    faces = [face.drawing for face in sheet_faces(order.for_every_table())]
    assert len(faces) == 4  # ten cards on two sheets
    marks = Counter(line for page in faces for line in labels(page))
    assert [marks[mark] for mark in "ABCDE"] == [4] * 5
    dice, boxes = ([page_of(order, b) for b in part(order)] for part in (die_blocks, box_blocks))
    for pages in (rule_pages(order), dice, boxes[:5], boxes[5:]):
        assert [set(labels(page)) & set("ABCDE") for page in pages] == list(map(set, "ABCDE"))
    sets = [Counter(labels(page_of(order, block))) for block in piece_blocks(order)]
    seats = [f"{mark}{n}" for mark in "ABCDE" for n in range(1, 7 if mark == "A" else 6)]
    assert sets == [{seat: 7} for seat in seats]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tables": 0}, "‹tables›: .* out of range"),
        ({"tables": 27}, "Give 1 to 26"),
        ({"players": 5, "tables": 3}, "no opponent.*\n.*‹tables› 2"),
        ({"house_rule": "no " * 300}, "‹house_rule›: it is too long"),
        ({"hints": 8}, "‹hints›.*\nGive 0 to 7"),
        ({"hints": -1}, "‹hints›"),
        ({"count": 0}, "‹count›"),
    ],
)
def test_bad_options_name_their_cure(options, message):
    with pytest.raises(TangramError, match=message):
        order_of(deck_of(1), **options)


@given(st.lists(st.tuples(st.floats(5, 190), st.floats(5, 190)), min_size=1, max_size=12))
def test_every_block_lies_on_a_page_and_clear_of_the_others(sizes):
    blocks = [Block("die", "", Rect(0, 0, *size), print) for size in sizes]
    pages = laid_out(blocks, Size(190, 250))
    assert Counter(block for page in pages for block, _ in page) == Counter(blocks)
    for page in pages:
        boxes = [shapely.Polygon(list(map(xy, place.ring))) for _, place in page]
        assert all(shapely.box(0, 0, 190, 250).covers(box) for box in boxes)
        assert all(a.distance(b) > 0.7 for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_things_to_cut_out_share_their_pages(paper):
    def pages(part, **options):
        order = order_of(deck_of(30), paper=paper, **options)
        return len(laid_out(part(order), order.page_format.body().size))

    assert pages(piece_blocks) == 1
    assert pages(blocks_of) == 3
    assert pages(blocks_of, players=26, tables=5) == 12


def test_the_game_is_one_duplex_job_with_blank_backs_only_where_it_is_cut_up():
    game = render_deck(deck_of(1), PrintOptions(kit=True)).files["game.pdf"]
    reader = PdfReader(io.BytesIO(game))
    starts = {mark.title: reader.get_destination_page_number(mark) for mark in reader.outline}
    assert list(starts.items())[:3] == [("Cards", 0), ("How to play", 2), ("Solutions", 3)]
    assert {"The box", "The die", "The pieces"} <= set(" · ".join(starts).split(" · "))
    inked = [picture.min() < 200 for picture in pictures_in(game, 1)]
    assert inked == [True] * 4 + [True, False] * 2


@pytest.mark.parametrize("lang", languages())
def test_the_kit_keeps_inside_the_margins_of_the_shortest_paper(lang):
    options = {"paper": "letter", "margin": 11, "side": "white", "lang": lang, "tables": 2}
    made = render_deck(deck_of(1), PrintOptions(kit=True, house_rule="Be kind. " * 60, **options))
    assert made.warnings == ()
    for picture in pictures_in(made.files["game.pdf"], 3)[1:]:
        assert (picture < 128).sum() == (picture[32:-32, 32:-32] < 128).sum() > 0


@pytest.mark.parametrize("lang", ["fr", "es", "de"])
def test_every_printed_word_is_a_message_in_the_chosen_language(lang, monkeypatch):
    wording = message.template

    def marked(key, asked, count=1):
        has_words = re.search("[a-z]", re.sub("{.*?}", "", key.english))
        return wording(key, asked, count) if asked != lang or not has_words else "§"

    monkeypatch.setattr(message, "template", marked)
    cat = replace(named("cat"), other_names={"fr": "chat", "es": "gato", "de": "Katze"})
    deck = replace(deck_of(1, cat, title="Club"), shout="Club")

    order = order_of(deck, lang=lang, duplex="fold")
    pages = [face.drawing for face in sheet_faces(order)] + kit_pages(order)
    pages += [*rules_card(order), *die_card(order)]
    assert set(re.findall("[A-Za-z]{2,}", words_on(*pages))) == {"Club", cat.name_in(lang)}


def test_a_deck_that_was_saved_without_german_names_gets_the_librarys():
    own = replace(named("fox"), other_names={"fr": "renard", "de": "Reineke"})
    old = [
        replace(named(en), other_names={"fr": fr}) for en, fr in (("cat", "chat"), ("swan", "O"))
    ]
    deck = deck_of(1, *old, own)
    sheet = render_deck(deck, PrintOptions(lang="DE", side="white")).files["sheet-01-white.svg"]
    assert {"Katze", "swan", "Reineke"} <= set(labels(sheet))


def test_the_rules_say_what_to_shout_and_the_house_rule_and_credit_the_author():
    usual = words_on(*rule_pages(order_of(deck_of(1))))
    assert "“PRESTO TANGRAM!”" in usual
    assert "Régis Perriot" in usual
    assert "house rule" not in usual
    deck = replace(deck_of(1), shout="Bingo {0}")
    own = words_on(*rule_pages(order_of(deck, house_rule="Ada starts.")))
    assert "“Bingo {0}”" in own
    assert "PRESTO TANGRAM!" not in own
    assert "Our house rule Ada starts." in own


@pytest.mark.parametrize("draw", [rule_pages, rules_card])
def test_the_rules_tell_how_cards_are_laid_held_up_and_checked_and_what_a_tie_does(draw):
    words = words_on(*draw(order_of(deck_of(6))))
    for point in (
        "side by side on the table in front of you",
        "while holding up the card with that figure. This stops the round",
        "against the white side of the card, and its colour against the die",
        "cancelled, and no card moves. Whoever rolled last rolls again",
    ):
        assert point in words


@pytest.mark.parametrize(
    ("parts", "headings", "files", "contents"),
    [
        ("rules", ["How to play"], [], None),
        (["Box", "die"], ["The box · The die"], [], "1 die"),
        (
            "cards, box",
            ["Cards", "The box"],
            ["cards.pdf", "cut-cards.svg", "sheet-01-black.svg", "sheet-01-white.svg"],
            "1 card · 5 figures",
        ),
        ("pieces,box", ["The box", "The pieces"], ["cut-pieces.svg"], "2 × 7 pieces"),
    ],
)
def test_the_kit_and_the_list_on_its_box_hold_only_the_chosen_parts(
    parts, headings, files, contents
):
    made = render_deck(deck_of(1), PrintOptions(parts=parts))
    assert sorted(made.files) == sorted(["game.pdf", *files])
    reader = PdfReader(io.BytesIO(made.files["game.pdf"]))
    assert " · ".join(mark.title for mark in reader.outline) == " · ".join(headings)
    if contents:
        order = order_of(deck_of(1), parts=parts)
        assert contents in labels(page_of(order, box_blocks(order)[1]))


def test_players_of_one_skill_are_told_that_they_need_no_house_rule():
    made = render_deck(deck_of(6), PrintOptions(kit=True, even=(1, 1), cards="1", side="white"))
    assert made.warnings == ("The game is already even for these skills: it needs no rule.",)
    with pytest.raises(TangramError, match="‹even›: it has 1 skill"):
        render_deck(deck_of(6), PrintOptions(kit=True, even="0.25"))


@pytest.mark.parametrize(
    ("name", "count", "turning"),
    [
        ("classic", 7, "The parallelogram"),
        ("starter-5", 5, "The parallelogram"),
        ("chie-no-ita", 7, "Any piece"),
        ("t-puzzle", 4, "Any piece"),
        ("starter-4", 4, None),
    ],
)
def test_the_kit_says_only_what_is_true_of_its_pieces(name, count, turning):
    words = words_on(*kit_pages(order_of(deck_for(name))))
    assert set(re.findall(r"(\d+) pieces", words)) == {str(count)}
    assert "seven" not in words
    assert ("parallelogram" in words) == (turning == "The parallelogram")
    assert re.findall(r"(\w+ \w+) may be turned over", words) == [turning] * bool(turning)


@pytest.mark.parametrize(("cards", "hands"), [(5, []), (6, ["3"]), (10, ["3", "5"])])
def test_the_rules_deal_no_more_cards_than_the_deck_has(cards, hands):
    words = words_on(*rule_pages(order_of(deck_of(cards))))
    assert re.findall(r"(?:and|take) (\d) cards", words) == hands


def test_the_lid_has_the_title_the_ages_and_the_players():
    def lid(deck, **options):
        order = order_of(deck, **options)
        return set(labels(page_of(order, box_blocks(order)[0])))

    assert {"Club", "Ages 6+", "2–6 players"} <= lid(deck_of(30, title="Club"))
    assert {"Ages 4+", "2 players"} <= lid(deck_for("starter-4", 6))
    assert "Ages 6+" in lid(deck_for("t-puzzle"))
    assert "Ages 9+" in lid(deck_of(1), ages=9)


def test_the_index_has_every_figure_of_a_long_deck():
    deck = deck_of(25, *(named(f"figure {n}") for n in range(125)))
    pages = solution_pages(order_of(deck))
    names = [line for page in pages for line in labels(page) if line.startswith("figure")]
    assert names == [f"figure {n}" for n in range(125)]


def test_the_widest_figures_keep_well_apart_in_the_index():
    widest = max(figures(), key=lambda f: f.outline.shape.bounds[2] / f.outline.shape.bounds[3])
    made = render_deck(deck_of(1, widest), PrintOptions(kit=True, side="white"))
    index = pictures_in(made.files["game.pdf"], 5)[2][5 * 27 : 5 * 62, 5 * 20 :] < 200
    columns = runs(index.any(axis=0), bridge=5)
    assert len(columns) == 5
    assert min(np.diff(np.ravel(columns))[1::2]) / 5 > 5


def test_a_shop_gets_the_box_and_the_rules_with_bleed():
    files = render_deck(deck_of(1), PrintOptions(shop=True, tables=2, side="white")).files
    assert {"shop/card-01-A-white.png", "shop/card-01-B-white.png"} <= set(files)
    names = ("box", "box-die-lines", "rules")
    box, lines, rules = (PdfReader(io.BytesIO(files[f"shop/{n}.pdf"])).pages for n in names)
    assert (len(box), len(rules)) == (4, 2)
    assert [page.trimbox for page in lines] == [page.trimbox for page in box[:2]]
    assert all(page.trimbox.left == pytest.approx(9) for page in (*box, *rules))
    lid = pictures_in(files["shop/box.pdf"], 2)[0]
    assert lid[0, lid.shape[1] // 2] < 128
