"""Pictures as pages: those of a TIFF file, and the scanned ones of a PDF."""

from functools import partial

import numpy as np

from tangram_tools.figures.found import Found
from tangram_tools.importers.pages import figures_by_page
from tangram_tools.importers.picture import reader
from tangram_tools.importers.picture.pixels import Pixels, decode_picture, pages_in
from tangram_tools.pieces.piece_set import PieceSet

_INK = 40
"""Levels, of 255, by which ink differs from paper, at least."""
_DUST = 0.0005
"""A page with less than this share of ink is blank."""


def read(data: bytes, stem: str, split: bool, piece_set: PieceSet) -> list[Found]:
    def figures_on(page: int, name: str) -> list[Found]:
        return figures_on_page(*decode_picture(data, page=page), name, split, piece_set)

    pages = pages_in(data)
    if pages == [0]:
        return reader.read(data, stem, split, piece_set)
    return figures_by_page([partial(figures_on, page) for page in pages], stem)


def figures_on_page(
    pixels: Pixels, factor: int, name: str, split: bool, piece_set: PieceSet
) -> list[Found]:
    sample = pixels[::4, ::4].astype(int)
    if (np.abs(sample - np.median(sample, axis=(0, 1))).max(axis=2) > _INK).mean() < _DUST:
        return []
    return reader.read_pixels(pixels, factor, name, split, piece_set)
