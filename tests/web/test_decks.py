"""The Deck and Print screens, driven in Chromium with real pointer events."""

import io
from threading import Event
from urllib.request import urlopen

import pytest
from pypdf import PdfReader

from tangram_tools import PrintOptions, check_deck, read_deck, write_deck, write_figures
from tangram_tools.app import decks, printing
from tangram_tools.app.games import colours_json
from tangram_tools.game.compose.new_deck import DeckRequest
from tangram_tools.progress import checkpoint


def composed(path, **request):
    write_deck(decks.plan_deck(DeckRequest(title=path.stem, **request)).compose().deck, path)
    return path


@pytest.fixture
def file(shop, folder):
    return composed(folder / "ours.toml", cards=2)


def after_edit(page, file, act):
    """The deck once the page has shown the edit."""
    before, shown = file.read_bytes(), page.find(".spot")
    act()
    page.until(lambda: file.read_bytes() != before and shown not in page.all(".spot"))
    return read_deck(file)


def name_at(deck, card, colour):
    return deck.cell(card, colour).figure.name


def download(page, name):
    with urlopen(page.find("a[download]", name).get_property("href")) as answer:
        return answer.read()


def test_the_page_gives_the_commands_verdict_and_cure_and_print_warns_first(page, shop, file):
    first = read_deck(file)
    page.open(f"{shop.address}#deck")
    deck = after_edit(page, file, lambda: page.drag("#at-1-green", "#at-2-purple"))
    assert name_at(deck, 2, "purple") == name_at(first, 1, "green")
    assert not decks.check(deck).passes
    page.find("#verdict", decks.check(deck).verdict)
    assert page.texts("#cure") != [""]

    page.click("#to-print")
    page.find("#verdict", "unfair")
    assert page.all("a[download]") == []
    page.click("#anyway")
    page.find("a[download]", "cards.pdf")

    page.open(f"{shop.address}#deck")
    page.click("#undo")
    page.find("#verdict", "are even")
    assert read_deck(file) == first


def test_ones_own_figure_on_any_colour_is_no_fault_after_a_rebalance(page, shop, folder):
    file = composed(folder / "ours.toml", cards=6)
    deck = read_deck(file)
    oranges = [(card.number, cell) for card, cell in deck.cells() if cell.colour == "orange"]
    number, hardest = max(oranges, key=lambda each: each[1].score)  # too hard for blue
    write_deck(decks.swap(deck, (number, "orange")).deck, file, force=True)
    write_figures([hardest.figure.labelled({"en": "my own"}, ())], folder / "mine.toml")
    page.open(f"{shop.address}#deck")
    page.find(".tile:has(.level)", "my own")
    after_edit(page, file, lambda: page.drag(".drawer .tile", "#at-2-blue"))
    page.click("#rebalance")
    page.find(".notice", "moved")
    assert name_at(read_deck(file), 2, "blue") == "my own"
    assert check_deck(read_deck(file)) == []
    page.find(":not([aria-busy]) > .judged", decks.check(read_deck(file)).verdict)


def test_tiles_have_the_colours_of_the_open_deck(page, shop, folder):
    deck = read_deck(composed(folder / "easy.toml", cards=3, levels=(1, 2)))
    page.open(f"{shop.address}#deck")
    for colour in colours_json("en")[2:]:
        name = name_at(deck, 1, colour["id"])
        page.type("#search", name)
        tile = page.find(f'.tile[data-key="{name}"] .cell')
        assert colour["fill"] in tile.get_attribute("style")


def test_a_pinned_figure_is_replaced_only_after_asking_and_any_other_moves_on(page, shop, file):
    page.open(f"{shop.address}#deck")
    page.click("#at-1-red")
    pinned = after_edit(page, file, lambda: page.click("#pin"))
    page.click("#at-1-red")
    page.click("#swap")
    page.find("dialog", name_at(pinned, 1, "red"))
    assert read_deck(file) == pinned
    names = {name_at(pinned, 1, "red")}
    for button in ("#yes", "#swap", "#swap"):
        names.add(name_at(after_edit(page, file, lambda b=button: page.click(b)), 1, "red"))
    assert len(names) == 4


def test_a_refused_new_deck_keeps_its_form_which_counts_figures_beforehand(
    page, shop, folder, file
):
    page.open(f"{shop.address}#deck")
    page.click("#new-deck")
    page.type("#title", "Spooky")
    page.choose("#deck-theme", "halloween")
    page.type("#cards", "200")
    page.find("#plan", "200 cards need")
    page.click("#compose")
    page.find("#plan .fault", "“Fill up”")
    assert (page.value("#title"), page.value("#deck-theme")) == ("Spooky", "halloween")

    page.type("#cards", "2")
    page.type("#spell", "Emma")
    page.choose("#base", file.name)
    page.choose("#deck-theme", "")
    page.find("#plan", "named figures for the deck’s 10 places")
    page.click("#compose")
    page.find("#deck", "Spooky")
    deck = read_deck(folder / "spooky.toml")
    assert "".join(cell.letter for card in deck.cards for cell in card.letters).upper() == "EMMA"
    assert deck.cards[0].number == len(read_deck(file).cards) + 1


def test_a_deck_with_a_typing_error_stays_in_the_menu_and_opens_once_mended(page, shop, folder):
    (folder / "typo.toml").write_text('[[card]]\nfigures = ["cat", "dog]\n')
    page.open(f"{shop.address}#play")
    page.choose("#deck", "typo.toml")
    page.find(".fault", "typo.toml")
    page.visit("deck")
    page.find(".page:has(#new-deck) .fault", "typo.toml")
    (folder / "typo.toml").write_text('[[card]]\nfigures = ["cat", "dog"]\n')
    page.find(".spot")


def test_print_is_of_its_own_tabs_deck_as_that_is_now(page, shop, folder):
    ours, theirs = (composed(folder / f"{name}.toml", cards=1) for name in ("ours", "theirs"))
    page.open(f"{shop.address}#deck")
    page.choose("#deck", ours.name)
    first = page.new_tab(f"{shop.address}#deck")
    page.choose("#deck", theirs.name)
    page.find(".spot")
    page.switch_to(first)
    page.visit("print")
    shown = page.find(".sheet img").get_property("src")
    assert page.value("#deck") == ours.name

    link = page.find("a[download]").get_property("href")
    write_deck(changed := decks.swap(read_deck(ours), (1, "red")).deck, ours, force=True)
    with urlopen(link) as answer:
        assert (
            answer.read()
            == printing.render_deck(changed, PrintOptions(paper=page.value("#paper"))).files[
                "cards.pdf"
            ]
        )
    page.until(lambda: page.find(".sheet img").get_property("src") != shown)


def test_print_gives_the_commands_files_for_chosen_parts_and_a_book(page, shop, file):
    page.open(f"{shop.address}#print")
    page.choose("#what", "book")
    page.choose("#style", "kids")
    page.choose("#bookPaper", "6x9in")
    page.find("[download='book.pdf'][href*='6x9in']")
    book = printing.BookOptions(paper="6x9in", style="kids")
    assert (
        download(page, "book.pdf") == printing.render_book(read_deck(file), book).files["book.pdf"]
    )

    page.choose("#what", "kit")
    page.choose("#paper", "a3")
    for part in ("solutions", "box", "pieces"):
        page.click(f"#part-{part}")
    options = PrintOptions(paper="a3", style="kids", kit=True, parts="cards,rules,die")
    content = download(page, "game.pdf")
    assert content == printing.render_deck(read_deck(file), options).files["game.pdf"]
    assert len(page.all(".sheet")) == len(PdfReader(io.BytesIO(content)).pages)
    page.until(lambda: page.find(".sheet img").get_property("naturalWidth"))


def test_long_work_is_cancelled_from_the_page_and_can_be_tried_again(page, shop, file, monkeypatch):
    ended = Event()

    def endless(deck, options):
        try:
            while not ended.wait(0.01):
                checkpoint()
        finally:
            ended.set()

    page.open(f"{shop.address}#print")
    page.find("a[download]")
    with monkeypatch.context() as patch:
        patch.setattr(printing, "render_deck", endless)
        page.choose("#ink", "saver")
        page.click(".working button", "Cancel")
        page.until(ended.is_set)
    page.click("#again")
    page.find("a[download]", "cards.pdf")
