import pytest

from tangram_tools import Assumptions, Player, TangramError, read_deck, simulate
from tangram_tools.game.simulate.simulation import shuffled

DECK = read_deck()
EQUAL = {"black_growth": 1, "error_rate": 0, "tie_rate": 0}
TWO = [Player()] * 2


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(("game", "rounds"), [("quick", 9), ("long", 25)])
def test_games_last_as_long_as_theory_says(players, game, rounds):
    seats = [Player()] * players
    report = simulate(DECK, seats, game=game, games=4000, assumptions=Assumptions(**EQUAL))
    assert report.mean_rounds == pytest.approx(rounds, rel=0.04)
    assert report.win_share == pytest.approx([1 / players] * players, abs=0.025)


def test_void_rounds_take_time_but_are_not_counted():
    plain, tied = (
        simulate(DECK, TWO, games=2000, assumptions=Assumptions(**EQUAL | {"tie_rate": rate}))
        for rate in (0, 0.5)
    )
    assert tied.mean_rounds == pytest.approx(9, rel=0.06)
    assert tied.mean_minutes / plain.mean_minutes == pytest.approx(2, rel=0.1)


def test_the_white_side_and_skill_both_help_and_can_cancel_out():
    def share(first, **assumed):
        report = simulate(DECK, [first, Player()], games=1000, assumptions=Assumptions(**assumed))
        return report.win_share[0]

    assert share(Player("white")) > 0.9
    assert share(Player(skill=0.5)) < 0.1
    assert share(Player("white", 0.4), white_growth=6) == pytest.approx(0.5, abs=0.05)


def test_being_first_is_a_curse_if_every_call_is_wrong():
    wrong = Assumptions(error_rate=1)
    assert (
        simulate(DECK, [Player(skill=3), Player()], games=200, assumptions=wrong).win_share[0] < 0.1
    )


def test_giving_to_the_leader_lengthens_the_game():
    at_random, to_leader = (
        simulate(DECK, [Player()] * 3, games=300, assumptions=Assumptions(giving=giving))
        for giving in ("random", "leader")
    )
    assert to_leader.mean_rounds > 1.3 * at_random.mean_rounds


def test_the_deal_decides_less_with_a_composed_deck():
    fair, unfair = (simulate(deck, TWO * 2, games=8000) for deck in (DECK, shuffled(DECK)))
    assert fair.deal_effect < 0.01 < unfair.deal_effect
    assert fair.easiest_hand_wins < 0.27 < unfair.easiest_hand_wins


def test_intervals_hold_the_share_and_narrow_with_more_games():
    few, many = (simulate(DECK, TWO, games=games) for games in (100, 1600))
    (low, high), (lower, higher) = many.win_interval[0], few.win_interval[0]
    assert low < many.win_share[0] < high
    assert (higher - lower) / (high - low) == pytest.approx(4, rel=0.25)


def test_the_seed_decides():
    first, again, other = (simulate(DECK, TWO, games=50, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("bad", [{"tie_rate": 1}, {"luck": float("nan")}, {"giving": "friend"}])
def test_impossible_assumptions_are_refused(bad):
    with pytest.raises(TangramError):
        Assumptions(**bad)
