import io

import numpy as np
import pytest
import shapely
from PIL import Image

from tangram_tools.drawing.tiles import Tile, draw_tiles
from tangram_tools.errors import TangramError
from tangram_tools.storage.signed_files import picture_format
from tests.printing.press import figures, labels


def test_a_contact_sheet_captions_each_figure():
    tiles = [Tile(f"<{n}>", f.outline, f.solution) for n, f in enumerate(figures()[:3])]
    assert labels(draw_tiles(tiles, "svg")) == ["<0>", "<1>", "<2>"]


def test_a_png_shows_a_silhouette_or_its_trouble():
    outline = figures()[0].outline
    tiles = [Tile("", outline), Tile("", outline, trouble=shapely.box(0, 0, 1, 1))]
    with Image.open(io.BytesIO(draw_tiles(tiles, "png"))) as picture:
        left, right = np.hsplit(np.asarray(picture), 2)
    assert (left == (0, 0, 0)).all(axis=2).mean() > 0.03
    assert (right == (0xE0, 0, 0)).all(axis=2).any()


def test_other_kinds_of_picture_are_refused(tmp_path):
    with pytest.raises(TangramError, match="SVG or PNG"):
        picture_format(tmp_path / "figure.gif")
