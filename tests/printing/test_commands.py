"""`tangram print` and `tangram calibrate`, as a person types them."""

import inspect
import sys
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest

from tangram_tools import read_deck, read_figures, write_deck
from tangram_tools.cli import print_cards
from tangram_tools.cli.main import main
from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.pdf_writer import pdf
from tangram_tools.drawing.render import picture_file
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.sheets.calibration import SCALE_DISTANCE
from tests.printing.press import contents, dark, deck_of, labels, page_sizes, printed, render, runs

CRACKED = Path(__file__).parent.parent / "faults/cracked.toml"


@pytest.fixture
def tangram(tmp_path, monkeypatch, capsys):
    """Runs a command beside a deck.toml, and gives its exit code and its messages."""
    monkeypatch.chdir(tmp_path)
    write_deck(deck_of(2), "deck.toml")

    def run(command):
        monkeypatch.setattr(sys, "argv", ["tangram", *command.split()])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, capsys.readouterr().err

    return run


def test_print_needs_no_option_and_the_standard_pdf_is_under_2_mb(tangram):
    code, messages = tangram("print")
    assert code == 0
    assert "at 100% on A4 paper" in messages
    assert "warning" not in messages
    assert len(page_sizes(Path("out/cards.pdf"))) == 2 * -(-len(read_deck().cards) // 9)
    assert Path("out/cards.pdf").stat().st_size < 2_000_000


def test_the_standard_deck_is_sound_and_prints_as_it_does_when_it_is_read_with_every_check(tangram):
    assert tangram("print -o trusted --lang de")[0] == 0
    printed(read_deck(), Path("checked"), lang="de")
    assert contents(Path("trusted")) == contents(Path("checked"))


def test_the_command_has_every_option_of_the_api():
    parameters = set(inspect.signature(print_cards.command).parameters)
    assert parameters - {"deck", "output", "pieces", "split"} == {
        field.name for field in fields(PrintOptions)
    }


@pytest.mark.parametrize(
    "options",
    [
        {},
        {
            "paper": "letter",
            "card": "bridge",
            "margin": "7",
            "gap": "1",
            "bleed": "1",
            "cards": "2",
        },
        {"duplex": "manual", "back_offset": "-1,2", "style": "light", "lang": "fr"},
        {"side": "black", "ink": "saver", "players": 2, "piece_size": "60", "thickness": "3"},
    ],
)
def test_the_command_writes_what_the_api_does(tangram, options):
    typed = " ".join(f"--{key.replace('_', '-')} {value}" for key, value in options.items())
    kit = "players" in options
    assert tangram(f"print deck.toml -o typed {typed} {'--kit' * kit}")[0] == 0
    printed(read_deck("deck.toml"), Path("called"), kit=kit, **options)
    assert contents(Path("typed")) == contents(Path("called"))


def test_print_names_the_file_and_card_of_an_unplayable_deck(tangram):
    deck = deck_of(1)
    short = replace(deck.cards[0], cells=deck.cards[0].cells[1:])
    write_deck(replace(deck, cards=(short,)), "bad.toml")
    code, messages = tangram("print bad.toml")
    assert code == 2
    assert messages.startswith("error: bad.toml, card 1")


def test_print_shows_its_warnings(tangram):
    Path("pale.toml").write_text('[palette]\nblue = "#DDEEFF"')
    code, messages = tangram("print deck.toml --style pale.toml")
    assert code == 0
    assert messages.startswith("warning: The style's blue")


def test_a_saved_offset_is_used_for_the_same_feed_unless_another_is_given(tangram):
    def back(options):
        assert tangram(f"print deck.toml {options}")[0] == 0
        return Path("out/sheet-01-black.svg").read_bytes()

    plain, short, moved = back(""), back("--duplex short"), back("--back-offset 3.5,-1")
    assert tangram("calibrate --back-offset 3.5,-1 --save")[0] == 0
    assert tangram("calibrate --landscape --back-offset 2,2 --save")[0] == 0
    assert back("") == moved != plain
    assert back("--back-offset 0,0") == plain
    assert back("--duplex short") == short


def test_a_damaged_configuration_is_named(tangram, config_file):
    config_file.write_text("[back_offset]\nportrait-long = [1, nan]")
    code, messages = tangram("print deck.toml")
    assert code == 2
    assert str(config_file) in messages


@pytest.mark.parametrize(("options", "turn"), [("", np.fliplr), ("--duplex short", np.flipud)])
@pytest.mark.parametrize("tried", ["0,0", "-2,1"])
def test_the_test_sheet_reads_the_offset_that_cancels_the_drift(tangram, options, turn, tried):
    assert tangram(f"calibrate {options} --back-offset {tried}")[0] == 0
    middle = (55, 98.5, 55, 98.5)
    front, back = (dark(render(Path("calibration.pdf"), n, 20, middle)) for n in (0, 1))
    drift_right, drift_down = 3.5, -1.5
    back = np.roll(back, (int(20 * drift_down), int(20 * drift_right)), axis=(0, 1))
    cross = turn(front)

    def reading(scale, arm):
        marks = [sum(run) / 2 for run in runs(scale)][-41:]
        [line] = runs(arm)
        return np.interp(sum(line) / 2, marks, np.linspace(-10, 10, 41))

    right, down = map(float, tried.split(","))
    row = int(20 * (50 - SCALE_DISTANCE - 0.7 + down + drift_down))
    column = int(20 * (50 + SCALE_DISTANCE + 0.7 + right + drift_right))
    assert reading(back[row], cross[row]) == pytest.approx(-drift_right, abs=0.1)
    assert reading(back[:, column], cross[:, column]) == pytest.approx(-drift_down, abs=0.1)


def test_calibrate_replaces_its_own_sheet_and_no_other_file(tangram):
    assert tangram("calibrate")[0] == tangram("calibrate --lang fr")[0] == 0
    Path("taxes.pdf").write_text("mine")
    assert tangram("calibrate -o taxes.pdf")[0] == 2
    assert Path("taxes.pdf").read_text() == "mine"


@pytest.mark.parametrize(
    "options", ["--save", "--duplex fold", "--back-offset 1", "--paper 80x90", "-o sheet.svg"]
)
def test_calibrate_refuses_bad_options(tangram, config_file, options):
    code, messages = tangram(f"calibrate {options}")
    assert (code, messages[:6]) == (2, "error:")
    assert not config_file.exists()


@pytest.mark.parametrize(
    ("words", "files"),
    [
        ("cat --worksheet", {"worksheets.pdf"}),
        ("cat deck.toml --booklet --count 1 --hints 1", {"booklet.pdf"}),
        ("cat fox --side white", {"cards.pdf", "sheet-01-white.svg"}),
        ("deck.toml --side white --hints 0", {"cards.pdf", "sheet-01-white.svg", "worksheets.pdf"}),
    ],
)
def test_print_takes_figures_in_place_of_a_deck(tangram, words, files):
    assert tangram(f"print {words}")[0] == 0
    assert {name for name in contents(Path("out")) if not name.startswith("printed-")} == files


@pytest.mark.parametrize("kind", ["png", "pdf", "svg"])
def test_a_lone_picture_makes_a_card(tangram, kind):
    [cat] = read_figures("cat")
    canvas = Canvas(Size(100, 100))
    canvas.shape(Artwork.of(cat.solution).fitted(canvas.area.inset(10)).silhouette, "#000000")
    drawing = canvas.drawing()
    data = pdf([drawing], "") if kind == "pdf" else picture_file(drawing, kind, 150)
    Path(f"cat.{kind}").write_bytes(data.replace(b"<svg ", b'<svg\ncards="" '))
    assert tangram(f"print cat.{kind}")[0] == 0
    assert "cat" in labels(Path("out/sheet-01-black.svg").read_bytes())


@pytest.mark.parametrize("words", ["print {} -o out", "print {} --worksheet", "book {} -o out.pdf"])
def test_no_command_prints_a_cracked_figure(tangram, words):
    code, messages = tangram(words.format(CRACKED))
    assert code != 0
    assert 'figure "cracked"' in messages
    assert "gap" in messages
    assert not list(Path().glob("out*"))


def test_the_kept_files_print_the_same_cards_again(tangram):
    Path("names.toml").write_text('[[card]]\nfigures = ["cat", "fox"]')
    for source, kept in (("names.toml", "deck"), ("cat swan", "figures")):
        assert tangram(f"print {source} -o {kept}")[0] == 0
        assert Path(f"{kept}/printed-{kept}.toml").read_text("utf-8").count("solution = ") > 1
        assert tangram(f"print {kept}/printed-{kept}.toml -o {kept}")[0] == 0
        assert not Path(kept, "earlier").exists()


def test_saving_an_offset_keeps_the_users_own_text(tangram, config_file):
    own = "# The printer upstairs\nformat = 1\n\n[back_offset]\nlandscape-long = '1, 2'  # in May\n"
    config_file.write_text(own)
    assert tangram("calibrate --back-offset 3.5,-1 --save")[0] == 0
    saved = own.replace("format = 1", "format = 3") + "portrait-long = [3.5, -1.0]\n"
    assert config_file.read_text() == saved


def test_a_deck_is_known_by_its_cards_however_it_was_saved(tangram):
    Path("deck.txt").write_text(Path("deck.toml").read_text("utf-8"), "utf-16", newline="\r\n")
    assert tangram("print deck.txt -o a")[0] == tangram("print deck.toml -o b")[0] == 0
    assert contents(Path("a")) == contents(Path("b"))


def test_a_figure_that_cannot_be_made_is_named_and_nothing_is_printed(tangram):
    Path("stick.wkt").write_text("POLYGON ((0 0, 90 0, 90 1, 0 1, 0 0))")
    code, messages = tangram("print cat stick.wkt --worksheet")
    assert code == 1
    assert 'figure "stick"' in messages
    assert not Path("out").exists()


def test_an_option_for_an_output_that_was_not_asked_for_gets_a_warning(tangram):
    assert "--ages does nothing without --kit" in tangram("print deck.toml --ages 5")[1]


def test_two_decks_are_not_printed_as_loose_figures(tangram):
    write_deck(deck_of(1), "more.toml")
    code, said = tangram("print deck.toml more.toml")
    assert code == 2
    assert "its own folder" in said
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("words", "warning"),
    [
        ("unfair.toml", "The cards are unfair"),
        ("deck.toml --players 26", "--players does nothing without --kit"),
        ("cat fox --booklet --count 5", "The booklet has 2 figures"),
        ("deck.toml --style pink.toml --lang de", "renames red, but not in this"),
    ],
)
def test_printing_warns_where_it_may_not_give_what_was_meant(tangram, words, warning):
    Path("pink.toml").write_text('names.red = { en = "pink" }')
    Path("unfair.toml").write_text(
        '[[card]]\nfigures = ["cat", "dragon", "snake", "anchor", "heron"]\n'
        '[[card]]\nfigures = ["square", "igloo", "acorn", "sun", "apple"]'
    )
    code, said = tangram(f"print {words}")
    assert code == 0
    assert warning in said
