"""List and draw piece sets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tangram_tools.app.figures import pieces_json
from tangram_tools.geometry.arcs import Stretch, stretches_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import moved
from tangram_tools.messages import Message, msg, plural
from tangram_tools.pieces.compose import LETTERS
from tangram_tools.pieces.kinds import Kind
from tangram_tools.pieces.names import set_description, set_name
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage.piece_sets import built_in_sets
from tangram_tools.storage.piece_sets import read_piece_set as read_piece_set


class PieceSummary(NamedTuple):
    name: str
    """The piece's name in figure files, such as "large1"."""
    sides: list[str]
    """Each side's corner letters and length, such as "AB 2"."""
    has_two_faces: bool


@dataclass(frozen=True)
class SetSummary:
    piece_set: PieceSet

    @property
    def title(self) -> Message:
        return set_name(self.piece_set)

    @property
    def description(self) -> Message:
        return set_description(self.piece_set)

    @property
    def size(self) -> Message:
        return plural("{count} piece", "{count} pieces", self.piece_set.count)

    @property
    def pieces(self) -> list[PieceSummary]:
        return [
            PieceSummary(name, self._sides(kind), len(kind.faces) > 1)
            for name, kind in self.piece_set.piece_names.items()
        ]

    def _sides(self, kind: Kind) -> list[str]:
        stretches = stretches_of(kind.faces[0])
        letters = LETTERS[: len(stretches)] + "A"
        return [
            f"{letters[index : index + 2]} {self._size_of(each)}"
            for index, each in enumerate(stretches)
        ]

    def _size_of(self, side: Stretch) -> str:
        if not side.sweep:
            return f"{abs(side.end - side.start) / self.piece_set.unit:.4g}"
        radius = abs(side.radius) / self.piece_set.unit
        return msg(
            "{degrees:.0f}° of radius {radius:.4g}", degrees=math.degrees(side.sweep), radius=radius
        )

    def as_json(self) -> dict[str, object]:
        """The set as JSON. Coordinates use the set's own unit of length."""
        own = self.piece_set
        pieces = pieces_json(moved(own.packing, 1 / own.unit))
        return {"name": own.name, "count": own.count, "about": own.about, "pieces": pieces}


def describe_sets(sources: Sequence[str] = ()) -> list[SetSummary]:
    """Summarise the sets with these names or paths, or all built-in sets if none is given."""
    return [
        SetSummary(each) for each in (map(read_piece_set, sources) if sources else built_in_sets())
    ]


def sets_picture(sets: Sequence[PieceSet], kind: str, *, letters: bool = False) -> bytes:
    from tangram_tools.drawing.tiles import Tile, draw_tiles

    tiles = []
    for each in sets:
        outline = Outline.around(each.packing)
        pieces = each.largest_first(outline.in_units(each.packing))
        tiles.append(Tile(each.name, outline, pieces, None, letters, each))
    return draw_tiles(tiles, kind)
