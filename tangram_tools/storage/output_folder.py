"""The folder that a print job fills. Only files that we signed are ever replaced or moved."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import Message, msg, option
from tangram_tools.notation.names import slug
from tangram_tools.storage.files import only_writer, read_bytes
from tangram_tools.storage.signed_files import SIGNED_KINDS, Signature, signature_of, signed
from tangram_tools.storage.tables import read_table
from tangram_tools.storage.text import decode

KEPT_DECK, KEPT_FIGURES = "printed-deck.toml", "printed-figures.toml"
"""Files that keep a full copy of what a job printed, so that a lost card can be printed again."""
EARLIER = "earlier"
_STAGE = ".tangram-job"
"""The hidden folder where a job's files are written before any of them is moved into place."""
_SUBFOLDERS = ("", "shop")
_SERIES = re.compile(r"[a-z/]+-(?=[0-9])")
"""Matches the prefix of a numbered file, such as "sheet-". A job replaces such a series whole."""
_ANY_DECK = "0" * 16
"""The deck digest that every sheet is signed with, in place of the real one.

So after a swap, only the sheet to reprint has changed. A sheet belongs to the deck of the cards.pdf
beside it.
"""


def fill_folder(
    folder: Path, files: Mapping[str, bytes], deck: str, *, force: bool
) -> list[Message]:
    """Write a print job's files, all or none, and return notes on what was moved or removed.

    `deck` is the digest of the deck and its format. Its other outputs stay, except surplus sheets
    from a longer job, which would spoil the game. Files with another digest move to `earlier/`.
    """
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112 (pathlib can raise)
        raise _unwritable(folder, msg("it is a file"))
    with only_writer():
        ours = _ours(folder)
        others = [name for name, signature in ours.items() if signature.deck not in ("", deck)]
        moved = [name for name in others if ours[name].intact or name in files]
        series = tuple({found[0] for name in files if (found := _SERIES.match(name))})
        surplus = [n for n in ours if n.startswith(series) and n not in files and n not in others]
        removed = [name for name in surplus if ours[name].intact]
        replaced = [n for n in files if os.path.lexists(folder / n) and n not in moved]
        for name in replaced:
            _refuse_to_replace(folder / name, ours.get(name), force=force)

        earlier = _free_place_for_earlier(folder) if moved else folder
        with _stage_in(folder) as stage:
            for name, content in files.items():
                (new := stage / "new" / name).parent.mkdir(parents=True, exist_ok=True)
                new.write_bytes(signed(content, new, _ANY_DECK if _is_sheet(name) else deck))
            _move_all_or_none(
                [(folder / name, earlier / name) for name in moved]
                + [(folder / name, stage / "old" / name) for name in (*replaced, *removed)]
                + [(stage / "new" / name, folder / name) for name in files]
            )
    left = [folder / name for name in (*others, *surplus) if name not in (*moved, *removed)]
    return list(_notes(folder, earlier if moved else None, removed, left))


def _notes(
    folder: Path, earlier: Path | None, removed: Sequence[str], left: Sequence[Path]
) -> Iterator[Message]:
    if earlier:
        yield msg("The files that were printed here before have moved to {folder}.", folder=earlier)
    if removed:
        names = ", ".join(removed)
        yield msg("Removed from {folder}, as out of date: {files}.", folder=folder, files=names)
    for path in left:
        yield msg("{file} is out of date, but was changed or renamed: it stays.", file=path)


def _refuse_to_replace(path: Path, signature: Signature | None, *, force: bool) -> None:
    if path.is_dir():
        raise _unwritable(path, msg("it is a folder"))
    if not (force or (signature and signature.intact)):
        raise TangramError(
            msg("this file was not written by printing, or has been changed since"),
            msg(
                "Move it, choose another folder, or replace it with {force}.", force=option("force")
            ),
            str(path),
            Code.EXISTS,
        )


def _free_place_for_earlier(folder: Path) -> Path:
    """An unused folder in `earlier/`, named after the last job's deck title or first figure."""
    name = "deck"
    for kept in (KEPT_DECK, KEPT_FIGURES):
        with suppress(TangramError):
            text = decode(read_bytes(folder / kept))
            line = re.search(r"^(?:title|name(?:\.en)?) = .*", text, re.MULTILINE)
            table = read_table(line[0] if line else "").values
            found = table.get("title") or table.get("name") or name
            name = slug(str(found.get("en", name) if isinstance(found, dict) else found))
    places = (folder / EARLIER / (f"{name}-{n}" if n > 1 else name) for n in count(1))
    return next(place for place in places if not os.path.lexists(place))


@contextmanager
def _stage_in(folder: Path) -> Iterator[Path]:
    """Provide an empty hidden folder. Afterwards remove it, and any job subfolder left empty."""
    stage = folder / _STAGE
    try:
        shutil.rmtree(stage, ignore_errors=True)  # left by a job that was killed
        stage.mkdir(parents=True)
        yield stage
    except OSError as error:
        raise _unwritable(folder, (error.strerror or str(error)).lower()) from None
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        for name in filter(None, _SUBFOLDERS):
            with suppress(OSError):
                (folder / name).rmdir()


def _move_all_or_none(moves: Sequence[tuple[Path, Path]]) -> None:
    """Make all the moves. If one fails, or is interrupted, undo those before it."""
    done: list[tuple[Path, Path]] = []
    made: list[Path] = []
    try:
        for source, target in moves:
            made += [parent for parent in reversed(target.parents) if not parent.exists()]
            target.parent.mkdir(parents=True, exist_ok=True)
            done.append((source, target))
            _move(source, target)
    except BaseException:
        for source, target in reversed(done):
            if not os.path.lexists(source):
                target.replace(source)
        for parent in reversed(made):
            with suppress(OSError):
                parent.rmdir()
        raise


def _move(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except PermissionError:  # Windows, for a file that a viewer has open
        raise TangramError(
            msg("this file is open in another program, or is protected, so nothing was written"),
            msg("Close it, and print again."),
            str(target if _STAGE in source.parts else source),
            Code.UNWRITABLE,
        ) from None


def _unwritable(path: Path, reason: str) -> TangramError:
    cause = msg("it cannot be written ({reason})", reason=reason)
    return TangramError(cause, msg("Choose another place."), str(path), Code.UNWRITABLE)


def _ours(folder: Path) -> dict[str, Signature]:
    """The signatures of the files that print jobs wrote, by their paths within the folder."""
    signatures = ((name, signature_of(path)) for name, path in _files_in(folder).items())
    found = {name: signature for name, signature in signatures if signature and signature.deck}
    owners = (found[name].deck for name in ("cards.pdf", KEPT_DECK, KEPT_FIGURES) if name in found)
    owner = next(owners, "")
    return {
        name: signature._replace(deck=owner) if _is_sheet(name) else signature
        for name, signature in found.items()
    }


def _is_sheet(name: str) -> bool:
    return name.startswith("sheet-")


def _files_in(folder: Path) -> dict[str, Path]:
    """The files that could be signed, by relative path. Links are skipped: they could lead out."""
    places = (folder / name for name in _SUBFOLDERS if not (name and (folder / name).is_symlink()))
    return {
        path.relative_to(folder).as_posix(): path
        for place in places
        for path in sorted(place.glob("*"))
        if path.suffix in SIGNED_KINDS and not path.is_symlink() and path.is_file()
    }
