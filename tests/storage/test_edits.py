"""An edit changes only what it must, and the file then reads back as the edited deck."""

import difflib
import random
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tangram_tools import TangramError, read_deck, read_figures, write_deck, write_figures
from tangram_tools.app import decks
from tangram_tools.app.figures import figure_text
from tangram_tools.game.deck import Colour, Colouring, by_colour
from tests.examples import named

FAULTS = Path(__file__).parent.parent / "faults"
RELEASED = Path(__file__).parent / "released"
EVERY_FORM = '''# top
Title = """Léa's
[[card]]"""   # a title of two lines
cards = 4

# the first card
[[Card]]
Figures = [
  "cat",  # Léa's
  "own/mine.toml",  # Tom's
  "",
]

[[Card]]  # the third
number = 3
GREEN = "swan"  # white
red = { name = "fox", pinned = false }

# the long form
[[Card]]
number = 7
[[Card.figure]]
path = "own/other.geojson"  # drawn
name = "Tom's tent"
[[Card.figure]]
outline = [[0, 0], [4, 0], [0, 4]]  # typed

[edition]  # words
tagline = "For Léa"
# the end
'''
FORMS = {
    "every form": EVERY_FORM,
    "inline": 'colours = "mixed" # a\ncards = 3\ncard = [{ figures = ["cat", "dog"] }] # b\n',
    "spelt": '# for her\nspell = "Zoé" # the name\ncards = 3\n',
    "another set": '[[card]]\nfigures = ["kitten"] # four pieces\n[[card]]\n',
    "sub-tables": "# saved\n" + (FAULTS / "wrong-level.toml").read_text(encoding="utf-8"),
}


@pytest.fixture
def file(tmp_path):
    write_figures([replace(named("owl"), name="mine")], tmp_path / "own" / "mine.toml")
    write_figures("tent", tmp_path / "own" / "other.geojson")
    write_figures([replace(named("axe"), name="spare")], tmp_path / "own" / "spare.toml")
    return tmp_path / "deck.toml"


def edit(file, change, output=None, **options):
    opened = decks.open_deck(file)
    deck = change(opened.deck).deck
    opened.save(deck, output or file, force=True, **options)
    return deck


def as_printed(deck):
    cells = [
        (card.number, cell.colour, cell.figure.name, cell.pinned, cell.letter, round(cell.score))
        for card in deck.cards
        for cell in by_colour(card)
    ]
    return deck.title, deck.colouring, deck.spell, deck.edition, deck.piece_set.name, cells


def comments(text):
    return sorted(re.findall("# .*", text))


def changed_lines(before, after):
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return [line for line in lines if line[0] in "+-"]


@pytest.mark.parametrize("form", FORMS)
def test_any_edits_keep_the_comments_and_read_back_as_they_were_made(file, form):
    file.write_text(FORMS[form], encoding="utf-8")
    rng, numbers = random.Random(form), [card.number for card in read_deck(file).cards]

    def at():
        return rng.choice(numbers), rng.choice(list(Colour))

    def newcomer(deck):
        is_classic = deck.piece_set.name == "classic"
        return read_figures(file.parent / "own" / "spare.toml" if is_classic else "jewel")[0]

    edits = [
        lambda deck: decks.pin(deck, [at(), at()], rng.random() < 0.5),
        lambda deck: decks.exchange(deck, at(), at(), pin=rng.random() < 0.5),
        lambda deck: decks.exchange(deck, at(), at(), pin=False),
        lambda deck: decks.swap(deck, at()),
        lambda deck: decks.place(deck, newcomer(deck), *at()),
        lambda deck: decks.rebalance(deck, colours=rng.choice(list(Colouring))),
    ]
    for change in rng.sample(edits, len(edits)):
        deck = edit(file, change)
        assert as_printed(read_deck(file)) == as_printed(deck), file.read_text(encoding="utf-8")
    assert ("score" in file.read_text(encoding="utf-8")) == ("score" in FORMS[form])
    edit(file, decks.complete, in_full=True)
    shutil.rmtree(file.parent / "own")
    assert as_printed(read_deck(file)) == as_printed(deck)
    assert file.read_text(encoding="utf-8").count("score = ") == 5 * len(numbers)
    assert comments(file.read_text(encoding="utf-8")) == comments(FORMS[form])


def test_a_deck_of_names_gains_only_the_names_that_the_edit_relied_on(file):
    file.write_text(before := (FAULTS / "commented-deck.toml").read_text())
    edit(file, decks.rebalance)
    assert file.read_text() == before
    filled = [cell for _, cell in read_deck(file).cells() if not cell.pinned]
    edit(file, lambda deck: decks.pin(deck, [(1, filled[0].colour)]))
    assert changed_lines(before, file.read_text()) == [
        '+ colours = "banded"',
        f'+ {filled[0].colour} = "{filled[0].figure.name}"',
        f'+ filled = {{ {filled[1].colour} = "{filled[1].figure.name}" }}',
    ]


def test_pinning_a_saved_figure_adds_one_line_and_keeps_the_line_ends(file):
    write_deck(read_deck(), file)
    file.write_bytes(before := file.read_bytes().replace(b"\n", b"\r\n"))
    edit(file, lambda deck: decks.pin(deck, [(7, "red")]))
    assert changed_lines(before.decode(), file.read_bytes().decode()) == ["+ pinned = true"]
    edit(file, lambda deck: decks.pin(deck, [(7, "red")], False))
    assert file.read_bytes() == before


def test_a_placed_file_is_named_by_its_path_which_holds_wherever_the_deck_is_saved(file):
    file.write_text('[[card]]\nred = "own/mine.toml"\n')
    [spare] = read_figures(file.parent / "own" / "spare.toml")
    deck = edit(file, lambda deck: decks.place(deck, spare, 1, "blue"))
    assert 'blue = "own/spare.toml"' in file.read_text()
    for folder, path in (("own", '"mine.toml"'), ("elsewhere", "outline")):
        edit(file, lambda deck: decks.pin(deck, []), copy := file.parent / folder / "copy.toml")
        assert as_printed(read_deck(copy)) == as_printed(deck)
        assert path in copy.read_text(encoding="utf-8")


def test_a_figure_file_can_be_written_into_the_decks_that_name_it(file):
    file.write_text(EVERY_FORM, encoding="utf-8")
    mine, before = file.parent / "own" / "mine.toml", read_deck(file)
    assert decks.decks_naming(mine, [file, mine, FAULTS / "commented-deck.toml"]) == [file]
    file.write_text(decks.open_deck(file).text_without(mine), encoding="utf-8")
    mine.unlink()
    assert as_printed(read_deck(file)) == as_printed(before)
    assert decks.decks_naming(mine, [file]) == []


def test_a_figure_file_keeps_its_comments_and_its_steps_until_its_pieces_move(tmp_path):
    before = "# mine\n" + (RELEASED / "format-1" / "composed.toml").read_text(encoding="utf-8")
    before = before.replace("turn = 45 }", "turn = 45 } # first")
    [square] = read_figures(RELEASED / "format-1" / "composed.toml")
    assert figure_text(square, before.encode()) == before
    assert changed_lines(before, figure_text(replace(square, theme="tiles"), before.encode())) == [
        *("- format = 1", "+ format = 3", '- theme = "shapes"', '+ theme = "tiles"')
    ]
    moved = figure_text(square.with_pieces(named("cat").solution), before.encode())
    (tmp_path / "moved.toml").write_text(moved, encoding="utf-8")
    assert read_figures(tmp_path / "moved.toml")[0].outline.misfit(named("cat").solution) < 1e-5
    assert comments(moved) == ["# first", "# mine"]


@pytest.mark.parametrize("name", ["cat.svg", "cat.PNG", "cat.pdf"])
def test_figures_and_decks_are_not_saved_under_a_pictures_name(tmp_path, name):
    for write, what in (
        (write_figures, "cat"),
        (write_deck, read_deck(FAULTS / "wrong-level.toml")),
    ):
        with pytest.raises(TangramError, match=r"End the name in \.toml"):
            write(what, tmp_path / name)
    assert list(tmp_path.iterdir()) == []
