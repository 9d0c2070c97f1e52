"""Read a file as silhouettes to suggest figures for. Unlike a figure, one may have curves."""

from collections.abc import Iterator

from shapely.errors import GEOSException

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, numbered
from tangram_tools.geometry.outline import Outline
from tangram_tools.importers.recognise import figures_in, kind_of, text_of
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet


def sketches_in(data: bytes, stem: str, piece_set: PieceSet = CLASSIC) -> list[Found]:
    """A solid silhouette for a picture, a drawing or each page; or any other file's outlines.

    Their coordinates are the file's own, with y negated where it points down.
    """
    if (kind := kind_of(data)) == "other":
        return figures_in(data, stem, piece_set=piece_set)
    try:
        outlines = list(_outlines(data, kind))
    except GEOSException:
        cause, cure = "its shapes are too tangled to work out", "Save a picture of them."
        raise TangramError(cause, cure) from None
    if not any(outlines):
        raise TangramError(
            "it shows no shape that stands out from the background",
            "Use a picture of one thing on plain paper, with some paper all round it.",
        )
    named = enumerate(zip(numbered(stem, len(outlines)), outlines, strict=True))
    return [Figure(name, o, piece_set=piece_set, page=page) for page, (name, o) in named if o]


def _outlines(data: bytes, kind: str) -> Iterator[Outline | None]:
    """Readers are imported on demand, to keep start-up short."""
    from tangram_tools.importers.sketch.raster import painted, traced

    if kind == "picture":
        from tangram_tools.importers.picture.pixels import decode_picture

        yield traced(*decode_picture(data))
    elif kind == "pdf":
        from tangram_tools.importers.pdf.pages import pictures_of

        yield from (traced(*page) for page in pictures_of(data))
    else:
        from tangram_tools.importers.svg.reader import shapes_on_page

        yield traced(*painted(*shapes_on_page(text_of(data))))
