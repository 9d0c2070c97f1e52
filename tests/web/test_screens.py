"""Each part of the workshop, driven in Chromium with real pointer events."""

import cmath
import io
import math
import shutil
from pathlib import Path
from threading import Event
from urllib.request import urlopen

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader
from selenium.webdriver import Keys

from tangram_tools import PrintOptions, check_deck, rate, read_deck, read_figures, write_figures
from tangram_tools.app.decks import fairness
from tangram_tools.app.printing import render_deck
from tangram_tools.geometry.contacts import widest_gap
from tangram_tools.geometry.likeness import difference
from tangram_tools.geometry.placement import Placement, at_origin, moved, same_dissection
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.progress import checkpoint
from tangram_tools.storage.library import library_figure
from tangram_tools.web.views import printing
from tests.web.running import Running

RELEASED = Path(__file__).parent.parent / "storage/released"
MARKUP = "</script><img src=x onerror=alert(1)>"
SQUARE = at_origin(CLASSIC.packing)


def test_design_lays_a_figure_that_the_commands_read(page, shop, folder):
    page.open(shop.address)
    for index, place in enumerate(moved(SQUARE, shift=-1 - 1j)):
        page.lay_piece(index, place, 0.05 + 0.04j)
    page.find("#level", f"Level {rate(library_figure('square')).level} ")
    page.find("#solutions", "1 solution")
    page.find(".alike", "The library has this figure: “square”")

    laid = page.pieces()
    page.drag_piece(2, 1.5)
    page.find(".verdict", "2 separate parts")
    page.click("#undo")
    assert page.pieces() == laid
    page.click("#save")
    page.find(".notice.bad", "The figure has no name. Type one")
    page.type("#name-en", MARKUP + Keys.ENTER)
    page.find(".saved")
    assert page.all(".notice.bad") == []
    [saved] = read_figures(folder)
    assert saved.name == MARKUP
    assert same_dissection(saved.solution, SQUARE, 1e-5)


def test_design_obeys_the_keyboard_the_knob_and_the_key_to_go_free(page, shop):
    page.open(shop.address)
    start = page.pieces()
    page.select_piece(0)
    page.keys("r", "r", *[Keys.RIGHT] * 20)
    turned = page.pieces()[0]
    assert (turned[1] - turned[0]) / (start[0][1] - start[0][0]) == pytest.approx(-1j, abs=1e-3)
    assert Placement("", turned).centre - Placement("", start[0]).centre == pytest.approx(4, 1e-3)

    centre = page.on_screen(Placement("", turned).centre)
    knob = page.middle(page.find(".knob .target"))
    page.touch(knob, knob + 12, centre + (knob - centre) * cmath.rect(1, math.radians(-33)))
    tilted = page.pieces()[0]
    tilt = cmath.phase((tilted[1] - tilted[0]) / (turned[1] - turned[0]))
    assert math.degrees(tilt) == pytest.approx(30, abs=0.1)
    page.keys(Keys.CONTROL, "z")

    gaps = []
    for holding in (Keys.SHIFT, None):
        corner = min(start[4], key=lambda c: (round(c.real, 2), c.imag))
        beside = max(turned, key=lambda c: (round(c.real, 2), c.imag)) + 0.1 - corner
        page.drag_piece(4, beside, holding)
        gaps.append(widest_gap(turned, page.pieces()[4])[0])
        page.keys(Keys.CONTROL, "z")
    assert gaps == [pytest.approx(0.1, abs=0.04), pytest.approx(0, abs=1e-3)]


def test_unsaved_work_survives_a_reload_a_stopped_server_and_a_new_port(page, folder):
    with Running(folder) as first:
        page.open(first.address)
        page.drag_piece(0, 4)
        page.type("#name-en", "half done")
        laid = page.pieces()
        page.browser.refresh()
        assert page.pieces() == laid
        page.type("#theme", "pets")
        draft = folder / ".workshop/draft.json"
        page.until(lambda: draft.exists() and "pets" in draft.read_text())
    page.click("#save")
    page.find(".notice.bad", "Start the workshop again")
    with Running(folder) as second:
        page.open(second.address)
        assert page.pieces() == laid
        assert page.find("#name-en").get_property("value") == "half done"


def test_a_draft_of_the_released_format_opens(page, shop, folder):
    (folder / ".workshop").mkdir()
    shutil.copy(RELEASED / "format-2/workshop-draft.json", folder / ".workshop/draft.json")
    page.open(shop.address)
    page.click("#save")
    page.find(".saved", "my-fox.toml")
    assert read_figures(folder)[0].theme == "animals"


def test_bring_in_offers_figures_like_a_drawing_that_is_no_tangram(page, shop, folder, tmp_path):
    picture = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(picture).ellipse((40, 80, 280, 220), "teal")
    ImageDraw.Draw(picture).polygon([(260, 150), (370, 70), (370, 230)], "teal")
    picture.save(tmp_path / "fish.png")
    page.open(f"{shop.address}#bring")
    page.find(".zone")
    page.all("[type=file]")[0].send_keys(str(tmp_path / "fish.png"))
    page.click(".offer", "Idea 2")
    page.find(".board .backdrop")
    page.click("#save")
    page.find(".saved", "fish.toml")
    [saved] = read_figures(folder)
    assert saved.solution
    left, bottom, right, top = saved.outline.shape.bounds
    assert right - left > top - bottom


def test_bring_in_reads_a_pasted_drawing_and_tells_of_a_dropped_file_that_is_none(page, shop):
    def hand_over(event, name, content):
        script = """const carried = new DataTransfer(), [event, name, content] = arguments;
            carried.items.add(new File([content], name));
            dispatchEvent(event === "paste" ? new ClipboardEvent(event, { clipboardData: carried })
                : new DragEvent(event, { dataTransfer: carried }))"""
        page.browser.execute_script(script, event, name, content)

    page.open(shop.address)
    page.find(".piece")
    hand_over("drop", "empty.png", "")
    page.find(".fault", "The file is empty. Save the figure again.")
    drawing = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M10 10H90V50H10Z"/></svg>'
    hand_over("paste", "brick.svg", drawing)
    page.find(".overlay image")
    page.click(".offer", "brick")
    page.find(".alike", "rectangle")


def test_library_finds_figures_undoes_a_deletion_and_overwrites_nothing(page, shop, folder):
    write_figures([library_figure("fox").labelled({"en": MARKUP}, ())], folder / "mine.toml")
    content = (folder / "mine.toml").read_bytes()
    page.open(f"{shop.address}#library")
    page.click(".tile", MARKUP)
    page.click("#delete")
    page.click("#bin")
    assert not (folder / "mine.toml").exists()
    page.click("dialog button", "Put back")
    page.find(".tile", MARKUP)
    assert (folder / "mine.toml").read_bytes() == content

    page.choose("#page-language", "fr")
    page.find("html[lang=fr] .tile")
    page.choose("#by-theme", "animals")
    page.type("#search", "ELEPHANT")
    found = [tile.text for tile in page.all(".tile")]
    assert found[0] == "éléphant"
    assert all("éléphant" in name for name in found)
    page.click(".tile")
    page.click("#edit")
    page.type("#name-fr", "Babar")
    page.click("#save")
    page.find(".saved", "babar.toml")
    [saved] = read_figures(folder / "babar.toml")
    assert difference(saved.outline, library_figure("elephant").outline) < 0.01

    (folder / "babar.toml").write_bytes(content)  # as another program might
    page.type("#theme", "rois")
    page.click("#save")
    page.click("#yes")
    page.find(".saved", "babar-2.toml")
    assert (folder / "babar.toml").read_bytes() == content


def test_deck_is_composed_rearranged_and_rebalanced(page, shop, folder):
    def drag(source, target):
        before = file.read_bytes()
        start, end = (page.middle(page.find(each)) for each in (source, target))
        shown = page.find(".spot")
        page.touch(start, start + 12, end)
        page.until(lambda: file.read_bytes() != before and shown not in page.all(".spot"))
        return read_deck(file)

    page.open(f"{shop.address}#deck")
    page.click("#new-deck")
    page.type("#cards", "4")
    page.click("#compose")
    page.until(lambda: len(page.all(".card")) == 4)
    first = read_deck(file := folder / "my-deck.toml")
    assert check_deck(first) == []

    deck = drag("#at-1-green", "#at-2-purple")
    assert deck.cell(2, "purple").figure.name == first.cell(1, "green").figure.name
    page.find("#fairness", "unfair")
    page.find("#spread", f"{fairness(deck).spread:g} points")
    page.click("#undo")
    page.find("#fairness", "are even")
    assert read_deck(file) == first

    page.type("#search", "square")
    deck = drag(".drawer .tile", "#at-3-purple")
    assert deck.cell(3, "purple").figure.name == "square"
    page.click("#at-4-red")
    page.click("#pin")
    page.find("#at-4-red .icon")
    page.click("#rebalance")
    page.find(".notice", "moved")
    balanced = read_deck(file)
    assert fairness(balanced).spread <= fairness(deck).spread
    for place in ((3, "purple"), (4, "red")):
        assert balanced.cell(*place).figure == deck.cell(*place).figure


def test_print_shows_and_gives_the_pages_of_the_command(page, shop, folder):
    file = shop.result("deck/compose", title="Ours", cards=2, include=[])["file"]
    page.open(f"{shop.address}#print")
    page.choose("#paper", "a3")
    page.choose("#style", "kids")
    page.choose("#language", "fr")
    page.click("#kit")
    with urlopen(page.find("a[download]", "game.pdf").get_property("href")) as download:
        content = download.read()
    options = PrintOptions(paper="a3", style="kids", lang="fr", kit=True)
    assert content == render_deck(read_deck(folder / file), options).files["game.pdf"]
    assert len(page.all(".sheet")) == len(PdfReader(io.BytesIO(content)).pages)
    page.until(lambda: page.find(".sheet img").get_property("naturalWidth"))


def test_long_work_is_cancelled_from_the_page_and_can_be_tried_again(page, shop, monkeypatch):
    ended = Event()

    def endless(deck, options):
        try:
            while not ended.wait(0.01):
                checkpoint()
        finally:
            ended.set()

    with monkeypatch.context() as patch:
        patch.setattr(printing, "render_deck", endless)
        page.open(f"{shop.address}#print")
        page.click(".working button", "Cancel")
        page.until(ended.is_set)
    page.click("#again")
    page.find("a[download]", "cards.pdf")
