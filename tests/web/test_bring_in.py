"""The Bring in screen, driven in Chromium, and the language of all that it can say."""

import re
from pathlib import Path
from threading import Event

import pytest
from babel.messages.extract import extract_from_dir
from PIL import Image, ImageDraw

import tangram_tools
from tangram_tools import library, read_figures, read_piece_set
from tangram_tools.app.pictures import Suggested
from tangram_tools.figures.suggest.overlay import laid_over
from tangram_tools.messages import catalogue, command, msg, option
from tangram_tools.storage.library import library_figure
from tangram_tools.web.labels import LABELS, for_page
from tangram_tools.web.views import bring_in, start

SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'
STAR = "M100 0L122 69H195L136 112L159 181L100 138L41 181L64 112L5 69H78Z"


def drawing(path, *outlines):
    path.write_text(SVG.format("".join(f'<path d="{outline}"/>' for outline in outlines)))
    return path


def clip_art(path):
    picture = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(picture).ellipse((40, 80, 280, 220), "teal")
    ImageDraw.Draw(picture).polygon([(260, 150), (370, 70), (370, 230)], "teal")
    picture.save(path)
    return path


def test_clip_art_gets_suggestions_and_never_shows_as_a_failure(
    page, shop, folder, tmp_path, monkeypatch
):
    suggest, asked, may_end = bring_in.suggest, Event(), Event()
    monkeypatch.setattr(
        bring_in, "suggest", lambda c: asked.set() or (may_end.wait() and suggest(c))
    )
    page.open(f"{shop.address}#bring")
    page.find(".zone")
    page.drop(clip_art(tmp_path / "fish.png"))
    page.until(asked.is_set)
    faults_meanwhile = page.texts(".fault")
    may_end.set()
    assert faults_meanwhile == []
    page.find(".offer", "From the library: ")
    page.click(".offer", "Idea")
    page.find(".board .backdrop")
    page.click("#save")
    page.find(".saved", "fish.toml")
    left, bottom, right, top = read_figures(folder)[0].outline.shape.bounds
    assert right - left > top - bottom


def test_each_of_three_files_that_are_dropped_at_once_is_answered(page, shop, tmp_path):
    (empty := tmp_path / "empty.png").touch()
    brick = drawing(tmp_path / "brick.svg", "M10 10H90V50H10Z")
    page.open(shop.address)
    page.find(".piece")
    page.drop(brick, empty, drawing(tmp_path / "roof.svg", "M0 50L50 0L100 50Z"))
    page.find(".offer", "roof")
    page.find(".fault", "The file is empty.")
    page.find(".overlay image")
    page.click(".offer", "brick")
    page.find(".alike", "rectangle")


def test_the_set_that_is_chosen_for_a_new_figure_reads_its_picture(page, shop, tmp_path):
    figure = library(pieces=read_piece_set("starter-3"))[0]
    rings = (" ".join(f"{50 * c.real},{-50 * c.imag}" for c in p.corners) for p in figure.solution)
    page.open(shop.address)
    page.click("#new")
    page.choose("#set", "starter-3")
    page.click("dialog button", "Start from a photo")
    page.find(".zone")
    page.drop(drawing(tmp_path / "small.svg", *(f"M{ring}Z" for ring in rings)))
    page.click(".offer")
    assert len(page.pieces()) == 3


@pytest.fixture(scope="module")
def browser_messages():
    """Each as its context and its English forms, just as the catalogues get them."""
    calls = {"msg": (1,), "plural": (1, 2), "msgFor": ((1, "c"), 2)}
    package, options = Path(tangram_tools.__file__).parent, {"**.js": {"jsx": False}}
    found = extract_from_dir(package, [("**.js", "javascript")], options, calls)
    return [(context, (e,) if isinstance(e, str) else e) for _, _, e, _, context in found]


def in_cipher(english):
    """A made-up translation, with no Latin letter outside its blanks."""
    return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "ж", english)


class Cipher(dict):
    def get(self, key):
        return (in_cipher(key[1]),) * 2


def any_suggestion(sketch, count):
    """The search for good ones takes seconds, and has no words."""
    return Suggested(sketch, [laid_over(sketch, library_figure("cat").solution)])


def test_a_french_user_who_drops_bad_pictures_sees_no_untranslated_word(
    page, shop, tmp_path, monkeypatch, browser_messages
):
    def untranslated():
        script = """const named = document.querySelectorAll("[aria-label], [title], [alt]");
            const labels = [...named].flatMap((it) => [it.ariaLabel, it.title, it.alt]);
            const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            while (texts.nextNode()) {
                if (!texts.currentNode.parentElement.closest(".brand, #page-language, .offer")) {
                    labels.push(texts.currentNode.data);
                }
            }
            return labels.join(" ")"""
        return set(re.findall("[A-Za-z]+", page.browser.execute_script(script))) - {"png", "svg"}

    messages = {
        "\x04".join(filter(None, (context, forms[0]))): list(map(in_cipher, forms))
        for context, forms in browser_messages
    }
    catalogues = {"en": catalogue.for_browser("en")}
    catalogues["fr"] = catalogues["en"] | {"lang": "fr", "messages": messages}
    monkeypatch.setattr(start, "for_browser", catalogues.get)
    monkeypatch.setattr(catalogue, "_translations", lambda lang: Cipher())
    monkeypatch.setattr(bring_in, "suggest_for", any_suggestion)
    Image.new("RGB", (200, 200), "white").save(blank := tmp_path / "2.png")
    page.open(f"{shop.address}#bring")
    page.choose("#page-language", "fr")
    page.find(".zone h2", "жжж")
    page.drop(clip_art(tmp_path / "1.png"), blank, drawing(tmp_path / "3.svg", STAR))
    page.until(lambda: len(page.all(".offers")) == 2 and not page.all(".working"))
    assert len(page.all(".fault")) == 3
    assert untranslated() == set()


def test_the_page_shows_its_own_labels_and_never_a_flag_or_a_command(browser_messages):
    english = {form for _, forms in browser_messages for form in forms}
    assert set(LABELS.values()) <= english
    assert [text for text in english if re.search(r"--\w|`|tangram workshop", text)] == []
    cure = msg(
        "Change {paper}. Or run {calibrate}, with {offset}!\nThen print it.",
        paper=option("paper"),
        calibrate=command("calibrate"),
        offset=option("back_offset"),
    )
    assert for_page(cure, "en") == "Change “Paper”. Then print it."
