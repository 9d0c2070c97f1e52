"""What a request gets when it goes through the library: pictures, letters and expansions."""

from dataclasses import replace

import pytest

from tangram_tools import (
    DeckRequest,
    TangramError,
    library,
    read_deck,
    write_deck,
    write_figures,
)
from tangram_tools.app import decks
from tangram_tools.figures.subjects import Subjects
from tangram_tools.notation.names import name_key
from tangram_tools.storage.library import every_figure, subject_groups
from tests.examples import named

SUBJECTS = Subjects(subject_groups())
PICTURES = [figure for figure in library() if figure.theme not in ("letters", "shapes")]


def compose(*sources, avoid_files=(), **request):
    return decks.plan_deck(DeckRequest(**request), sources, avoid=avoid_files).compose()


def figures(deck):
    return [cell.figure for _, cell in deck.cells()]


def names(deck):
    return {figure.name for figure in figures(deck)}


def spelt(deck):
    return ["".join(cell.letter for cell in card.letters) for card in deck.cards if card.letters]


@pytest.fixture(scope="module")
def base():
    return compose(cards=30, fill=False).deck


def test_a_deck_is_of_pictures_and_shows_each_subject_once(base):
    assert names(base) <= {figure.name for figure in PICTURES}
    assert len({SUBJECTS.of(name) for name in names(base)}) == 150


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("cat", "running cat", True),
        ("cat", "cat's head", True),
        ("crow", "raven", True),
        ("church", "little chapel", True),
        ("two houses", "house with a chimney", True),
        ("rocket", "rocket taking off", True),
        ("sea lion", "lion", False),
        ("witch's hat", "old witch", False),
    ],
)
def test_names_tell_the_subject(one, other, is_same):
    assert (SUBJECTS.of(one) == SUBJECTS.of(other)) == is_same


def test_every_group_of_subjects_names_a_library_figure_and_no_name_is_in_two():
    keys = [name_key(name) for group in subject_groups() for name in group]
    shown = {SUBJECTS.of(figure.name) for figure in every_figure()}
    assert len(keys) == len(set(keys))
    assert [group for group in subject_groups() if name_key(group[0]) not in shown] == []


def test_the_library_fills_a_playable_deck_round_ones_own_figure(tmp_path):
    write_figures([replace(named("cat"), name="Tom's cat")], tmp_path / "mine" / "tom.toml")
    made = compose(tmp_path / "mine")
    assert (len(made.deck.cards), made.notes) == (6, [])
    assert names(made.deck) - {figure.name for figure in PICTURES} == {"Tom's cat"}
    assert [SUBJECTS.of(name) for name in names(made.deck)].count("cat") == 1
    assert names(compose(tmp_path / "mine", seed=1).deck) != names(made.deck)


def test_letters_and_shapes_come_only_when_asked_for_or_when_no_picture_is_left():
    assert {f.theme for f in figures(compose(cards=2, themes=["letters"]).deck)} == {"letters"}
    plan = decks.plan_deck(DeckRequest(cards=2, avoid=PICTURES[7:]))
    assert plan.summary.endswith("3 places will get letters or plain shapes.")
    assert names(plan.compose().deck) >= {figure.name for figure in PICTURES[:7]}
    assert "generated" not in {figure.theme for figure in figures(plan.compose().deck)}


def test_a_request_says_what_it_has_and_a_theme_is_padded_only_if_asked():
    theme = {figure.name for figure in library() if "sport" in figure.themes}
    request = DeckRequest(cards=len(theme) // 5 + 1, themes=["sport"])
    plan = decks.plan_deck(request)
    assert (plan.named, plan.places) == (len(theme), 5 * request.cards)
    with pytest.raises(TangramError, match=f"only {len(theme)} are at hand"):
        plan.compose()
    plan = decks.plan_deck(replace(request, fill=True))
    assert f"There are {len(theme)} named figures" in plan.summary
    assert plan.summary.endswith("from the library.")
    assert theme < names(plan.compose().deck) <= theme | {figure.name for figure in PICTURES}


@pytest.mark.parametrize(
    ("text", "letters"),
    [("Emma", "EMMA"), ("Annabelle", "ANNABELLE"), ("Zoé-Léa, 7", "ZOELEA7"), ("Bruß", "BRUSS")],
)
def test_a_name_is_spelt_in_order_on_cards_as_hard_as_the_others(text, letters, tmp_path):
    write_deck(compose(cards=8, spell=text).deck, tmp_path / "deck.toml")
    deck = read_deck(tmp_path / "deck.toml")
    shown = [figure.name[-1] for figure in figures(deck) if figure.theme == "letters"]
    assert (deck.spell, "".join(shown), "".join(spelt(deck))) == (text, letters, letters)
    assert all(card.letters for card in deck.cards[: len(spelt(deck))])
    assert decks.check(deck).verdict == "The cards are even"


def test_a_hand_written_deck_spells_on_its_empty_cards(tmp_path):
    (tmp_path / "deck.toml").write_text('spell = "Emma"\n[[card]]\nfigures = ["cat"]')
    deck = read_deck(tmp_path / "deck.toml")
    assert (spelt(deck), len(deck.cards), decks.check(deck).passes) == (["EMMA"], 2, True)
    assert decks.pin(deck, decks.places_on(deck, 2), False).deck == deck
    first, second = ((2, cell.colour) for cell in deck.cards[1].letters[:2])
    assert 'read "MEMA", not "Emma"' in decks.exchange(deck, first, second).notes[0]


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"spell": "Маша"}, 'no tangram letter for "М"'),
        ({"spell": "Annabelle", "cards": 1}, "needs 2 cards"),
        ({"spell": "Emma", "pieces": named("kitten").piece_set}, "no tangram letters"),
        ({"spell": "-"}, "no letter to spell"),
    ],
)
def test_what_cannot_be_spelt_is_refused(request_, message):
    with pytest.raises(TangramError, match=message):
        compose(**request_)


def test_an_expansion_shuffles_in_with_its_base_and_stays_apart_from_it(base, tmp_path):
    write_deck(base, tmp_path / "base.toml")
    write_deck(compose(cards=20, avoid_files=[tmp_path / "base.toml"]).deck, tmp_path / "more.toml")
    more = read_deck(tmp_path / "more.toml")
    assert ([card.number for card in more.cards], more.mark) == ([*range(31, 51)], "+1")
    together = decks.check(replace(base, cards=base.cards + more.cards))
    assert (together.verdict, together.fairness.spread < 3) == ("The cards are even", True)
    assert names(more) <= {figure.name for figure in PICTURES}
    for colour in ("green", "red", "purple"):
        more = decks.swap(more, (31, colour)).deck
    assert names(more).isdisjoint(names(base))
    third = compose(cards=2, avoid=[more]).deck
    assert (third.cards[0].number, third.mark) == (51, "+2")
    assert names(third).isdisjoint(names(base) | names(more))


def test_an_expansion_that_cannot_match_its_base_says_so(base):
    notes = compose(cards=2, levels=(1, 1), avoid=[base]).notes
    assert "cannot match the base deck" in notes[-1]


def test_suggest_turns_a_picture_that_must_be_included(tmp_path):
    (tmp_path / "blob.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg"><ellipse cx="9" cy="9" rx="8" ry="5"/></svg>'
    )
    plan = decks.plan_deck(DeckRequest(cards=1), include=[tmp_path / "blob.svg"], suggest=True)
    assert "blob" in names(plan.compose().deck)


@pytest.mark.parametrize(("game", "cards"), [(None, 20), ("long", 20), ("quick", 12)])
def test_players_get_enough_cards_for_the_long_game_unless_they_want_the_quick_one(game, cards):
    assert decks.plan_deck(DeckRequest(players=4, game=game)).places == 5 * cards


def test_a_decks_repr_is_short(base):
    assert repr(base) == "<Deck 'Tangram': 30 cards for the classic set>"


def test_three_full_decks_share_no_picture_and_have_equally_hard_ones(base):
    second = compose(cards=30, fill=False, avoid=[base]).deck
    third = compose(cards=30, fill=False, avoid=[base, second]).deck
    together = replace(base, cards=base.cards + second.cards + third.cards)
    assert len(names(together) & {figure.name for figure in PICTURES}) == 450
    assert decks.notes_on_deck(together) == []


@pytest.mark.parametrize(
    "request_",
    [{"cards": 9, "themes": ["halloween"]}, {"cards": 6, "pieces": named("kitten").piece_set}],
)
def test_a_theme_and_a_small_set_need_no_nameless_figure(request_):
    deck = compose(**request_).deck
    assert {figure.source for figure in figures(deck)} == {"library"}
    assert all(len({SUBJECTS.of(c.figure.name) for c in card.cells}) == 5 for card in deck.cards)
