"""The workshop's folder: every path stays inside it, and every change to a file can be undone."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from tangram_tools.errors import Code, TangramError, inside
from tangram_tools.messages import msg
from tangram_tools.notation.names import slug
from tangram_tools.storage.files import MAX_FILE_BYTES as MAX_FILE_BYTES
from tangram_tools.storage.files import read_bytes, version_of, write_file

HIDDEN = ".workshop"
"""The subfolder for drafts, undo history and the bin. Commands skip hidden folders."""
MAX_DEPTH = 3
"""How many levels of subfolders are searched, so that even a home folder opens quickly."""
MAX_UNDO = 50
"""How many edits of one file can be undone."""
_BIN = f"{HIDDEN}/deleted"
_SUFFIXES = (".toml", ".geojson")


class WorkshopFolder:
    """The user's folder. A file's name is its relative path, with forward slashes."""

    def __init__(self, root: Path) -> None:
        with writing(str(root)):
            root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()
        self.key = version_of(os.fsencode(self.root))
        """An id for this folder, so that the browser stores each folder's data separately."""

    def path(self, name: str) -> Path:
        """The file's full path. A name that leads out of the folder, even by a link, is refused."""
        path = self.root / name
        if "\0" in name or not all(map(self._holds, (path, path.parent))) or ".." in path.parts:
            cause = msg("this path leads out of the folder")
            raise TangramError(cause, msg("Copy the file into the folder."), name, Code.UNREADABLE)
        return path

    def _holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def names(self) -> Iterator[str]:
        """The names of the files that may hold figures, decks or piece sets."""
        for place, inner, files in os.walk(self.root):
            within = Path(place).relative_to(self.root)
            visible = sorted(name for name in inner if not name.startswith("."))
            inner[:] = visible if len(within.parts) < MAX_DEPTH else []
            for name in sorted(files):
                is_wanted = name.lower().endswith(_SUFFIXES) and not name.startswith(".")
                if is_wanted and self._holds(path := Path(place, name)) and path.is_file():
                    yield (within / name).as_posix()

    def stamp(self) -> str:
        """A value that changes when any file in `names` does. It is quick: no file is read."""
        states = []
        for name in self.names():
            try:
                state = (self.root / name).stat()
            # The file was removed after it was listed.
            except OSError:
                continue
            states.append((name, state.st_mtime_ns, state.st_size, state.st_ino))
        return version_of(ascii(states).encode())

    def read(self, name: str) -> bytes:
        path = self.path(name)
        with inside(name):
            return read_bytes(path)

    def version(self, name: str) -> str:
        """A digest of a file's content. It is empty if there is no such file."""
        return version_of(self.read(name)) if self.path(name).is_file() else ""

    def refuse_changed(self, name: str, version: str) -> None:
        if not version or self.version(name) != version:
            cause = msg("the file was changed or removed elsewhere, so it was left as it is")
            cure = msg("Look at it as it is now, and try again.")
            raise TangramError(cause, cure, name, Code.CHANGED)

    def create(self, title: str, text: str, beside: str = "") -> str:
        """Write a new TOML file, named after the title, with a number if that name is taken.

        It goes in the same folder as the file `beside`, if one is given. Returns its name.
        """
        stem = str(PurePosixPath(beside).parent / slug(title))
        while True:
            try:
                write_file(self.path(name := self._unused_name(stem, ".toml")), text, force=False)
                return name
            except TangramError as error:
                # EXISTS means that another tab has just taken the name: try the next.
                if error.code is not Code.EXISTS:
                    raise

    def _unused_name(self, stem: str, suffix: str) -> str:
        name, number = stem + suffix, 1
        while os.path.lexists(self.root / name):
            number += 1
            name = f"{stem}-{number}{suffix}"
        return name

    def replace(self, name: str, text: str, version: str) -> None:
        """Change a file if it still has this version, and keep what it held for `undo`."""
        self.refuse_changed(name, version)
        before, after = self.read(name), text.encode("utf-8", "replace")
        if before == after:
            return
        write_file(self.path(name), after, version=version)
        copy = f"{self._history(name)}/{time.time_ns()}-{version_of(after)}"
        write_file(self.path(copy), before)
        for old in self._earlier_copies(name)[:-MAX_UNDO]:
            old.unlink(missing_ok=True)

    def can_undo(self, name: str, version: str) -> bool:
        """Whether this version of the file came from the workshop's latest edit of it."""
        return any(copy.name.endswith(f"-{version}") for copy in self._earlier_copies(name)[-1:])

    def undo(self, name: str, version: str) -> None:
        self.refuse_changed(name, version)
        if not self.can_undo(name, version):
            raise TangramError(msg("there is no edit to undo"), place=name)
        copy = self._earlier_copies(name)[-1]
        write_file(self.path(name), read_bytes(copy), version=version)
        copy.unlink(missing_ok=True)

    def _history(self, name: str) -> str:
        return f"{HIDDEN}/undo/{version_of(os.fsencode(name))}"

    def _earlier_copies(self, name: str) -> list[Path]:
        """The file's undo copies, oldest first.

        Each is named by the time of an edit and the version that the edit produced.
        """
        return sorted(filter(self._holds, self.path(self._history(name)).glob("[0-9]*")))

    def delete(self, name: str, version: str) -> str:
        """Move a file to the bin. Returns its name there, for `restore`."""
        self.refuse_changed(name, version)
        path = self.path(name)
        binned = f"{time.time_ns()}/{path.relative_to(self.root).as_posix()}"
        _move(path, self.path(f"{_BIN}/{binned}"))
        return binned

    def deleted(self) -> list[str]:
        """The names of the files in the bin, most recently deleted first."""
        place = self.root / _BIN
        files = (path for path in place.rglob("*") if path.is_file()) if self._holds(place) else ()
        return sorted((path.relative_to(place).as_posix() for path in files), reverse=True)

    def restore(self, binned: str) -> str:
        """Put a deleted file back, with a number if its name is taken. Returns its name."""
        path = self.path(f"{_BIN}/{binned}")
        name = self._unused_name(*os.path.splitext(binned.partition("/")[2]))  # noqa: PTH122
        _move(path, self.path(name))
        return name


def version_of_text(text: str) -> str:
    """The version of a file once this text is written to it."""
    return version_of(text.encode("utf-8", "replace"))


def _move(source: Path, target: Path) -> None:
    with writing(source.name):
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)


@contextmanager
def writing(place: str) -> Iterator[None]:
    """Turn an OSError from changing a file into an error for the user."""
    try:
        yield
    except OSError as error:
        cause = msg("it cannot be written ({why})", why=(error.strerror or str(error)).lower())
        cure = msg("Check its name and its permissions.")
        raise TangramError(cause, cure, place, Code.UNWRITABLE) from None
