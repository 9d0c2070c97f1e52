"""Names in any script: when two are the same, and how one becomes a file's name."""

import re
import unicodedata

_MAX_STEM_BYTES = 180
"""Most file systems allow 255 bytes in a name. This leaves room for a number and a suffix."""
_MAX_STEM_LETTERS = 60
_SPELT_OUT = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
)
_ACCENTED_LATIN = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
"""The file names that Windows reserves for devices."""


def name_key(name: str) -> str:
    """A key for comparing names, which ignores case, punctuation, and accents on Latin letters.

    In other scripts a combining mark makes a different letter, so it is kept.
    """
    if name.isascii():  # the same key, several times sooner
        return "-".join(re.findall("[a-z0-9]+", name.lower()))
    letters = unicodedata.normalize("NFD", name.casefold()).translate(_SPELT_OUT)
    letters = unicodedata.normalize("NFC", _ACCENTED_LATIN.sub("", letters))
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    return "-".join("".join(kept).split())


def slug(name: str) -> str:
    """A name as a safe file stem: lower case, with hyphens between its words."""
    stem = name_key(name)[:_MAX_STEM_LETTERS].encode()[:_MAX_STEM_BYTES].decode(errors="ignore")
    return f"{stem}-figure" if _DEVICES.fullmatch(stem) else stem or "figure"


def one_line(text: str) -> str:
    """Replace line breaks and control characters, which could drive a terminal, with spaces."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
