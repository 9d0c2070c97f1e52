"""Reading and writing bytes safely, for every format."""

import hashlib
import os
import tempfile
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import BinaryIO

from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import option

MAX_FILE_BYTES = 128 * 2**20
"""Room for a 600 dpi colour scan of an A4 page, uncompressed."""


def shipped(folder: str) -> Path:
    """The project's `figures` or `cards` folder: in the installed package, or in a checkout."""
    package = Path(__file__).parent.parent
    installed = package / "data" / folder
    return installed if installed.is_dir() else package.parent / folder


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_stream(stream)
    except IsADirectoryError:
        raise TangramError("this is a folder", "Name a file in it.") from None
    except OSError as error:
        raise TangramError(
            f"the file cannot be read ({_why(error)})",
            "Check its name and its permissions.",
            code=Code.UNREADABLE,
        ) from None


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise TangramError(
            f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MB",
            "Split it, or save it smaller.",
            code=Code.OVER_LIMIT,
        )
    return data


def refuse_to_replace(path: Path, force: bool) -> None:
    if not force and path.exists():
        raise TangramError(
            "the file already exists",
            f"Choose another name, or replace it with {option('force')}.",
            str(path),
            Code.EXISTS,
        )


def version_of(content: bytes) -> str:
    """What tells one state of a file from another."""
    return hashlib.sha256(content).hexdigest()[:16]


def write_file(
    path: Path, content: str | bytes, *, force: bool = True, version: str | None = None
) -> None:
    """Write all of a file or none of it, making its folder if need be.

    With `version`, this is an edit: it is refused if the file is no longer that version.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        target = path.resolve()
        if force and path.exists() and not path.is_file():  # a device or a pipe is not replaced
            path.write_bytes(data)
            return
        with only_writer():
            refuse_to_replace(path, force)
            if version is not None:
                _refuse_changed(path, version)
            target.parent.mkdir(parents=True, exist_ok=True)
            _replace(target, data)
    except OSError as error:
        cause = f"the file cannot be written ({_why(error)})"
        raise TangramError(cause, "Choose another place.", str(path), Code.UNWRITABLE) from None


def only_writer() -> AbstractContextManager[object]:
    """A lock that this user's commands hold while they write. The system frees it after a kill."""
    from filelock import FileLock

    user = version_of(os.fsencode(os.path.expanduser("~")))  # noqa: PTH111 (pathlib can raise)
    return FileLock(Path(tempfile.gettempdir(), f"tangram-tools-{user}.lock"))


def _refuse_changed(path: Path, version: str) -> None:
    if version_of(path.read_bytes() if path.exists() else b"") != version:
        raise TangramError(
            "the file changed while it was being edited, so this edit was not saved",
            "Look at it as it is now, and make the edit again.",
            str(path),
            Code.CHANGED,
        )


def _replace(target: Path, data: bytes) -> None:
    for orphan in target.parent.glob(".tangram-*.part"):  # nobody else is writing now
        with suppress(OSError):
            orphan.unlink()
    draft = target.with_name(f".tangram-{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _why(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
