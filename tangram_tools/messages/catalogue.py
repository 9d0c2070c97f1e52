"""The translations: one gettext catalogue for each language besides English."""

import gettext
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
FOLDER = Path(__file__).parent


class Key(NamedTuple):
    """The key by which a message is looked up in a catalogue."""

    english: str
    english_plural: str = ""
    context: str = ""
    """Tells apart messages that are the same in English and differ in other languages."""


def languages() -> list[str]:
    """The codes of the available languages, with English first."""
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


def template(key: Key, lang: str, count: int = 1) -> str:
    """A message's wording in a language, with placeholders unfilled. Falls back to English."""
    if lang != ENGLISH and (forms := _translations(lang).get((key.context, key.english))):
        return forms[_plural_rule(lang)(count) if key.english_plural else 0]
    return key.english_plural if key.english_plural and count != 1 else key.english


def with_number_signs(number: str, lang: str) -> str:
    """Rewrite a number such as 1,250.5 with the language's decimal and thousands separators."""
    if lang == ENGLISH:
        return number
    from babel.numbers import get_decimal_symbol, get_group_symbol

    locale = _catalogue(lang).locale
    signs = {".": get_decimal_symbol(locale), ",": get_group_symbol(locale), "%": "\u00a0%"}
    return number.translate(str.maketrans(signs))


def for_browser(lang: str, package: str = "") -> dict[str, object]:
    """The translations that a package's browser code uses, for `play/static/messages.js`."""
    used = {
        (entry.context or "", _forms(entry.id)[0])
        for entry in (_catalogue(lang) if lang != ENGLISH else ())
        if any(file.startswith(package) and file.endswith(".js") for file, _ in entry.locations)
    }
    wordings = _translations(lang).items() if used else ()
    return {
        "lang": lang,
        "messages": {
            "\x04".join(filter(None, key)): forms for key, forms in wordings if key in used
        },
        # Plural rules repeat every 100 from 100 on, so the first 200 counts cover all.
        "pluralForms": "".join(str(_plural_rule(lang)(count)) for count in range(200)),
    }


@cache
def _catalogue(lang: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with (FOLDER / f"{lang}.po").open("rb") as file:
        return read_po(file, ignore_obsolete=True)


@cache
def _translations(lang: str) -> dict[tuple[str, str], tuple[str, ...]]:
    """The singular and any plural forms, by context and English wording."""
    return {
        (entry.context or "", _forms(entry.id)[0]): _forms(entry.string or "")
        for entry in _catalogue(lang)
        if entry.id and not entry.fuzzy and all(_forms(entry.string or ""))
    }


@cache
def _plural_rule(lang: str) -> Callable[[int], int]:
    return gettext.c2py("n != 1" if lang == ENGLISH else _catalogue(lang).plural_expr)


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)
