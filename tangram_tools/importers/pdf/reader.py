"""Open a PDF, and give each page as shapes or as pixels."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw

from tangram_tools.errors import Code, TangramError
from tangram_tools.importers.pdf.limits import PageSizeGuard
from tangram_tools.importers.pdf.shapes import PdfDrawing
from tangram_tools.messages import msg
from tangram_tools.pictures import (
    MAX_SIDE,
    PDFIUM,
    WORKING_PIXELS,
    Bitmap,
    check_page_count,
    on_white,
)
from tangram_tools.shapes import WHITE, VectorDrawing, are_alike, rasterised

_PROOF_PIXELS = 250_000
"""The size, in pixels, of the rendering used to check the shapes. On A4, a pixel is 1.5 points."""
_OTHER_COLOUR = 24
"""A rendered pixel may differ from the shapes' colour by this many levels out of 255."""
_SCANNED = 0.5
"""A page can count as a scan only if images cover more than this share of it."""
_STAMP = 0.01
"""Shapes that cover less than this share of a scanned page are taken for a stamp or a note."""


class PdfFile:
    def __init__(self, data: bytes) -> None:
        self._pdf = pdfium.PdfDocument(data)
        self.count = len(self._pdf)
        check_page_count(self.count)
        self._guard = PageSizeGuard(data)

    def drawing(self, index: int) -> VectorDrawing | None:
        """A page's shapes, in points. None if it is scanned, or uses masks, patterns or blends."""
        with self._page(index) as page:
            source = PdfDrawing(page)
            source.hide_words()
            try:
                drawing = VectorDrawing.cut_to_page(source.shapes(), source.page)
                is_exact = not _is_scan(drawing) and _looks_like(
                    drawing, _rendered(page, _PROOF_PIXELS)
                )
            except TangramError as error:
                if error.code is not Code.OVER_LIMIT:
                    raise
                return None
        return drawing if is_exact else None

    def bitmap(self, index: int, with_words: bool) -> Bitmap:
        """Render a page as it would print. The bitmap's position and pixel size are in points."""
        with self._page(index) as page:
            if not with_words:
                PdfDrawing(page).hide_words()
            return _rendered(page, WORKING_PIXELS)

    def close(self) -> None:
        self._pdf.close()

    @contextmanager
    def _page(self, index: int) -> Iterator[Any]:
        self._guard.check_page(index)
        with _pdfium_errors(), closing(self._pdf[index]) as page:
            yield page


@contextmanager
def open_pdf(data: bytes) -> Iterator[PdfFile]:
    with PDFIUM, _pdfium_errors(), closing(PdfFile(data)) as file:
        yield file


def _rendered(page: Any, most_pixels: int) -> Bitmap:
    width, height = page.get_size()
    pixel = max(math.sqrt(width * height / most_pixels), max(width, height) / MAX_SIDE)
    corner = complex(*PdfDrawing(page).page.bounds[:2])
    with closing(page.render(1 / pixel, limit_image_cache=True)) as bitmap:
        return Bitmap(np.array(bitmap.to_pil().convert("RGBA")), pixel, corner)


def _is_scan(drawing: VectorDrawing) -> bool:
    shapes = [
        shape for shape in drawing.shapes if not (shape.fill and are_alike(shape.fill, WHITE))
    ]
    images = sum(shape.ground.area for shape in shapes if shape.unsupported)
    drawn = sum(shape.ground.area + shape.band.area for shape in shapes if not shape.unsupported)
    return images > _SCANNED * drawing.page.area and drawn < _STAMP * drawing.page.area


def _looks_like(drawing: VectorDrawing, proof: Bitmap) -> bool:
    """Whether painting the shapes matches PDFium's rendering, ignoring edges and images."""
    height, width, _ = proof.pixels.shape
    painted = rasterised(drawing.shapes, proof.corner, proof.pixel, width, height)
    differences = np.subtract(on_white(painted.pixels), on_white(proof.pixels), dtype=int)
    excused = Image.new("1", (width, height))
    pen, corner = ImageDraw.Draw(excused), (proof.corner.real, proof.corner.imag)
    for shape in drawing.shapes:
        for path in shape.paths:
            points = ((path - corner) / proof.pixel).clip(-1e6, 1e6).ravel().tolist()
            pen.line(points, 1, width=3)
            if shape.unsupported:
                pen.polygon(points, 1)
    differs = (np.abs(differences).max(axis=2) > _OTHER_COLOUR) & ~np.asarray(excused)
    return not sliding_window_view(np.pad(differs, 1), (3, 3)).all(axis=(2, 3)).any()


@contextmanager
def _pdfium_errors() -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise TangramError(
                msg("the PDF is locked with a password"),
                msg("Open it, and save a copy without one."),
            ) from None
        raise TangramError(msg("the PDF is damaged or cut short"), msg("Save it again.")) from None
