"""The folder that a print job fills. Only files that we signed are ever replaced or removed."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import option
from tangram_tools.storage.files import read_bytes, write_file
from tangram_tools.storage.signed_files import SIGNED_KINDS, Signature, signature_of, signed

FORMAT_1_LIST = ".tangram-print.json"
"""Where a release that did not sign its printed files listed their digests."""
_SUBFOLDERS = ("", "shop")
_SERIES = re.compile(r"[a-z/]+-(?=[0-9])")
"""How the names of numbered files, such as sheets, begin. A job replaces a series as a whole."""
_ANY_DECK = "0" * 16
"""Sheets are signed with this, so that after a swap only the one to reprint has changed. They
belong to the deck of the cards.pdf beside them."""


def fill_folder(folder: Path, files: Mapping[str, bytes], deck: str, *, force: bool) -> list[str]:
    """Write the files of the deck with this digest. Returns a warning for each stale file.

    Other outputs of the same deck stay. Those of another deck go, and so do the sheets that a
    longer job left, since printing them with the new ones would spoil the game.
    """
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112 (pathlib can raise)
        cause = "the folder cannot be written (it is a file)"
        raise TangramError(cause, "Choose another place.", str(folder), Code.UNWRITABLE)
    ours = _ours(folder)
    for name in () if force else files:
        if os.path.lexists(folder / name) and not (name in ours and ours[name].intact):
            raise TangramError(
                "this file was not written by `tangram print`, or has been changed since",
                f"Move it, choose another folder, or replace it with {option('force')}.",
                str(folder / name),
                Code.EXISTS,
            )
    for name, content in files.items():
        write_file(
            folder / name, signed(content, folder / name, _ANY_DECK if _is_sheet(name) else deck)
        )
    series = tuple({found[0] for name in files if (found := _SERIES.match(name))})
    stale = [
        name
        for name, signature in ours.items()
        if name not in files and (signature.deck not in ("", deck) or name.startswith(series))
    ]
    removed = [name for name in stale if ours[name].intact and _remove(folder, name)]
    if not _listed_by_format_1(folder):
        _remove(folder, FORMAT_1_LIST)
    gone = [f"Removed from {folder}, as out of date: {', '.join(removed)}."] if removed else []
    return gone + [
        f"{folder / name} is out of date, but was changed, renamed or locked: it stays."
        for name in stale
        if name not in removed
    ]


def _ours(folder: Path) -> dict[str, Signature]:
    found = dict.fromkeys(_listed_by_format_1(folder), Signature(intact=True, deck=""))
    for name, path in _files_in(folder).items():
        if (signature := signature_of(path)) and signature.deck:
            found[name] = signature
    cards = found.get("cards.pdf", Signature(intact=False, deck=""))
    return {
        name: signature._replace(deck=cards.deck) if _is_sheet(name) else signature
        for name, signature in found.items()
    }


def _is_sheet(name: str) -> bool:
    return name.startswith("sheet-")


def _files_in(folder: Path) -> dict[str, Path]:
    """Never through a link, which could lead out of the folder."""
    places = (folder / name for name in _SUBFOLDERS if not (name and (folder / name).is_symlink()))
    return {
        path.relative_to(folder).as_posix(): path
        for place in places
        for path in sorted(place.glob("*"))
        if path.suffix in SIGNED_KINDS and not path.is_symlink() and path.is_file()
    }


def _listed_by_format_1(folder: Path) -> list[str]:
    """The files that are still as that list has them. A damaged list vouches for nothing."""
    try:
        digests = json.loads(read_bytes(folder / FORMAT_1_LIST))["files"]
        return [
            name
            for name, path in _files_in(folder).items()
            if name in digests and hashlib.sha256(read_bytes(path)).hexdigest() in digests[name]
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        return []


def _remove(folder: Path, name: str) -> bool:
    path = folder / name
    try:
        path.unlink(missing_ok=True)
    except OSError:
        return False
    if path.parent != folder:
        with suppress(OSError):  # it is not empty yet
            path.parent.rmdir()
    return True
