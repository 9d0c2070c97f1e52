"""A figure: an outline with a name."""

from dataclasses import dataclass, field

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.pieces import Arrangement, at_origin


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
