import os
import subprocess
import sys
from pathlib import Path

import pytest

from tangram_tools import read_deck, read_figures, write_deck
from tangram_tools.app.printing import print_figures
from tangram_tools.errors import TangramError
from tests.printing.press import contents, deck_of, printed


def test_the_same_deck_gives_the_same_bytes_in_another_process_and_time_zone(tmp_path):
    write_deck(deck_of(1), tmp_path / "deck.toml")
    everything = ["--kit", "--shop", "--cmyk", "--tabletop", "--worksheet", "--preview"]
    for seed, zone in (("1", "UTC"), ("2", "Asia/Tokyo")):
        subprocess.run(
            [sys.executable, "-m", "tangram_tools", "print", "deck.toml", "-o", seed, *everything],
            cwd=tmp_path,
            env=os.environ | {"PYTHONHASHSEED": seed, "TZ": zone},
            check=True,
        )
    assert len(contents(tmp_path / "1")) == 22
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_another_decks_files_move_to_earlier_and_no_others_are_touched(tmp_path):
    theirs = {"notes.txt": b"mine", "sheet-09-white.svg": b"<svg/>", "standard.toml": b"#"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    expected = dict(theirs)
    for cards, name in ((10, "lea-s-party"), (1, "lea-s-party-2")):
        options = {"preview": True} if cards > 1 else {"shop": True, "parts": "cards"}
        report = printed(deck_of(cards, title="Léa’s party/.."), tmp_path, **options)
        for path in report.files:
            expected[f"earlier/{name}/{path.relative_to(tmp_path).as_posix()}"] = path.read_bytes()
    report = printed(deck_of(2), tmp_path)
    assert report.warnings[0].endswith(f"moved to {tmp_path / 'earlier/lea-s-party-2'}.")
    assert contents(tmp_path) == expected | {path.name: path.read_bytes() for path in report.files}
    assert not (tmp_path / "shop").exists()
    assert len(read_deck(tmp_path / "earlier/lea-s-party/printed-deck.toml").cards) == 10


def test_a_stale_sheet_that_was_edited_stays_and_is_reported(tmp_path):
    printed(deck_of(10), tmp_path)
    sheet = tmp_path / "sheet-02-white.svg"
    sheet.write_text(edited := sheet.read_text().replace("<svg", "<svg id='mine'"))
    _, warning = printed(deck_of(1), tmp_path).warnings
    assert "sheet-02-white.svg is out of date" in warning
    assert sheet.read_text() == edited


@pytest.mark.parametrize("printed_before", [False, True])
def test_someone_elses_file_is_replaced_only_by_force(tmp_path, printed_before):
    if printed_before:
        printed(deck_of(2), tmp_path)
    (tmp_path / "cards.pdf").write_text("birthday cards")
    before = contents(tmp_path)
    with pytest.raises(TangramError, match=r"cards\.pdf: this file was not written.*\n.*‹force›"):
        printed(deck_of(1), tmp_path)
    assert contents(tmp_path) == before
    printed(deck_of(1), tmp_path, force=True)
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")


def test_other_outputs_of_the_same_deck_stay(tmp_path):
    printed(deck_of(1), tmp_path, kit=True)
    assert printed(deck_of(1), tmp_path, worksheet=True).warnings == ()
    assert {"game.pdf", "worksheets.pdf"} <= contents(tmp_path).keys()


def test_sheets_left_by_a_longer_job_of_the_same_deck_go(tmp_path):
    printed(deck_of(10), tmp_path)
    [warning] = printed(deck_of(10), tmp_path, cards=[1]).warnings
    assert "sheet-02-black.svg, sheet-02-white.svg" in warning
    assert len(contents(tmp_path)) == 4


def test_a_renamed_output_is_the_users_own(tmp_path):
    printed(deck_of(1), tmp_path)
    (tmp_path / "cards.pdf").rename(tmp_path / "christmas.pdf")
    printed(deck_of(2), tmp_path)
    assert (tmp_path / "christmas.pdf").is_file()


@pytest.mark.parametrize("cards", [1, 2], ids=["the same deck", "another deck"])
@pytest.mark.parametrize("trouble", [PermissionError, KeyboardInterrupt])
def test_a_job_that_cannot_replace_one_file_changes_nothing(tmp_path, monkeypatch, cards, trouble):
    printed(deck_of(1), tmp_path, parts="cards,die")
    before, replace = contents(tmp_path), os.replace

    def as_on_windows_with_the_file_open(source, target):
        if tmp_path / "game.pdf" in (Path(source), Path(target)):
            raise trouble
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows_with_the_file_open)
    with pytest.raises((TangramError, KeyboardInterrupt)) as raised:
        printed(deck_of(cards), tmp_path, parts="cards,die", paper="letter")
    assert contents(tmp_path) == before
    assert {path.name for path in tmp_path.iterdir()} == set(before)
    if trouble is PermissionError:
        assert raised.match(r"game\.pdf: this file is open.*\nClose it")


def test_a_folder_in_a_files_place_is_not_replaced_even_by_force(tmp_path):
    (tmp_path / "cards.pdf").mkdir()
    (tmp_path / "cards.pdf/mine.txt").write_text("mine")
    with pytest.raises(TangramError, match="it is a folder"):
        printed(deck_of(1), tmp_path, force=True)
    assert contents(tmp_path) == {"cards.pdf/mine.txt": b"mine"}


def test_a_file_cannot_be_the_folder(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(TangramError, match="out: it cannot be written"):
        printed(deck_of(1), tmp_path / "out")


def test_a_folder_never_mixes_two_papers_and_its_deck_says_how_to_match_its_cards(tmp_path):
    printed(deck_of(1), tmp_path, parts="cards,die")
    printed(deck_of(1), tmp_path, paper="letter", lang="fr")
    assert "earlier/test-deck/game.pdf" in contents(tmp_path)
    assert "game.pdf" not in contents(tmp_path)
    kept = tmp_path / "printed-deck.toml"
    assert kept.read_text(encoding="utf-8").splitlines()[0].endswith(": --lang fr --paper letter")
    assert read_deck(kept).title == "Test deck"


def test_earlier_loose_figures_are_filed_under_the_first_ones_name(tmp_path):
    for name in ("cat", "dog"):
        print_figures(read_figures(name), tmp_path)
    assert [folder.name for folder in (tmp_path / "earlier").iterdir()] == ["cat"]
