"""`bars.ttf` was made for these tests. Each glyph is a bar, whose height tells which it is."""

from pathlib import Path

import pytest

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.lettering import Font, Weight, plain
from tangram_tools.drawing.typeface import Typeface
from tangram_tools.errors import TangramError, collecting_notes
from tangram_tools.notation.lengths import Size

BARS = Path(__file__).parent / "bars.ttf"
HEIGHTS = {100: "ب", 200: "بـ", 300: "ـبـ", 400: "ـب", 500: "ا", 600: "猫"}
BARS_BY_TOP = {complex(50, -height): letter for height, letter in HEIGHTS.items()}


def from_left(text):
    """The bars, and "·" for each letter of another font."""
    line = Font(1, typeface=Typeface((BARS,))).shaped(plain(text))
    assert line.lacking == ""
    starts = (glyph.subpaths[0] for glyph in line.glyphs)
    tops = (first.segments[0] if first.start == 50 else None for first in starts)
    return [BARS_BY_TOP.get(top, "·") for top in tops]


def test_pairs_are_kerned():
    font = Font(10)
    assert font.width("To") < font.width("T") + font.width("o") - 0.3


def test_brackets_round_a_latin_word_in_hebrew_enclose_it():
    def keys(text):
        return [glyph.key for glyph in Font(1).shaped(text).glyphs]

    assert keys("חתול (cat) 2")[:6] == keys("2(cat)")
    assert keys("cat (חתול) 2") == keys("cat(חתול)2")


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
    with collecting_notes() as warnings:
        for name in ("猫", "cat", "猫"):
            Canvas(Size(10, 10)).text(name, 0j, Font(1))
    [warning] = warnings
    assert "U+732B" in warning


def test_a_file_that_is_no_font_is_named():
    with pytest.raises(TangramError, match=r"test_lettering\.py: this is not a font"):
        Font(1, typeface=Typeface((Path(__file__),))).width("a")
