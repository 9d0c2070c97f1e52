"""Backs behind fronts, judged from the rendered PDF alone."""

from itertools import product

import numpy as np
import pytest

from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import make_order
from tests.printing.press import (
    coloured,
    deck_of,
    difference,
    find_cards,
    page_sizes,
    printed,
    render,
)

DENSITY = 5.5
"""Pixels to the mm: one pixel is less than the 0.2 mm allowed."""
PAPERS = ("a4", "letter", "a3", "legal", "230x260mm")
CARDS = ("poker", "bridge", "tarot", "square", "large", "95x65mm")
MODES = ("long", "short", "manual", "fold")


def faces_of_each_sheet(count, duplex, reverse_backs):
    if duplex == "fold":
        return [(page, page) for page in range(count)]
    if duplex == "manual":
        backs = range(count // 2, count)
        return list(enumerate(reversed(backs) if reverse_backs else backs))
    return [(page, page + 1) for page in range(0, count, 2)]


def against_the_light(pdf, duplex="long", reverse_backs=False):
    """Each front, with the back that the printer puts nearest behind it."""
    sizes = page_sizes(pdf)
    for front_page, back_page in faces_of_each_sheet(len(sizes), duplex, reverse_backs):
        front = coloured(render(pdf, front_page, DENSITY))
        if duplex == "fold":
            half = front.shape[1] // 2
            front, back = front[:, :half], np.fliplr(front)[:, :half]
        else:
            width, height = sizes[back_page]
            hinge_is_upright = (height > width) == (duplex != "short")
            turn = np.fliplr if hinge_is_upright else np.flipud
            back = turn(coloured(render(pdf, back_page, DENSITY)))
        fronts, backs = find_cards(front, DENSITY), find_cards(back, DENSITY)
        assert len(fronts) == len(backs) > 0
        for card in fronts:
            yield card, min(backs, key=lambda other: abs(other.centre - card.centre))


def assert_backs_behind_fronts(pdf, count, duplex="long", reverse_backs=False):
    pairs = list(against_the_light(pdf, duplex, reverse_backs))
    assert len(pairs) == count
    for front, back in pairs:
        assert abs(back.centre - front.centre) <= 0.2
        # A player who turns the card over sees the same figures, the same way up and round.
        assert difference(front.cells, np.fliplr(back.cells)) < 0.05


def job_cases():
    """Each paper and card in each mode, with each deck size in turn.

    The turn is staggered so that every paper, every card and every mode meets every deck size.
    """
    numbered = product(enumerate(PAPERS), enumerate(CARDS), enumerate(MODES))
    for (i, paper), (j, card), (k, duplex) in numbered:
        yield paper, card, duplex, ("one card", "full", "full plus one")[(i + j + k) % 3]


@pytest.mark.parametrize(("paper", "card", "duplex", "fill"), list(job_cases()))
def test_every_back_is_behind_its_own_front(tmp_path, paper, card, duplex, fill):
    options = {"paper": paper, "card": card, "duplex": duplex}
    full = make_order(deck_of(1), PrintOptions(**options)).layout.capacity
    count, sheets = {"one card": (1, 1), "full": (full, 1), "full plus one": (full + 1, 2)}[fill]
    printed(deck_of(count), tmp_path, **options)
    assert len(page_sizes(tmp_path / "cards.pdf")) == sheets * (1 if duplex == "fold" else 2)
    assert_backs_behind_fronts(tmp_path / "cards.pdf", count, duplex)


@pytest.mark.parametrize(("count", "pages"), [(1, 2), (9, 2), (10, 4), (18, 4)])
def test_the_last_sheet_is_whole_whether_part_filled_or_exactly_full(tmp_path, count, pages):
    printed(deck_of(count), tmp_path)
    assert len(page_sizes(tmp_path / "cards.pdf")) == pages
    assert_backs_behind_fronts(tmp_path / "cards.pdf", count)


def test_uneven_spare_room_leaves_backs_behind_fronts(tmp_path):
    printed(deck_of(7), tmp_path, paper="letter", margin="0.6in", gap=3.3, bleed=1)
    assert_backs_behind_fronts(tmp_path / "cards.pdf", 7)


def test_a_wide_bleed_covers_nothing_across_the_fold(tmp_path):
    printed(deck_of(1), tmp_path, duplex="fold", bleed=12)
    assert_backs_behind_fronts(tmp_path / "cards.pdf", 1, "fold")


def test_reversed_backs_come_last_first(tmp_path):
    printed(deck_of(10), tmp_path, duplex="manual", reverse_backs=True)
    assert_backs_behind_fronts(tmp_path / "cards.pdf", 10, "manual", reverse_backs=True)


def test_the_check_notices_a_card_with_another_cards_back(tmp_path):
    printed(deck_of(18), tmp_path, duplex="manual", reverse_backs=True)
    for front, back in against_the_light(tmp_path / "cards.pdf", "manual"):
        assert difference(front.cells, np.fliplr(back.cells)) > 0.05


def test_the_check_notices_the_wrong_flip_edge(tmp_path):
    printed(deck_of(9), tmp_path, duplex="short")
    with pytest.raises(AssertionError):
        assert_backs_behind_fronts(tmp_path / "cards.pdf", 9, "long")


@pytest.mark.parametrize(("duplex", "from_front"), [("long", -3.5 - 2j), ("short", 3.5 + 2j)])
def test_a_back_offset_moves_the_backs_right_and_down_their_page(tmp_path, duplex, from_front):
    printed(deck_of(2), tmp_path, duplex=duplex, back_offset=(3.5, -2))
    for front, back in against_the_light(tmp_path / "cards.pdf", duplex):
        assert back.centre - front.centre == pytest.approx(from_front, abs=0.2)
