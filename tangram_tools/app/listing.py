"""List the library."""

from collections.abc import Sequence
from dataclasses import dataclass

from tangram_tools.app.reading import SetArgument, set_of, themes_meant
from tangram_tools.figures.rating.score import rate
from tangram_tools.figures.themes import of_themes
from tangram_tools.notation.names import name_key
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.storage.library import every_figure, library


@dataclass(frozen=True)
class Listed:
    names: dict[str, str]
    themes: tuple[str, ...]
    level: int
    score: float
    set: str

    def as_json(self) -> dict[str, object]:
        first = {"name": self.names["en"], "name_fr": self.names.get("fr", "")}
        return {**first, "theme": self.themes[0], **vars(self)}


def list_library(
    *, themes: Sequence[str] = (), level: int | None = None, pieces: SetArgument = None
) -> list[Listed]:
    figures = library(piece_set=set_of(pieces) or CLASSIC)
    meant = (
        themes_meant(themes, (theme for f in every_figure() for theme in f.themes))
        if themes
        else []
    )
    if pieces is None and not {name_key(t) for f in figures for t in f.themes} >= set(
        map(name_key, meant)
    ):
        figures = every_figure()  # such as the first series, which is for other sets
    figures = of_themes(figures, meant)
    return [
        Listed(figure.names, figure.themes, rating.level, rating.score, figure.piece_set.name)
        for figure, rating in zip(figures, map(rate, figures), strict=True)
        if level in (None, rating.level)
    ]
