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
    assert len(contents(tmp_path / "1")) == 11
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
    (tmp_path / "sheet-02-white.svg").write_text("my drawing")
    [warning] = printed(deck_of(1), tmp_path).warnings
    assert "sheet-02-white.svg is out of date" in warning
    assert (tmp_path / "sheet-02-white.svg").read_text() == "my drawing"


@pytest.mark.parametrize("printed_before", [False, True])
def test_someone_elses_file_is_replaced_only_by_force(tmp_path, printed_before):
    if printed_before:
        printed(deck_of(2), tmp_path)
    (tmp_path / "cards.pdf").write_text("birthday cards")
    before = contents(tmp_path)
    with pytest.raises(TangramError, match=r"cards\.pdf: this file was not written.*\n.*--force"):
        printed(deck_of(1), tmp_path)
    assert contents(tmp_path) == before
    printed(deck_of(1), tmp_path, force=True)
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")


def test_an_interrupted_job_can_be_run_again(tmp_path, monkeypatch):
    folder.fill_folder(tmp_path, {"a.svg": b"1", "b.svg": b"1", "c.svg": b"1"}, force=False)
    write = folder.write_file

    def fail_at_b(path, content):
        if path.name == "b.svg":
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(folder, "write_file", fail_at_b)
        folder.fill_folder(tmp_path, {"a.svg": b"2", "b.svg": b"2"}, force=False)
    assert folder.fill_folder(tmp_path, {"b.svg": b"3"}, force=False) == []
    assert contents(tmp_path) == {"b.svg": b"3"}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    folder.fill_folder(tmp_path, {"outside.svg": b"keep"}, force=False)
    digests = json.loads((tmp_path / folder.MANIFEST).read_text())["files"]["outside.svg"]
    (tmp_path / "out").mkdir()
    listed = {"../outside.svg": digests, str(tmp_path / "outside.svg"): digests}
    (tmp_path / "out" / folder.MANIFEST).write_text(json.dumps({"files": listed}))
    folder.fill_folder(tmp_path / "out", {}, force=False)
    assert (tmp_path / "outside.svg").exists()


@pytest.mark.parametrize("text", ["", "[]", '{"files": 3}', '{"files": {"a.svg": 1}}'])
def test_a_damaged_manifest_vouches_for_nothing(tmp_path, text):
    (tmp_path / folder.MANIFEST).write_text(text)
    (tmp_path / "a.svg").write_text("mine")
    folder.fill_folder(tmp_path, {"b.svg": b"new"}, force=False)
    assert contents(tmp_path) == {"a.svg": b"mine", "b.svg": b"new"}


def test_a_file_cannot_be_the_folder(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(TangramError, match="out: the folder cannot be written"):
        printed(deck_of(1), tmp_path / "out")
