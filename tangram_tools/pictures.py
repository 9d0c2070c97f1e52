"""Decode a picture's file into pixels, within the limits. Photos, scans and logos all come here.

Pillow is imported on demand, as most commands need only the `Picture` type.
"""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import msg
from tangram_tools.notation.lengths import Size

if TYPE_CHECKING:
    from PIL.Image import Image

Pixels = NDArray[np.uint8]
"""Rows from the top, of red, green, blue and alpha. Colour is premultiplied by alpha, so that
transparency is one more colour."""

PDFIUM = threading.RLock()
"""Held by whoever calls PDFium, which must not be called from two threads at once."""

MAX_PAGES = 200
MAX_PIXELS = 70_000_000
"""The limit on a picture's pixels. A 600 dpi A4 scan has 35 million, a phone's photo 12 to 64."""
MAX_SIDE = 30_000
WORKING_PIXELS = 2_500_000
"""A larger picture is reduced to this, which leaves each of 50 figures 150 pixels across."""
LOGO_SIDE = 600
"""A larger logo is reduced to this many pixels a side: 300 dpi for one that is 50 mm wide."""
_MAX_PIXELS_OF = {"WEBP": 36_000_000, "AVIF": 36_000_000, "HEIF": 52_000_000}
"""Lower limits on pixels for the formats whose decoders hold several copies in memory."""
_BAND = 64
"""Rows of the reduced picture that are made at a time, to spare memory."""
_UPRIGHT = {2: 0, 3: 3, 4: 1, 5: 5, 6: 4, 7: 6, 8: 2}
"""For each EXIF orientation, the `Image.Transpose` that undoes it. Pillow's `exif_transpose` writes
all the tags again, and fails at a malformed one."""


class Picture(NamedTuple):
    """A picture that is ready to be drawn on a page, such as a style's logo."""

    png: bytes
    """The picture as a PNG file with an alpha channel."""
    size: Size
    """The width and height, in pixels."""


class Bitmap(NamedTuple):
    """Pixels, and where they lie in their file's own coordinates, which have y down."""

    pixels: Pixels
    pixel: float = 1.0
    """The length of a pixel's side."""
    corner: complex = 0j
    """The top left corner."""


def on_white(pixels: Pixels) -> Pixels:
    """Red, green and blue, as the pixels look on white paper."""
    return pixels[..., :3] + (255 - pixels[..., 3:])


def decode_logo(data: bytes) -> Picture:
    from PIL import Image

    logo = Image.fromarray(decode_picture(data).pixels)
    logo = Image.frombytes("RGBa", logo.size, logo.tobytes()).convert("RGBA")
    logo.thumbnail((LOGO_SIDE, LOGO_SIDE))
    logo.save(stream := io.BytesIO(), "PNG")
    return Picture(stream.getvalue(), Size(*logo.size))


def decode_picture(data: bytes, most_pixels: int = WORKING_PIXELS, page: int = 0) -> Bitmap:
    """The picture, upright, and reduced by a whole factor to at most `most_pixels`."""
    from PIL import ExifTags, Image

    with _opened(data) as image:
        if page:
            image.seek(page)
        check_pixels(*image.size, _MAX_PIXELS_OF.get(image.format or "", MAX_PIXELS))
        factor = math.ceil(math.sqrt(image.width * image.height / most_pixels))
        small = _reduced(image, factor)
        with suppress(Exception):  # the tags are unreadable, or give no orientation
            orientation = image.getexif()[ExifTags.Base.Orientation]
            small = small.transpose(Image.Transpose(_UPRIGHT[orientation]))
        return Bitmap(np.asarray(small), factor)


def pages_in(data: bytes) -> list[int]:
    """The indexes of the pages to read: all but thumbnails in a TIFF, else only the first."""
    from PIL import ExifTags, ImageSequence

    if not data.startswith((b"II", b"MM")):
        return [0]
    pages = []
    with _opened(data) as image:
        for page, frame in enumerate(ImageSequence.Iterator(image)):
            check_page_count(page + 1)
            is_thumbnail = frame.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1
            pages += [] if is_thumbnail else [page]
    return pages or [0]


def check_page_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise TangramError(
            msg("the file is over the limit of {limit} pages", limit=MAX_PAGES),
            msg("Save only the pages that have figures."),
            code=Code.OVER_LIMIT,
        )


def check_pixels(width: int, height: int, limit: int = MAX_PIXELS) -> None:
    if width * height > limit or max(width, height) > MAX_SIDE:
        raise _too_large(limit)


def _too_large(limit: int) -> TangramError:
    return TangramError(
        msg(
            "the picture is over the limit of {millions} million pixels, or {side:,} a side",
            millions=limit // 10**6,
            side=MAX_SIDE,
        ),
        msg("Save it smaller: 500 pixels across a figure is plenty."),
        code=Code.OVER_LIMIT,
    )


@contextmanager
def _opened(data: bytes) -> Iterator["Image"]:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            yield Image.open(io.BytesIO(data), formats=_formats(data))
    except TangramError:
        raise
    except (Image.DecompressionBombError, MemoryError):
        raise _too_large(MAX_PIXELS) from None
    except Exception:  # Pillow's decoders raise a dozen kinds of error at a damaged file
        raise TangramError(
            msg("this is not a picture that can be read: it may be damaged or cut short"),
            msg("Save it again, as PNG or JPEG."),
        ) from None


def _formats(data: bytes) -> tuple[str, ...]:
    if data[4:8] != b"ftyp":
        return ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "ICO")
    from pillow_heif import register_heif_opener

    # Each thread reserves memory of its own.
    register_heif_opener(decode_threads=1, thumbnails=False, depth_images=False, aux_images=False)
    return ("AVIF", "HEIF")


def _reduced(image: "Image", factor: int) -> "Image":
    from PIL import Image

    width, height = image.size
    size = max(1, width // factor), max(1, height // factor)
    if factor > 1 and (drafted := image.draft(None, size)):  # JPEG decodes at 1/2, 1/4 or 1/8
        scale = drafted[1][2] / width * factor
        box = 0, 0, min(image.width, size[0] * scale), min(image.height, size[1] * scale)
        return image.resize(size, Image.Resampling.BILINEAR, box).convert("RGBA")
    image.load()  # which turns a TIFF page upright
    white = _white_level(image)
    if factor == 1:
        return _in_colour(image, white)
    width, height = image.size
    mode = "RGBa" if image.has_transparency_data else "RGBA"
    small = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, _BAND * factor):
        band = image.crop((0, top, width, min(height, top + _BAND * factor)))
        small.paste(_in_colour(band, white).reduce(factor), (0, top // factor))
    return small


def _white_level(image: "Image") -> float:
    """The value that stands for white, in a grey picture of over 8 bits. Otherwise zero."""
    if image.mode.startswith("I;16"):
        return 2**16 - 1
    if image.mode not in ("I", "F"):
        return 0
    # A file of 32-bit integers or floats does not state its range, so take the usual one that fits.
    highest = float(np.nanmax(np.asarray(image)))
    return next((white for white in (1, 2**8 - 1, 2**16 - 1) if highest <= 1.5 * white), highest)


def _in_colour(image: "Image", white: float) -> "Image":
    from PIL import Image

    is_opaque = not image.has_transparency_data
    # Grey of more than 8 bits is scaled to 0–255 here, because Pillow would clip it.
    if white:
        levels = np.asarray(image)
        grey = np.nan_to_num(levels * np.float32(255 / white)).clip(0, 255).round()
        alpha = 255 * (levels != image.info.get("transparency", np.nan))
        image = Image.fromarray(np.dstack([grey, alpha]).astype(np.uint8))
    coloured = image.convert("RGBA")
    return coloured if is_opaque else coloured.convert("RGBa")
