"""Decode a picture into an upright array of modest size, within the limits."""

import io
import math
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from tangram_tools.errors import TangramError

Pixels = NDArray[np.uint8]
"""Rows from the top, of red, green, blue and alpha. Colour is multiplied by alpha, so that
transparency is one more colour."""

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
MAX_PIXELS = 70_000_000
"""A 600 dpi A4 scan has 35 million, and a phone's photo 12 to 64 million."""
MAX_WEBP_PIXELS = 36_000_000
"""WebP's decoder holds four copies of the picture."""
MAX_SIDE = 30_000
WORKING_PIXELS = 2_500_000
"""A larger picture is reduced to this, which leaves each of 50 figures 150 pixels across."""
_BAND = 64
"""Rows of the reduced picture that are made at a time, to spare memory."""


def decode_picture(data: bytes) -> tuple[Pixels, int]:
    """The pixels, and how many of the file's own pixels lie along the side of each."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decode(data)
    except TangramError:
        raise
    except (Image.DecompressionBombError, MemoryError):
        raise _too_large(MAX_PIXELS) from None
    except Exception:  # Pillow's decoders raise a dozen kinds of error at a damaged file
        raise TangramError("the picture is damaged or cut short", "Save it again.") from None


def _too_large(limit: int) -> TangramError:
    return TangramError(
        f"the picture is over the limit of {limit // 10**6} million pixels, or {MAX_SIDE:,} a side",
        "Save it smaller: 500 pixels across a figure is plenty.",
    )


def _decode(data: bytes) -> tuple[Pixels, int]:
    image = Image.open(io.BytesIO(data), formats=FORMATS)
    width, height = image.size
    limit = MAX_WEBP_PIXELS if image.format == "WEBP" else MAX_PIXELS
    if width * height > limit or max(width, height) > MAX_SIDE:
        raise _too_large(limit)
    factor = math.ceil(math.sqrt(width * height / WORKING_PIXELS))
    small = Image.new("RGBa", (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, _BAND * factor):
        band = image.crop((0, top, width, min(height, top + _BAND * factor)))
        small.paste(_in_colour(band).reduce(factor), (0, top // factor))
    small.info["exif"] = image.getexif().tobytes()
    return np.asarray(ImageOps.exif_transpose(small)), factor


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        levels = np.asarray(image)
        grey, opaque = levels >> 8, 255 * (levels != image.info.get("transparency", -1))
        image = Image.fromarray(np.dstack([grey, opaque]).astype(np.uint8))
    return image.convert("RGBA").convert("RGBa")
