import sys
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from tangram_tools import library, read_deck, write_deck, write_figures
from tangram_tools.pieces.checker import is_the_set


def test_a_folder_becomes_a_deck_that_shows_checks_and_prints(tangram):
    for number, figure in enumerate(library()[:220:20]):
        write_figures([figure], f"mine/{number}.geojson")
    Path("mine/notes.txt").write_text("bring scissors")
    said = tangram("deck", "new", "--from", "mine", "--cards", 6, "--title", "Ours").stderr
    assert "Left out mine/notes.txt" in said
    assert "named figures for the deck’s 30 places" in said
    [deck] = tangram("deck", "show", "deck.toml", "--json", "--plot", "balance.png").rows
    assert [card["number"] for card in deck["cards"]] == [1, 2, 3, 4, 5, 6]
    for figure in deck["cards"][0]["figures"]:
        assert figure.keys() >= {"name", "colour", "score"}
        assert is_the_set([piece["points"] for piece in figure["pieces"]])
    assert tangram("deck", "show", "deck.toml").stdout.startswith(
        "Ours: 6 cards. The cards are even.\ncard"
    )
    assert "every rule holds" in tangram("deck", "check", "deck.toml").stdout
    tangram("print", "deck.toml", "-o", "out")
    assert Path("out/sheet-01-black.svg").is_file()
    assert "--force" in tangram("deck", "new", code=2).stderr


def test_a_teacher_is_told_of_unused_figures_and_of_too_few_cards(tangram):
    write_figures(library()[:7], "mine.geojson")
    said = tangram("deck", "new", "--from", "mine.geojson", "--no-fill").stderr
    assert "The deck does not use 2 other figures: " in said
    assert "A game needs at least 6 cards" in said
    assert "not a deck" in tangram("deck", "show", "mine.geojson", code=2).stderr


def test_an_edited_deck_fails_its_check_until_the_figure_is_swapped(tangram):
    write_deck(read_deck(), "deck.toml")
    text = Path("deck.toml").read_text(encoding="utf-8")
    Path("deck.toml").write_text(text.replace("points = [[", "points = [[1", 1), encoding="utf-8")
    name = read_deck().cards[0].cells[0].figure.name
    assert f'card 1, figure "{name}"' in tangram("deck", "check", "deck.toml", code=1).stdout
    assert "--force" in tangram("deck", "swap", "deck.toml", name, code=2).stderr
    assert "--cards 1" in tangram("deck", "swap", "deck.toml", name, "--force").stderr
    tangram("deck", "check", "deck.toml")
    assert Path("deck.toml").read_text(encoding="utf-8").endswith(text[text.index("number = 2") :])


def test_simulate_answers_the_parents_question(tangram):
    words = ("simulate", "--sides", "white,black", "--games", 300)
    [row] = tangram(*words, "--json", "--plot", "games.png").rows
    assert row["win_share"][0] > 0.9
    assert sum(row["win_share"]) == pytest.approx(1)
    assert row["mean_rounds"] >= 3
    assert "it favours player 1" in tangram(*words).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("deck new --from nowhere.svg", "nowhere.svg: there is no such file"),
        ("deck new --levels easy", "such as 1-3"),
        ("deck new --cards 4 --players 3", "needs 9 cards; the deck has 4"),
        ("deck show nowhere.toml", "nowhere.toml: the file cannot be read"),
        ("simulate --players 7", "2 to 6 players"),
        ("simulate --players 3 --sides white,black", "2 values for 3 players"),
    ],
)
def test_bad_usage_gets_a_short_message(tangram, words, message):
    done = tangram(*words.split(), code=2)
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 2


def test_of_two_swaps_at_once_each_lands_or_says_that_the_file_changed(tangram):
    write_deck(read_deck(), "deck.toml")
    swap = [sys.executable, "-m", "tangram_tools", "deck", "swap", "deck.toml", "--force"]
    runs = [Popen([*swap, at], stderr=PIPE, encoding="utf-8") for at in ("1:green", "2:purple")]
    said = [run.communicate()[1] for run in runs]
    cards = zip(read_deck().cards, read_deck("deck.toml").cards, strict=True)
    landed = [before != after for before, after in cards][:2]
    assert any(landed)
    assert [run.returncode for run in runs] == [0 if did else 2 for did in landed]
    assert ["the file changed" not in words for words in said] == landed


def test_a_list_of_names_is_edited_told_of_its_imbalance_and_rebalanced(tangram):
    text = 'colours = "mixed"\ncards = 6\n[[card]]\ngreen = "cat"\nred = "fox"'
    Path("names.toml").write_text(text)
    tangram("deck", "complete", "names.toml", "-o", "deck.toml")
    said = tangram("deck", "place", "deck.toml", "square", "--card=1", "--colour=green", "--force")
    assert "The cards are unfair: card 1 totals" in said.stderr
    assert "card 1 totals" in tangram("deck", "check", "deck.toml", code=1).stdout
    tangram("deck", "unpin", "deck.toml", "renard", "--force")
    [row] = tangram("deck", "rebalance", "deck.toml", "--new-figures", "--force", "--json").rows
    assert row["fairness"]["verdict"] == "even"
    assert read_deck("deck.toml").cards[0].cells[0].figure.name == "square"


def test_a_class_is_advised_to_play_at_tables(tangram):
    said = tangram("deck", "new", "--players", 26, "--shout", "Fini !").stderr
    assert "tangram print deck.toml --kit --players 26 --tables 5" in said
    assert (len(read_deck("deck.toml").cards), read_deck("deck.toml").shout) == (30, "Fini !")


def test_a_child_at_a_quarter_speed_gets_a_house_rule_and_half_the_wins(tangram):
    [row] = tangram("simulate", "--even", "--skills", "0.25,1", "--json").rows
    assert 0.45 <= row["win_share"][0] <= 0.55
    assert row["handicap"]["rule"].startswith("The slower player")
    assert (row["handicap"]["figures"], row["handicap"]["wait_seconds"]) == ([1, 2], [0, 0])
    assert row["mean_minutes"] < 30
    assert any(case["handicap"] for case in row["what_if"])
