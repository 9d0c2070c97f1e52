"""The Library screen, driven in Chromium."""

from threading import Event

from tangram_tools import read_deck, write_figures
from tangram_tools.app.workshop import contents
from tests.web.running import own_figure

MARKUP = "</script><img src=x onerror=alert(1)>"


def test_search_ignores_apostrophes_accents_and_plurals(page, shop, folder):
    write_figures([own_figure("fox", "Léa’s pet")], folder / "pet.toml")
    page.open(f"{shop.address}#library?text=pet")
    page.find(".tile", "Léa’s pet")
    for typed, first in (
        ("Léa's", "Léa’s pet"),
        ("LEAS PETS", "Léa’s pet"),
        ("cats", "cat"),
        ("butterflies", "butterfly"),
        ("chevaux", "horse"),
    ):
        page.type("#search", typed)
        assert page.texts(".tile .name")[:1] == [first]
    page.reload()
    assert page.value("#search") == "chevaux"


def test_a_deleted_figure_stays_in_the_decks_that_name_it_and_can_be_put_back(page, shop, folder):
    write_figures([own_figure("fox", MARKUP)], folder / "pets/mine.toml")
    content = (folder / "pets/mine.toml").read_bytes()
    (folder / "deck.toml").write_text('# Our deck\n[[card]]\nfigures = ["pets/mine.toml", "cat"]\n')
    before = [cell.figure.name for _, cell in read_deck(folder / "deck.toml").cells()]
    page.open(f"{shop.address}#library?text=onerror")
    page.click(".tile:has(.level)", MARKUP)
    page.click("#delete")
    page.click("#bin")
    assert not (folder / "pets/mine.toml").exists()
    assert [cell.figure.name for _, cell in read_deck(folder / "deck.toml").cells()] == before
    assert "# Our deck" in (folder / "deck.toml").read_text()
    page.click("dialog button", "Put back")
    page.find(".tile", MARKUP)
    assert (folder / "pets/mine.toml").read_bytes() == content


def test_no_screen_waits_for_a_rating_that_it_does_not_show(page, shop, folder, monkeypatch):
    rate, may_end = contents.rate, Event()
    monkeypatch.setattr(contents, "rate", lambda figure: may_end.wait(60) and rate(figure))
    write_figures([own_figure("fox", "slow to rate")], folder / "slow.toml")
    try:
        page.open(f"{shop.address}#library?text=slow")
        page.click(".tile", "slow to rate")
        page.click("#edit")
        page.click("#to-deck")
        page.find("#compose")
        assert page.texts("label:has(#with-mine)") == ["Include my figure"]
    finally:
        may_end.set()
