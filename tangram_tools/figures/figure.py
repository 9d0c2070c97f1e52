"""A figure: an outline with a name, and the pieces that are to make it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import Arrangement, at_origin
from tangram_tools.geometry.rings import polygons_of
from tangram_tools.messages import Message, Name, joined, msg, quoted
from tangram_tools.notebook import DrawsItself
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet

GENERATED = "generated"
"""The theme of a generated figure, whose name is only a serial number."""


@dataclass(frozen=True, init=False)
class Figure(DrawsItself):
    name: str
    """The English name, or a name in another language if there is no English one."""
    outline: Outline
    solution: Arrangement | None
    """An exact, overlap-free solution, in the outline's units, if one is known."""
    source: str = field(compare=False)
    """The file that it was read from, for messages."""
    piece_set: PieceSet
    other_names: Mapping[str, str] = field(hash=False)
    """Its names in languages other than English, by language code."""
    themes: tuple[str, ...]
    """The figure's themes, with the main one first."""
    laid: Arrangement = field(compare=False)
    """Roughly where the source shows the pieces, in the outline's units. Solving keeps them."""
    seen: Arrangement = field(compare=False)
    """The pieces of `laid` as they appear in a picture: in pixels, with y negated."""
    traced: bool = field(compare=False)
    """Whether it was traced from a picture, so that its rotation and coordinates mean little."""
    page: int = field(compare=False)
    """The page of its file that it is on, counted from 0."""
    notes: tuple[Message, ...] = field(compare=False)
    """Warnings from reading its file, such as marks that were left out."""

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
        """`name_fr` sets `other_names["fr"]`. `theme` and `other_themes` go into `themes`."""
        names = {**(other_names or {}), **({"fr": name_fr} if name_fr else {})}
        themes = [*([theme] if theme else themes[:1]), *(other_themes or themes[1:])]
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
        """Build a figure from an exact arrangement, given in units."""
        pieces = at_origin(piece_set.largest_first(pieces))
        outline = Outline(Outline.around(pieces).shape)
        return cls(name, outline, solution=pieces, piece_set=piece_set)

    @property
    def names(self) -> dict[str, str]:
        """All the figure's names, by language code."""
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
    def is_scattered(self) -> bool:
        """Whether most of an exact figure's pieces touch no other."""
        shape, most_parts = self.outline.shape, (self.piece_set.count + 1) / 2
        # Growing the shape a little joins the parts that touch at a point. Few figures need that.
        return len(shape.geoms) > most_parts and len(polygons_of(shape.buffer(WELD))) > most_parts

    @property
    def quoted_name(self) -> Message:
        """Its name in quotation marks, in the language of the message that it is put into."""
        return quoted(Name(self.name, self.other_names))

    @property
    def place(self) -> Message:
        """The figure's file and name, to say in a message which figure is meant."""
        return joined(", ", [self.source, msg("figure {name}", name=self.quoted_name)])

    def is_copy_of(self, other: "Figure") -> bool:
        """Whether its pieces lie just as the other's do, but for a file's rounding."""
        a, b = ([c for piece in f.solution or () for c in piece.corners] for f in (self, other))
        return len(a) == len(b) and all(abs(p - q) <= WELD for p, q in zip(a, b, strict=True))

    def name_in(self, language: str) -> str:
        """The figure's name in a language, or `name` if it has none in that language."""
        return self.names.get(language, self.name)

    def labelled(self, names: Mapping[str, str], themes: tuple[str, ...]) -> "Figure":
        """A copy with its names (by language code) and its themes replaced."""
        name = names.get("en") or next(iter(names.values()), self.name)
        return replace(self, name=name, other_names=names, themes=themes)

    def with_pieces(self, pieces: Arrangement) -> "Figure":
        """A copy whose outline and solution come from another exact arrangement."""
        made = Figure.from_pieces("", pieces, piece_set=self.piece_set)
        return replace(
            self, outline=made.outline, solution=made.solution, laid=(), seen=(), traced=False
        )

    def for_set(self, piece_set: PieceSet) -> "Figure":
        """A copy for another piece set. The solution is kept if the pieces are the same."""
        if piece_set == self.piece_set:
            return self
        solution = piece_set.largest_first(piece_set.adopted(self.solution or ()))
        return replace(self, piece_set=piece_set, solution=solution or None, laid=(), seen=())
