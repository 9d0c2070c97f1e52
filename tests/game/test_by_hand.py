from dataclasses import replace
from pathlib import Path

import pytest

from tangram_tools import DeckRequest, TangramError, library, new_deck, read_figures, write_deck
from tangram_tools import write_figures as save
from tangram_tools.app import decks as editing
from tangram_tools.app.decks import check, fairness, open_deck, read_deck
from tangram_tools.figures.rating.score import level_of
from tangram_tools.game.deck import Colouring
from tests.examples import named

FAULTS = Path(__file__).parent.parent / "faults"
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
    deck = read_deck(FAULTS / "deck-by-names.toml")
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
    assert deck.cell(5, "purple").figure.name == "square"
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
    assert written(f'colours = "banded"\n{text}').colouring == "banded"


def test_a_path_starts_from_the_deck_and_can_be_kept_within_a_folder(written, tmp_path):
    save([replace(named("fox"), solution=None)], tmp_path / "pics" / "f.geojson")
    deck = written("[[card]]\n[[card.figure]]\npath = 'pics\\f.geojson'\nname = 'Léa'")
    assert "Léa" in names(deck.cards[0])
    assert open_deck(tmp_path / "deck.toml", within=tmp_path).deck == deck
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
    assert done.deck.cell(4, "red") == replace(BANDED.cell(1, "red"), pinned=True)
    assert done.deck.cell(1, "red") == BANDED.cell(4, "red")
    assert done.cards == [1, 4]
    with pytest.raises(TangramError, match="is pinned there"):
        editing.move(done.deck, (2, "red"), 4)


def test_a_placed_figure_ousts_the_nearest_in_score():
    [change] = editing.place(BANDED, NEWCOMER, 3).changes
    gaps = [abs(cell.score - change.new.score) for cell in BANDED.cards[2].cells]
    assert (change.card, change.new.figure.name, change.new.pinned) == (3, NEWCOMER.name, True)
    assert abs(change.old.score - change.new.score) == min(gaps)


def test_placing_a_figure_that_the_deck_has_moves_it():
    done = editing.place(BANDED, BANDED.cell(1, "blue").figure, 2)
    assert (done.cards, everyone(done.deck)) == ([1, 2], everyone(BANDED))


def test_an_edit_that_unbalances_the_deck_says_so_with_numbers():
    done = editing.exchange(BANDED, (1, "green"), (2, "purple"))
    hard, easy = (card.total for card in done.deck.cards[:2])
    assert done.as_json()["fairness"]["odd_cards"] in ([1, 2], [2, 1])
    assert f"card 1 totals {hard:.0f}" in done.notes[0]
    assert f"card 2 totals {easy:.0f}" in done.notes[0]


@pytest.mark.parametrize(
    ("extra", "verdict", "faults"), [(10, "even", 0), (30, "uneven", 0), (68, "unfair", 1)]
)
def test_only_an_unfair_card_is_a_fault(extra, verdict, faults):
    cell = min(MIXED.cards[0].cells, key=lambda cell: cell.score)
    score = cell.score + extra
    checked = check(
        MIXED.with_cells({(1, cell.colour): replace(cell, score=score, level=level_of(score))})
    )
    assert (checked.fairness.verdict, len(checked.faults)) == (verdict, faults)


def test_rebalancing_keeps_the_pins_and_the_figures_and_spares_most_cards():
    easy = min(MIXED.cards[0].cells, key=lambda cell: cell.score).colour
    hard = max(MIXED.cards[1].cells, key=lambda cell: cell.score).colour
    spoilt = editing.exchange(MIXED, (1, easy), (2, hard)).deck
    done = editing.rebalance(spoilt)
    assert (fairness(spoilt).verdict, done.fairness.verdict) == ("unfair", "even")
    assert all(done.deck.cell(*at) == spoilt.cell(*at) for at in [(1, easy), (2, hard)])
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


def test_a_pinned_figure_may_be_on_any_colour():
    blue, orange = (BANDED.cell(2, colour) for colour in ("blue", "orange"))
    pinned = editing.exchange(BANDED, (2, "blue"), (2, "orange")).deck
    assert (check(pinned).passes, check(pinned).verdict) == (True, "The cards are even")
    loose = check(BANDED.with_cells({(2, "blue"): orange, (2, "orange"): blue}))
    assert (loose.passes, loose.verdict) == (False, "The deck has 2 faults")
    assert "Rebalance the deck" in loose.cure
    assert check(editing.rebalance(loose.deck).deck).passes


def test_an_unfair_deck_names_a_rebalance_that_cures_it():
    checked = check(editing.place(BANDED, named("square"), 2, "blue").deck)
    assert (checked.passes, checked.verdict) == (False, "The deck is unfair")
    assert checked.cure == checked.faults[0].cure == "Rebalance the deck with ‹colours› mixed."
    cured = check(editing.rebalance(checked.deck, **checked.remedy).deck)
    assert (cured.faults, cured.verdict, cured.cure) == ([], "The cards are even", None)


def test_a_pinned_figure_is_not_replaced_without_a_word():
    pinned = editing.pin(BANDED, [(3, "red")]).deck
    word = f'"{pinned.cell(3, "red").figure.name}" was pinned on card 3, and has left the deck.'
    assert word in editing.swap(pinned, (3, "red")).notes
    assert word in editing.place(pinned, NEWCOMER, 3, "red").notes
    assert editing.swap(pinned, (3, "blue")).notes == []


def test_swapping_again_and_again_brings_new_figures_and_keeps_the_cards_even():
    deck, seen = BANDED, []
    for seed in range(5):
        seen.append(deck.cell(4, "orange").figure.name)
        deck = editing.swap(deck, (4, "orange"), seed=seed).deck
    assert len({*seen, deck.cell(4, "orange").figure.name}) == 6
    assert fairness(deck).spread < 5


def test_a_score_has_the_colour_of_the_open_decks_band():
    assert all(editing.colour_for(BANDED, c.score) == c.colour for _, c in BANDED.cells())
    assert editing.colour_for(MIXED, 50) is None


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("emptied-card", "card 1: it has no figures"),
        ("scattered-deck", 'card 1, figure "letter W": most of its pieces lie apart'),
        ("wrong-level", "its level is 5, but its score of 7.7 is level 1"),
    ],
)
def test_a_damaged_deck_is_not_mended_in_silence(file, fault):
    checked = check(read_deck(FAULTS / f"{file}.toml"))
    assert not checked.passes
    assert fault in checked.cure


def test_a_name_in_a_saved_deck_does_not_hide_what_another_card_has_lost(written):
    text = (FAULTS / "emptied-card.toml").read_text(encoding="utf-8")
    deck = written(text + '\n[[card]]\nnumber = 9\nfigures = ["teapot"]')
    assert [fault.cause for fault in check(deck).faults] == ["it has no figures"]
    assert [len(card.cells) for card in editing.complete(deck).deck.cards] == [5, 5, 5]


def test_no_deck_takes_a_cracked_figure(written):
    [cracked] = read_figures(path := FAULTS / "cracked.toml")
    saved = BANDED.with_cells({(1, "red"): replace(BANDED.cell(1, "red"), figure=cracked)})
    assert "gap so thin" in check(saved).cure
    for attempt in (
        lambda: written(f"[[card]]\nred = '{path}'"),
        lambda: editing.place(BANDED, cracked, 1),
        lambda: editing.swap(BANDED, (1, "purple"), [path]),
        lambda: new_deck(library(), DeckRequest(cards=1, include=[cracked])),
    ):
        with pytest.raises(TangramError, match="gap so thin"):
            attempt()


def test_a_figure_to_avoid_may_be_named_in_any_language(written):
    first = written("cards = 2").cards[0].cells[0].figure
    assert first.name not in everyone(written(f'cards = 2\navoid = ["{first.name_fr}"]'))


@pytest.mark.parametrize(("name", "cause"), [("base.toml", "is a file"), ("catt", "catt")])
def test_what_cannot_be_avoided_is_refused(written, name, cause):
    with pytest.raises(TangramError, match=f"avoid.*{cause}"):
        written(f'cards = 2\navoid = ["{name}"]')


def test_the_library_never_takes_the_place_of_a_users_own_figure():
    spoilt = editing.exchange(BANDED, (1, "blue"), (2, "red")).deck
    ousted = set(everyone(spoilt)) - set(everyone(editing.rebalance(spoilt, new_figures=True).deck))
    own = {
        (card.number, cell.colour): replace(cell, figure=replace(cell.figure, name=f"my {number}"))
        for number, (card, cell) in enumerate(spoilt.cells())
        if cell.figure.name in ousted
    }
    after = everyone(editing.rebalance(spoilt.with_cells(own), new_figures=True).deck)
    assert sum(name.startswith("my ") for name in after) == len(ousted) > 0


def test_a_fault_names_its_figure_in_the_readers_language():
    [fault] = check(read_deck(FAULTS / "wrong-level.toml")).broken_rules
    assert "letter W" in fault.message
    assert "lettre W" in fault.message.in_language("fr")
