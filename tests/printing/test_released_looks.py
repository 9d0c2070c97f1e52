"""A lost card can be reprinted: the first release's styles still look as they did, but for kerning.

The pictures in `released/` are that release's own output. They are never to be made again.
"""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tangram_tools import read_deck
from tangram_tools.storage.style_toml import read_style
from tests.printing.press import printed, render

RELEASED = Path(__file__).parent / "released"
DECK = Path(__file__).parent.parent / "storage/released/format-1/deck.toml"
LOOKS = {
    "classic": {"style": "classic"},
    "light": {"style": "light", "lang": "fr"},
    "junior": {"style": "junior"},
    "classic-saver": {"style": "classic", "ink": "saver"},
    "mine": {"style": RELEASED / "mine.toml"},
}


def both_sides(folder, options):
    """The first card, with its bleed and its cut lines."""
    deck = read_deck(DECK)
    printed(deck, folder, paper="115x155", cards=[deck.cards[0].number], **options)
    return np.hstack([render(folder / "cards.pdf", page, 5, (8, 10, 8, 10)) for page in (0, 1)])


@pytest.mark.parametrize("look", LOOKS)
def test_a_released_style_prints_as_it_did(tmp_path, look):
    with Image.open(RELEASED / f"{look}.png") as picture:
        apart = np.abs(both_sides(tmp_path, LOOKS[look]) - np.asarray(picture, int))
    card = read_style(LOOKS[look]["style"]).card
    for side in np.hsplit(apart, 2):  # the first of six cells has all the words
        side[: round(len(side) / 2 - 5 * card.height / 6) + 5, : side.shape[1] // 2] = 0
    assert apart.mean() < 0.1
    assert apart.max() < 64  # an edge that moves by a twentieth of a millimetre
