"""The user's folder: every path stays inside it, and every change can be undone."""

import os
import secrets
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tangram_tools.errors import Code, TangramError, inside
from tangram_tools.storage.files import read_bytes, version_of, write_file

OURS = ".workshop"
"""Where the unsaved work and the deleted files are. Commands pass over hidden folders."""
_BIN = f"{OURS}/deleted"
_UNDOABLE = 100
"""The edits whose earlier content is kept, in memory."""


class _Edit(NamedTuple):
    name: str
    before: bytes
    version: str
    """That of the file after the edit."""


class Folder:
    """Its files go by their names from the folder, with forward slashes."""

    def __init__(self, root: Path) -> None:
        with _writing(str(root)):
            root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()
        self._edits: OrderedDict[str, _Edit] = OrderedDict()

    def path(self, name: str) -> Path:
        """Refuses a name that leads out of the folder, whether by itself or through a link."""
        path = self.root / name
        if "\0" in name or not all(map(self.holds, (path, path.parent))) or ".." in path.parts:
            cure = "Copy the file into the folder."
            raise TangramError("this path leads out of the folder", cure, name, Code.UNREADABLE)
        return path

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def read(self, name: str) -> bytes:
        path = self.path(name)
        with inside(name):
            return read_bytes(path)

    def unused_name(self, stem: str, suffix: str = ".toml") -> str:
        name, number = stem + suffix, 1
        while os.path.lexists(self.root / name):
            number += 1
            name = f"{stem}-{number}{suffix}"
        return name

    def create(self, stem: str, text: str) -> str:
        """Write a new file, beside any of the same name. Returns its name."""
        name = self.unused_name(stem)
        write_file(self.path(name), text, force=False)
        return name

    def replace(self, name: str, content: bytes, version: str) -> str:
        """Change a file, unless it is no longer `version`. Returns a ticket for `undo`."""
        path = self.path(name)
        before = self.read(name) if path.is_file() else b""
        write_file(path, content, version=version)
        self._edits[ticket := secrets.token_hex(8)] = _Edit(name, before, version_of(content))
        while len(self._edits) > _UNDOABLE:
            self._edits.popitem(last=False)
        return ticket

    def undo(self, ticket: str) -> None:
        if not (edit := self._edits.get(ticket)):
            raise TangramError("this edit is too old to be undone", "Change it back by hand.")
        write_file(self.path(edit.name), edit.before, version=edit.version)

    def delete(self, name: str) -> str:
        """Move a file to the bin. Returns its name there, for `restore`."""
        path = self.path(name)
        if not path.is_file():
            raise TangramError("there is no such file", "Reload the page.", name, Code.UNREADABLE)
        binned = f"{time.time_ns()}/{path.relative_to(self.root).as_posix()}"
        self._move(path, self.path(f"{_BIN}/{binned}"))
        return binned

    def deleted(self) -> list[str]:
        """What is in the bin, the latest first."""
        place = self.root / _BIN
        files = (path for path in place.rglob("*") if path.is_file()) if self.holds(place) else ()
        return sorted((path.relative_to(place).as_posix() for path in files), reverse=True)

    def restore(self, binned: str) -> str:
        """Put a deleted file back, beside any that has taken its name. Returns its name."""
        path = self.path(f"{_BIN}/{binned}")
        name = self.unused_name(*os.path.splitext(binned.partition("/")[2]))  # noqa: PTH122
        self._move(path, self.path(name))
        return name

    def _move(self, source: Path, target: Path) -> None:
        with _writing(source.name):
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)


@contextmanager
def _writing(place: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"it cannot be written ({(error.strerror or str(error)).lower()})"
        cure = "Check its name and its permissions."
        raise TangramError(cause, cure, place, Code.UNWRITABLE) from None
