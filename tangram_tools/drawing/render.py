"""From drawings to PDF and PNG.

Typst makes the PDF. Drawings reach it as data, so no user's text is ever read as markup. PDFium
makes the PNG from that, because Typst's own can repeat a row of pixels.
"""

import io
from collections.abc import Mapping, Sequence

import typst
from pypdf import PdfWriter
from pypdf.generic import NameObject, RectangleObject

from tangram_tools.drawing.canvas import Page
from tangram_tools.drawing.lettering import plain
from tangram_tools.notation.lengths import INCH, Size

CREATOR = "tangram-tools"
_POINTS_PER_MM = 72 / INCH
_PAGES = b"""
#set document(date: none)
#for index in range(int(sys.inputs.count)) {
  let (width, height) = sys.inputs.at("size" + str(index)).split().map(n => float(n) * 1pt)
  let svg = bytes(sys.inputs.at("svg" + str(index)))
  let picture = image(svg, format: "svg", width: width, height: height, fit: "stretch")
  page(width: width, height: height, margin: 0pt, place(picture))
}
"""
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
    sizes = [Size(*(length * _POINTS_PER_MM for length in page.size)) for page in pages]
    writer = PdfWriter(io.BytesIO(_compile(pages, sizes)), keep_initial_header=True)
    writer.xmp_metadata = None
    writer.metadata = {"/Title": plain(title)[:200], "/Creator": CREATOR}
    preferences = writer.create_viewer_preferences()
    preferences[NameObject("/PrintScaling")] = NameObject("/None")
    preferences[NameObject("/Duplex")] = NameObject(_DUPLEX.get(flip_edge, "/Simplex"))
    if bleed:
        edge = bleed * _POINTS_PER_MM
        for written, (width, height) in zip(writer.pages, sizes, strict=True):
            written.bleedbox = written.mediabox
            written.trimbox = RectangleObject((edge, edge, width - edge, height - edge))
    for index, name in (bookmarks or {}).items():
        writer.add_outline_item(title=name, page_number=index)
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()


def png(page: Page, dpi: float) -> bytes:
    """A picture on white, which says how many dots it has to the inch."""
    import pypdfium2

    # A point becomes a pixel. The page is a hair smaller, because its size is rounded up.
    pixels = Size(*(max(1, round(length * dpi / INCH)) - 0.01 for length in page.size))
    stream = io.BytesIO()
    with pypdfium2.PdfDocument(_compile([page], [pixels])) as document:
        document[0].render().to_pil().convert("RGB").save(stream, "PNG", dpi=(dpi, dpi))
    return stream.getvalue()


def _compile(pages: Sequence[Page], points: Sequence[Size]) -> bytes:
    inputs = {"count": str(len(pages))}
    for index, (page, size) in enumerate(zip(pages, points, strict=True)):
        inputs[f"svg{index}"] = page.svg
        inputs[f"size{index}"] = f"{size.width:.4f} {size.height:.4f}"
    no_fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
    compiler = typst.Compiler(_PAGES, font_paths=no_fonts, sys_inputs=inputs)
    result = compiler.compile(format="pdf", pdf_tags=False)
    assert isinstance(result, bytes)
    return result
