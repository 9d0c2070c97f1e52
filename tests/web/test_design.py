"""The Design screen, driven in Chromium with real pointer events."""

import cmath
import json
import math
import shutil
from pathlib import Path
from threading import Event

import pytest
from PIL import Image
from selenium.webdriver import Keys

from tangram_tools import rate, read_deck, read_figures, write_figures
from tangram_tools.geometry.contacts import widest_gap
from tangram_tools.geometry.placement import Placement, at_origin, moved, same_dissection
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.storage.library import library_figure
from tangram_tools.web.views import design
from tests.web.running import Running, own_figure

RELEASED_DRAFT = Path(__file__).parent.parent / "storage/released/format-2/workshop-draft.json"
MARKUP = "</script><img src=x onerror=alert(1)>"
SQUARE = at_origin(CLASSIC.packing)


def edit(page, shop, name):
    page.open(f"{shop.address}#library?text={name}")
    page.click(".tile", name)
    page.click("#edit")
    page.find(".piece")


def test_a_figure_that_is_laid_by_hand_is_read_by_the_commands(page, shop, folder):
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


def test_pieces_obey_the_keyboard_the_knob_and_the_key_to_go_free(page, shop):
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


def test_two_tabs_that_go_on_from_one_draft_keep_both_with_their_undo_history(page, shop):
    page.open(shop.address)
    page.drag_piece(0, 4)
    shared = page.pieces()
    first = page.new_tab(shop.address)
    assert page.pieces() == shared
    page.drag_piece(1, 4)
    in_second = page.pieces()
    second = page.switch_to(first)
    page.drag_piece(2, 5)
    in_first = page.pieces()

    for tab, own in ((second, in_second), (first, in_first)):
        page.switch_to(tab)
        page.reload()
        assert page.pieces() == own
        page.click("#undo")
        assert page.pieces() == shared
    page.click("#drafts")
    page.find(".draft")
    assert len(page.all(".draft")) == 2


def test_a_move_in_a_left_over_tab_is_kept_and_a_new_port_finds_the_drafts(page, folder):
    with Running(folder) as first:
        page.open(first.address)
        page.type("#name-en", "half done")
    page.drag_piece(0, 4)
    laid = page.pieces()
    page.find(".notice.bad", "Start the workshop again")
    with Running(folder, first.port) as second:
        page.new_tab(second.address)
        assert page.pieces() == laid
    with Running(folder) as third:
        page.open(third.address)
        assert page.pieces() == laid
        assert page.value("#name-en") == "half done"


def test_a_released_draft_opens_with_all_its_themes_in_view(page, shop, folder):
    (folder / ".workshop").mkdir()
    shutil.copy(RELEASED_DRAFT, folder / ".workshop/draft.json")
    page.open(shop.address)
    assert page.value("#theme") == "animals, fairy tales"
    page.type("#theme", "foxes")
    page.click("#save")
    page.find(".saved", "my-fox.toml")
    [saved] = read_figures(folder)
    assert saved.themes == ("foxes",)
    drawn = json.loads(RELEASED_DRAFT.read_text())["draft"]["pieces"]
    pieces = tuple(Placement(p["kind"], tuple(complex(*at) for at in p["points"])) for p in drawn)
    assert same_dissection(saved.solution, at_origin(pieces), 1e-5)


def test_a_figure_whose_file_is_deleted_is_not_called_saved(page, shop, folder):
    write_figures([own_figure("fox", "Tom")], folder / "tom.toml")
    edit(page, shop, "Tom")
    page.find(".saved", "tom.toml")
    (folder / "tom.toml").unlink()
    page.find(".actions", "Its file has been changed or removed")
    page.click("#save")
    page.find(".saved", "tom.toml")
    assert [figure.name for figure in read_figures(folder)] == ["Tom"]


def test_a_figure_renamed_in_french_loses_its_old_english_name_and_file(page, shop, folder):
    write_figures([own_figure("fox", "my cat", fr="mon chat")], folder / "my-cat.toml")
    (folder / "my-cat.toml").write_text("# a note\n" + (folder / "my-cat.toml").read_text())
    (folder / "deck.toml").write_text('[[card]]\nfigures = ["my-cat.toml"]\n')
    edit(page, shop, "my cat")
    page.choose("#page-language", "fr")
    page.find("html[lang=fr] .naming > :first-child #name-fr")
    page.type("#name-fr", "mon loup")
    assert page.value("#name-en") == ""
    page.click("#rename")
    page.find(".saved", "mon-loup.toml")
    assert sorted(path.name for path in folder.glob("*.toml")) == ["deck.toml", "mon-loup.toml"]
    assert set(read_figures(folder / "mon-loup.toml")[0].names.values()) == {"mon loup"}
    assert "# a note" in (folder / "mon-loup.toml").read_text()
    assert "my cat" in [cell.figure.name for _, cell in read_deck(folder / "deck.toml").cells()]


def test_a_slow_save_keeps_no_hidden_theme_and_leaves_the_next_figure_alone(
    page, shop, folder, monkeypatch
):
    save, may_end = design.save, Event()
    monkeypatch.setattr(design, "save", lambda call: may_end.wait(60) and save(call))
    assert len(library_figure("fox").themes) > 1
    edit(page, shop, "fox")
    page.type("#theme", "mine")
    page.type("#name-en", "first" + Keys.ENTER)
    slow = page.pieces()
    page.click("#new")
    page.click("#afresh")
    page.until(lambda: page.all("#yes") or page.pieces() != slow)
    may_end.set()
    page.until((folder / "first.toml").exists)
    page.browser.back()
    page.find(".saved", "first.toml")
    page.browser.forward()
    page.until(lambda: page.pieces() != slow)
    assert page.texts(".actions") == ["Save"]
    assert read_figures(folder)[0].themes == ("mine",)


def test_a_traced_picture_is_dragged_and_turns_with_the_figure(page, shop, tmp_path):
    def corner():
        """The picture's top left, in units."""
        script = "const { e, f } = arguments[0].transform.baseVal[0].matrix; return [e, -f]"
        return complex(*page.browser.execute_script(script, page.find(".board .backdrop")))

    Image.new("RGB", (60, 40), "teal").save(tmp_path / "teal.png")
    page.open(shop.address)
    page.find(".piece")
    page.all("[type=file]")[0].send_keys(str(tmp_path / "teal.png"))
    start = corner()
    page.touch(*map(page.on_screen, (0j, 0.5 + 0j, 1 + 0.5j)))
    dragged, before = corner(), page.pieces()[0]
    assert dragged - start == pytest.approx(1 + 0.5j, abs=0.05)

    page.click("#turn-all")
    after = page.pieces()[0]
    seen_from_the_piece = (dragged - before[0]) / (before[1] - before[0])
    assert (corner() - after[0]) / (after[1] - after[0]) == pytest.approx(seen_from_the_piece, 1e-3)
    page.reload()
    page.click("#undo")
    assert corner() == pytest.approx(dragged, abs=1e-4)
