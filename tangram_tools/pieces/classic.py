"""The seven pieces of the tangram."""

from tangram_tools.pieces.piece_set import CLASSIC as CLASSIC
