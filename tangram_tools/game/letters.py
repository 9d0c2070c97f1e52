"""Which of the library's figures spell a text."""

import re
import string

from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import msg, quoted
from tangram_tools.notation.names import name_key

FIGURE_NAMES = {
    **{letter: f"letter {letter}" for letter in string.ascii_uppercase},
    **{digit: f"digit {digit}" for digit in string.digits},
    "!": "exclamation mark",
    "?": "question mark",
}
"""The library figure for each character that can be spelt."""
_MAX_CHARACTERS = 60


def words_of(text: str) -> list[str]:
    """Split into words in capitals, without accents or apostrophes: "Zoé-Léa" gives ZOE, LEA."""
    if len(text) > _MAX_CHARACTERS:
        raise TangramError(
            msg("{text} is too long to spell", text=quoted(text)),
            msg("Keep to {limit} characters.", limit=_MAX_CHARACTERS),
            code=Code.OVER_LIMIT,
        )
    words = ("".join(map(_plain, word)) for word in re.split(r"[\s,.\-‐–—_]+", text))
    return [word for word in words if word]


def _plain(character: str) -> str:
    if character in "'’" or "\u0300" <= character <= "\u036f":  # or an accent typed on its own
        return ""
    plain = name_key(character).upper() or character
    if not set(plain) <= FIGURE_NAMES.keys():
        raise TangramError(
            msg("there is no tangram letter for {character}", character=quoted(character)),
            msg("Use the letters A to Z, with or without accents, digits, ! and ?."),
        )
    return plain
