"""What composing knows of the library: which figures are pictures, and what each one shows."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from tangram_tools.figures.figure import Figure
from tangram_tools.figures.subjects import Subjects
from tangram_tools.game.deck import Deck
from tangram_tools.notation.names import name_key

_PLAIN_THEMES = ("letters", "shapes")


@dataclass(frozen=True)
class Library:
    figures: Sequence[Figure]
    """The library's figures for the deck's piece set."""
    subjects: Subjects


def is_from_library(figure: Figure) -> bool:
    return figure.source == "library"


def is_plain(figure: Figure, asked_themes: Collection[str] = ()) -> bool:
    """Whether the figure is a library letter or geometric shape, and not of a theme asked for."""
    is_letter_or_shape = is_from_library(figure) and figure.theme in _PLAIN_THEMES
    return is_letter_or_shape and not has_theme(figure, asked_themes)


def has_theme(figure: Figure, themes: Collection[str]) -> bool:
    return bool(themes) and not set(map(name_key, themes)).isdisjoint(map(name_key, figure.themes))


def shared_themes(deck: Deck) -> set[str]:
    """The themes that all of the deck's unpinned figures share; none if it has fewer than three."""
    themes = [set(cell.figure.themes) for _, cell in deck.cells() if not cell.pinned]
    return set.intersection(*themes) if len(themes) > 2 else set()


def allowed_in(deck: Deck, figures: Iterable[Figure]) -> list[Figure]:
    """Return the figures, except for the library figures that the deck is to avoid."""
    avoided = set(map(name_key, deck.avoid))
    return [
        f for f in figures if not (avoided and is_from_library(f) and name_key(f.name) in avoided)
    ]
