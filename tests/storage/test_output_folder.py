import hashlib
import json
import os
import subprocess
import sys

import pytest

from tangram_tools.errors import TangramError
from tangram_tools.storage import output_folder as folder
from tangram_tools.storage.deck_toml import write_deck
from tests.printing.press import contents, deck_of, printed


def test_the_same_deck_gives_the_same_bytes_in_another_process_and_time_zone(tmp_path):
    write_deck(deck_of(1), tmp_path / "deck.toml")
    everything = ["--kit", "--shop", "--tabletop", "--worksheet", "--preview"]
    for seed, zone in (("1", "UTC"), ("2", "Asia/Tokyo")):
        subprocess.run(
            [sys.executable, "-m", "tangram_tools", "print", "deck.toml", "-o", seed, *everything],
            cwd=tmp_path,
            env=os.environ | {"PYTHONHASHSEED": seed, "TZ": zone},
            check=True,
        )
    assert len(contents(tmp_path / "1")) == 14
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_printing_again_removes_stale_files_and_no_others(tmp_path):
    theirs = {"notes.txt": b"mine", "sheet-09-white.svg": b"<svg/>", "standard.toml": b"#"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    printed(deck_of(10), tmp_path, preview=True)
    printed(deck_of(1), tmp_path, shop=True)
    printed(deck_of(2), tmp_path)
    ours = {"cards.pdf", "sheet-01-white.svg", "sheet-01-black.svg"}
    assert {name: data for name, data in contents(tmp_path).items() if name not in ours} == theirs
    assert not (tmp_path / "shop").exists()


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


def test_each_stale_file_that_goes_is_named(tmp_path):
    printed(deck_of(1), tmp_path, kit=True, preview=True)
    [warning] = printed(deck_of(2), tmp_path).warnings
    assert warning.endswith("as out of date: game.pdf, preview.html.")


def test_sheets_left_by_a_longer_job_of_the_same_deck_go(tmp_path):
    printed(deck_of(10), tmp_path)
    [warning] = printed(deck_of(10), tmp_path, cards=[1]).warnings
    assert "sheet-02-black.svg, sheet-02-white.svg" in warning
    assert len(contents(tmp_path)) == 3


def test_a_renamed_output_is_the_users_own(tmp_path):
    printed(deck_of(1), tmp_path)
    (tmp_path / "cards.pdf").rename(tmp_path / "christmas.pdf")
    printed(deck_of(2), tmp_path)
    assert (tmp_path / "christmas.pdf").is_file()


def test_an_interrupted_job_can_be_run_again(tmp_path, monkeypatch):
    folder.fill_folder(tmp_path, {"a.svg": b"1", "b.svg": b"1"}, "1" * 16, force=False)
    write = folder.write_file

    def fail_at_b(path, content):
        if path.name == "b.svg":
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(folder, "write_file", fail_at_b)
        folder.fill_folder(tmp_path, {"a.svg": b"2", "b.svg": b"2"}, "2" * 16, force=False)
    folder.fill_folder(tmp_path, {"b.svg": b"3"}, "3" * 16, force=False)
    assert {name: data[:1] for name, data in contents(tmp_path).items()} == {"b.svg": b"3"}


def test_a_folder_that_format_1_printed_into_needs_no_force(tmp_path):
    old = {"cards.pdf": b"%PDF", "sheet-02-white.svg": b"<svg/>", "../outside.svg": b"keep"}
    out = tmp_path / "out"
    out.mkdir()
    for name, content in old.items():
        (out / name).write_bytes(content)
    listed = {name: [hashlib.sha256(content).hexdigest()] for name, content in old.items()}
    (out / folder.FORMAT_1_LIST).write_text(json.dumps({"format": 1, "files": listed}))
    printed(deck_of(1), out)
    assert sorted(os.listdir(out)) == ["cards.pdf", "sheet-01-black.svg", "sheet-01-white.svg"]  # noqa: PTH208
    assert (tmp_path / "outside.svg").exists()


@pytest.mark.parametrize("text", ["", "[]", '{"files": 3}', '{"files": {"a.svg": 1}}'])
def test_a_damaged_format_1_list_vouches_for_nothing(tmp_path, text):
    (tmp_path / folder.FORMAT_1_LIST).write_text(text)
    (tmp_path / "a.svg").write_text("mine")
    with pytest.raises(TangramError, match="was not written by"):
        folder.fill_folder(tmp_path, {"a.svg": b"new"}, "1" * 16, force=False)


def test_a_file_cannot_be_the_folder(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(TangramError, match="out: the folder cannot be written"):
        printed(deck_of(1), tmp_path / "out")
