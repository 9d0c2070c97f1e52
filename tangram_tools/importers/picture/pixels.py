"""Decode a picture into an upright array of modest size, within the limits."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageSequence

from tangram_tools.errors import Code, TangramError
from tangram_tools.importers.pages import check_page_count

Pixels = NDArray[np.uint8]
"""Rows from the top, of red, green, blue and alpha. Colour is multiplied by alpha, so that
transparency is one more colour."""

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
MAX_PIXELS = 70_000_000
"""A 600 dpi A4 scan has 35 million, and a phone's photo 12 to 64 million."""
_MAX_PIXELS_OF = {"WEBP": 36_000_000, "AVIF": 36_000_000, "HEIF": 52_000_000}
"""These decoders hold several copies of the picture."""
MAX_SIDE = 30_000
WORKING_PIXELS = 2_500_000
"""A larger picture is reduced to this, which leaves each of 50 figures 150 pixels across."""
_BAND = 64
"""Rows of the reduced picture that are made at a time, to spare memory."""
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation. Pillow's own way writes all the tags again, and fails at an odd one."""
_IS_THUMBNAIL = 1
"""The bit of a TIFF page's subfile type that marks a small copy of another."""


def decode_picture(
    data: bytes, most_pixels: int = WORKING_PIXELS, page: int = 0
) -> tuple[Pixels, int]:
    """The pixels, and how many of the file's own pixels lie along the side of each."""
    with _opened(data) as image:
        if page:
            image.seek(page)
        check_pixels(*image.size, _MAX_PIXELS_OF.get(image.format or "", MAX_PIXELS))
        factor = math.ceil(math.sqrt(image.width * image.height / most_pixels))
        small = _reduced(image, factor)
        with suppress(Exception):  # tags that cannot be read, or give no turn, spoil nothing
            small = small.transpose(_UPRIGHT[image.getexif()[ExifTags.Base.Orientation]])
        return np.asarray(small), factor


def pages_in(data: bytes) -> list[int]:
    """A TIFF file may have several. Of an animation or a burst, only one picture is read."""
    if not data.startswith((b"II", b"MM")):
        return [0]
    pages = []
    with _opened(data) as image:
        for page, frame in enumerate(ImageSequence.Iterator(image)):
            check_page_count(page + 1)
            if not frame.getexif().get(ExifTags.Base.NewSubfileType, 0) & _IS_THUMBNAIL:
                pages.append(page)
    return pages or [0]


def check_pixels(width: int, height: int, limit: int = MAX_PIXELS) -> None:
    if width * height > limit or max(width, height) > MAX_SIDE:
        raise _too_large(limit)


def _too_large(limit: int) -> TangramError:
    return TangramError(
        f"the picture is over the limit of {limit // 10**6} million pixels, or {MAX_SIDE:,} a side",
        "Save it smaller: 500 pixels across a figure is plenty.",
        code=Code.OVER_LIMIT,
    )


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield Image.open(io.BytesIO(data), formats=_formats(data))
    except TangramError:
        raise
    except (Image.DecompressionBombError, MemoryError):
        raise _too_large(MAX_PIXELS) from None
    except Exception:  # Pillow's decoders raise a dozen kinds of error at a damaged file
        raise TangramError("the picture is damaged or cut short", "Save it again.") from None


def _formats(data: bytes) -> tuple[str, ...]:
    if data[4:8] != b"ftyp":
        return FORMATS
    from pillow_heif import register_heif_opener

    # Each thread reserves memory of its own.
    register_heif_opener(decode_threads=1, thumbnails=False, depth_images=False, aux_images=False)
    return ("AVIF", "HEIF")


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    width, height = image.size
    size = max(1, width // factor), max(1, height // factor)
    if factor > 1 and (drafted := image.draft(None, size)):  # JPEG decodes at 1/2, 1/4 or 1/8
        scale = drafted[1][2] / width * factor
        box = 0, 0, min(image.width, size[0] * scale), min(image.height, size[1] * scale)
        return _in_colour(image.resize(size, Image.Resampling.BILINEAR, box))
    image.load()  # which turns a TIFF page upright
    if factor == 1:
        return _in_colour(image)
    width, height = image.size
    mode = "RGBa" if image.has_transparency_data else "RGBA"
    small = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, _BAND * factor):
        band = image.crop((0, top, width, min(height, top + _BAND * factor)))
        small.paste(_in_colour(band).reduce(factor), (0, top // factor))
    return small


def _in_colour(image: Image.Image) -> Image.Image:
    is_opaque = not image.has_transparency_data
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        levels = np.asarray(image)
        grey, opaque = levels >> 8, 255 * (levels != image.info.get("transparency", -1))
        image = Image.fromarray(np.dstack([grey, opaque]).astype(np.uint8))
    coloured = image.convert("RGBA")
    return coloured if is_opaque else coloured.convert("RGBa")
