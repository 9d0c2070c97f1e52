"""From a file's bytes to its text."""

from tangram_tools.errors import Code, TangramError

MAX_TEXT_BYTES = 32 * 2**20
_RANKS = {"utf_8": 0, "utf_16": 1, "utf_32": 1, "cp1252": 2, "utf_16_le": 3, "utf_16_be": 3}
"""Likeliest first. The library's own ranking is for prose, and holds a √ against UTF-8."""
_MESS = 2.0
"""The library's limit, raised from 0.2: rows of numbers and short names look messy to it."""


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain newlines."""
    from charset_normalizer import from_bytes

    if len(data) > MAX_TEXT_BYTES:
        raise TangramError(
            f"the file is over the limit of {MAX_TEXT_BYTES // 2**20} MB for text",
            "Split it.",
            code=Code.OVER_LIMIT,
        )
    matches = from_bytes(data, threshold=_MESS, cp_isolation=[*_RANKS], preemptive_behaviour=False)
    if not matches:
        raise TangramError(
            "this is not text in UTF-8, UTF-16 or Windows-1252; it may be another program's file",
            "Save it as UTF-8 text, or export it from that program.",
        )
    text = str(min(matches, key=lambda match: _RANKS[match.encoding]))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
