"""From a file's bytes to its text."""

from tangram_tools.errors import Code, TangramError

MAX_TEXT_BYTES = 32 * 2**20
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
"""Likeliest first. The library's own ranking is for prose, and holds a √ against UTF-8."""


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain newlines."""
    from charset_normalizer import from_bytes

    if len(data) > MAX_TEXT_BYTES:
        raise TangramError(
            f"the file is over the limit of {MAX_TEXT_BYTES // 2**20} MB for text",
            "Split it.",
            code=Code.OVER_LIMIT,
        )
    matches = from_bytes(data, threshold=1.0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not matches:
        raise TangramError(
            "this is not text in UTF-8, UTF-16 or Windows-1252; it may be another program's file",
            "Save it as UTF-8 text, or export it from that program.",
        )
    text = str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding)))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
