"""An edition's own words, which a deck or a style puts in place of the usual ones."""

from collections.abc import Mapping
from enum import StrEnum

ANY_LANGUAGE = ""
MAX_WORDING = 600
"""The most characters in one wording. The box and the rule sheet have room for no more."""


class Wording(StrEnum):
    TAGLINE = "tagline"
    """The line under the title, on the lid and on a book's cover."""
    BLURB = "blurb"
    """What the game is about, printed on the underside of the box."""
    CREDIT = "credit"
    COPYRIGHT = "copyright"
    AGES = "ages"
    HOUSE_RULE = "house_rule"


Edition = Mapping[Wording, Mapping[str, str]]
"""Each wording that is given, by language code or under `ANY_LANGUAGE`."""


def wording_in(edition: Edition, wording: Wording, lang: str) -> str | None:
    """Return the wording in `lang`, or else in its first language; None if the edition lacks it."""
    texts = edition.get(wording, {})
    return texts.get(lang, next(iter(texts.values()), None))
