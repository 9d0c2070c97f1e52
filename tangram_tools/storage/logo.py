"""The picture that a style puts on its cards."""

import io
from pathlib import Path
from typing import NamedTuple

from tangram_tools.errors import TangramError, inside
from tangram_tools.notation.lengths import Size
from tangram_tools.storage.files import read_bytes

MAX_PIXELS = 600
"""Along each side. A larger picture is reduced: this is 300 dpi for a logo 50 mm wide."""


class Picture(NamedTuple):
    png: bytes
    """With an alpha channel."""
    size: Size
    """In pixels."""


def read_logo(path: Path) -> Picture:
    from PIL import Image, ImageOps

    with inside(str(path)):
        content = io.BytesIO(read_bytes(path))
        try:
            picture = ImageOps.exif_transpose(Image.open(content)).convert("RGBA")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            raise TangramError(
                "this is not a picture that can be read", "Save it as PNG or JPEG."
            ) from None
    picture.thumbnail((MAX_PIXELS, MAX_PIXELS))
    picture.save(stream := io.BytesIO(), "PNG")
    return Picture(stream.getvalue(), Size(*picture.size))
