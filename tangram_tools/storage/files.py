"""Reading and writing bytes safely, for every format."""

import codecs
import os
import re
import unicodedata
from pathlib import Path
from typing import BinaryIO

from tangram_tools.errors import TangramError

MAX_FILE_BYTES = 128 * 2**20
"""Room for a 600 dpi colour scan of an A4 page, uncompressed."""
MAX_TEXT_BYTES = 32 * 2**20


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
            f"the file cannot be read ({_why(error)})", "Check its name and its permissions."
        ) from None


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise TangramError(
            f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MB",
            "Split it, or save it smaller.",
        )
    return data


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain newlines."""
    if len(data) > MAX_TEXT_BYTES:
        raise TangramError(
            f"the file is over the limit of {MAX_TEXT_BYTES // 2**20} MB for text", "Split it."
        )
    text = data.decode(_encoding(data), errors="replace").lstrip("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    was_pasted_from_markdown = text[:100].lstrip().startswith("```")
    return re.sub(r"(?m)^```.*", "", text) if was_pasted_from_markdown else text


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    head = data[:64]
    if head.count(0) > len(head) // 3:  # UTF-16 without its mark: every other byte is zero
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def refuse_to_replace(path: Path, force: bool) -> None:
    if not force and path.exists():
        raise TangramError(
            "the file already exists", "Choose another name, or replace it with --force.", str(path)
        )


def write_file(path: Path, content: str | bytes, *, force: bool = True) -> None:
    """Write all of a file or none of it, making its folder if need be."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        refuse_to_replace(path, force)
        target = path.resolve()
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            target.write_bytes(data)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".tangram-{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise TangramError(
            f"the file cannot be written ({_why(error)})", "Choose another place.", str(path)
        ) from None


def _why(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def slug(name: str) -> str:
    """A name as a safe file stem: lower case, unaccented, with hyphens between its words."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "-".join(re.findall(r"[^\W_]+", plain))[:60] or "figure"
