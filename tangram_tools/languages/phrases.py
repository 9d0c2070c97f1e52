"""Look up a phrase, and fill it in."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from tangram_tools.notation.names import name_key

_FOLDER = Path(__file__).parent
_FALLBACK = "en"
"""What a language's file lacks is said in this one."""


def languages() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def words_of(lang: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{lang}.toml").read_text(encoding="utf-8"))


def say(lang: str, key: str, **values: object) -> str:
    """The phrase with a key such as "die.steps"."""
    section, name = key.split(".")
    text: str = words_of(lang).get(section, {}).get(name) or words_of(_FALLBACK)[section][name]
    style = words_of(_FALLBACK)["language"] | words_of(lang)["language"]
    for spaced in style["unbroken"]:
        text = text.replace(spaced, spaced.replace(" ", "\u00a0"))

    def shown(value: object) -> object:
        if isinstance(value, float):
            return f"{round(value, 1):g}".replace(".", style["decimal"])
        return value

    return text.format(**{name: shown(value) for name, value in values.items()})


def theme_called(word: str) -> str | None:
    """The library's theme that has this name in any language."""
    for lang in languages():
        for theme, names in words_of(lang).get("themes", {}).items():
            if name_key(word) in map(name_key, [theme, *names]):
                return str(theme)
    return None
