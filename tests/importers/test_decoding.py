import io
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from tangram_tools.errors import TangramError
from tangram_tools.pictures import decode_logo, decode_picture
from tests.importers.drawn import error_in, error_of, picture, read, saved, turned

FAITHFUL = 0.01


def encoded(image, kind, **options):
    pillow_heif.register_heif_opener()
    return saved(image, kind, **options)


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("HEIF", "RGB", {}),
        ("AVIF", "RGB", {}),
        ("TIFF", "RGB", {"compression": "tiff_lzw"}),
        ("TIFF", "CMYK", {"compression": "jpeg"}),
        ("TIFF", "1", {"compression": "group4"}),
        ("TIFF", "L", {"big_tiff": True}),
    ],
)
def test_a_phones_or_a_scanners_picture_is_read(kind, mode, options, shape):
    image = picture([shape], size=500).convert(mode, dither=Image.Dither.NONE)
    assert error_in(encoded(image, kind, **options), shape) < FAITHFUL


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "HEIF", "AVIF"])
@pytest.mark.parametrize("orientation", [2, 5, 6, 7, 8])
def test_a_picture_is_turned_once_as_its_tags_say(kind, orientation, shape):
    image = picture([shape], size=96).convert("RGB")
    tags = Image.Exif()
    tags[0x0112] = orientation
    data = encoded(image, kind, exif=tags.tobytes())
    image.info["exif"] = tags.tobytes()
    image = image.copy()
    upright = np.asarray(ImageOps.exif_transpose(image), int)
    assert np.abs(decode_picture(data)[0][..., :3] - upright).mean() < 3


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("factor", [2, 3, 5])
def test_a_reduced_picture_keeps_its_places(kind, factor):
    image = Image.new("RGB", (601, 403), "white")
    image.paste("black", (420, 240, 540, 360))
    pixels, found, _ = decode_picture(saved(image, kind), 601 * 403 // factor**2 + 1)
    rows, columns = np.nonzero(pixels[:-1, :-1, 0] < 128)
    assert found == factor
    assert (np.array([columns.mean(), rows.mean()]) + 0.5) * factor == pytest.approx((480, 300))


def test_each_page_of_a_tiff_is_read(shape):
    first, second = (picture([each]) for each in (shape, turned(shape, 90)))
    one, other = read(saved(first, "TIFF", save_all=True, append_images=[second]))
    assert (one.name, other.name) == ("file-p1", "file-p2")
    assert max(error_of(one, shape), error_of(other, turned(shape, 90))) < FAITHFUL


def test_a_tiff_of_too_many_pages_is_refused():
    page = Image.new("1", (8, 8))
    with pytest.raises(TangramError, match="200 pages"):
        read(saved(page, "TIFF", save_all=True, append_images=[page] * 200))


@pytest.mark.parametrize("kind", ["HEIF", "TIFF"])
def test_a_picture_that_is_cut_short_is_refused(kind, shape):
    data = encoded(picture([shape]).convert("RGB"), kind)
    with pytest.raises(TangramError, match="cut short"):
        read(data[: len(data) // 2])


@pytest.mark.parametrize(
    ("kind", "white"), [(np.float32, 1), (np.float32, 255), (np.int32, 255), (np.uint16, 65535)]
)
def test_a_tiff_of_deep_levels_keeps_its_greys(kind, white):
    levels = (np.array([[0, 0.2, 1]]) * white).astype(kind)
    assert decode_picture(saved(Image.fromarray(levels), "TIFF")).pixels[0, :, 0].tolist() == [
        0,
        51,
        255,
    ]


def test_a_logo_of_sixteen_bits_is_not_blank():
    logo = decode_logo((Path(__file__).parents[1] / "faults" / "logo-16bit-grey.png").read_bytes())
    greys = np.asarray(Image.open(io.BytesIO(logo.png)).convert("L"))
    assert 0.2 < (greys < 128).mean() < 0.8


def test_a_logo_keeps_the_colour_of_what_is_half_clear():
    logo = decode_logo(saved(Image.new("RGBA", (4, 4), (200, 100, 0, 128))))
    assert Image.open(io.BytesIO(logo.png)).getpixel((0, 0)) == pytest.approx(
        (200, 100, 0, 128), abs=2
    )
