"""A figure file whose pieces are not yet a figure: too few, overlapping, or afloat."""

from dataclasses import dataclass, field

from tangram_tools.geometry.placement import Placement
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage.found import Unreadable


@dataclass(frozen=True, kw_only=True)
class Unfinished(Unreadable):
    laid: dict[str, Placement] = field(hash=False)
    """The pieces that its steps lay, by name, in units."""
    piece_set: PieceSet
