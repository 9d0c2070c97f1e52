"""List the library."""

from collections.abc import Sequence
from dataclasses import dataclass

from tangram_tools.app.reading import SetArgument, set_of, themes_meant
from tangram_tools.figures.rating.score import rate
from tangram_tools.figures.themes import of_themes
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.storage.library import library


@dataclass(frozen=True)
class Listed:
    names: dict[str, str]
    themes: tuple[str, ...]
    level: int
    score: float

    def as_json(self) -> dict[str, object]:
        first = {"name": self.names["en"], "name_fr": self.names.get("fr", "")}
        return {**first, "theme": self.themes[0], **vars(self)}


def list_library(
    *, themes: Sequence[str] = (), level: int | None = None, pieces: SetArgument = None
) -> list[Listed]:
    figures = library(piece_set=set_of(pieces) or CLASSIC)
    figures = of_themes(figures, themes_meant(themes, (t for f in figures for t in f.themes)))
    return [
        Listed(figure.names, figure.themes, rating.level, rating.score)
        for figure, rating in zip(figures, map(rate, figures), strict=True)
        if level in (None, rating.level)
    ]
