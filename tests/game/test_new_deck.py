import itertools
import random
import statistics

import pytest

from tangram_tools import (
    DeckRequest,
    Figure,
    TangramError,
    check_deck,
    library,
    new_deck,
    rate,
    read_deck,
    read_figures,
    swap_figure,
)
from tangram_tools.game.compose.candidates import Candidate
from tangram_tools.game.compose.dealing import deal
from tangram_tools.game.deck import Colour, Colouring
from tangram_tools.geometry.likeness import LOOK_ALIKE, difference
from tests.examples import STRIP, named, outline, transformed

SOME = library()[::5]


def compose(figures=SOME, **request):
    return new_deck(figures, DeckRequest(**request))


def scores(deck, colour):
    return [cell.score for _, cell in deck.cells() if cell.colour == colour]


def names(deck):
    return {cell.figure.name for _, cell in deck.cells()}


def assert_fair(deck):
    """Against the harder test: the same figures dealt at random, but keeping their colours."""
    rng = random.Random(0)
    bands = [scores(deck, colour) for colour in Colour]
    deals = (zip(*(rng.sample(band, len(band)) for band in bands), strict=True) for _ in range(50))
    by_chance = statistics.fmean(statistics.pstdev(map(sum, deal)) for deal in deals)
    assert statistics.pstdev(card.total for card in deck.cards) <= by_chance / 10
    assert all(max(easier) < min(harder) for easier, harder in itertools.pairwise(bands))
    assert check_deck(deck) == []


def test_thirty_cards_from_the_library_are_fair_and_varied():
    made = compose(library())
    assert (len(made.deck.cards), made.generated, made.left_out) == (30, 0, ())
    assert_fair(made.deck)
    figures = [[cell.figure for cell in card.cells] for card in made.deck.cards]
    assert statistics.fmean(len({f.theme for f in card}) for card in figures) > 4.8
    pairs = (pair for card in figures for pair in itertools.combinations(card, 2))
    assert min(difference(a.outline, b.outline) for a, b in pairs) > LOOK_ALIKE - 0.02


def test_thirty_cards_from_real_figures_are_fair(corpus):
    assert_fair(compose(read_figures(corpus / "exact.geojson"), cards=30, seed=1).deck)


def test_the_standard_deck_is_fair_and_has_150_named_figures_with_current_scores():
    deck = read_deck()
    assert_fair(deck)
    assert len(names(deck)) == 150
    assert all(rate(named(cell.figure.name)).score == cell.score for _, cell in deck.cells())


def test_the_seed_alone_decides():
    request = DeckRequest(cards=4, seed=2)
    assert new_deck(SOME, request, jobs=1) == new_deck(SOME, request, jobs=2)
    assert compose(cards=4, seed=3).deck.cards != compose(cards=4, seed=2).deck.cards


@pytest.mark.parametrize("cards", [5, 7])
def test_mixed_colours_are_equally_hard_and_reveal_nothing(cards):
    deck = compose(cards=cards, colours="mixed").deck
    means = [statistics.fmean(scores(deck, colour)) for colour in Colour]
    assert max(means) - min(means) < 3
    assert all(max(scores(deck, c)) - min(scores(deck, c)) > 50 for c in Colour)
    assert check_deck(deck) == []


def test_levels_and_themes_are_kept_to():
    deck = compose(library(), cards=2, levels=(1, 3), themes=["Animals", "sea-life"]).deck
    assert {cell.level for _, cell in deck.cells()} <= {1, 2, 3}
    assert all({"animals", "sea life"} & set(cell.figure.themes) for _, cell in deck.cells())


def test_required_figures_appear_even_if_all_are_hard():
    hard = read_figures("square", "triangle", "rectangle", "house")
    deck = compose(cards=2, include=hard).deck
    assert names(deck) >= {figure.name for figure in hard}
    assert check_deck(deck) == []


def test_an_expansion_shares_no_figure_even_under_another_name():
    avoid = [Figure("other", transformed(f.outline, 45, mirror=True)) for f in SOME[:20]]
    assert names(compose(cards=4, avoid=avoid).deck).isdisjoint(f.name for f in SOME[:20])


def test_generated_figures_fill_up_and_are_counted():
    made = compose(SOME[:7], cards=2)
    assert made.generated == 3
    assert names(made.deck) >= {figure.name for figure in SOME[:7]}
    assert compose(cards=1, generated=True).generated == 5


def test_without_a_number_the_figures_make_as_many_cards_as_they_can():
    made = compose(SOME[:17])
    assert (len(made.deck.cards), made.generated) == (3, 0)


def test_what_is_left_out_is_listed_with_the_reason():
    twin = Figure("twin", transformed(SOME[0].outline, 90, mirror=True))
    made = compose(
        [Figure("mine", SOME[0].outline), *SOME[:5], twin, Figure("strip", outline(*STRIP))]
    )
    causes = sorted(error.cause for error in made.left_out)
    assert [cause[:16] for cause in causes] == ["it is the same f", "it is unsolvable"]


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"cards": 30, "themes": ["birds"]}, r"30 cards need 150 figures, and only \d+ are"),
        ({"cards": 9, "levels": (1, 1), "fill": False}, r"\d+ outside levels 1-1"),
        ({"cards": 1, "include": SOME[:6]}, "6 figures must be included, but 1 card holds 5"),
        ({"include": [named("square")], "levels": (1, 3)}, "its level is 5, outside 1-3"),
        ({"include": SOME[:1], "avoid": SOME[:1]}, "also to be avoided"),
        ({"themes": ["dragons"]}, 'no theme "dragons"'),
        ({"cards": 0}, "0 cards"),
        ({"levels": (4, 2)}, "levels are 4-2"),
    ],
)
def test_an_impossible_request_says_which_demand_fails(request_, message):
    with pytest.raises(TangramError, match=message):
        compose(**request_)


def test_a_set_without_library_figures_or_every_level_makes_a_game():
    deck = compose([], cards=6, pieces="starter-4").deck
    assert (deck.piece_set.count, len(names(deck)), check_deck(deck)) == (4, 30, [])
    assert max(card.total for card in deck.cards) - min(card.total for card in deck.cards) < 15
    assert check_deck(swap_figure(deck, 1, "orange", [])) == []


def test_figures_that_all_score_the_same_are_dealt():
    tied = [Candidate(figure, 10.0, 1) for figure in SOME[:15]]
    rows = deal(tied, [[], [], []], Colouring.BANDED, random.Random(0))
    assert {c.figure.name for row in rows for c in row} == {c.figure.name for c in tied}


def test_a_theme_in_french_fills_six_cards_by_itself():
    made = compose(library(), cards=6, themes=["noël"], fill=False)
    assert all("christmas" in cell.figure.themes for _, cell in made.deck.cells())
    assert check_deck(made.deck) == []
