from dataclasses import replace
from pathlib import Path

import pytest

from tangram_tools import DeckRequest, TangramError, library, new_deck, read_figures, write_deck
from tangram_tools import write_figures as save
from tangram_tools.app import decks as editing
from tangram_tools.app.decks import check, fairness, open_deck, read_deck
from tangram_tools.game.deck import Colouring
from tangram_tools.game.places import find_cell, with_cells
from tests.examples import named

BANDED = new_deck(library(), DeckRequest(cards=10)).deck
MIXED = new_deck(library(), DeckRequest(cards=20, colours="mixed")).deck
NEWCOMER = next(f for f in library() if all(f.name != c.figure.name for _, c in BANDED.cells()))


@pytest.fixture
def written(tmp_path):
    def read(text):
        (tmp_path / "deck.toml").write_text(text, encoding="utf-8")
        return read_deck(tmp_path / "deck.toml")

    return read


def names(card):
    return [cell.figure.name for cell in card.cells]


def everyone(deck):
    return sorted(name for card in deck.cards for name in names(card))


def test_a_deck_by_names_is_solved_rated_and_saved_complete(tmp_path):
    deck = read_deck(Path(__file__).parent.parent / "faults" / "deck-by-names.toml")
    assert names(deck.cards[0]) == ["cat", "fox", "swan", "house", "square"]
    assert (deck.title, check(deck).faults) == ("Winter", [])
    write_deck(deck, tmp_path / "full.toml")
    assert (tmp_path / "full.toml").read_text(encoding="utf-8").count("solution = [") == 5
    assert [c.score for _, c in read_deck(tmp_path / "full.toml").cells()] == [
        c.score for _, c in deck.cells()
    ]


def test_empty_places_are_composed_round_the_choices(written):
    text = 'cards = 6\n[[card]]\nfigures = ["Chat", "dog"]\n[[card]]\nnumber = 5\npurple = "square"'
    deck = written(text)
    assert [card.number for card in deck.cards] == [1, 2, 3, 4, 5, 6]
    assert {"cat", "dog"} <= set(names(deck.cards[0]))
    assert find_cell(deck, 5, "purple").figure.name == "square"
    assert sum(cell.pinned for _, cell in deck.cells()) == 3
    assert (deck.colouring, fairness(deck).verdict, check(deck).faults) == ("banded", "even", [])
    assert written(text) == deck


def test_composed_cards_match_an_easy_card(written):
    easy = [cell.figure.name for _, cell in BANDED.cells() if cell.colour in ("green", "blue")]
    deck = written(f"cards = 4\n[[card]]\nfigures = {easy[:5]}")
    assert deck.cards[0].total < 120
    assert fairness(deck).spread < 2
    assert check(deck).faults == []


def test_colours_are_mixed_if_the_choices_break_the_bands_unless_the_file_insists(written):
    text = 'cards = 2\n[[card]]\ngreen = "square"\npurple = "cat"'
    assert written(text).colouring == "mixed"
    assert "reaches into" in check(written(f'colours = "banded"\n{text}')).faults[0].cause


def test_a_path_starts_from_the_deck_and_can_be_kept_within_a_folder(written, tmp_path):
    save([replace(named("fox"), solution=None)], tmp_path / "pics" / "f.geojson")
    deck = written("[[card]]\n[[card.figure]]\npath = 'pics\\f.geojson'\nname = 'Léa'")
    assert "Léa" in names(deck.cards[0])
    assert open_deck(tmp_path / "deck.toml", within=tmp_path)[0] == deck
    with pytest.raises(TangramError, match="leads out of the folder"):
        open_deck(tmp_path / "deck.toml", within=tmp_path / "elsewhere")


def test_a_deck_by_names_is_a_figure_argument(written, tmp_path):
    written('[[card]]\nfigures = ["cat", "dog"]')
    assert [figure.name for figure in read_figures(tmp_path / "deck.toml")] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[card]]\nred = "giraff"', 'card 1: there is no library figure "giraff".\nDid you mean'),
        ('[[card]]\nred = "no.png"', "no.png: there is no such file"),
        ('[[card]]\npink = "cat"', 'no key "pink"'),
        (f"[[card]]\nfigures = {['cat'] * 6}", "card 1: it has 6 figures"),
        ('[[card]]\nred = "cat"\nfigures = [{name = "dog", colour = "red"}]', "are both red"),
        (
            '[[card]]\nred = "cat"\n[[card]]\nred = "chat"',
            'card 2, figure "cat": it repeats card 1',
        ),
        ("[[card]]\n[[card.figure]]\noutline = [[0,0],[8,0],[8,1],[0,1]]", "it is unsolvable"),
        ("cards = 1\n[[card]]\n[[card]]", '"cards" is 1, but the file has 2'),
        ("cards = 1000000000", "Ask for 1 to 1,000"),
    ],
)
def test_a_slip_of_the_hand_is_named(written, text, message):
    with pytest.raises(TangramError, match=message):
        written(text)


def test_a_saved_card_that_lost_a_figure_is_a_fault_until_it_is_completed(tmp_path):
    first, *others = BANDED.cards
    lost = replace(BANDED, cards=(replace(first, cells=first.cells[1:]), *others))
    write_deck(lost, tmp_path / "deck.toml")
    deck = read_deck(tmp_path / "deck.toml")
    assert [fault.cause for fault in check(deck).faults] == ["no figure is green"]
    done = editing.complete(deck)
    assert ([change.new.colour for change in done.changes], done.cards) == (["green"], [1])
    assert (check(done.deck).faults, done.fairness.verdict) == ([], "even")


def test_a_move_keeps_the_colour_pins_the_figure_and_respects_pins():
    done = editing.move(BANDED, (1, "red"), 4)
    assert find_cell(done.deck, 4, "red") == replace(find_cell(BANDED, 1, "red"), pinned=True)
    assert find_cell(done.deck, 1, "red") == find_cell(BANDED, 4, "red")
    assert done.cards == [1, 4]
    with pytest.raises(TangramError, match="is pinned there"):
        editing.move(done.deck, (2, "red"), 4)


def test_a_placed_figure_ousts_the_nearest_in_score():
    [change] = editing.place(BANDED, NEWCOMER, 3).changes
    gaps = [abs(cell.score - change.new.score) for cell in BANDED.cards[2].cells]
    assert (change.card, change.new.figure.name, change.new.pinned) == (3, NEWCOMER.name, True)
    assert abs(change.old.score - change.new.score) == min(gaps)


def test_placing_a_figure_that_the_deck_has_moves_it():
    done = editing.place(BANDED, find_cell(BANDED, 1, "blue").figure, 2)
    assert (done.cards, everyone(done.deck)) == ([1, 2], everyone(BANDED))


def test_an_edit_that_unbalances_the_deck_says_so_with_numbers():
    done = editing.exchange(BANDED, (1, "green"), (2, "purple"))
    hard, easy = (card.total for card in done.deck.cards[:2])
    assert done.as_json()["fairness"]["odd_cards"] in ([1, 2], [2, 1])
    assert f"card 1 totals {hard:.0f}" in done.notes[-1]
    assert f"card 2 totals {easy:.0f}" in done.notes[-1]
    assert "reaches into" in done.notes[0]


@pytest.mark.parametrize(
    ("extra", "verdict", "faults"), [(10, "even", 0), (30, "uneven", 0), (68, "unfair", 1)]
)
def test_only_an_unfair_card_is_a_fault(extra, verdict, faults):
    cell = min(MIXED.cards[0].cells, key=lambda cell: cell.score)
    checked = check(with_cells(MIXED, {(1, cell.colour): replace(cell, score=cell.score + extra)}))
    assert (checked.fairness.verdict, len(checked.faults)) == (verdict, faults)


def test_rebalancing_keeps_the_pins_and_the_figures_and_spares_most_cards():
    easy = min(MIXED.cards[0].cells, key=lambda cell: cell.score).colour
    hard = max(MIXED.cards[1].cells, key=lambda cell: cell.score).colour
    spoilt = editing.exchange(MIXED, (1, easy), (2, hard)).deck
    done = editing.rebalance(spoilt)
    assert (fairness(spoilt).verdict, done.fairness.verdict) == ("unfair", "even")
    assert all(find_cell(done.deck, *at) == find_cell(spoilt, *at) for at in [(1, easy), (2, hard)])
    assert everyone(done.deck) == everyone(MIXED)
    assert len(done.cards) <= 6
    assert editing.rebalance(MIXED).changes == []


def test_rebalancing_puts_unpinned_figures_back_in_their_bands():
    spoilt = editing.exchange(BANDED, (1, "green"), (2, "purple"), pin=False).deck
    done = editing.rebalance(spoilt)
    assert (done.deck, done.cards) == (BANDED, [1, 2])


def test_new_figures_make_up_for_what_moving_cannot():
    spoilt = editing.exchange(BANDED, (1, "blue"), (2, "red")).deck
    moved, renewed = (editing.rebalance(spoilt, new_figures=new) for new in (False, True))
    assert renewed.fairness.spread < moved.fairness.spread / 2
    assert len(set(everyone(renewed.deck))) == 50


def test_rebalancing_can_change_what_colour_means():
    banded = editing.rebalance(MIXED, colours=Colouring.BANDED)
    assert (banded.deck.colouring, check(banded.deck).faults, banded.notes) == ("banded", [], [])
    mixed = editing.rebalance(BANDED, colours=Colouring.MIXED).deck
    assert max(cell.score for _, cell in mixed.cells() if cell.colour == "green") > 70


def test_pins_and_the_shout_are_saved_in_format_2():
    deck = read_deck(Path(__file__).parent.parent / "storage/released/format-2/deck-pinned.toml")
    assert (deck.shout, [cell.pinned for _, cell in deck.cells()].count(True)) == ("Fini !", 2)
