"""A figure: an outline with a name, and the pieces that are to make it."""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace

from tangram_tools.errors import quoted
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, at_origin
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet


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
    _: KW_ONLY
    piece_set: PieceSet = CLASSIC
    other_names: Mapping[str, str] = field(default_factory=dict, hash=False)
    """By language code, for languages other than English and French."""
    other_themes: tuple[str, ...] = ()
    laid: Arrangement = field(default=(), compare=False)
    """Where its source shows the pieces, roughly, in the outline's units. Solving keeps them."""
    seen: Arrangement = field(default=(), compare=False)
    """The same pieces, with their corners where a picture has them: in pixels, with y negated."""
    traced: bool = field(default=False, compare=False)
    """Whether it was read from a picture, so that its turn and its coordinates mean little."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What its reader wants the user to know, such as marks that were left out."""

    @classmethod
    def from_pieces(
        cls,
        name: str,
        pieces: Arrangement,
        name_fr: str = "",
        theme: str = "",
        *,
        piece_set: PieceSet = CLASSIC,
    ) -> "Figure":
        """The figure that an exact arrangement, in units, makes."""
        pieces = at_origin(piece_set.largest_first(pieces))
        outline = Outline(Outline.around(pieces).shape)
        return cls(name, outline, name_fr, theme, pieces, piece_set=piece_set)

    @property
    def names(self) -> dict[str, str]:
        """Its name in each language that it has one in, by code."""
        given = {"en": self.name, "fr": self.name_fr, **self.other_names}
        return {language: name for language, name in given.items() if name}

    @property
    def themes(self) -> tuple[str, ...]:
        """The main one first."""
        return tuple(dict.fromkeys(filter(None, (self.theme, *self.other_themes))))

    @property
    def place(self) -> str:
        """The figure as a message names it."""
        return ", ".join(filter(None, (self.source, f"figure {quoted(self.name)}")))

    def name_in(self, language: str) -> str:
        """Its name in a language, or else its first name."""
        return self.names.get(language, self.name)

    def reason_for(self, reason: str) -> str:
        """A refusal's reason, without the coordinates that mean nothing to a picture's owner."""
        if self.traced and re.search(r"\(-?[0-9]", reason):
            return "the pieces cannot cover the outline that was read from the picture"
        return reason

    def labelled(self, names: Mapping[str, str], themes: tuple[str, ...]) -> "Figure":
        """With these names, by language, and these themes, in place of its own."""
        return replace(
            self,
            name=names.get("en") or next(iter(names.values()), self.name),
            name_fr=names.get("fr", ""),
            other_names={code: name for code, name in names.items() if code not in ("en", "fr")},
            theme=themes[0] if themes else "",
            other_themes=themes[1:],
        )

    def with_pieces(self, pieces: Arrangement) -> "Figure":
        """The figure of another exact arrangement, under the same names."""
        made = Figure.from_pieces("", pieces, piece_set=self.piece_set)
        return replace(
            self, outline=made.outline, solution=made.solution, laid=(), seen=(), traced=False
        )

    def for_set(self, piece_set: PieceSet) -> "Figure":
        """The same outline, to be made with another set. A solution stays if the pieces do."""
        if piece_set == self.piece_set:
            return self
        solution = piece_set.largest_first(piece_set.adopted(self.solution or ()))
        return replace(self, piece_set=piece_set, solution=solution or None, laid=(), seen=())
