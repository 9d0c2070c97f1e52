import random
import struct
import zlib

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from shapely import affinity

from tangram_tools import read_figures
from tangram_tools.errors import Code, TangramError
from tangram_tools.importers.recognise import figures_in
from tangram_tools.solver.policy import solve
from tangram_tools.storage.library import library, library_figure
from tests.importers.drawn import (
    COLOURS,
    error_in,
    error_of,
    picture,
    read,
    saved,
    scanned,
    speckled,
    turned,
)

FAITHFUL = 0.015
CLEAR = (0, 0, 0, 0)


def framed(image, width):
    return ImageOps.expand(ImageOps.expand(image, width, "black"), 15, "white")


def on_squared_paper(shape):
    figure = picture([shape], paper=CLEAR)
    paper = Image.new("RGBA", figure.size, "white")
    for at in range(7, 300, 20):
        ImageDraw.Draw(paper).line([at, 0, at, 300], "#8ac")
        ImageDraw.Draw(paper).line([0, at, 300, at], "#8ac")
    return Image.alpha_composite(paper, figure)


def sixteen_bit(image):
    return Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 200 + 5000)


SILHOUETTES = {
    "PNG": lambda s: saved(picture([s])),
    "poor JPEG": lambda s: saved(picture([s], ["#c22"]), "JPEG", quality=30),
    "WebP": lambda s: saved(picture([s]), "WEBP"),
    "GIF": lambda s: saved(picture([s], ["green"], CLEAR), "GIF"),
    "BMP": lambda s: saved(picture([s]), "BMP"),
    "palette": lambda s: saved(picture([s]).convert("RGB").quantize(8)),
    "one bit": lambda s: saved(picture([s]).convert("L").convert("1", dither=Image.Dither.NONE)),
    "sixteen bits": lambda s: saved(sixteen_bit(picture([s]))),
    "light on dark": lambda s: saved(picture([s], ["#fe9"], "#123")),
    "white on clear": lambda s: saved(picture([s], ["white"], CLEAR)),
    "pale": lambda s: saved(picture([s], ["#ddd"])),
    "no margin": lambda s: saved(picture([s], margin=0)),
    "specks": lambda s: saved(speckled(picture([s]))),
    "blurred": lambda s: saved(picture([s], size=500).filter(ImageFilter.GaussianBlur(4))),
    "uneven scan": lambda s: saved(scanned(picture([s], margin=0.2)), "JPEG"),
    "thin frame": lambda s: saved(framed(picture([s]), 2)),
    "thick frame": lambda s: saved(framed(picture([s]), 14)),
    "squared paper": lambda s: saved(on_squared_paper(s)),
    "outline only": lambda s: saved(picture([s], ["white"], line="black")),
    "round corners": lambda s: saved(picture([s.buffer(-0.1).buffer(0.1)])),
}


@pytest.mark.parametrize("style", SILHOUETTES)
def test_a_silhouette_reads_back_upright_and_sharp(style, shape):
    shape = turned(shape, 7)
    [figure] = read(SILHOUETTES[style](shape))
    assert error_of(figure, shape) < FAITHFUL
    assert [len(ring) for ring in figure.outline.rings] == [4]


@pytest.mark.parametrize(
    ("fills", "paper", "line", "width"),
    [
        (COLOURS, "white", None, 0),
        (COLOURS, "white", "white", 3),
        (COLOURS, "white", "black", 4),
        (["black"], "white", "white", 7),
        (["lightgray"], "white", "black", 2),
        (["white"], "white", "black", 2),
        (["white"], "#BE0A00", "black", 3),
    ],
)
def test_pieces_join_whatever_lines_part_them(fills, paper, line, width, pieces, shape):
    image = picture(pieces, fills, paper, line=line, width=width)
    [figure] = read(saved(image, "JPEG", quality=90))
    assert error_of(figure, shape) < FAITHFUL
    assert len(figure.outline.rings) == 1


def test_a_photo_is_turned_as_its_exif_says(shape):
    exif = Image.Exif()
    exif[0x0112] = 6
    on_its_side = picture([shape]).rotate(90, expand=True)
    assert error_in(saved(on_its_side, "JPEG", exif=exif), shape) < FAITHFUL


def test_coordinates_are_the_files_pixels_with_y_flipped():
    image = Image.new("L", (2400, 2000), "white")
    image.paste(0, (400, 200, 1200, 1000))
    [figure] = read(saved(image))
    assert figure.outline.origin == pytest.approx(400 - 1000j, abs=0.5)
    assert figure.outline.scale * 8**0.5 == pytest.approx(800, abs=1)


@pytest.mark.parametrize("line", [None, "black"])
def test_a_hole_is_not_taken_for_a_figure_on_a_panel(holed, line):
    image = picture([holed], ["white" if line else "black"], line=line)
    assert error_in(saved(image), holed) < FAITHFUL


@pytest.mark.parametrize(
    "change",
    [
        lambda shape: shape - shapely.box(1, -1, 1.1, 1),
        lambda shape: shape | shapely.box(-1, 0, -0.5, 0.5),
        lambda shape: shape | shapely.Polygon([(1, 0), (1.35, -0.35), (1.35, 0)]),
        lambda shape: shape | shapely.Polygon([(1, 0), (0.5, -0.5), (1.5, -0.5)]),
    ],
    ids=["slit", "small part", "small tip", "point contact"],
)
def test_a_small_real_feature_is_kept(change, shape):
    [figure] = read(saved(picture([change(shape)], size=500)))
    assert error_of(figure, change(shape)) < 0.005 < error_of(figure, shape)


def worksheet(shapes):
    page = Image.new("RGB", (900, 700), "white")
    pen = ImageDraw.Draw(page)
    pen.text((200, 10), "Tangram puzzles", "black", ImageFont.load_default(40))
    for index, shape in enumerate(shapes):
        left, top = 30 + index % 3 * 280, 80 + index // 3 * 300
        page.paste(picture([shape], size=220), (left + 20, top + 25 - index % 3 * 10))
        pen.rectangle((left, top, left + 280, top + 300), outline="black")
        pen.text(
            (left + 60, top + 255), f"{index + 1}. Animal", "black", ImageFont.load_default(24)
        )
    return saved(page)


def test_a_worksheet_splits_in_reading_order(shape):
    shapes = [turned(shape, 60 * step) for step in range(6)]
    figures = read(worksheet(shapes), split=True)
    assert [figure.name for figure in figures] == [f"file-{n}" for n in range(1, 7)]
    assert max(map(error_of, figures, shapes)) < FAITHFUL


@pytest.mark.parametrize("count", [2, 6])
def test_several_figures_without_split_say_so(count, shape):
    with pytest.raises(TangramError, match=f"(?s){count} figures.*‹split›"):
        read(worksheet([turned(shape, 60 * step) for step in range(count)]))


def poster(shapes, title_box):
    """One large figure, a title in a box of a tangram's proportions, and a row of small figures."""
    page = Image.new("RGB", (700, 480), "white")
    pen = ImageDraw.Draw(page)
    page.paste(picture(shapes[:1], size=360, margin=0.02), (10, 10))
    pen.rectangle((420, 60, 680, 190), **title_box)
    pen.text((550, 125), "TANGRAM", "black", ImageFont.load_default(44), "mm", stroke_width=1)
    for index, shape in enumerate(shapes[1:]):
        page.paste(picture([shape], size=90, margin=0.02), (20 + 170 * index, 385))
    return saved(page)


@pytest.mark.parametrize("title_box", [{"fill": "gold"}, {"outline": "black", "width": 2}])
def test_a_poster_gives_every_figure_of_any_size_and_not_its_title(title_box):
    shapes = [shapely.box(0, 0, 1, 1), *(figure.outline.shape for figure in library()[:120:40])]
    *figures, disc = figures_in(
        poster([*shapes, shapely.Point(0, 0).buffer(1)], title_box), "p", split=True
    )
    assert [error_of(*pair) < 0.06 for pair in zip(figures, shapes, strict=True)] == [True] * 4
    assert disc.error.code is Code.NOT_A_TANGRAM


def test_a_title_in_white_letters_close_above_a_large_figure_is_left_out():
    page = Image.new("RGB", (800, 700), "white")
    pen = ImageDraw.Draw(page)
    pen.rectangle((150, 20, 650, 100), "#c33")
    pen.text((400, 60), "My Tangrams", "white", ImageFont.load_default(56), "mm", stroke_width=1)
    swan, cat = (library_figure(name).outline.shape for name in ("swimming swan", "cat"))
    page.paste(picture([swan], size=450, margin=0.01), (30, 135))
    page.paste(picture([cat], size=150, margin=0.01), (600, 500))
    figures = figures_in(saved(page), "p", split=True)
    assert [error_of(*pair) < 0.06 for pair in zip(figures, (swan, cat), strict=True)] == [True] * 2


def test_parts_that_lie_apart_are_one_figure(pieces):
    apart = shapely.union_all([affinity.translate(p, 4 * i) for i, p in enumerate(pieces)])
    [figure] = read(saved(picture([apart], size=900, margin=0.02)))
    assert (len(figure.outline.rings), solve(figure.outline).verdict) == (7, "solvable")


def room():
    y, x = np.mgrid[:300, :400]
    levels = np.dstack([200 - y / 3, 180 - x / 5, 120 + y / 4])
    levels[200:] = np.dstack([90 + x / 4, 60 + x / 8, y / 6])[200:]
    levels[120:260, 40:220] = np.dstack([x / 2, y / 3, 250 - x / 2])[120:260, 40:220]
    return Image.fromarray(levels.astype(np.uint8))


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (lambda: Image.new("L", (300, 400), "white"), "no figure"),
        (lambda: Image.new("L", (1, 1)), "no figure"),
        (lambda: scanned(speckled(Image.new("RGB", (400, 500), "white"))), "no figure"),
        (lambda: picture([shapely.Point(0, 0).buffer(1)]), "curved"),
        (room, "plain background"),
    ],
)
def test_what_is_no_figure_is_refused(image, cause):
    with pytest.raises(TangramError, match=cause):
        read(saved(image(), "JPEG"))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_truncated_picture_is_refused(kind, shape):
    data = saved(picture([shape]), kind)
    with pytest.raises(TangramError, match="cut short"):
        read(data[: len(data) // 2])


@pytest.mark.parametrize("size", [(9000, 9000), (60_000, 60_000), (40_000, 2)])
def test_a_huge_picture_is_refused_by_its_header(size):
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    with pytest.raises(TangramError, match="over the limit"):
        read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_library_figures_are_solved_from_a_small_turned_jpeg():
    def is_solved(figure):
        shape = turned(figure.outline.shape, random.Random(figure.name).uniform(0, 360))
        [traced] = read(saved(picture([shape]), "JPEG"))
        return error_of(traced, shape) < 0.03 and solve(traced.outline).verdict == "solvable"

    assert [figure.name for figure in library()[::5] if not is_solved(figure)] == []


@pytest.mark.parametrize(("folder", "count"), [("pictures", 28), ("drawings", 40)])
def test_published_figures_are_solved(corpus, folder, count):
    verdicts = [solve(figure.outline).verdict for figure in read_figures(corpus / folder)]
    assert verdicts == ["solvable"] * count
