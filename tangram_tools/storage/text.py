"""From a file's bytes to its text."""

import codecs
import re

from tangram_tools.errors import Code, TangramError

MAX_TEXT_BYTES = 32 * 2**20


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain newlines."""
    if len(data) > MAX_TEXT_BYTES:
        raise TangramError(
            f"the file is over the limit of {MAX_TEXT_BYTES // 2**20} MB for text",
            "Split it.",
            code=Code.OVER_LIMIT,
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
