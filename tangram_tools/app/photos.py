"""Show a user what was made out in a picture that could not be read."""

import io

from PIL import Image

from tangram_tools.drawing.tiles import Photo
from tangram_tools.notation.lengths import Size
from tangram_tools.storage.found import Unreadable
from tangram_tools.storage.logo import Picture

_LARGEST = (800, 800)
"""Pixels: about those of a tile that is drawn alone."""


def photo_tiles(unread: Unreadable) -> list[Photo]:
    """One, or none if the file is no picture."""
    if not unread.picture:
        return []
    image, png = Image.open(io.BytesIO(unread.picture)).convert("RGBA"), io.BytesIO()
    image.thumbnail(_LARGEST)
    image.save(png, "PNG")
    return [Photo(f"{unread.name}: what was found", Picture(png.getvalue(), Size(*image.size)))]
