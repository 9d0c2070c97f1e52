"""Sign the files that we write, so that we can tell later that nobody has edited them.

A picture may be someone's only drawing of a figure, and a PDF their only copy of anything. Only a
file whose signature still fits its content is replaced or removed without `force`.
"""

import hashlib
import os
import re
import zlib
from pathlib import Path
from typing import NamedTuple

from tangram_tools.errors import TangramError
from tangram_tools.messages import msg
from tangram_tools.storage.files import refuse_to_replace, write_file

SIGNED_KINDS = (".html", ".pdf", ".png", ".svg", ".toml")
_SIGNATURE = re.compile(rb"tangram-tools [0-9a-f]{16}(?: ([0-9a-f]{16}))?")
_TAIL = 200
"""How many bytes at a file's end are searched for its signature."""
_PNG_END = 12
"""Bytes in the chunk that closes a PNG."""


class Signature(NamedTuple):
    intact: bool
    """Whether the file is as we wrote it."""
    deck: str
    """For a file of a print job, the digest of its deck."""


def picture_format(path: Path) -> str:
    """The format that a file's ending asks for."""
    if path.suffix.lower() not in (".svg", ".png"):
        raise TangramError(
            msg("a picture is SVG or PNG"), msg("End its name in .svg or .png."), str(path)
        )
    return path.suffix.lower()[1:]


def refuse_foreign(path: Path, force: bool) -> None:
    """Raise, unless `force`, if the path holds a non-empty file that lacks an intact signature."""
    signature = signature_of(path)
    if os.path.isfile(path) and path.stat().st_size and not (signature and signature.intact):  # noqa: PTH113
        refuse_to_replace(path, force)


def write_signed(path: Path, content: bytes, *, force: bool) -> None:
    refuse_foreign(path, force)
    write_file(path, signed(content, path))


def signed(content: bytes, path: Path, deck: str = "") -> bytes:
    """Return the content with a signature added.

    For a print job the signature also covers `deck` and the file's name, so a renamed file counts
    as the user's own.
    """
    digest = hashlib.sha256(content + (deck and deck + path.name).encode()).hexdigest()[:16]
    at = _place(content, path)
    return content[:at] + _wrapped(f"tangram-tools {digest} {deck}".strip(), path) + content[at:]


def signature_of(path: Path) -> Signature | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb") as stream:
            stream.seek(max(0, path.stat().st_size - _TAIL))
            if not (found := _SIGNATURE.search(stream.read())):
                return None
        data = path.read_bytes()
    except OSError:
        return None
    before, _, after = data.rpartition(_wrapped(found[0].decode(), path))
    deck = (found[1] or b"").decode()
    return Signature(signed(before + after, path, deck) == data, deck)


def _place(content: bytes, path: Path) -> int:
    if path.suffix.lower() == ".pdf":
        return content.rfind(b"startxref")
    return len(content) - _PNG_END * (path.suffix.lower() == ".png")


def _wrapped(words: str, path: Path) -> bytes:
    """Wrap the words as a comment in the file's own format."""
    if path.suffix.lower() == ".png":
        chunk = b"tEXtSoftware\0" + words.encode()
        return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    comments = {".pdf": f"% {words}\n", ".toml": f"\n# {words}\n"}
    return comments.get(path.suffix.lower(), f"\n<!-- {words} -->\n").encode()
