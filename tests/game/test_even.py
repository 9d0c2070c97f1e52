import pytest

from tangram_tools import Assumptions, Player, read_deck
from tangram_tools.app.games import house_rule, play_test
from tangram_tools.game.simulate.even import even_handicap
from tangram_tools.game.simulate.handicap import Terms, kinds_of
from tangram_tools.game.simulate.house_rule import HouseRule
from tangram_tools.game.simulate.ladder import climbed, handicap_on
from tangram_tools.game.simulate.odds import Odds
from tangram_tools.game.simulate.simulation import simulate

DECK = read_deck()
CHILD_AND_ADULT = [Player(skill=0.25), Player()]
USUAL = Assumptions()


def handicap_for(players, game="quick", assumed=USUAL, **more):
    return even_handicap(Odds(DECK, players, assumed, 0), game, **more)


def played(handicap, players, game="quick", assumed=USUAL):
    return simulate(DECK, players, handicap, assumed, game=game, games=2000, seed=7).win_share


@pytest.mark.parametrize("assumed", [USUAL, Assumptions(error_rate=0.3, giving="leader")])
def test_the_quick_odds_are_those_of_the_game_played_by_its_rules(assumed):
    handicap = (Terms("white", 2), Terms("black", 3, True, wait=20), Terms("black", 2, figures=3))
    players = [Player(skill=0.3), Player(skill=0.5), Player(skill=2.5)]
    quick = Odds(DECK, players, assumed, 0).shares(handicap, 5000)
    assert list(quick) == pytest.approx(played(handicap, players, assumed=assumed), abs=0.035)


@pytest.mark.parametrize(("skills", "game"), [((1, 0.6), "long"), ((0.25, 0.5, 1), "quick")])
def test_everyone_wins_a_fair_share_and_nobody_waits(skills, game):
    players = [Player(skill=skill) for skill in skills]
    handicap = handicap_for(players, game)
    assert played(handicap, players, game) == pytest.approx(
        [1 / len(skills)] * len(skills), abs=0.05
    )
    assert not any(terms.wait for terms in handicap)


def test_a_wait_is_the_last_resort():
    players = [Player(skill=0.03), Player()]
    handicap = handicap_for(players)
    assert handicap[1].wait > 0
    assert played(handicap, players)[0] == pytest.approx(0.5, abs=0.05)


def test_one_help_is_used_where_one_is_enough():
    assumed = Assumptions(white_seconds=USUAL.black_seconds / 4, black_growth=1, white_growth=1)
    assert handicap_for(CHILD_AND_ADULT, assumed=assumed) == (Terms("white", 3), Terms("black", 3))


def test_a_small_difference_is_evened_by_the_hands_alone():
    players = [Player(skill=0.9), Player()]
    handicap = handicap_for(players)
    assert kinds_of(handicap, players, "quick") == ["hands"]
    assert handicap[0].cards < handicap[1].cards


def test_sides_that_were_given_are_kept():
    assert {terms.side for terms in handicap_for(CHILD_AND_ADULT, keep_sides=True)} == {"black"}


def test_equal_players_need_no_rule():
    assert house_rule(DECK, [1, 1]) == ""


def test_the_rule_says_each_help_and_whom_it_is_for():
    rule = HouseRule((Terms("white", 1, True), Terms("white", 4, False, 30, 2)), CHILD_AND_ADULT)
    assert list(rule.sentences()) == [
        "Everyone plays with the white side up.",
        "The slower player starts with 1 card.",
        "The faster player starts with 4 cards.",
        "The slower player picks a figure of any colour, whatever the die shows.",
        "The faster player builds 2 figures, one after the other, before shouting.",
        "These have the colour rolled, unless the player holds too few cards.",
        "The faster player looks away for 30 seconds after each roll.",
    ]
    three = [Player(skill=skill) for skill in (1, 2, 3)]
    rule = HouseRule((Terms("black", 2), Terms("black", 3), Terms("black", 3)), three)
    assert rule.words.endswith("Players 2 and 3 start with 3 cards each.")


def test_the_winner_climbs_and_everyone_steps_down_from_an_empty_first_rung():
    assert climbed([0, 3, 0], winner=0, steps=1) == [1, 3, 0]
    assert climbed([0, 3, 1], winner=0, steps=2) == [1, 2, 0]
    assert climbed([0, 7], winner=1, steps=2) == [0, 7]


def test_extra_cards_come_from_the_first_rung_but_never_its_last_card():
    handicap = handicap_on([0, 1, 3, 5], [Player()] * 4, "quick")
    assert [(each.cards, each.figures) for each in handicap] == [(1, 1), (4, 1), (4, 2), (3, 3)]


@pytest.mark.parametrize("skill", [0.15, 0.25, 0.6])
def test_the_ladder_brings_a_slower_player_to_half_the_wins(skill):
    test = play_test(DECK, [Player(skill=skill), Player()], USUAL, games=600, on_ladder=True)
    assert test.first_games.win_share[0] < 0.45 < test.report.win_share[0] < 0.55


def test_a_rule_says_which_sides_it_was_found_for_even_if_it_changes_none():
    rule = HouseRule((Terms("black", 3), Terms("black", 3, figures=3)), CHILD_AND_ADULT)
    assert rule.words.startswith("Everyone plays with the black side up.")
