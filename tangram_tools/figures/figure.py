"""A figure: an outline with a name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tangram_tools.errors import TangramError, quoted, unknown
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, at_origin


@dataclass(frozen=True)
class Figure:
    name: str
    outline: Outline
    name_fr: str = ""
    theme: str = ""
    solution: Arrangement | None = None
    """An exact, overlap-free solution, in the outline's units, if one is known."""
    source: str = field(default="", compare=False)
    """The file that it was read from, for messages."""

    @classmethod
    def from_pieces(
        cls, name: str, pieces: Arrangement, name_fr: str = "", theme: str = ""
    ) -> "Figure":
        """The figure that an exact arrangement makes."""
        pieces = at_origin(pieces)
        return cls(name, Outline(Outline.around(pieces).shape), name_fr, theme, pieces)

    def name_in(self, language: str) -> str:
        """Its name in "en" or "fr". A figure with one name has it in both."""
        return self.name_fr if language == "fr" and self.name_fr else self.name


def of_themes(figures: Sequence[Figure], themes: Sequence[str]) -> list[Figure]:
    """The figures of any of these themes, or all of them if no theme is given."""

    def plain(theme: str) -> str:
        return " ".join(theme.casefold().replace("-", " ").split())

    themes = [themes] if isinstance(themes, str) else themes
    known = sorted({plain(figure.theme) for figure in figures if figure.theme})
    for theme in themes:
        if not known:
            raise TangramError(
                f"no figure has a theme, so none is {quoted(theme)}", "Drop --theme."
            )
        if plain(theme) not in known:
            raise unknown("theme", theme, known)
    wanted = set(map(plain, themes))
    return [figure for figure in figures if not wanted or plain(figure.theme) in wanted]
