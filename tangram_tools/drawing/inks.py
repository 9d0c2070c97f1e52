"""The amounts of cyan, magenta, yellow and black ink with which a press prints each colour."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tangram_tools.game.style import Cmyk

if TYPE_CHECKING:
    from PIL import Image

_NEARLY_GREY = 0.1
"""A colour whose red, green and blue differ by less than this share is printed in black ink alone.
Grey lines and small letters blur if they are made of four inks that do not quite register."""
_MOST_INK = 240
"""The limit on the four inks together, in percent. More ink than this may not dry on card."""


class Inks(NamedTuple):
    chosen: Mapping[str, Cmyk]
    """The ink values set for particular colours. Others are converted by an approximate formula."""

    def of(self, colour: str) -> Cmyk:
        if colour in self.chosen:
            return self.chosen[colour]
        cyan, magenta, yellow, black = _separated(np.array(list(bytes.fromhex(colour[1:])))).round()
        return Cmyk(cyan, magenta, yellow, black)

    def of_pixels(self, image: "Image.Image", background: str) -> bytes:
        """Convert an RGBA picture, laid over `background`, to four CMYK bytes for each pixel."""
        pixels = np.asarray(image)
        opacity = pixels[..., 3:] / 255
        percents = opacity * _separated(pixels[..., :3]) + (1 - opacity) * self.of(background)
        return bytes((percents * 255 / 100).round().astype(np.uint8).tobytes())


def _separated(rgb: NDArray[np.integer]) -> NDArray[np.float64]:
    """Convert RGB bytes, along the array's last axis, to CMYK percentages."""
    absorbed = 1 - rgb / 255
    black = absorbed.min(axis=-1, keepdims=True)
    colours = (absorbed - black) / np.maximum(1 - black, 1e-9)
    is_grey = np.ptp(absorbed, axis=-1, keepdims=True) < _NEARLY_GREY
    black = np.where(is_grey, absorbed.mean(axis=-1, keepdims=True), black)
    room = (_MOST_INK / 100 - black) / np.maximum(colours.sum(axis=-1, keepdims=True), 1e-9)
    shares = np.concatenate([colours * np.minimum(room, 1) * ~is_grey, black], axis=-1)
    return np.asarray(100 * shares)
