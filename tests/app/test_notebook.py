import base64
import re
from dataclasses import replace

import pytest

import tangram_tools as tangram
from tests.examples import STRIP, named, outline


def pictures_in(value):
    return [base64.b64decode(each) for each in re.findall('base64,([^"]+)', value._repr_html_())]


@pytest.mark.parametrize(
    ("make", "pictures"),
    [
        (lambda: named("cat"), 1),
        (lambda: tangram.Figure("strip", outline(*STRIP)), 1),
        (lambda: tangram.solve("square", pieces="chie-no-ita"), 1),
        (lambda: replace(tangram.read_deck(), cards=tangram.read_deck().cards[:2]), 2),
    ],
    ids=["figure", "figure with no solution", "answer", "deck"],
)
def test_a_value_draws_itself_and_has_a_short_repr(make, pictures):
    value = make()
    assert [b"<svg" in each and b"<path" in each for each in pictures_in(value)] == [
        True
    ] * pictures
    assert len(repr(value)) < 80


def test_a_figures_name_stays_text():
    assert "<b>" not in replace(named("cat"), name="<b>cat")._repr_html_()
