import pytest

from tangram_tools.errors import TangramError
from tangram_tools.notation.lengths import read_card_size, read_length, read_offset
from tangram_tools.storage.style_toml import presets, read_style
from tests.printing.press import deck_of, labels, named, printed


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
        ("format = 3", "in format 3"),
        ("[pallete]", 'no key "pallete"'),
        ("palette = 3", r"\[palette\].*not a table"),
        ('[palette]\nyellow = "#FF0"', r'\[palette\]: there is no key "yellow"'),
        ('[palette]\nred = "url(#x)"', '"red".*not a colour'),
        ("[layout]\nborder = nan", '"border".*not a length'),
        ("[layout]\nborder = 1", "from 2 to 30 mm"),
        ('[layout]\nnames = "maybe"', "true or false"),
        ("[card]\nsize = [60]", '"size": there is no size'),
        ("[card", "not valid TOML"),
    ],
)
def test_a_bad_style_file_is_named_with_its_fault(style, text, message):
    with pytest.raises(TangramError, match=rf"(?s)mine\.toml.*{message}"):
        read_style(style(text))
