"""List and draw piece sets."""

from collections.abc import Sequence
from dataclasses import dataclass

from tangram_tools.app.figures import pieces_json
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import moved
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage.piece_sets import built_in_sets, read_piece_set


@dataclass(frozen=True)
class Described:
    piece_set: PieceSet

    def as_json(self) -> dict[str, object]:
        """The pieces are in the set's own lengths."""
        own = self.piece_set
        pieces = pieces_json(moved(own.packing, 1 / own.unit))
        return {"name": own.name, "count": own.count, "about": own.about, "pieces": pieces}


def describe_sets(sources: Sequence[str] = ()) -> list[Described]:
    """The sets of these names or files, or else every built-in one."""
    return [
        Described(each) for each in (map(read_piece_set, sources) if sources else built_in_sets())
    ]


def sets_picture(sets: Sequence[PieceSet], kind: str, *, letters: bool = False) -> bytes:
    from tangram_tools.drawing.tiles import Tile, draw_tiles

    tiles = []
    for each in sets:
        outline = Outline.around(each.packing)
        pieces = each.largest_first(outline.in_units(each.packing))
        tiles.append(Tile(each.name, outline, pieces, None, letters, each))
    return draw_tiles(tiles, kind)
