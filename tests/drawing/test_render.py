import io
import math
import re
import threading

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageFilter
from pypdf import PdfReader
from svgelements import CubicBezier
from svgelements import Path as SvgPath

from tangram_tools.drawing.canvas import Canvas, Pen
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.pdf_writer import pdf
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.render import png
from tangram_tools.drawing.svg_writer import svg
from tangram_tools.drawing.symbols import draw_symbol
from tangram_tools.game.style import Symbol
from tangram_tools.geometry.arcs import ARC_STEP, Stretch, ring_along
from tangram_tools.geometry.plane import heading
from tangram_tools.notation.lengths import Size
from tangram_tools.pictures import PDFIUM, decode_logo


def page_saying(*lines):
    canvas = Canvas(Size(200, 40))
    for row, line in enumerate(lines):
        canvas.text(line, complex(5, 8 + 10 * row), Font(3))
    return canvas.drawing()


def test_every_kind_of_mark_looks_as_another_program_draws_its_svg(tmp_path):
    logo = Image.new("RGBA", (60, 40), "#FF000080")
    logo.paste("#0000FF", (0, 0, 20, 10))
    logo.save(tmp_path / "logo.png")
    canvas = Canvas(Size(100, 60))
    canvas.rect(Rect(2, 2, 50, 30), "#72D4FF", Pen("#000000", 0.6, (2, 1)), 4)
    canvas.picture(decode_logo((tmp_path / "logo.png").read_bytes()), Rect(30, 10, 40, 20))
    canvas.disc(85 + 15j, 9, "none", Pen("#BE0A00", 1))
    with canvas.group(10 + 10j, 30, 1.5):
        canvas.lines([(0j, 9 + 0j, 9 + 5j)], Pen("#287855", 1))
        canvas.text("Œuf", 5j, Font(6, "#734691"))
    for index, symbol in enumerate(Symbol):
        draw_symbol(canvas, symbol, complex(6 + 9.5 * index, 50), 8, "#1A1D3F")
    theirs = resvg_py.svg_to_bytes(svg_string=svg(canvas.drawing()), dpi=254, background="white")
    ours, theirs = (
        np.asarray(Image.open(io.BytesIO(data)).convert("RGB").filter(ImageFilter.BoxBlur(2)), int)
        for data in (png(canvas.drawing(), 254), bytes(theirs))
    )
    assert np.abs(ours - theirs).max() < 60
    assert np.abs(ours - theirs).mean() < 0.5


def test_rendering_waits_for_a_thread_that_is_reading_a_pdf():
    drawing = threading.Thread(target=png, args=(page_saying("a"), 20))
    png(page_saying("a"), 20)
    with PDFIUM:
        drawing.start()
        drawing.join(0.3)
        assert drawing.is_alive()
    drawing.join()


@pytest.mark.parametrize("sweep", [1, 2.5, -4])
def test_a_run_of_chords_is_drawn_as_a_true_arc(sweep):
    sweep = ARC_STEP * round(sweep / ARC_STEP)
    end = 50 + 50j + 40 * heading(sweep)
    ring = ring_along(
        [Stretch(90 + 50j, end, sweep), Stretch(end, 50 + 50j), Stretch(50 + 50j, 90 + 50j)]
    )
    canvas = Canvas(Size(100, 100))
    canvas.shape([ring], "#000000")
    path = SvgPath(re.search(' d="(.*?)"', svg(canvas.drawing()))[1])
    curves = [step for step in path if isinstance(step, CubicBezier)]
    radii = [abs(complex(*curve.point(t / 7)) - (50 + 50j)) for curve in curves for t in range(8)]
    assert len(curves) <= 3
    assert radii == pytest.approx([40] * 8 * math.ceil(abs(sweep) / (math.pi / 2)), abs=0.02)


def test_a_colour_comes_back_exactly():
    canvas = Canvas(Size(256, 1))
    for shade, place in enumerate(canvas.area.grid(256, 1)):
        canvas.rect(place, "#" + f"{shade:02X}" * 3)
    row = np.asarray(Image.open(io.BytesIO(png(canvas.drawing(), 127))))[2, 2::5, 0]
    assert list(row) == list(range(256))


def test_lettering_can_be_found_where_it_shows():
    many = "".join(map(chr, range(0x410, 0x450))) + "".join(map(chr, range(0x3B1, 0x3CA)))
    data = pdf([page_saying("l’œuf (dur) \\ 2", many, "QWERTYUIOP")], "")
    assert PdfReader(io.BytesIO(data)).pages[0].extract_text().splitlines() == [
        "l’œuf (dur) \\ 2",
        many,
        "QWERTYUIOP",
    ]
    with pypdfium2.PdfDocument(data) as document:
        second_row = document[0].get_textpage().get_text_bounded(bottom=55, top=70)
    assert second_row.strip() == many


def test_arabic_is_found_in_the_order_in_which_it_is_read():
    with pypdfium2.PdfDocument(pdf([page_saying("قطة")], "")) as document:
        assert document[0].get_textpage().get_text_range() == "قطة"


def test_bookmarks_lead_to_their_pages_and_the_bytes_repeat():
    pages = [page_saying("a"), page_saying("b"), page_saying("c")]
    data = pdf(pages, "Règles (1)", bookmarks={0: "Cards", 2: "Boîte"})
    reader = PdfReader(io.BytesIO(data), strict=True)
    found = {reader.get_destination_page_number(mark): mark.title for mark in reader.outline}
    assert (found, reader.metadata.title) == ({0: "Cards", 2: "Boîte"}, "Règles (1)")
    assert data == pdf(pages, "Règles (1)", bookmarks={0: "Cards", 2: "Boîte"})
