"""Reading and writing bytes safely, for every format."""

import errno
import hashlib
import os
import tempfile
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import BinaryIO

from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import msg, option

MAX_FILE_BYTES = 128 * 2**20
"""The largest file that is read. It allows an uncompressed 600 dpi colour scan of an A4 page."""
_PICTURE_ENDINGS = (
    ".svg",
    ".pdf",
    ".png",
    ".jpg",
    ".jpeg",
    ".webp",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
)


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
        raise TangramError(msg("this is a folder"), msg("Name a file in it.")) from None
    except OSError as error:
        raise TangramError(
            msg("the file cannot be read ({reason})", reason=_why(error)),
            msg("Check its name and its permissions."),
            code=Code.UNREADABLE,
        ) from None


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise TangramError(
            msg("the file is over the limit of {limit} MB", limit=MAX_FILE_BYTES // 2**20),
            msg("Split it, or save it smaller."),
            code=Code.OVER_LIMIT,
        )
    return data


def refuse_to_replace(path: Path, force: bool) -> None:
    if not force and path.exists():
        raise TangramError(
            msg("the file already exists"),
            msg("Choose another name, or replace it with {force}.", force=option("force")),
            str(path),
            Code.EXISTS,
        )


def refuse_picture_name(path: Path) -> None:
    """Refuse to save figures or a deck under a picture's ending: no viewer would open the file."""
    if path.suffix.lower() in _PICTURE_ENDINGS:
        cause = msg("figures and decks are not saved as {ending}", ending=path.suffix)
        raise TangramError(cause, msg("End the name in .toml."), str(path))


def version_of(content: bytes) -> str:
    """A short digest, by which an edit notices that the file has changed since it was read."""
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
        cause = msg("the file cannot be written ({reason})", reason=_why(error))
        raise TangramError(
            cause, msg("Choose another place."), str(path), Code.UNWRITABLE
        ) from None


def only_writer() -> AbstractContextManager[object]:
    """The lock that a user's commands hold while writing. It is freed if the process is killed."""
    from filelock import FileLock

    user = version_of(os.fsencode(os.path.expanduser("~")))  # noqa: PTH111 (pathlib can raise)
    return FileLock(Path(tempfile.gettempdir(), f"tangram-tools-{user}.lock"))


def _refuse_changed(path: Path, version: str) -> None:
    if version_of(path.read_bytes() if path.exists() else b"") != version:
        raise TangramError(
            msg("the file changed while it was being edited, so this edit was not saved"),
            msg("Look at it as it is now, and make the edit again."),
            str(path),
            Code.CHANGED,
        )


def _replace(target: Path, data: bytes) -> None:
    # We hold the lock, so any part file here was left by a process that was killed.
    for orphan in target.parent.glob(".tangram-*.part"):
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
    """The reason for an error: translatable if it is a common one, or else the system's words."""
    usual = {
        errno.ENOENT: msg("no such file or directory"),
        errno.EACCES: msg("permission denied"),
        errno.ENOSPC: msg("no space left on device"),
    }
    return usual.get(error.errno or 0) or (error.strerror or str(error)).lower()
