"""Choosing figures by theme."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from tangram_tools.errors import TangramError, unknown
from tangram_tools.messages import msg, option, quoted
from tangram_tools.notation.names import name_key


class _Themed(Protocol):
    @property
    def themes(self) -> tuple[str, ...]: ...


_Figure = TypeVar("_Figure", bound=_Themed)


def of_themes(figures: Sequence[_Figure], themes: Sequence[str]) -> list[_Figure]:
    """The figures of any of these themes, or all of them if no theme is given."""
    themes = [themes] if isinstance(themes, str) else themes
    if not themes:
        return list(figures)
    known = {name_key(theme): theme for figure in figures for theme in figure.themes}
    for theme in themes:
        if not known:
            raise TangramError(
                msg("no figure has a theme, so none is {theme}", theme=quoted(theme)),
                msg("Drop {option}.", option=option("theme")),
            )
        if name_key(theme) not in known:
            raise unknown(msg("theme"), theme, sorted(known.values()))
    wanted = set(map(name_key, themes))
    return [f for f in figures if wanted.intersection(map(name_key, f.themes))]
