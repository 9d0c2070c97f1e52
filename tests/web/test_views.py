import io
import json
from base64 import b64decode
from dataclasses import replace
from threading import Event

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfWriter

from tangram_tools import (
    PieceSet,
    PrintOptions,
    rate,
    read_deck,
    read_figures,
    write_deck,
    write_figures,
)
from tangram_tools.app.games import piece_json
from tangram_tools.app.printing import render_figures
from tangram_tools.app.workshop import drafts
from tangram_tools.app.workshop.contents import set_record
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.generate.generator import generate
from tangram_tools.game.deck import Card
from tangram_tools.geometry.likeness import difference
from tangram_tools.progress import CancelledError, checkpoint, tracked
from tangram_tools.solver import counting
from tangram_tools.storage.deck_toml import deck_digest
from tangram_tools.storage.library import every_figure, library_figure
from tangram_tools.storage.piece_sets import built_in_sets
from tangram_tools.web.views import library
from tests.web.running import Running, draft, own_figure, pieces_of

OWN_SET = PieceSet.from_polygons([[(0, 0), (3, 0), (3, 1)], [(0, 0), (3, 1), (1, 1), (0, 2)]])


@pytest.mark.parametrize("piece_set", [*built_in_sets(), OWN_SET], ids=lambda each: each.name)
def test_a_figure_of_any_set_is_saved_exact(shop, folder, piece_set):
    together = next(generate(1, piece_set=piece_set)).solution
    laid = {
        "set": set_record(piece_set),
        "pieces": list(map(piece_json, together)),
    }
    [saved] = read_figures(folder / shop.result("design/save", names={"en": "all"}, **laid)["file"])
    assert saved.solution
    assert saved.piece_set.has_pieces_of(piece_set)
    packed = Figure.from_pieces("", together, piece_set=piece_set)
    assert difference(saved.outline, packed.outline) < 0.01


def test_pieces_that_overlap_or_have_no_name_are_not_saved(shop, folder):
    first, _, *others = pieces_of("cat")
    assert (
        "overlap"
        in shop.error("design/save", names={"en": "x"}, pieces=[first, first, *others])["cause"]
    )
    assert (
        "no name" in shop.error("design/save", names={"en": " "}, pieces=pieces_of("cat"))["cause"]
    )
    assert list(folder.iterdir()) == []


def test_a_file_that_was_changed_elsewhere_is_not_overwritten(shop, folder):
    saved = shop.result("design/save", names={"en": "pet"}, pieces=pieces_of("cat"))
    theirs = (folder / "pet.toml").read_text() + "# my note\n"
    (folder / "pet.toml").write_text(theirs)
    fox = {"names": {"en": "pet"}, "pieces": pieces_of("fox")}
    assert shop.error("design/save", **fox, **saved)["code"] == "changed"
    assert shop.result("design/save", **fox)["file"] == "pet-2.toml"
    assert (folder / "pet.toml").read_text() == theirs


def test_an_edit_changes_only_what_the_page_showed_and_is_undone_after_a_restart(shop, folder):
    (folder / "ours.toml").write_text(typed := '# Ours\n[[card]]\nred = "cat"  # keep it\n')
    red, blue = (shop.place("ours.toml", 1, colour) for colour in ("red", "blue"))
    shop.result("deck/edit", file="ours.toml", edit="swap", at=blue)
    assert shop.error("deck/edit", file="ours.toml", edit="swap", at=blue)["code"] == "changed"
    stale = shop.result("deck/show", file="ours.toml")["version"]
    shop.result(
        "deck/edit",
        file="ours.toml",
        edit="pin",
        at=red,
        pinned=not red["holds"].endswith("pinned"),
    )
    assert "# keep it" in (folder / "ours.toml").read_text()
    assert shop.error("deck/undo", file="ours.toml", version=stale)["code"] == "changed"
    with Running(folder) as again:
        for _ in range(2):
            version = again.result("deck/show", file="ours.toml")["version"]
            again.result("deck/undo", file="ours.toml", version=version)
        assert not again.result("deck/show", file="ours.toml")["canUndo"]
    assert (folder / "ours.toml").read_text() == typed


def test_a_card_that_has_lost_its_figures_is_shown_with_a_cure_that_the_page_has(shop, folder):
    deck = read_deck()
    write_deck(replace(deck, cards=(Card(1, ()), deck.cards[1])), folder / "deck.toml")
    [emptied, _] = shop.result("deck/show", file="deck.toml")["cards"]
    assert emptied["cells"] == []
    assert "“Complete”" in shop.result("deck/verdict", file="deck.toml")["cure"]
    shop.result("deck/edit", file="deck.toml", edit="complete")
    assert shop.result("deck/verdict", file="deck.toml")["faults"] == []


def test_a_tile_places_the_figure_that_it_shows_or_none(shop, folder):
    (folder / "deck.toml").write_text("cards = 1\n")
    tom, rex, bob = own_figure("cat", "Tom"), own_figure("dog", "Rex"), own_figure("fox", "Bob")
    write_figures([tom, rex], folder / "pets.toml")
    tiles = {name: shop.key_of(name) for name in ("Tom", "Rex")}
    write_figures([bob, tom], folder / "pets.toml", force=True)
    edit = {"file": "deck.toml", "edit": "place", "at": shop.place("deck.toml", 1, "red")}
    assert shop.error("deck/edit", **edit, key=tiles["Rex"])["code"] == "changed"
    shop.result("deck/edit", **edit, key=tiles["Tom"])
    assert read_deck(folder / "deck.toml").cell(1, "red").figure.name == "Tom"


def test_a_count_that_runs_out_of_time_is_a_true_lower_bound(shop, monkeypatch):
    square = {"pieces": pieces_of("square")}
    assert shop.result("design/count", **square) == {"solutions": 1, "isAll": True}
    monkeypatch.setattr(counting, "MAX_SOLUTIONS", 1)  # it then ends as when time is up
    assert shop.result("design/count", **square) == {"solutions": 1, "isAll": False}


def test_two_sets_of_one_name_are_told_apart(shop, folder):
    for stem, width in (("a", 2), ("b", 3)):
        cut = f"shape = [[0, 0], [{width}, 0], [{width}, 1], [0, 1]]\ncuts = [[[0, 0], [1, 1]]]"
        (folder / f"{stem}.toml").write_text(f'name = "mine"\n{cut}\n')
    assert len({each["key"] for each in shop.result("library/sets")["sets"]}) == 2


def test_a_draft_replaces_only_a_copy_whose_changes_it_has(shop, folder):
    def kept_after(sent):
        shop.result("design/keep", draft=sent)
        return {each["id"] for each in shop.result("design/drafts")["drafts"]}

    assert kept_after(draft("draft-a", a=2)) == {"draft-a"}
    assert kept_after(draft("draft-b", a=1, b=1)) == {"draft-a", "draft-b"}
    assert kept_after(draft("draft-c", a=2, c=1)) == {"draft-b", "draft-c"}
    assert kept_after(draft("draft-a", a=2)) == {"draft-b", "draft-c"}  # it came late
    for number in range(drafts.MAX_SAVED + 5):
        saved = draft(f"draft-s{number}", unsaved=False, time=2 + number, **{f"s{number}": 1})
        assert kept_after(saved) == {"draft-b", "draft-c"}
    assert len(list(folder.glob(".workshop/draft*"))) == 2 + drafts.MAX_SAVED


def test_a_restored_file_does_not_replace_one_that_took_its_name(shop, folder):
    write_figures([library_figure("cat")], folder / "pets/pet.toml")
    shown = shop.result("library/figure", key=shop.key_of("cat"))
    binned = shop.result("library/delete", file=shown["file"], version=shown["version"])["binned"]
    write_figures([library_figure("fox")], folder / "pets/pet.toml")
    assert shop.result("library/own")["deleted"] == [binned]
    assert shop.result("library/restore", binned=binned)["file"] == "pets/pet-2.toml"
    assert {figure.name for figure in read_figures(folder)} == {"cat", "fox"}


def test_the_folder_lists_what_commands_wrote_and_names_what_is_wrong(shop, folder):
    write_figures([library_figure("cat"), library_figure("fox")], folder / "two.geojson")
    (folder / "pyproject.toml").write_text('[project]\nname = "not ours"')
    (folder / "style.toml").write_text('[card]\nsize = "tarot"')
    (folder / "typo.toml").write_text("outline = [[0, 0], [1, 0]")
    (folder / "thin.toml").write_text("outline = [[0, 0], [40, 0], [40, 1], [0, 1]]")
    own = shop.result("library/own", rated=True)
    assert [figure["names"]["en"] for figure in own["figures"]] == ["cat", "fox"]
    assert sorted(problem["place"][:9] for problem in own["problems"]) == ["thin.toml", "typo.toml"]
    assert shop.result("library/decks")["decks"] == []
    assert not shop.result("library/figure", key=shop.key_of("fox"))["isEditable"]


def test_figures_are_rated_only_when_their_levels_are_asked_for(shop, folder):
    write_figures([own_figure("cat", "not yet rated")], folder / "new.toml")
    shop.result("library/figure", key=shop.key_of("not yet rated"))
    levels = [shop.result("library/own", rated=r)["figures"][0]["level"] for r in (False, True)]
    assert levels == [0, rate(library_figure("cat")).level]


def test_a_file_is_found_under_a_name_with_a_decomposed_accent(shop, folder):
    write_figures([library_figure("cat")], folder / " be\u0301be\u0301.toml")
    [listed] = shop.result("library/own")["figures"]
    assert shop.result("library/figure", key=listed["key"])["names"]["en"] == "cat"


def test_an_edit_of_the_standard_deck_goes_to_a_copy_and_can_be_undone(shop, folder):
    places = {"at": shop.place("", 1, "red"), "other": shop.place("", 2, "red")}
    edited = shop.result("deck/edit", edit="exchange", **places)
    assert deck_digest(read_deck(folder / edited["file"])) != deck_digest(read_deck())
    version = shop.result("deck/show", file=edited["file"])["version"]
    shop.result("deck/undo", file=edited["file"], version=version)
    assert deck_digest(read_deck(folder / edited["file"])) == deck_digest(read_deck())


def test_every_library_figure_has_a_key_of_its_own(shop):
    keys = [figure["key"] for figure in shop.result("library/shipped")["figures"]]
    assert len(set(keys)) == len(every_figure())


def test_long_work_reports_blocks_nothing_and_stops_when_the_page_hangs_up(shop, monkeypatch):
    stopped = Event()

    def endless(call):
        try:
            for _ in tracked([1], 1, "solving"):
                while not stopped.wait(0.01):
                    checkpoint()
        except CancelledError:
            stopped.set()
            raise

    monkeypatch.setattr(library, "shipped", endless)
    connection = shop.send("/api/library/shipped", "")
    with connection.getresponse() as response:
        assert json.loads(response.readline())["progress"]["doing"] == "solving"
        assert shop.result("design/examine", pieces=pieces_of("cat"))["alike"]["same"]
        assert not stopped.is_set()
    connection.close()
    assert stopped.wait(60)


def test_stopping_during_long_work_logs_no_error(folder, monkeypatch, caplog, capfd):
    started, may_end = Event(), Event()
    monkeypatch.setattr(library, "shipped", lambda call: started.set() or (may_end.wait(60) and {}))
    with Running(folder) as shop:
        connection = shop.send("/api/library/shipped", "")
        assert started.wait(60)
    may_end.set()
    connection.close()
    assert (caplog.text, capfd.readouterr().err) == ("", "")


def _as_file(kind):
    if kind == "pdf":
        figures = [library_figure("fox"), library_figure("cat")]
        sheets = render_figures(figures, PrintOptions(worksheet=True)).files["worksheets.pdf"]
        writer, stream = PdfWriter(), io.BytesIO()
        writer.append(io.BytesIO(sheets), pages=(0, 2))
        writer.write(stream)
        return stream.getvalue()
    rings = [[(100 + 80 * x, 700 - 80 * y) for x, y in p["points"]] for p in pieces_of("cat")]
    if kind == "svg":
        paths = "".join(f'<path d="M{" ".join(f"{x},{y}" for x, y in r)}Z"/>' for r in rings)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 800">{paths}</svg>'.encode()
        )
    picture, stream = Image.new("RGB", (600, 800), "white"), io.BytesIO()
    for ring in rings:
        ImageDraw.Draw(picture).polygon(ring, "black")
    picture.save(stream, "PDF" if kind == "scan" else "PNG")
    return stream.getvalue()


@pytest.mark.parametrize("kind", ["png", "svg", "pdf", "scan"])
def test_what_was_read_lies_over_the_ink_of_the_original(shop, kind):
    read = shop.fetch("/api/bring_in/read", _as_file(kind), name="a-p7.x").lines[-1]["result"]
    assert read["offers"]
    for offer in read["offers"][:2]:
        shown = read["pictures"][str(offer["page"])]
        picture = Image.open(io.BytesIO(b64decode(shown["url"].partition(",")[2]))).convert("L")
        (left, top), (right, _), (_, bottom) = shown["corners"]
        for piece in offer["over"]:
            x, y = (sum(values) / len(values) for values in zip(*piece["points"], strict=True))
            across = (x - left) / (right - left)
            down = (y - top) / (bottom - top)
            assert picture.getpixel((across * picture.width, down * picture.height)) < 248
