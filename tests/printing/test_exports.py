import io
import os
import shutil

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tangram_tools.printing.exports import tabletop
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import make_order
from tests.printing.press import (
    POINTS_PER_MM,
    coloured,
    contents,
    dark,
    deck_of,
    difference,
    extent,
    figures,
    find_cards,
    named,
    page_sizes,
    printed,
    render,
)


def test_a_shop_gets_each_face_at_300_dpi_with_bleed(tmp_path):
    printed(deck_of(3), tmp_path, shop=True, cards="2-3")
    faces = [f"card-0{n}-{side}.png" for n in (2, 3) for side in ("white", "black")]
    assert set(contents(tmp_path / "shop")) == {
        *faces,
        *(f"{name}-card-{side}.png" for name in ("rules", "die") for side in ("front", "back")),
        "cut-pieces.svg",
        "faces.pdf",
        "box.pdf",
        "box-die-lines.pdf",
        "rules.pdf",
    }
    for name in faces:
        with Image.open(tmp_path / "shop" / name) as picture:
            assert picture.size == (825, 1125)
            assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
            pixels = np.asarray(picture).copy()
        pixels[74:-74, 74:-74] = pixels[0, 0]  # all but the bleed and the shop's safe margin
        assert (pixels == 255).all()
    assert page_sizes(tmp_path / "shop/faces.pdf") == [pytest.approx((69.85, 95.25), abs=0.01)] * 8
    trim = PdfReader(tmp_path / "shop/faces.pdf").pages[0].trimbox
    assert np.array([trim.width, trim.height]) / POINTS_PER_MM == pytest.approx([63.5, 88.9])


def test_the_tabletop_grids_match_and_leave_the_last_place_free(tmp_path):
    printed(deck_of(4), tmp_path, tabletop=True)
    grids = []
    for side in ("white", "black"):
        with Image.open(tmp_path / f"tabletop-01-3x2-4-cards-{side}.png") as picture:
            grids.append(find_cards(coloured(np.asarray(picture)), picture.width / (3 * 63.5)))
    places = [complex(63.5 * (n % 3 + 0.5), 88.9 * (n // 3 + 0.5)) for n in range(4)]
    for place, face, back in zip(places, *grids, strict=True):
        assert [face.centre, back.centre] == pytest.approx([place, place], abs=0.2)
        assert difference(face.cells, back.cells) < 0.05


def test_a_large_deck_is_split_to_the_simulators_limits(monkeypatch):
    monkeypatch.setattr(tabletop, "png", lambda page, dpi: round(max(page.size) * dpi / 25.4))
    files = tabletop.tabletop_files(make_order(deck_of(70, named("x")), PrintOptions()))
    assert files["tabletop-01-10x7-69-cards-white.png"] == 4096
    assert "tabletop-02-2x2-1-cards-black.png" in files


def test_worksheets_are_at_the_pieces_true_size_and_end_with_answers(tmp_path):
    deck = deck_of(1, *[f for f in figures() if max(f.outline.shape.bounds) < 6][:5])
    printed(deck, tmp_path, worksheet=True, piece_size=70)
    assert len(page_sizes(tmp_path / "worksheets.pdf")) == 6
    for page, cell in enumerate(deck.cards[0].cells[:3]):
        ink = dark(render(tmp_path / "worksheets.pdf", page, 20, crop=(25, 60, 25, 75)))
        true = np.array(cell.figure.outline.shape.bounds[2:]) * 70 / 8**0.5
        line = 0.4
        assert extent(ink, 20) == pytest.approx(true + line, abs=0.1)


def test_a_wide_figure_is_turned_on_an_upright_worksheet_rather_than_shrunk(tmp_path):
    wide = max(figures(), key=lambda f: f.outline.shape.bounds[2] / f.outline.shape.bounds[3])
    piece_size = 220 / wide.outline.shape.bounds[2] * 8**0.5
    printed(deck_of(1, wide), tmp_path, worksheet=True, piece_size=piece_size)
    ink = dark(render(tmp_path / "worksheets.pdf", 0, 10, crop=(0, 11, 0, 30)))
    assert {width < height for width, height in page_sizes(tmp_path / "worksheets.pdf")} == {True}
    assert extent(ink, 10)[1] == pytest.approx(220.4, abs=0.2)


@pytest.fixture
def browser(tmp_path):
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("chromium and chromedriver are not both on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --force-prefers-reduced-motion "
        "--window-size=1000,800"
    )
    for flag in (*flags.split(), f"--user-data-dir={tmp_path / 'profile'}"):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


def test_cards_flip_in_a_real_browser(tmp_path, browser):
    title = "</title><script>document.title = 'run'</script>"
    printed(deck_of(2, title=title), tmp_path / "out", preview=True)
    alone = shutil.move(tmp_path / "out/preview.html", tmp_path / "alone.html")
    browser.get(alone.as_uri())
    assert browser.title == title
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    cards = browser.find_elements("css selector", ".card")

    def look(card):
        return np.asarray(Image.open(io.BytesIO(card.screenshot_as_png)).convert("RGB"))

    def shows(*sides):
        def is_black(card):
            return (look(card).max(axis=2) < 10).mean() > 0.1

        expected = [side == "black" for side in sides]
        return WebDriverWait(browser, 30).until(lambda _: list(map(is_black, cards)) == expected)

    assert shows("white", "white")
    front = coloured(look(cards[0]))
    cards[0].click()
    assert shows("black", "white")
    assert difference(front, coloured(look(cards[0]))) < 0.05
    browser.find_element("id", "flip-all").click()
    assert shows("black", "black")
    cards[1].send_keys(" ")
    assert shows("black", "white")
