"""A figure: an outline with a name, and the pieces that are to make it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, at_origin
from tangram_tools.messages import Message, joined, msg, quoted
from tangram_tools.notebook import DrawsItself
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet


@dataclass(frozen=True, init=False)
class Figure(DrawsItself):
    name: str
    """In English, if it has an English name."""
    outline: Outline
    solution: Arrangement | None
    """An exact, overlap-free solution, in the outline's units, if one is known."""
    source: str = field(compare=False)
    """The file that it was read from, for messages."""
    piece_set: PieceSet
    other_names: Mapping[str, str] = field(hash=False)
    """Its names in languages other than English, by language code."""
    themes: tuple[str, ...]
    """The main one first."""
    laid: Arrangement = field(compare=False)
    """Where its source shows the pieces, roughly, in the outline's units. Solving keeps them."""
    seen: Arrangement = field(compare=False)
    """The same pieces, with their corners where a picture has them: in pixels, with y negated."""
    traced: bool = field(compare=False)
    """Whether it was read from a picture, so that its turn and its coordinates mean little."""
    page: int = field(compare=False)
    """The page of its file that it is on, counted from 0."""
    notes: tuple[Message, ...] = field(compare=False)
    """What its reader wants the user to know, such as marks that were left out."""

    def __init__(
        self,
        name: str,
        outline: Outline,
        name_fr: str = "",
        theme: str = "",
        solution: Arrangement | None = None,
        source: str = "",
        *,
        piece_set: PieceSet = CLASSIC,
        other_names: Mapping[str, str] | None = None,
        other_themes: Sequence[str] = (),
        themes: Sequence[str] = (),
        laid: Arrangement = (),
        seen: Arrangement = (),
        traced: bool = False,
        page: int = 0,
        notes: tuple[Message, ...] = (),
    ) -> None:
        """`name_fr` is short for a French name. `theme` and `other_themes` make up `themes`."""
        names = {**(other_names or {}), **({"fr": name_fr} if name_fr else {})}
        themes = [theme, *themes[1:], *other_themes] if theme else [*themes, *other_themes]
        vars(self).update(
            name=name,
            outline=outline,
            solution=solution,
            source=source,
            piece_set=piece_set,
            other_names={code: text for code, text in names.items() if text and code != "en"},
            themes=tuple(dict.fromkeys(filter(None, themes))),
            laid=laid,
            seen=seen,
            traced=traced,
            page=page,
            notes=notes,
        )

    def __repr__(self) -> str:
        return f"<Figure {self.name!r} for the {self.piece_set.name} set>"

    @classmethod
    def from_pieces(
        cls, name: str, pieces: Arrangement, *, piece_set: PieceSet = CLASSIC
    ) -> "Figure":
        """The figure that an exact arrangement, in units, makes."""
        pieces = at_origin(piece_set.largest_first(pieces))
        outline = Outline(Outline.around(pieces).shape)
        return cls(name, outline, solution=pieces, piece_set=piece_set)

    @property
    def names(self) -> dict[str, str]:
        """Its name in each language that it has one in, by code."""
        return {**({"en": self.name} if self.name else {}), **self.other_names}

    @property
    def name_fr(self) -> str:
        return self.other_names.get("fr", "")

    @property
    def theme(self) -> str:
        return self.themes[0] if self.themes else ""

    @property
    def other_themes(self) -> tuple[str, ...]:
        return self.themes[1:]

    @property
    def place(self) -> Message:
        """The figure as a message names it."""
        return joined(", ", [self.source, msg("figure {name}", name=quoted(self.name))])

    def name_in(self, language: str) -> str:
        """Its name in a language, or else its first name."""
        return self.names.get(language, self.name)

    def labelled(self, names: Mapping[str, str], themes: tuple[str, ...]) -> "Figure":
        """With these names, by language, and these themes, in place of its own."""
        name = names.get("en") or next(iter(names.values()), self.name)
        return replace(self, name=name, other_names=names, themes=themes)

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
