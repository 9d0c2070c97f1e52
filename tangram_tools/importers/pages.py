"""Pictures, SVG and PDF as pages of pixels or of shapes, which `vision` then reads one by one.

The decoders and `vision` are imported on demand, to keep start-up short.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unreadable, numbered
from tangram_tools.geometry.rings import untangled
from tangram_tools.messages import joined, msg, plural
from tangram_tools.pictures import Bitmap, decode_picture, pages_in
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.progress import checkpoint
from tangram_tools.shapes import UnsupportedError, VectorDrawing

PagedFormat = Literal["picture", "pdf", "svg"]


class SourcePage(NamedTuple):
    """One page of a file. It is decoded only on request."""

    bitmap: Callable[[], Bitmap]
    drawing: Callable[[], VectorDrawing | None] = lambda: None
    """Returns the page's vector shapes, or None if they do not reproduce how it looks."""


@contextmanager
def pages_of(
    content: bytes | str, kind: PagedFormat, *, with_words: bool = False
) -> Iterator[list[SourcePage]]:
    """Open a file as pages. `content` is text for SVG, and bytes for the other formats.

    A PDF's text is left out of its bitmaps unless `with_words` is set.
    """
    if isinstance(content, str):
        from tangram_tools.importers.svg.reader import read_svg

        drawing = read_svg(content)
        yield [SourcePage(drawing.bitmap, lambda: drawing)]
    elif kind == "pdf":
        from tangram_tools.importers.pdf.reader import open_pdf

        with open_pdf(content) as pdf:
            indexes = range(pdf.count)
            yield [
                SourcePage(partial(pdf.bitmap, i, with_words), partial(pdf.drawing, i))
                for i in indexes
            ]
    else:
        yield [SourcePage(partial(decode_picture, content, page=i)) for i in pages_in(content)]


def figures_on_pages(
    content: bytes | str, kind: PagedFormat, stem: str, split: bool, piece_set: PieceSet
) -> list[Found]:
    """Read the figures on every page. A bad page gives an `Unreadable`, and the rest are read."""
    found: list[Found] = []
    blank = []
    with untangled(), pages_of(content, kind) as pages:
        for index, page in enumerate(pages):
            checkpoint()
            name = stem if len(pages) == 1 else f"{stem}-p{index + 1}"
            try:
                with untangled():
                    on_page = _figures_on(page, kind, name, split, piece_set, len(pages) > 1)
            except TangramError as error:
                if len(pages) == 1:
                    raise
                on_page = [Unreadable(name, error.within(msg("page {number}", number=index + 1)))]
            found += [replace(f, page=index) if isinstance(f, Figure) else f for f in on_page]
            blank += [] if on_page else [str(index + 1)]
    if not found:
        raise _nothing_in(kind)
    if blank and isinstance(first := found[0], Figure):
        note = plural(
            "There is no figure on page {pages}.",
            "There is no figure on pages {pages}.",
            len(blank),
            pages=joined(", ", blank),
        )
        found[0] = replace(first, notes=(*first.notes, note))
    return found


def sketches_on_pages(
    content: bytes | str, kind: PagedFormat, stem: str, piece_set: PieceSet
) -> list[Found]:
    """A solid silhouette of each page's subject, to suggest figures for. It may have curves."""
    from tangram_tools.vision.sketch import sketch_of

    with untangled(), pages_of(content, kind) as pages:
        bitmaps = (page.bitmap() for page in pages)
        outlines = [sketch_of(b._replace(corner=0j) if kind == "pdf" else b) for b in bitmaps]
    if not any(outlines):
        raise TangramError(
            msg("it shows no shape that stands out from the background"),
            msg("Use a picture of one thing on plain paper, with some paper all round it."),
        )
    named = enumerate(zip(numbered(stem, len(outlines)), outlines, strict=True))
    return [Figure(name, o, piece_set=piece_set, page=page) for page, (name, o) in named if o]


def _figures_on(
    page: SourcePage,
    kind: PagedFormat,
    name: str,
    split: bool,
    piece_set: PieceSet,
    may_be_blank: bool,
) -> list[Found]:
    """Read one page: from its shapes if possible, as they are exact, or else from its pixels.

    With `may_be_blank`, a blank page gives no figures instead of an error.
    """
    from tangram_tools.vision.reader import figures_in_drawing, figures_in_pixels

    if drawing := page.drawing():
        try:
            return figures_in_drawing(drawing, name, split, piece_set)
        except TangramError as error:
            is_too_hard = isinstance(error, UnsupportedError) or error.code is Code.OVER_LIMIT
            if kind != "pdf" or not is_too_hard:  # only a PDF has a true rendering to fall back on
                raise
    pixels, pixel, _ = page.bitmap()
    if may_be_blank:
        sample = pixels[::4, ::4].reshape(-1, 4).astype(np.int16)
        is_ink = np.abs(sample - np.median(sample[::7], axis=0)).max(axis=1) > 40
        if is_ink.mean() < 0.0005:  # no more than dust
            return []
    return figures_in_pixels(pixels, 1 if kind == "pdf" else pixel, name, split, piece_set)


def _nothing_in(kind: PagedFormat) -> TangramError:
    if kind == "svg":
        return TangramError(
            msg("the drawing shows no shape with an area"),
            msg(
                "Draw the figure with paths or polygons."
                " Text, images and linked files are not read."
            ),
        )
    cure = msg("Give a filled shape that stands out from its background.")
    return TangramError(msg("there is no figure in it"), cure)
