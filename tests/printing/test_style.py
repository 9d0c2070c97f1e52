import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from tangram_tools.errors import TangramError
from tangram_tools.notation.lengths import read_card_size, read_length, read_offset
from tangram_tools.storage.style_toml import presets, read_style
from tests.printing.press import deck_of, labels, named, printed, render


@pytest.fixture
def style(tmp_path):
    def written(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_text(text, encoding)
        return tmp_path / "mine.toml"

    return written


@pytest.mark.parametrize("text", [3.175, "3.175", "3,175 mm", "0.3175cm", "1/8in", '1/8"', "⅛ IN"])
def test_a_length_is_in_millimetres_or_names_its_unit(text):
    assert read_length(text, 0, 10) == pytest.approx(3.175)


@pytest.mark.parametrize("text", ["2.5x3.5in", "2 1/2 x 3 1/2 in", "63.5 × 88.9", [63.5, "3.5in"]])
def test_a_size_is_two_lengths(text):
    assert read_card_size(text) == pytest.approx((63.5, 88.9))


@pytest.mark.parametrize("text", ["1.5,-2", "1,5; −2 mm", (1.5, -2), "0.15,-0.2cm"])
def test_an_offset_is_two_lengths(text):
    assert read_offset(text) == pytest.approx(1.5 - 2j)


@pytest.mark.parametrize("name", presets())
def test_each_preset_prints_without_a_warning(tmp_path, name):
    assert printed(deck_of(1), tmp_path, style=name).warnings == ()


def test_a_style_file_changes_only_what_it_names(tmp_path, style):
    path = style('[Card]\nsize = "Tarot"\n[palette]\nred = "#c00"', "utf-16")
    mine, usual = read_style(path), read_style()
    assert (mine.card, mine.palette["red"]) == ((69.85, 120.65), "#CC0000")
    assert (mine.palette["blue"], mine.border) == (usual.palette["blue"], usual.border)
    printed(deck_of(1), tmp_path, style=path)
    assert "#CC0000" in (tmp_path / "sheet-01-white.svg").read_text("utf-8")


def test_a_style_can_leave_the_names_off(tmp_path, style):
    printed(deck_of(1, named("cat")), tmp_path, style=style("[layout]\nnames = false"))
    shown = labels((tmp_path / "sheet-01-black.svg").read_bytes())
    assert "1" in shown
    assert "cat" not in shown


@pytest.mark.parametrize(
    ("colour", "warning"),
    [("#FFFF00", "hides white figures: its contrast is 1.07:1"), ("#000080", "black figures: its")],
)
def test_a_colour_that_hides_figures_is_reported(tmp_path, style, colour, warning):
    path = style(f'[palette]\norange = "{colour}"')
    [reported] = printed(deck_of(1), tmp_path, style=path).warnings
    assert warning in reported


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 4", "in format 4"),
        ("", "is empty"),
        ("format = 3\n# nothing yet\n[palette]", "is empty"),
        ("[inks]\nred = [0, 120, 0, 0]", r'\[inks\], "red": .* not four percents'),
        ("[edition]\nmotto = 'Hi'", r'\[edition\]: there is no key "motto"'),
        ("[pallete]", 'no key "pallete"'),
        ("palette = 3", r"\[palette\].*not a table"),
        ('[palette]\nyellow = "#FF0"', r'\[palette\]: there is no key "yellow"'),
        ('[palette]\nred = "url(#x)"', '"red".*not a colour'),
        ("[layout]\nborder = nan", '"border".*not a length'),
        ("[layout]\nborder = 1", "from 2 to 30 mm"),
        ('[layout]\nnames = "maybe"', "true or false"),
        ("[card]\nsize = [60]", '"size": there is no size'),
        ('base = "mine"', "no base style.*bright, classic"),
        ('[layout]\ndesign = "round"', '"design".*mosaic, grid'),
        ('[palette]\npieces = ["#FFF", "pink"]', '"pieces": "pink" is not a colour'),
        ('[symbols]\nred = "star"', "orange and red both have the star"),
        ('[symbols]\nred = "spade"', '"red": there is no symbol'),
        ('[names]\nred = ["pink"]', '"red" is not text'),
        ('[lettering]\nfont = "Arial"', '"font": there is no font file.*Arial'),
        ('[card]\nlogo = "mine.toml"', "not a picture"),
        ('[card]\nlogo = "gone.png"', r"gone\.png: the file cannot be read"),
        ("[card", "not valid TOML"),
    ],
)
def test_a_bad_style_file_is_named_with_its_fault(style, text, message):
    with pytest.raises(TangramError, match=rf"(?s)mine\.toml.*{message}"):
        read_style(style(text))


def test_a_style_file_of_format_2_opens_whole():
    read = read_style(Path(__file__).parent.parent / "storage/released/format-2/style.toml")
    assert (read.design, read.palette["red"], read.piece_colours) == (
        "mosaic",
        "#FF9EDB",
        ("#F5503F", "#2D7FF0"),
    )
    assert (read.colour_names["red"]["fr"], read.symbols["red"]) == ("rose", "crown")
    assert (read.font, read.headings) == (("fredoka",), ())


def test_a_style_can_start_from_another_preset(style):
    mine, kids = read_style(style('base = "Kids"\n[layout]\nline = 0.5')), read_style("kids")
    assert mine == replace(kids, line=0.5)


def test_a_pink_is_called_pink_and_has_its_own_symbol_throughout_the_kit(tmp_path, style):
    path = style(
        'base = "bright"\n[palette]\nred = "#FF9EDB"\n[symbols]\nred = "Crown"\n'
        '[names]\nred = { en = "pink", FR = "rose" }\nblue = "sky"'
    )
    for lang, pink, red in (("en", "pink", "red"), ("fr", "rose", "rouge")):
        printed(deck_of(1, named("x")), tmp_path / lang, style=path, kit=True, lang=lang)
        text = " ".join(
            page.extract_text() for page in PdfReader(tmp_path / lang / "game.pdf").pages
        )
        assert {pink, "sky", red} & set(re.findall(r"\w+", text.lower())) == {pink, "sky"}
    data = (tmp_path / "en/game.pdf").read_bytes()
    assert (b"/crown" in data, b"/heart" in data) == (True, False)


@pytest.mark.parametrize("base", ["bright", "classic"])
def test_a_styles_font_and_logo_are_found_beside_it_and_used(tmp_path, style, base):
    shutil.copy(Path(__file__).parent.parent / "drawing/bars.ttf", tmp_path)
    Image.new("RGB", (2000, 1500), "#00FF00").save(tmp_path / "school.png")
    path = style(f'base = "{base}"\n[card]\nlogo = "school.png"\n[lettering]\nfont = "bars.ttf"')
    deck = deck_of(1, named("猫 ببب"), title="猫")
    assert printed(deck, tmp_path / "out", style=path, kit=True, worksheet=True).warnings == ()
    for page in (0, 1):
        logo = (render(tmp_path / "out/cards.pdf", page, 4) == (0, 255, 0)).all(axis=2)
        assert 12 < logo.sum() / 4**2 < 40
