"""List the library."""

from collections.abc import Sequence
from dataclasses import dataclass

from tangram_tools.app.reading import SetArgument, set_of, themes_meant
from tangram_tools.figures.themes import of_themes
from tangram_tools.notation.names import name_key
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.storage.library import entries, entries_of
from tangram_tools.storage.library_index import Entry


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
    """Straight from the index, as making the figures would take longer than all the rest."""
    piece_set = set_of(pieces) or CLASSIC
    listed = [_listed(entry, piece_set.name) for entry in entries_of(piece_set).values()]
    meant = themes_meant(themes, {theme for entry in entries() for theme in entry["themes"]})
    own = {theme for each in listed for theme in each.themes}
    if pieces is None and not set(map(name_key, meant)) <= set(map(name_key, own)):
        # Such as the first series, which is for other sets.
        listed = [_listed(entry, entry["set"]) for entry in entries()]
    return [each for each in of_themes(listed, meant) if level in (None, each.level)]


def _listed(entry: Entry, set_name: str) -> Listed:
    return Listed(
        dict(entry["names"]), tuple(entry["themes"]), entry["level"], entry["score"], set_name
    )
