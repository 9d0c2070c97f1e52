"""From drawings to PDF, and through PDFium to PNG. The same drawings give the same bytes."""

import io
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import pydyf

from tangram_tools.drawing.canvas import Page
from tangram_tools.drawing.lettering import plain
from tangram_tools.drawing.pdf.document import Document
from tangram_tools.drawing.pdf.operators import numbers
from tangram_tools.notation.lengths import INCH, Size

CREATOR = "tangram-tools"
_POINTS_PER_MM = 72 / INCH
_DUPLEX = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}


def pdf(
    pages: Sequence[Page],
    title: str,
    *,
    flip_edge: str = "",
    bleed: float = 0,
    bookmarks: Mapping[int, str] | None = None,
) -> bytes:
    """A PDF that asks to be printed unscaled, and on both sides if it has a flip edge."""
    document, edge = Document(), bleed * _POINTS_PER_MM
    file, written = document.file, []
    for page in pages:
        width, height = (length * _POINTS_PER_MM for length in page.size)
        written.append(entries := document.add_page(page, Size(width, height)))
        if bleed:
            entries["BleedBox"] = entries["MediaBox"]
            entries["TrimBox"] = f"[{numbers(edge, edge, width - edge, height - edge)}]"
    file.info.update(Title=pydyf.String(plain(title)[:200]), Creator=pydyf.String(CREATOR))
    file.catalog["ViewerPreferences"] = pydyf.Dictionary(
        {"PrintScaling": "/None", "Duplex": _DUPLEX.get(flip_edge, "/Simplex")}
    )
    if bookmarks:
        _add_bookmarks(file, [(name, written[index]) for index, name in bookmarks.items()])
    return document.to_bytes()


def png(page: Page, dpi: float) -> bytes:
    """A picture on white, which says how many dots it has to the inch."""
    import pypdfium2

    # A point becomes a pixel. The page is a hair smaller, because its size is rounded up.
    pixels = Size(*(max(1, round(length * dpi / INCH)) - 0.01 for length in page.size))
    document, stream = Document(), io.BytesIO()
    document.add_page(page, pixels)
    with pypdfium2.PdfDocument(document.to_bytes()) as opened:
        opened[0].render().to_pil().convert("RGB").save(stream, "PNG", dpi=(dpi, dpi))
    return stream.getvalue()


def _add_bookmarks(file: Any, named_pages: Sequence[tuple[str, Any]]) -> None:
    file.add_object(root := pydyf.Dictionary({"Count": len(named_pages)}))
    marks = []
    for name, page in named_pages:
        place = pydyf.Array([page.reference, "/Fit"])
        entries = {"Title": pydyf.String(plain(name)), "Parent": root.reference, "Dest": place}
        marks.append(pydyf.Dictionary(entries))
        file.add_object(marks[-1])
    for mark, following in pairwise(marks):
        mark["Next"], following["Prev"] = following.reference, mark.reference
    root.update(First=marks[0].reference, Last=marks[-1].reference)
    file.catalog["Outlines"] = root.reference
