import pytest

from tangram_tools import Assumptions, Player, read_deck
from tangram_tools.app.games import HouseRule, house_rule, what_ifs
from tangram_tools.game.simulate.even import even_handicap
from tangram_tools.game.simulate.handicap import Terms, kinds_of
from tangram_tools.game.simulate.odds import Odds
from tangram_tools.game.simulate.simulation import simulate_with

DECK = read_deck()
CHILD_AND_ADULT = [Player(skill=0.25), Player()]
USUAL = Assumptions()


def handicap_for(players, game="quick", assumed=USUAL, **more):
    return even_handicap(Odds(DECK, players, assumed, 0), game, **more)


def played(handicap, players, game="quick", assumed=USUAL):
    return simulate_with(handicap, DECK, players, game, 2500, 7, assumed).win_share


@pytest.mark.parametrize("assumed", [USUAL, Assumptions(error_rate=0.3, giving="leader")])
def test_the_quick_odds_are_those_of_the_game_played_by_its_rules(assumed):
    handicap = (Terms("white", 2), Terms("black", 3, free_colour=True), Terms("black", 4, wait=20))
    players = [Player(skill=0.3), Player(skill=0.5), Player(skill=1.3)]
    quick = Odds(DECK, players, assumed, 0).shares(handicap, 5000)
    assert list(quick) == pytest.approx(played(handicap, players, assumed=assumed), abs=0.035)


@pytest.mark.parametrize(
    ("skills", "game"), [((0.25, 1), "quick"), ((1, 0.6), "long"), ((1, 0.3, 0.6, 1), "quick")]
)
def test_everyone_wins_a_fair_share(skills, game):
    players = [Player(skill=skill) for skill in skills]
    shares = played(handicap_for(players, game), players, game)
    assert shares == pytest.approx([1 / len(skills)] * len(skills), abs=0.05)


def test_one_help_is_used_where_one_is_enough():
    assumed = Assumptions(white_seconds=USUAL.black_seconds / 4, black_growth=1, white_growth=1)
    assert handicap_for(CHILD_AND_ADULT, assumed=assumed) == (Terms("white", 3), Terms("black", 3))


def test_hands_are_unequal_where_waiting_would_be_long():
    players, slow = [Player(skill=0.85), Player()], USUAL.slowed(20, 20)
    handicap = handicap_for(players, assumed=slow)
    assert kinds_of(handicap, players) == ["hands"]
    assert handicap[0].cards < handicap[1].cards


def test_sides_that_were_given_are_kept():
    assert {terms.side for terms in handicap_for(CHILD_AND_ADULT, keep_sides=True)} == {"black"}


def test_equal_players_need_no_rule():
    assert house_rule(DECK, [1, 1], "en") == ""


def test_the_rule_says_each_help_in_the_language():
    rule = HouseRule((Terms("white", 1, True), Terms("black", 4, wait=30)), CHILD_AND_ADULT)
    assert rule.in_words() == (
        "The slower player plays with the white side up. "
        "The faster player plays with the black side up. "
        "The slower player starts with one card. The faster player starts with 4 cards. "
        "The slower player may pick a figure of any colour, whatever the die shows. "
        "After each roll, the faster player looks away for 30 seconds before starting."
    )
    three = [Player(skill=skill) for skill in (1, 2, 3)]
    rule = HouseRule((Terms("black", 2), Terms("black", 3), Terms("black", 3)), three)
    assert rule.in_words("fr").endswith("Les joueurs 2 et 3 commencent avec 3 cartes chacun.")


def test_the_head_start_grows_if_figures_take_longer_than_assumed():
    rule = HouseRule(handicap_for(CHILD_AND_ADULT), CHILD_AND_ADULT)
    cases = what_ifs(DECK, rule, USUAL, "quick", keep_sides=False, seed=0)
    slower = next(each for each in cases if each.case == "figures take twice as long")
    assert slower.win_share[0] < 0.4
    assert slower.rule.handicap[1].wait == pytest.approx(2 * rule.handicap[1].wait, abs=10)
