from xml.etree import ElementTree

import pytest
from svgelements import Path as SvgPath

from tangram_tools.drawing.charts import plot_balance, plot_scores
from tangram_tools.drawing.plots import round_ticks
from tests.printing.press import deck_of, labels


def test_a_histograms_bars_stand_in_their_bins_at_heights_that_match_their_counts():
    svg = ElementTree.fromstring(plot_scores([1, 52, 53, 54, 100, 99], "svg"))
    *_, bars = (path for path in svg.iterfind("{*}path") if path.get("fill") != "none")
    boxes = [SvgPath(bar).bbox() for bar in SvgPath(bars.get("d")).as_subpaths()]
    heights = [bottom - top for _, top, _, bottom in boxes]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 3, 2], abs=0.01)
    first, middle, last = (box[0] for box in boxes)
    assert (middle - first) / (last - first) == pytest.approx(10 / 19, abs=0.01)


@pytest.mark.parametrize(
    ("span", "ticks"), [((0, 3), [0, 1, 2, 3]), ((0, 100), [0, 20, 40, 60, 80, 100]), ((0, 0), [0])]
)
def test_ticks_are_round_and_few(span, ticks):
    assert list(round_ticks(span, 6)) == ticks


@pytest.mark.parametrize(("cards", "last"), [(1, "1"), (200, "200")])
def test_a_deck_of_any_size_has_its_cards_numbered_sparingly(cards, last):
    shown = labels(plot_balance(deck_of(cards), "svg"))
    assert shown[shown.index("card") - 1] == last
    assert len(shown) < 40
