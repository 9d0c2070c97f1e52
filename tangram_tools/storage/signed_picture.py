"""The pictures that we write. Each ends with a signature of its own content.

A picture may be someone's only drawing of a figure. The signature tells one that we drew, and that
nobody has edited since, so that drawing again can replace it without `--force`.
"""

import hashlib
import zlib
from pathlib import Path

from tangram_tools.errors import TangramError, inside
from tangram_tools.storage.files import read_bytes, refuse_to_replace, write_file

_PNG_END = 12
"""Bytes in the chunk that closes a PNG."""


def picture_format(path: Path) -> str:
    """The format that a file's ending asks for."""
    if path.suffix.lower() not in (".svg", ".png"):
        raise TangramError("a picture is SVG or PNG", "End its name in .svg or .png.", str(path))
    return path.suffix.lower()[1:]


def check_picture_path(path: Path | None, force: bool) -> None:
    """Refuse a name of the wrong kind, or of a file that is not ours to replace."""
    if path is None:
        return
    kind = picture_format(path)
    with inside(str(path)):
        old = read_bytes(path) if path.is_file() and not force else b""
    if old and not _is_signed(old, kind):
        refuse_to_replace(path, force)


def write_picture(path: Path, picture: bytes) -> None:
    write_file(path, _signed(picture, picture_format(path)))


def _signed(picture: bytes, kind: str) -> bytes:
    words = b"tangram-tools " + hashlib.sha256(picture).hexdigest()[:16].encode()
    if kind == "svg":
        return picture + b"\n<!-- " + words + b" -->\n"
    text = b"Software\0" + words
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return picture[:-_PNG_END] + chunk + picture[-_PNG_END:]


def _is_signed(data: bytes, kind: str) -> bool:
    end = len(data) - (_PNG_END if kind == "png" else 0)
    return data == _signed(data[: end - len(_signed(b"", kind))] + data[end:], kind)
