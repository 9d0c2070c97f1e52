"""The picture that a style puts on its cards."""

import io
from typing import NamedTuple

from tangram_tools.errors import TangramError
from tangram_tools.notation.lengths import Size

MAX_PIXELS = 600
"""Along each side. A larger picture is reduced: this is 300 dpi for a logo 50 mm wide."""


class Picture(NamedTuple):
    png: bytes
    """With an alpha channel."""
    size: Size
    """In pixels."""


def decode_logo(data: bytes) -> Picture:
    from PIL import Image, ImageOps

    try:
        picture = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise TangramError(
            "this is not a picture that can be read", "Save it as PNG or JPEG."
        ) from None
    picture.thumbnail((MAX_PIXELS, MAX_PIXELS))
    picture.save(stream := io.BytesIO(), "PNG")
    return Picture(stream.getvalue(), Size(*picture.size))
