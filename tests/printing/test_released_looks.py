"""A lost card can be reprinted: the first release's styles still look as they did, but for kerning.

The pictures in `released/` are that release's own output. They are never to be made again.
"""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tangram_tools import PrintOptions, read_deck
from tangram_tools.printing.order import make_order
from tests.printing.press import deck_of, printed, render

RELEASED = Path(__file__).parent / "released"
DECK = Path(__file__).parent.parent / "storage/released/format-1/deck.toml"
PAPER = "115x155"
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
    printed(deck, folder, paper=PAPER, cards=[deck.cards[0].number], **options)
    return np.hstack([render(folder / "cards.pdf", page, 5, (8, 10, 8, 10)) for page in (0, 1)])


@pytest.mark.parametrize("look", LOOKS)
def test_a_released_style_prints_as_it_did(tmp_path, look):
    with Image.open(RELEASED / f"{look}.png") as picture:
        apart = np.abs(both_sides(tmp_path, LOOKS[look]) - np.asarray(picture, int))
    layout = make_order(deck_of(1), PrintOptions(paper=PAPER, **LOOKS[look])).layout
    front, back = np.hsplit(apart, 2)
    back = back[::-1, ::-1] if layout.tumbles else back
    for side, card in ((front, layout.fronts[0]), (back, layout.behind(layout.fronts[0]))):
        words = card.grid(2, 3)[0].moved(-8 - 10j)  # the first of six cells has them all
        side[: int(5 * words.bottom), int(5 * words.left) : int(5 * words.right)] = 0
    assert apart.mean() < 0.1
    assert apart.max() < 64  # an edge that moves by a twentieth of a millimetre
