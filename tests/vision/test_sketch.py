import io
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFilter
from shapely import affinity

from tangram_tools.errors import TangramError
from tangram_tools.importers.recognise import sketches_in
from tangram_tools.storage.piece_sets import read_piece_set

# A dog, in pixels with y down: body, head, ear, two legs and a tail.
DOG = shapely.union_all(
    [
        affinity.scale(shapely.Point(380, 330).buffer(90), 1.9, 1),
        shapely.Point(545, 220).buffer(78),
        shapely.Polygon([(510, 170), (520, 80), (575, 145)]),
        shapely.box(250, 350, 310, 520),
        shapely.box(440, 350, 500, 520),
        shapely.LineString([(230, 310), (160, 210)]).buffer(20),
    ]
)
RING = list(DOG.exterior.segmentize(4).coords)


def saved(image, kind="PNG"):
    stream = io.BytesIO()
    image.save(stream, kind)
    return stream.getvalue()


def overlap(data, truth=DOG):
    (sketch,) = sketches_in(data, "dog")
    outline = sketch.outline
    shape = shapely.transform(
        outline.shape,
        lambda at: (at * outline.scale + (outline.origin.real, outline.origin.imag)) * (1, -1),
    )
    return (shape & truth).area / (shape | truth).area


def clip_art(paper, fur):
    image = Image.new("RGBA", (800, 600), paper)
    draw = ImageDraw.Draw(image)
    draw.polygon(RING, fur)
    draw.ellipse((570, 180, 595, 205), "white", "black", 3)
    draw.ellipse((330, 290, 410, 350), paper)
    return image


def felt_pen(gaps=(), width=7, paper="white"):
    image = Image.new("RGB", (800, 600), paper)
    draw = ImageDraw.Draw(image)
    for index in range(len(RING) - 1):
        if not any(abs(index - share * len(RING)) < 4 for share in gaps):
            draw.line(RING[index : index + 2], "#2040a0", width)
            draw.circle(RING[index], width / 2 - 0.5, "#2040a0")
    draw.ellipse((570, 180, 590, 200), None, "black", 4)
    draw.line((300, 300, 340, 350, 380, 300, 420, 350), "red", 5)
    return image


def photographed(image):
    """On paper that darkens to one side, with grain."""
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(1)), float)
    light = np.linspace(0.95, 0.5, image.width)[:, None] * (1, 0.96, 0.88)
    grain = np.random.default_rng(0).normal(0, 4, pixels.shape)
    return saved(Image.fromarray(np.clip(pixels * light + grain, 0, 255).astype("uint8")), "JPEG")


@pytest.mark.parametrize(
    ("paper", "fur"),
    [("white", "black"), ("black", "white"), ("#0000", "white"), ("white", "#fff2c0")],
)
def test_clip_art_of_any_colours_is_one_solid_shape(paper, fur):
    assert overlap(saved(clip_art(paper, fur))) > 0.96


@pytest.mark.parametrize("gaps", [(), (0.3,), (0.05, 0.22, 0.41, 0.6, 0.83)])
def test_a_felt_pen_outline_is_filled_despite_gaps_and_inner_lines(gaps):
    assert overlap(photographed(felt_pen(gaps))) > 0.88


def test_ruled_paper_and_a_signature_are_left_out():
    image = felt_pen((0.3,))
    ruled = Image.new("RGB", image.size, "white")
    for y in range(10, 600, 30):
        ImageDraw.Draw(ruled).line((0, y, 800, y), "#d5dcee", 2)
    ImageDraw.Draw(ruled).text((660, 540), "Zoe 6", "black", font_size=36)
    assert overlap(photographed(Image.fromarray(np.minimum(image, ruled)))) > 0.88


@pytest.mark.parametrize(
    "sheet",
    [[(70, 30), (740, 45), (760, 575), (40, 560)], [(-9, -9), (730, -9), (760, 610), (-9, 610)]],
)
def test_the_table_round_the_sheet_is_left_out(sheet):
    is_sheet = Image.new("1", (800, 600))
    ImageDraw.Draw(is_sheet).polygon(sheet, 1)
    table = Image.new("RGB", (800, 600), "#6b4a2b")
    assert overlap(photographed(Image.composite(felt_pen((0.3,)), table, is_sheet))) > 0.88


def test_a_tightly_cropped_small_icon_is_read_in_its_own_pixels():
    left, top, right, bottom = map(round, DOG.bounds)
    icon = clip_art("white", "black").crop((left, top, right, bottom - 8)).reduce(8)
    truth = affinity.scale(affinity.translate(DOG, -left, -top), 1 / 8, 1 / 8, origin=(0, 0))
    assert overlap(saved(icon), truth) > 0.88


def test_a_large_hole_through_a_bold_shape_is_kept():
    image = Image.new("RGB", (800, 600), "white")
    ImageDraw.Draw(image).circle((400, 300), 250, None, "black", 130)
    ring = shapely.Point(400, 300).buffer(250) - shapely.Point(400, 300).buffer(120)
    assert overlap(saved(image), ring) > 0.96


def test_a_bay_of_a_solid_shape_stays_open():
    ring = shapely.Point(400, 300).buffer(250) - shapely.Point(400, 300).buffer(140)
    letter = ring - shapely.box(400, 275, 700, 325)
    image = Image.new("RGB", (800, 600), "white")
    ImageDraw.Draw(image).polygon(list(letter.exterior.coords), "black")
    assert overlap(saved(image), letter) > 0.96


@pytest.mark.parametrize(
    "paint", ['fill="#c84"', 'fill="none" stroke="black" stroke-width="5"', 'fill="white"']
)
@pytest.mark.parametrize("backdrop", ["", '<rect width="800" height="600" fill="#9cf"/>'])
def test_an_svg_is_read_in_its_own_units_without_its_backdrop(paint, backdrop):
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in DOG.exterior.coords)
    shapes = f'{backdrop}<polygon points="{points}" {paint}/><circle cx="580" cy="190" r="9"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 600">{shapes}</svg>'
    assert overlap(svg.encode()) > 0.9


def test_each_page_of_a_pdf_is_a_sketch_for_the_set_asked_for():
    stream, page = io.BytesIO(), felt_pen((0.3,))
    page.save(stream, "PDF", save_all=True, append_images=[page])
    starter = read_piece_set("starter-4")
    sketches = sketches_in(stream.getvalue(), "dogs", starter)
    assert [(s.name, s.piece_set) for s in sketches] == [("dogs-1", starter), ("dogs-2", starter)]
    assert overlap(saved(page, "PDF")) > 0.88


@pytest.mark.parametrize("size", [(300, 200), (1, 1), (3000, 2)])
def test_a_blank_picture_is_refused(size):
    with pytest.raises(TangramError, match="no shape that stands out"):
        sketches_in(saved(Image.new("RGB", size, "white")), "blank")


@pytest.mark.parametrize(
    ("name", "size"), [("elephant-hairline.png", (484, 363)), ("balloon.svg", (120, 164))]
)
def test_a_hairline_at_the_edge_and_a_string_are_left_out(name, size):
    [sketch] = sketches_in((Path(__file__).parents[1] / "faults" / name).read_bytes(), name)
    own = np.multiply(sketch.outline.shape.bounds[2:], sketch.outline.scale)
    assert own == pytest.approx(size, abs=5)
