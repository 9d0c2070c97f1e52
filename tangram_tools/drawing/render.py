"""Turn drawings and PDF pages into pixels, through PDFium."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tangram_tools.drawing.marks import Drawing
from tangram_tools.drawing.pdf_writer import PdfPages
from tangram_tools.drawing.svg_writer import svg
from tangram_tools.notation.lengths import INCH, Size


def picture_file(drawing: Drawing, kind: str, dpi: float) -> bytes:
    """The drawing as the bytes of a file, whose `kind` is either "svg" or "png"."""
    return svg(drawing).encode() if kind == "svg" else png(drawing, dpi)


def png(drawing: Drawing, dpi: float) -> bytes:
    """Render the drawing on white, as a PNG that records its resolution."""
    # One PDF point renders as one pixel. Take 0.01 off, because PDFium rounds the size up.
    pixels = Size(*(max(1, round(length * dpi / INCH)) - 0.01 for length in drawing.size))
    document, stream = PdfPages(), io.BytesIO()
    document.add_page(drawing, pixels)
    with _opened(document.to_bytes()) as opened:
        picture = opened[0].render().to_pil().convert("RGB")
    picture.save(stream, "PNG", dpi=(dpi, dpi))
    return stream.getvalue()


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """The width and height of each page, in points."""
    with _opened(pdf) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def page_picture(pdf: bytes, index: int, width: int) -> bytes:
    """Render one page as a PNG `width` pixels wide. `index` starts at 0 and wraps round."""
    stream = io.BytesIO()
    with _opened(pdf) as document:
        page = document[index % len(document)]
        page.render(width / page.get_width()).to_pil().save(stream, "PNG", compress_level=1)
    return stream.getvalue()


@contextmanager
def _opened(pdf: bytes) -> Iterator[Any]:
    """Open a PDF under a lock, since only one thread of a process may call PDFium at a time."""
    import pypdfium2

    from tangram_tools.pictures import PDFIUM

    with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        yield document
