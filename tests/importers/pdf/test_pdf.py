import io
import zlib

import pydyf
import pypdf
import pytest
import shapely
from shapely import affinity

from tangram_tools.app.printing import render_figures
from tangram_tools.errors import TangramError
from tangram_tools.importers.recognise import figures_in
from tangram_tools.printing.options import PrintOptions
from tangram_tools.storage.library import library
from tests.importers.drawn import error_in, error_of, picture, read, saved

EXACT, TRACED = 1e-4, 0.01
BOOT = shapely.Polygon([(100, 100), (100, 300), (200, 300), (200, 200), (400, 200), (400, 100)])
WORDS = "BT /F 30 Tf 100 450 Td (Make this boot) Tj ET "
FONT = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"


def path(shape):
    first, *rest = (f"{x:.5f} {y:.5f}" for x, y in shapely.get_coordinates(shape))
    return f"{first} m {' l '.join(rest)} l h "


def pdf(*pages, resources="", streams=(), **entries):
    """`resources` may name the `streams` as {0}, {1}..."""
    document = pydyf.PDF()
    for stream in streams:
        document.add_object(stream)
    named = resources.format(*(stream.reference.decode() for stream in streams))
    for content in pages:
        stream = content if isinstance(content, pydyf.Stream) else pydyf.Stream([content])
        document.add_object(stream)
        page = {"Type": "/Page", "Parent": document.pages.reference, "MediaBox": "[0 0 500 500]"}
        page |= {"Contents": stream.reference, "Resources": f"<< {FONT} {named} >>", **entries}
        document.add_page(pydyf.Dictionary(page))
    document.write(output := io.BytesIO())
    return output.getvalue()


def form(content, **entries):
    return pydyf.Stream([content], {"Subtype": "/Form", "BBox": "[0 0 500 500]", **entries})


@pytest.mark.parametrize(
    "content",
    [
        WORDS + path(BOOT) + "f",
        path(BOOT) + "S",
        "0.8 0.9 1 rg 0 0 500 500 re f 1 g " + path(BOOT) + "f",
        "0 1 1 0 k 100 100 300 200 re f 1 g 200 200 250 150 re f",
        path(BOOT) + "W n 0 0 500 500 re f",
        "q 2 0 0 2 0 0 cm 50 50 50 100 re f Q 200 100 m 250 100 300 100 400 100 c 400 200 l"
        " 200 200 l f",
        "q 1 0 0 1 50 0 cm /X Do Q",
    ],
    ids=["captioned", "outlined", "on colour", "painted over", "clipped", "in parts", "in a form"],
)
def test_a_drawn_page_is_exact_and_in_its_own_points(content):
    halved = affinity.translate(affinity.scale(BOOT, 0.5, 0.5, origin=(0, 0)), -25)
    boot = form(path(halved) + "W n 0 0 500 500 re f", Matrix="[2 0 0 2 0 0]")
    [figure] = read(pdf(content, resources="/XObject << /X {0} >>", streams=[boot]))
    assert error_of(figure, BOOT) < 0.001
    assert figure.outline.origin == pytest.approx(100 + 100j, abs=0.01)
    assert not figure.traced


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_is_turned_as_it_is_shown(degrees):
    [figure] = read(pdf(path(BOOT) + "f", Rotate=degrees, MediaBox="[20 30 500 400]"))
    assert error_of(figure, affinity.rotate(BOOT, -degrees)) < EXACT


def test_drawn_pieces_are_kept_as_laid(pieces):
    drawn = [affinity.affine_transform(piece, [80, 0, 0, 80, 50, 50]) for piece in pieces]
    [figure] = read(pdf("0.7 g " + "".join(path(piece) + "B " for piece in drawn)))
    laid = [piece.polygon for piece in figure.outline.as_given(figure.laid)]
    assert all(min(piece.hausdorff_distance(laid)) < 0.01 for piece in drawn)


def test_what_the_shapes_do_not_account_for_is_read_as_it_prints():
    mask = form("1 g " + path(BOOT) + "f", Group="<< /S /Transparency /CS /DeviceGray >>")
    state = "/ExtGState << /G << /SMask << /S /Luminosity /G {0} >> >> >>"
    masked = pdf("/G gs 50 50 400 400 re f", resources=state, streams=[mask])
    assert error_in(masked, BOOT) < TRACED


def test_each_scanned_page_is_read_and_a_blank_one_is_noted(shape):
    first, blank, last = (
        picture([each], fills=[fill]).convert("RGB")
        for each, fill in ((shape, "black"), (shape, "white"), (BOOT, "black"))
    )
    data = saved(first, "PDF", save_all=True, append_images=[blank, last])
    one, other = read(data)
    assert (one.name, other.name) == ("file-p1", "file-p3")
    assert max(error_of(one, shape), error_of(other, BOOT)) < TRACED
    assert one.notes == ("There is no figure on page 2.",)
    assert (one.page, other.page) == (0, 2)


def test_a_bad_page_does_not_hide_the_next():
    three = "".join(f"{at} {at} 60 60 re f " for at in (50, 200, 350))
    bad, good = figures_in(pdf(three, path(BOOT) + "f"), "file")
    assert str(bad.error).startswith("page 1: it seems to hold 3 figures")
    assert error_of(good, BOOT) < EXACT


@pytest.mark.parametrize("hints", [0, 3])
def test_our_own_worksheets_read_back_with_their_answers(hints):
    figures = library()[:: len(library()) // 3][:3]
    printout = render_figures(figures, PrintOptions(worksheet=True, hints=hints))
    found = read(printout.files["worksheets.pdf"], split=True)
    assert len(found) == 6
    for one, figure in zip(found, figures * 2, strict=True):
        assert error_of(one, figure.outline.shape) < 0.001
    assert all(len(answer.laid) == 7 for answer in found[3:])


def locked():
    writer = pypdf.PdfWriter(io.BytesIO(pdf("")))
    writer.encrypt("secret")
    writer.write(output := io.BytesIO())
    return output.getvalue()


def fanned_out():
    forms = [form("/X Do " * 50) for _ in range(8)]
    for number, each in enumerate(forms[:-1]):  # pydyf numbers the first of them 3
        each.extra["Resources"] = f"<< /XObject << /X {number + 4} 0 R >> >>"
    return pdf("/X Do", resources="/XObject << /X {0} >>", streams=forms)


def huge_image():
    image = pydyf.Stream([b"0"], {"Subtype": "/Image", "Width": 20_000, "Height": 20_000})
    return pdf("/X Do", resources="/XObject << /X {0} >>", streams=[image])


REFUSED = {
    "no figure": lambda: pdf(WORDS),
    "damaged": lambda: pdf(path(BOOT) + "f")[:60],
    "password": locked,
    "200 pages": lambda: pdf(*[""] * 201),
    "70 million pixels": huge_image,
    "30,000 a side": lambda: pdf("BI /W 40000 /H 1 /CS /G /BPC 8 ID 0 EI"),
    "8 MB of drawing": lambda: pdf(
        "", resources="/Pattern << /P {0} >>", streams=[form(" " * 9 * 2**20)]
    ),
    "MB of drawing": fanned_out,
    "limit of 8 MB": lambda: pdf(
        pydyf.Stream([zlib.compress(b"0 0 9 9 re f\n" * 10**6)], {"Filter": "/FlateDecode"})
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_pdf_is_refused_with_its_cause(cause):
    with pytest.raises(TangramError, match=cause):
        read(REFUSED[cause]())
