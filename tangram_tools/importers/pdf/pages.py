"""Open a PDF, and render its pages."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
import pypdfium2 as pdfium

from tangram_tools.errors import TangramError
from tangram_tools.importers.pages import check_page_count
from tangram_tools.importers.pdf.limits import Scales
from tangram_tools.importers.picture.pixels import MAX_SIDE, WORKING_PIXELS, Pixels

Page = Any
"""One of PDFium's."""

PDFIUM = threading.RLock()
"""PDFium must not be called from two threads at once."""


class Document:
    def __init__(self, data: bytes) -> None:
        self._pdf = pdfium.PdfDocument(data)
        self.count = len(self._pdf)
        check_page_count(self.count)
        self._scales = Scales(data)

    @contextmanager
    def page(self, index: int) -> Iterator[Page]:
        self._scales.check_page(index)
        with _in_our_words(), closing(self._pdf[index]) as page:
            yield page

    def close(self) -> None:
        self._pdf.close()


@contextmanager
def opened(data: bytes) -> Iterator[Document]:
    with PDFIUM, _in_our_words(), closing(Document(data)) as document:
        yield document


def rendered(page: Page, most_pixels: int = WORKING_PIXELS) -> tuple[Pixels, float]:
    """The page as it prints, and the length of a pixel in points."""
    width, height = page.get_size()
    pixel = max(math.sqrt(width * height / most_pixels), max(width, height) / MAX_SIDE)
    with closing(page.render(1 / pixel, limit_image_cache=True)) as bitmap:
        return np.array(bitmap.to_pil().convert("RGBA")), pixel


def pictures_of(data: bytes) -> Iterator[tuple[Pixels, float]]:
    """Each page, rendered."""
    with opened(data) as document:
        for index in range(document.count):
            with document.page(index) as page:
                yield rendered(page)


@contextmanager
def _in_our_words() -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise TangramError(
                "the PDF is locked with a password", "Open it, and save a copy without one."
            ) from None
        raise TangramError("the PDF is damaged or cut short", "Save it again.") from None
