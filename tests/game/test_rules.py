import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tangram_tools import TangramError, read_deck
from tangram_tools.game import rules
from tangram_tools.game.deck import Colour
from tangram_tools.game.rules import JOKER, Claim, Position, after_round

CARDS = read_deck().cards
TABLE = Position((CARDS[0:2], CARDS[2:4], CARDS[4:5]), roller=2)


def call(player, colour=Colour.RED, well_built=True, table=TABLE):
    return Claim(player, *rules.choices(table.hands[player], colour)[0], well_built)


def numbers(table):
    return [[card.number for card in hand] for hand in table.hands]


@pytest.mark.parametrize(("game", "size"), [("quick", 3), ("long", 5)])
def test_each_player_gets_three_or_five_different_cards(game, size):
    hands = numbers(rules.deal(CARDS, 6, game, random.Random(0)))
    assert [len(hand) for hand in hands] == [size] * 6
    assert len({number for hand in hands for number in hand}) == 6 * size


def test_a_deck_that_is_too_small_is_refused_with_numbers():
    with pytest.raises(TangramError, match="needs 10 cards; the deck has 9"):
        rules.deal(CARDS[:9], 2, "long", random.Random(0))


def test_the_youngest_rolls_first():
    assert rules.deal(CARDS, 4, "quick", random.Random(5)).roller == 0


def test_a_colour_allows_that_colour_of_ones_own_cards_and_the_joker_allows_any():
    allowed = rules.choices(TABLE.hands[0], Colour.BLUE)
    assert [(card.number, cell.colour) for card, cell in allowed] == [(1, "blue"), (2, "blue")]
    assert len(rules.choices(TABLE.hands[0], JOKER)) == 10
    assert len(set(rules.DIE)) == 6


def test_two_calls_at_once_void_the_round_and_the_last_roller_rolls_again():
    assert after_round(TABLE, Colour.RED, [call(0), call(1)], opponent=1) == TABLE


@pytest.mark.parametrize("roll", [Colour.RED, JOKER])
def test_a_right_caller_gives_that_card_to_whom_they_choose(roll):
    assert numbers(after_round(TABLE, roll, [call(0)], opponent=2)) == [[2], [3, 4], [5, 1]]


@pytest.mark.parametrize("wrong", [call(0, well_built=False), call(0, Colour.GREEN)])
def test_a_wrong_caller_takes_a_card_from_whom_they_choose(wrong):
    after = after_round(TABLE, Colour.RED, [wrong], opponent=1, taken=CARDS[3])
    assert numbers(after) == [[1, 2, 4], [3], [5]]


@pytest.mark.parametrize("well_built", [True, False])
def test_right_or_wrong_the_caller_rolls_next(well_built):
    assert after_round(TABLE, Colour.RED, [call(1, well_built=well_built)], opponent=0).roller == 1


def test_the_first_player_with_no_cards_wins_and_the_game_is_over():
    after = after_round(TABLE, Colour.RED, [call(2)], opponent=0)
    assert (TABLE.winner, after.winner) == (None, 2)
    with pytest.raises(TangramError, match="over"):
        after_round(after, Colour.RED, [call(0)], opponent=1)


def test_a_player_wins_when_a_wrong_caller_takes_their_last_card():
    assert after_round(TABLE, Colour.RED, [call(0, well_built=False)], opponent=2).winner == 2


def test_nobody_gives_to_themselves_or_plays_anothers_card():
    with pytest.raises(TangramError, match="themselves"):
        after_round(TABLE, Colour.RED, [call(0)], opponent=0)
    with pytest.raises(TangramError, match="does not hold"):
        after_round(TABLE, Colour.RED, [call(1)._replace(player=0)], opponent=2)


@given(st.integers(2, 6), st.sampled_from(["quick", "long"]), st.integers(0, 10**6))
def test_cards_are_conserved(players, game, seed):
    rng = random.Random(seed)
    table = rules.deal(CARDS, players, game, rng)
    dealt = sorted(number for hand in numbers(table) for number in hand)
    while table.winner is None:
        caller, other = rng.sample(range(players), 2)
        calls = [call(p, rng.choice(rules.DIE), rng.random() < 0.7, table) for p in (caller, other)]
        table = after_round(table, rng.choice(rules.DIE), calls[: rng.choice([1, 1, 2])], other)
        assert sorted(number for hand in numbers(table) for number in hand) == dealt
