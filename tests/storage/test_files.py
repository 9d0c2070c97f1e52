from pathlib import Path

import pytest

from tangram_tools.errors import Code, TangramError
from tangram_tools.storage.files import version_of, write_file
from tangram_tools.storage.signed_files import signature_of, write_signed


def test_an_edit_is_refused_if_the_file_changed_under_it(tmp_path):
    write_file(file := tmp_path / "deck.toml", "first")
    write_file(file, "second", version=version_of(b"first"))
    with pytest.raises(TangramError, match="changed while it was being edited") as refusal:
        write_file(file, "third", version=version_of(b"first"))
    assert (refusal.value.code, file.read_text()) == (Code.CHANGED, "second")


def test_a_draft_left_by_a_kill_is_cleared_and_other_files_are_not(tmp_path):
    for name in (".tangram-99999.part", "download.part"):
        (tmp_path / name).write_text("half")
    write_file(tmp_path / "new.toml", "whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["download.part", "new.toml"]


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    write_file(file := tmp_path / "deck.toml", "old")

    def fail(path, data):
        path.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fail)
    with pytest.raises(TangramError, match="no space left"):
        write_file(file, "new")
    assert ([path.name for path in tmp_path.iterdir()], file.read_text()) == (["deck.toml"], "old")


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.pdf", "a.html"])
def test_a_signature_holds_until_the_file_is_edited(tmp_path, name):
    write_signed(file := tmp_path / name, b"some content, and then startxref 0 %%EOF", force=False)
    assert signature_of(file).intact
    file.write_bytes(file.read_bytes().replace(b"some", b"more"))
    with pytest.raises(TangramError, match="already exists"):
        write_signed(file, b"new", force=False)
