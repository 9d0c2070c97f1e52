import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageFilter
from pypdf import PdfReader

from tangram_tools.errors import TangramError
from tests.printing.press import (
    card_ids,
    contents,
    dark,
    deck_of,
    extent,
    labels,
    page_sizes,
    printed,
    render,
    runs,
)


def test_plain_printing_writes_the_sheets_and_one_pdf(tmp_path):
    report = printed(deck_of(10), tmp_path)
    sheets = {f"sheet-0{n}-{side}.svg" for n in (1, 2) for side in ("white", "black")}
    assert (
        set(contents(tmp_path))
        == {path.name for path in report.files}
        == {*sheets, "cards.pdf", "printed-deck.toml"}
    )
    assert report.warnings == ()
    svg = ElementTree.parse(tmp_path / "sheet-01-black.svg").getroot()
    assert [svg.get(key) for key in ("width", "height", "viewBox")] == [
        "210mm",
        "297mm",
        "0 0 210 297",
    ]
    assert card_ids(tmp_path / "sheet-01-black.svg") == [f"card-{n}" for n in range(1, 10)]
    assert card_ids(tmp_path / "sheet-02-white.svg") == ["card-10"]


@pytest.mark.parametrize(
    ("paper", "page", "fit"),
    [
        ("a4", (210, 297), 9),
        ("Letter", (215.9, 279.4), 9),
        ("legal", (355.6, 215.9), 10),
        ("a3", (420, 297), 18),
        ("4x6in", (152.4, 101.6), 2),
    ],
)
def test_the_page_is_turned_the_way_that_fits_more_cards(tmp_path, paper, page, fit):
    printed(deck_of(fit + 1), tmp_path, paper=paper, side="white")
    assert page_sizes(tmp_path / "cards.pdf") == [pytest.approx(page, abs=0.01)] * 2
    assert len(card_ids(tmp_path / "sheet-01-white.svg")) == fit


@pytest.mark.parametrize(
    ("card", "size"),
    [
        ("poker", (63.5, 88.9)),
        ("bridge", (57.15, 88.9)),
        ("tarot", (69.85, 120.65)),
        ("square", (70, 70)),
        ("large", (88.9, 127)),
        ("2.5x3in", (63.5, 76.2)),
    ],
)
def test_a_card_measures_its_true_size_in_the_pdf(tmp_path, card, size):
    printed(deck_of(1), tmp_path, paper="115x155", card=card, bleed=0, style="classic")
    back = render(tmp_path / "cards.pdf", 1, 25)
    border = (back[..., 0] == 0x1C) & (back[..., 2] == 0x41)
    assert extent(border, 25) == pytest.approx(size, abs=0.1)


@pytest.mark.parametrize("page", [0, 1])
def test_the_ruler_shows_the_scale(tmp_path, page):
    printed(deck_of(1), tmp_path)
    strip = dark(render(tmp_path / "cards.pdf", page, 40, crop=(0, 5.7, 154.2, 291)))
    ticks = np.array([sum(run) / 2 / 40 for run in runs(strip.any(axis=0))])
    assert ticks - ticks[0] == pytest.approx(np.arange(51), abs=0.05)


@pytest.mark.parametrize(
    ("options", "duplex"),
    [
        ({}, "/DuplexFlipLongEdge"),
        ({"duplex": "short"}, "/DuplexFlipShortEdge"),
        ({"duplex": "manual"}, "/Simplex"),
        ({"side": "black"}, "/Simplex"),
    ],
)
def test_the_pdf_asks_not_to_be_scaled(tmp_path, options, duplex):
    printed(deck_of(1), tmp_path, **options)
    preferences = PdfReader(tmp_path / "cards.pdf").root_object["/ViewerPreferences"]
    assert (preferences["/PrintScaling"], preferences["/Duplex"]) == ("/None", duplex)


def test_the_footer_says_how_to_print_and_which_sheet_it_is(tmp_path):
    printed(deck_of(10, title="Class 4"), tmp_path, duplex="short")
    assert labels((tmp_path / "sheet-02-black.svg").read_bytes())[-2:] == [
        "50 mm · Print at 100% · Flip on the short edge · Sheet 2 of 2, black side",
        "Class 4",
    ]


@pytest.mark.parametrize("options", [{"paper": "a4"}, {"paper": "letter"}, {"margin": 12}])
@pytest.mark.parametrize("offset", [(0, 0), (4, 3.5)])
def test_the_footer_is_clear_of_the_dead_margin_and_the_cards(tmp_path, options, offset):
    printed(deck_of(9), tmp_path, back_offset=offset, **options)
    svg = ElementTree.parse(tmp_path / "sheet-01-black.svg").getroot()
    _, cards, footer = svg

    def ink_without(part):
        part.set("display", "none")
        ink = np.asarray(svg_picture(ElementTree.tostring(svg, "unicode"), 4))[..., 1] < 200
        part.attrib.pop("display")
        return ink

    footer_ink, card_ink = ink_without(cards), ink_without(footer)
    edge = 4 * options.get("margin", 5) - 1
    assert footer_ink.sum() == footer_ink[edge:-edge, edge:-edge].sum() > 0
    assert not (footer_ink & card_ink).any()


def svg_picture(svg, density):
    png = resvg_py.svg_to_bytes(
        svg_string=svg, dpi=density * 25.4, background="white", skip_system_fonts=True
    )
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")


@pytest.mark.parametrize("ink", ["full", "saver"])
def test_svg_and_pdf_look_the_same_in_two_renderers_without_fonts(tmp_path, ink):
    printed(deck_of(4), tmp_path, ink=ink)
    assert b"/BaseFont" not in (tmp_path / "cards.pdf").read_bytes()

    def softened(picture):
        return np.asarray(picture.crop((0, 0, 1260, 1782)).filter(ImageFilter.BoxBlur(2)), int)

    for page, side in enumerate(("white", "black")):
        svg = (tmp_path / f"sheet-01-{side}.svg").read_text("utf-8")
        assert "<text" not in svg
        from_pdf = Image.fromarray(render(tmp_path / "cards.pdf", page, 6))
        apart = np.abs(softened(svg_picture(svg, 6)) - softened(from_pdf))
        assert apart.mean() < 1
        assert apart.max() < 80


def test_one_side_alone_has_no_other_pages(tmp_path):
    printed(deck_of(10), tmp_path, side="black")
    assert set(contents(tmp_path)) == {
        "sheet-01-black.svg",
        "sheet-02-black.svg",
        "cards.pdf",
        "printed-deck.toml",
    }
    assert len(page_sizes(tmp_path / "cards.pdf")) == 2


@pytest.mark.parametrize("cards", ["7,12-14", " 14 – 11, 7, 7,", [14, 12, 7], "7,12-99999999999"])
def test_chosen_cards_keep_their_numbers(tmp_path, cards):
    deck = deck_of(4)
    numbered = (replace(card, number=n) for card, n in zip(deck.cards, (3, 7, 12, 14), strict=True))
    printed(replace(deck, cards=tuple(numbered)), tmp_path, cards=cards)
    assert card_ids(tmp_path / "sheet-01-white.svg") == ["card-7", "card-12", "card-14"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paper": "b7"}, "‹paper›: there is no size.*\n.*a4, letter, a3, legal"),
        ({"paper": "80x100"}, "63.5 × 88.9 mm does not fit on paper of 80 × 100 mm.*73.5 × 113.1"),
        ({"paper": "1e9x1e9"}, "out of range"),
        ({"card": "-60x90"}, "‹card›: -60 mm is out of range"),
        ({"card": "nanx90"}, "not a length"),
        ({"card": "30x30"}, "leaves .* mm for a figure"),
        ({"margin": float("nan")}, '‹margin›: "nan" is not a length'),
        ({"margin": 90}, "does not fit"),
        ({"gap": -1}, "‹gap›: -1 mm is out of range"),
        ({"bleed": "3furlongs"}, "‹bleed›.*not a length"),
        ({"piece_size": 10**400}, "‹piece_size›.*not a length"),
        ({"thickness": 0}, "‹thickness›"),
        ({"players": 0}, "‹players›"),
        ({"duplex": "both"}, "long, short, manual, fold"),
        ({"duplex": "fold", "side": "white"}, "needs both sides"),
        ({"reverse_backs": True}, "‹duplex› manual"),
        ({"lang": "xx"}, "en, de, es, fr"),
        ({"ink": "eco"}, "full, saver"),
        ({"style": "fancy"}, "bright, classic, junior, kids, light"),
        ({"back_offset": "1,5,2"}, "not two lengths"),
        ({"back_offset": (0, 11)}, "-10 to 10 mm"),
        ({"back_offset": (0, 10), "paper": "letter"}, "off the paper"),
        ({"cards": "3"}, "no card 3"),
        ({"cards": "1-"}, "not a card's number"),
        ({"cards": []}, "not a card's number"),
        ({"kit": True, "paper": "148x210"}, "need larger paper than 148 × 210 mm"),
        ({"kit": True, "piece_size": 200}, "‹piece_size› 190 or less"),
        ({"kit": True, "card": "150x200"}, "the box .* unfolds to"),
        ({"worksheet": True, "piece_size": 300}, "no figure fits.*\nUse ‹piece_size›"),
        ({"parts": "cards,dice"}, '‹parts›: there is no part "dice"'),
        ({"parts": ""}, "‹parts›"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(TangramError, match=message):
        printed(deck_of(2), tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "warning"),
    [({"paper": "letter"}, "printer may not reach"), ({"duplex": "fold"}, "does nothing")],
)
def test_a_doubtful_back_offset_is_reported(tmp_path, options, warning):
    [reported] = printed(deck_of(1), tmp_path, back_offset="0,6", **options).warnings
    assert warning in reported
