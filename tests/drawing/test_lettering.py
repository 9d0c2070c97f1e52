"""`bars.ttf` was made for these tests. Each glyph is a bar, whose height tells which it is."""

import re
from pathlib import Path

import pytest

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.lettering import Font, Weight, plain
from tangram_tools.drawing.typeface import Typeface
from tangram_tools.drawing.warnings import drawing_warnings
from tangram_tools.errors import TangramError
from tangram_tools.notation.lengths import Size

BARS = Path(__file__).parent / "bars.ttf"
HEIGHTS = {100: "ب", 200: "بـ", 300: "ـبـ", 400: "ـب", 500: "ا", 600: "猫"}


def from_left(text):
    """The bars, and "·" for each letter of another font."""
    line = Font(1, typeface=Typeface((BARS,))).shaped(plain(text))
    assert line.lacking == ""
    found = (re.fullmatch(r"M50 0L50 -(\d+)L450 -\1L450 0.*", glyph.path) for glyph in line.glyphs)
    return [HEIGHTS[int(bar[1])] if bar else "·" for bar in found]


def test_pairs_are_kerned_unless_the_typeface_says_not():
    kerned, loose = Font(10), Font(10, typeface=Typeface(kerned=False))
    apart = kerned.width("T") + kerned.width("o")
    assert loose.width("To") == pytest.approx(apart)
    assert kerned.width("To") < apart - 0.3


def test_arabic_is_joined_and_runs_from_the_right():
    assert from_left("ببب") == ["ـب", "ـبـ", "بـ"]


def test_a_non_joiner_keeps_letters_apart():
    assert from_left("ب\u200cب") == ["ب", "ب"]


def test_a_number_in_arabic_lies_to_its_left_and_keeps_its_order():
    assert from_left("اب 12") == ["·", "·", "ب", "ا"]
    font = Font(1, typeface=Typeface((BARS,)))
    digits = [glyph.key for glyph in font.shaped("12").glyphs]
    assert [glyph.key for glyph in font.shaped("اب 12").glyphs[:2]] == digits


def test_letters_that_one_font_lacks_come_from_the_next():
    assert from_left("a猫b") == ["·", "猫", "·"]
    assert Font(1).shaped("a猫b").lacking == "猫"


def test_a_word_is_set_in_one_font_if_any_has_all_its_letters():
    rounded = Font(1, weight=Weight.BLACK, typeface=Typeface(headings=("fredoka",)))
    usual = Font(1, weight=Weight.BLACK)
    assert rounded.shaped("kot") != usual.shaped("kot")
    assert rounded.shaped("koń") == usual.shaped("koń")


def test_a_missing_letter_in_any_picture_is_reported_once():
    with drawing_warnings() as warnings:
        for name in ("猫", "cat", "猫"):
            Canvas(Size(10, 10)).text(name, 0j, Font(1))
    [warning] = warnings
    assert "U+732B" in warning


def test_a_file_that_is_no_font_is_named():
    with pytest.raises(TangramError, match=r"test_lettering\.py: this is not a font"):
        Font(1, typeface=Typeface((Path(__file__),))).width("a")
