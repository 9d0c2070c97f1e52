"""What composing knows of the library: which figures are pictures, and what each one shows."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Deck
from tangram_tools.notation.names import name_key

_PLAIN_THEMES = ("letters", "shapes")
_LINKS = ("and", "at", "in", "of", "on", "with")
"""Words after which a name no longer says what its subject is, as in "house with a chimney"."""
_BODY_PARTS = ("face", "head", "tail")


class Subjects:
    """Tells from a figure's English name what it shows, so that a deck need not show it twice."""

    def __init__(self, groups: Iterable[Sequence[str]] = ()) -> None:
        """The names in each group mean one subject."""
        self._known = {name_key(name): name_key(group[0]) for group in groups for name in group}

    def of(self, name: str) -> str:
        """Its group, or else its main noun: "cat" for "running cat", "cat's head" or "two cats"."""
        if (key := name_key(name)) in self._known:
            return self._known[key]
        first, *rest = [word for word in key.split("-") if not word.isdecimal()] or [key]
        words = [first, *takewhile(lambda word: word not in _LINKS, rest)]
        if len(words) > 1 and words[-1] in _BODY_PARTS:
            words = words[:-2] if words[-2] == "s" else words[:-1]
        for start in range(len(words)):
            ending = "-".join(words[start:])
            if group := self._known.get(ending) or self._known.get(ending.removesuffix("s")):
                return group
        return words[-1].removesuffix("s") if words else key


@dataclass(frozen=True)
class Library:
    figures: Sequence[Figure]
    """Those of the deck's piece set."""
    subjects: Subjects


def is_from_library(figure: Figure) -> bool:
    return figure.source == "library"


def is_plain(figure: Figure, asked_themes: Collection[str] = ()) -> bool:
    """Whether it is one of the library's letters or geometric shapes, and was not asked for."""
    is_letter_or_shape = is_from_library(figure) and figure.theme in _PLAIN_THEMES
    return is_letter_or_shape and not has_theme(figure, asked_themes)


def has_theme(figure: Figure, themes: Collection[str]) -> bool:
    return bool(themes) and not set(map(name_key, themes)).isdisjoint(map(name_key, figure.themes))


def shared_themes(deck: Deck) -> set[str]:
    """The themes that the deck keeps to: those of every figure that no person pinned."""
    themes = [set(cell.figure.themes) for _, cell in deck.cells() if not cell.pinned]
    return set.intersection(*themes) if len(themes) > 2 else set()


def allowed_in(deck: Deck, figures: Iterable[Figure]) -> list[Figure]:
    """Without the library figures that the deck is to avoid."""
    avoided = set(map(name_key, deck.avoid))
    return [
        f for f in figures if not (avoided and is_from_library(f) and name_key(f.name) in avoided)
    ]
