"""The workshop's own words, and the commands' messages in the page's language."""

import re
import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
_WORDS = Path(__file__).parent / "words"
_LONGEST = 2000
"""Characters in a message that is looked up."""


@cache
def phrases(lang: str) -> dict[str, str]:
    """By keys such as "design.save"."""
    sections = tomllib.loads((_WORDS / f"{lang}.toml").read_text("utf-8"))
    return {f"{s}.{name}": text for s, table in sections.items() for name, text in table.items()}


def translated(message: str, lang: str) -> str:
    """Line by line. A line that the language's catalogue lacks stays in English."""

    def control(name: str) -> str:
        return phrases(lang).get(f"option.{name}", f"--{name.replace('_', '-')}")

    lines = "\n".join(_line(each, lang) for each in message.split("\n"))
    return re.sub("‹([a-z_ ]+)›", lambda found: control(found[1]), lines)


def _line(text: str, lang: str) -> str:
    for pattern, template in _catalogue(lang) if len(text) <= _LONGEST else ():
        if found := pattern.fullmatch(text):
            return template.format(*(_line(part, lang) for part in found.groups()))
    return text


@cache
def _catalogue(lang: str) -> list[tuple[re.Pattern[str], str]]:
    """The longest wording first. Each {} stands for any text, which is looked up in its turn."""
    entries = tomllib.loads((_WORDS / f"messages-{lang}.toml").read_text("utf-8"))
    return [
        (re.compile("(.+?)".join(map(re.escape, english.split("{}")))), entries[english])
        for english in sorted(entries, key=lambda english: -len(english.replace("{}", "")))
    ]
