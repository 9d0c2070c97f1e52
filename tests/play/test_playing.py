"""play.html and the workshop's Play screen, by real touches."""

import io

import pytest
from PIL import Image

from tangram_tools import read_piece_set, write_deck
from tangram_tools.drawing.colours import WHITE, contrast
from tangram_tools.geometry.placement import Placement, coincide, mirrored, moved
from tangram_tools.play.data import set_json
from tangram_tools.storage.library import library_figure
from tests.play.playing import FIGURES, deck_of, play_html
from tests.web.page import TABLET

THREE_PIECES = ("doll", "puppy", "sundae", "toy boat", "bow tie")
MARKUP = "</script><img src=x onerror=alert(1)>"


def make(child, name):
    child.start(name)
    for index, place in enumerate(library_figure(name).solution):
        child.lay_piece(index, place)
    child.find(".made")


def lay_one(child, name="cat"):
    child.start(name)
    child.lay_piece(0, library_figure(name).solution[0])
    child.find(".status", "1 of")
    return child.pieces()


def title(child):
    return child.find(".puzzle h1").text


def test_laid_pieces_outlast_a_reload_back_and_start_again(play):
    child = play()
    laid = lay_one(child)
    child.browser.refresh()
    assert child.all(".puzzle")
    assert child.pieces() == laid

    child.browser.back()
    child.start("cat")
    assert child.pieces() == laid

    child.click(".tool", "Start again")
    assert child.pieces() != laid
    child.click("#undo")
    assert child.pieces() == laid


@pytest.mark.parametrize("name", ["hen's egg", "pond duck"])
def test_a_figure_of_curved_pieces_is_finished(play, name):
    make(play(play_html((name,)), TABLET), name)


def test_the_workshop_keeps_the_figure_and_its_pieces_in_another_language(child, shop, folder):
    write_deck(deck_of(), folder / "deck.toml")
    child.open(f"{shop.address}#play", TABLET)
    laid = lay_one(child)
    child.choose("#page-language", "fr")
    child.find(".puzzle h1", "chat")
    assert child.pieces() == laid
    child.click("#hint")
    child.find(".hinted")
    child.click("#back")
    child.find(".tile[aria-current]", "chat")

    child.open(f"{shop.address}#play?figure=cat", TABLET)
    child.find(".hinted")


def test_ticks_belong_to_a_figure_and_a_child_whatever_the_deck_or_the_tab(play):
    child = play(play_html(THREE_PIECES))
    browser, first = child.browser, child.browser.current_window_handle
    address = browser.current_url
    browser.switch_to.new_window()
    child.open(address)
    make(child, "puppy")
    browser.close()
    browser.switch_to.window(first)
    make(child, "doll")

    play(play_html((*THREE_PIECES[::-1], "toy duck")))
    assert child.solved() == ["doll", "puppy"]

    child.click("#new-player")
    child.keys(" Léa \n")
    child.find(".players [aria-pressed=true]", "Léa")
    assert child.solved() == []
    laid = lay_one(child, "sundae")
    child.click("#back")
    child.click("#remove-player")
    assert child.solved() == ["doll", "puppy"]
    assert not child.all("[aria-label=started]")

    child.click("#new-player")
    child.keys("léa\n")
    child.click("#go-on")
    assert child.pieces() == laid


def test_a_child_goes_from_easy_to_hard_may_skip_and_goes_on_from_there(play):
    child = play()
    names = [c.figure.name for _, c in sorted(deck_of().cells(), key=lambda each: each[1].score)]
    assert [tile.text for tile in child.all(".tile")] == names
    child.click("#go-on")
    assert title(child) == names[0]
    child.click("#skip")
    assert title(child) == names[1]

    play()
    child.find(".tile[aria-current]", names[1])
    child.click("#go-on")
    assert title(child) == names[1]


@pytest.mark.parametrize("rests_on", ["table", "piece"])
def test_a_resting_finger_does_not_stop_a_drag(play, rests_on):
    child = play()
    child.start("cat")
    before, table = child.pieces(), child.box(".board")
    rest = child.grip(6) if rests_on == "piece" else complex(table["x"] + 8, table["y"] + 30)
    grip = child.grip(0)
    child.fingers("Start", id0=rest)
    child.fingers("Start", id0=rest, id1=grip)
    child.fingers("Move", id0=rest, id1=grip - 60j)
    child.fingers("Start", id0=rest, id1=grip - 60j, id2=complex(table["x"] + 8, table["y"] + 90))
    child.fingers("Move", id0=rest, id1=grip - 150j)
    child.fingers("End")
    assert abs(child.grip(0) - (grip - 150j)) < 30
    assert child.pieces()[1:] == before[1:]


def test_a_tap_that_slips_still_turns_the_piece(play):
    child = play()
    child.start("cat")
    grip, before = child.grip(0), Placement("", child.pieces()[0])
    for _ in range(2):
        child.touch(grip, grip + 9)
    assert Placement("", child.pieces()[0]).direction != pytest.approx(before.direction, abs=0.1)


def test_the_table_stays_still_and_its_edges_stop_the_pieces(play):
    child = play(size=(360, 512))
    child.start("cat")
    table, corners = child.box(".board"), [child.on_screen(0j), child.on_screen(1 + 0j)]
    for index, x in enumerate((1, 359, 1)):
        child.touch(child.grip(index), complex(x, table["top"] + 5))
        assert table["left"] < child.grip(index).real < table["right"]
        assert table["top"] < child.grip(index).imag < table["top"] + table["height"] / 2
    child.click("#hint")
    child.find(".hinted")
    assert [child.on_screen(0j), child.on_screen(1 + 0j)] == corners


def test_a_hint_goes_on_from_a_mirrored_solution_and_stays_until_it_is_followed(play):
    child, figure = play(size=TABLET), library_figure("t-shirt")
    other = moved(mirrored(figure.solution), -1, 2 * figure.outline.centre.real)
    child.start("t-shirt")
    for index, place in enumerate(other[:5]):
        child.lay_piece(index, place)
    child.click("#hint")
    path = child.find(".hinted").get_attribute("d").strip("MZ").split(",")
    corners = tuple(complex(*map(float, point.split())).conjugate() for point in path)
    [index] = [i for i in (5, 6) if coincide(Placement(other[i].kind, corners), other[i], 0.01)]
    assert not child.all(".stray")

    words = child.find(".status").text
    child.drag_piece(index, -0.5j)
    assert child.find(".status").text == words
    child.lay_piece(index, other[index])
    child.find(".status", "6 of 7")


@pytest.mark.parametrize("size", [(320, 500), (360, 512), (640, 320)])
def test_a_small_screen_has_a_table_and_whole_words(play, size):
    child = play(play_html(("christmas tree", *FIGURES[:4]), "de"), size)
    broken = """[...document.querySelectorAll("h1, .tile .name")].filter((each) => {
        const range = document.createRange();
        range.selectNodeContents([each, ...each.children].findLast((part) => part.innerText));
        const lines = new Set([...range.getClientRects()].map((line) => Math.round(line.bottom)));
        const isCut = each.matches(".name") && each.scrollWidth > each.clientWidth;
        return isCut || lines.size > each.innerText.split(/[ -]/).length;
    }).map((each) => each.innerText)"""
    assert child.script(broken) == []
    child.start("Weihnachtsbaum")
    assert child.script(broken) == []
    table = child.box(".board")
    assert table["width"] * table["height"] > size[0] * size[1] / 2
    assert child.script("document.querySelector('main').scrollWidth") <= size[0]
    assert child.box(".tools")["bottom"] <= size[1]


def test_the_silhouette_shows_in_a_forced_dark_mode(play):
    child = play()
    child.start("square")
    child.browser.execute_cdp_cmd("Emulation.setAutoDarkModeOverride", {"enabled": True})
    picture = Image.open(io.BytesIO(child.browser.get_screenshot_as_png())).convert("RGB")
    child.browser.execute_cdp_cmd("Emulation.setAutoDarkModeOverride", {})
    outline = library_figure("square").outline
    points = map(child.on_screen, (outline.centre, outline.centre - 1.6))
    colours = ("#{:02X}{:02X}{:02X}".format(*picture.getpixel((p.real, p.imag))) for p in points)
    assert contrast(*colours) > 7


def test_no_piece_is_white_on_the_pale_table():
    colours = set_json(read_piece_set("pentominoes"))["colours"].values()
    assert len(set(colours)) == 12
    assert min(contrast(colour, WHITE) for colour in colours) > 1.2


def test_a_stray_tap_does_not_roll_and_an_earlier_roll_can_be_looked_up(play):
    child = play()
    child.script("(Math.random = ((rolls) => () => rolls.shift())([0, 0.2, 0.4])) && null")
    child.click(".segments label", "Die")
    child.click("#roll")
    child.click(".face")
    assert child.find("#rolled").text == "Green"

    child.click("#roll:enabled")
    child.browser.refresh()
    names = {cell.colour: cell.figure.name for cell in deck_of().cards[1].cells}
    child.click(".numbers button", "2")
    assert [each.text for each in child.all("figcaption")] == [names["blue"]]
    child.click(".past[aria-label=green]")
    assert [each.text for each in child.all("figcaption")] == [names["green"]]


def test_play_html_needs_no_network_and_shows_a_title_as_text(play):
    child = play(play_html(FIGURES[:5], "fr", MARKUP))
    child.find("h1", MARKUP)
    child.start("chat")
    child.find("#hint", "Indice")
    assert child.script("performance.getEntriesByType('resource')") == []


def test_turning_the_tablet_keeps_the_laid_piece_and_the_others_clear_of_the_figure(play):
    child = play(size=TABLET)
    laid, *_ = lay_one(child, "cat")
    child.resize(TABLET[::-1])
    right = library_figure("cat").outline.shape.bounds[2]
    child.until(lambda: all(corner.real > right for p in child.pieces()[1:] for corner in p))
    assert child.pieces()[0] == laid
