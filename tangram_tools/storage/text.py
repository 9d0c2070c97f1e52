"""From a file's bytes to its text."""

import re

from tangram_tools.errors import Code, TangramError, add_note
from tangram_tools.messages import msg, quoted

MAX_TEXT_BYTES = 32 * 2**20
_WESTERN = "cp1252"
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _WESTERN)
"""The encodings to detect. In a short text, other code pages cannot be told from Windows-1252."""


def decode(data: bytes) -> str:
    """Decode text as editors and spreadsheets save it, and normalise its line endings."""
    import chardet

    if len(data) > MAX_TEXT_BYTES:
        cause = msg(
            "the file is over the limit of {megabytes} MB for text",
            megabytes=MAX_TEXT_BYTES // 2**20,
        )
        raise TangramError(cause, msg("Split it."), code=Code.OVER_LIMIT)
    encoding = chardet.detect(
        data,
        max_bytes=MAX_TEXT_BYTES,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise TangramError(
            msg(
                "this is not text in UTF-8, UTF-16 or Windows-1252; "
                "it may be another program's file"
            ),
            msg("Save it as UTF-8 text, or export it from that program."),
        ) from None
    if encoding == _WESTERN:
        _note_code_page(text)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _note_code_page(text: str) -> None:
    if word := next((word for word in re.findall(r"\w+", text) if not word.isascii()), ""):
        add_note(
            msg(
                "its accented letters were read as Windows-1252. "
                "If {word} is wrong, save the file as UTF-8.",
                word=quoted(word),
            )
        )
