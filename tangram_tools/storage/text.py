"""From a file's bytes to its text."""

from tangram_tools.errors import Code, TangramError

MAX_TEXT_BYTES = 32 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_SAMPLE = 16
"""Characters by which an encoding is judged; all the rest must still be valid in it. The library
expects prose, so further on it would count a √ among numbers against UTF-8."""


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain newlines."""
    from charset_normalizer import from_bytes

    if len(data) > MAX_TEXT_BYTES:
        raise TangramError(
            f"the file is over the limit of {MAX_TEXT_BYTES // 2**20} MB for text",
            "Split it.",
            code=Code.OVER_LIMIT,
        )
    match = from_bytes(
        data,
        steps=1,
        chunk_size=_SAMPLE,
        threshold=1.0,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise TangramError(
            "this is not text in UTF-8, UTF-16 or Windows-1252; it may be another program's file",
            "Save it as UTF-8 text, or export it from that program.",
        )
    return str(match).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
