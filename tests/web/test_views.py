import io
import json
from base64 import b64decode
from threading import Event

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfWriter

from tangram_tools import PieceSet, PrintOptions, rate, read_deck, read_figures, write_figures
from tangram_tools.app.printing import render_figures
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.generate.generator import generate
from tangram_tools.geometry.likeness import difference
from tangram_tools.play.data import piece_json
from tangram_tools.progress import CancelledError, checkpoint, tracked
from tangram_tools.storage.deck_toml import deck_digest
from tangram_tools.storage.library import every_figure, library_figure
from tangram_tools.storage.piece_sets import built_in_sets
from tangram_tools.web.views import library
from tangram_tools.web.views.shapes import set_json
from tests.web.running import pieces_of

OWN_SET = PieceSet.from_polygons([[(0, 0), (3, 0), (3, 1)], [(0, 0), (3, 1), (1, 1), (0, 2)]])


@pytest.mark.parametrize("piece_set", [*built_in_sets(), OWN_SET], ids=lambda each: each.name)
def test_a_figure_of_any_set_is_saved_exact(shop, folder, piece_set):
    together = next(generate(1, piece_set=piece_set)).solution
    laid = {
        "set": set_json(piece_set)["record"],
        "pieces": list(map(piece_json, together)),
    }
    [saved] = read_figures(folder / shop.result("design/save", name="all", **laid)["file"])
    assert saved.solution
    assert saved.piece_set.has_pieces_of(piece_set)
    packed = Figure.from_pieces("", together, piece_set=piece_set)
    assert difference(saved.outline, packed.outline) < 0.01


def test_pieces_that_overlap_or_have_no_name_are_not_saved(shop, folder):
    first, _, *others = pieces_of("cat")
    assert "overlap" in shop.error("design/save", name="x", pieces=[first, first, *others])["cause"]
    assert (
        "no name" in shop.error("design/save", name={"en": " "}, pieces=pieces_of("cat"))["cause"]
    )
    assert list(folder.iterdir()) == []


def test_a_file_that_was_changed_elsewhere_is_not_overwritten(shop, folder):
    saved = shop.result("design/save", name="pet", pieces=pieces_of("cat"))
    theirs = (folder / "pet.toml").read_text() + "# my note\n"
    (folder / "pet.toml").write_text(theirs)
    fox = {"name": "pet", "pieces": pieces_of("fox")}
    assert shop.error("design/save", **fox, **saved)["code"] == "changed"
    assert shop.result("design/save", **fox)["file"] == "pet-2.toml"
    assert (folder / "pet.toml").read_text() == theirs


def test_a_deck_is_edited_and_undone_only_from_the_version_that_was_shown(shop, folder):
    file = shop.result("deck/compose", title="Ours", cards=2, include=[])["file"]
    pin = {"file": file, "edit": "pin", "at": {"card": 1, "colour": "red"}, "pinned": True}
    version = shop.result("deck/show", file=file)["version"]
    ticket = shop.result("deck/edit", **pin, version=version)["ticket"]
    assert shop.error("deck/edit", **pin, version=version)["code"] == "changed"
    (folder / file).write_text((folder / file).read_text().replace("Ours", "Theirs"))
    assert shop.error("deck/undo", ticket=ticket)["code"] == "changed"
    assert read_deck(folder / file).title == "Theirs"


def test_a_restored_file_does_not_replace_one_that_took_its_name(shop, folder):
    write_figures([library_figure("cat")], folder / "pets/pet.toml")
    binned = shop.result("library/delete", file="pets/pet.toml")["binned"]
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
    own = shop.result("library/own")
    assert [figure["names"]["en"] for figure in own["figures"]] == ["cat", "fox"]
    assert [problem["place"][:9] for problem in own["problems"]] == ["thin.toml", "typo.toml"]
    assert shop.result("library/decks")["decks"] == []
    assert shop.result("library/figure", key=own["figures"][1]["key"])["source"] is None


def test_many_figures_are_listed_before_their_levels(shop, folder):
    write_figures(every_figure()[:60], folder / "many.toml")
    first, second = (shop.result("library/own", patient=p)["figures"] for p in (False, True))
    assert [each["level"] for each in first] == [0] * 60
    assert [each["level"] for each in second] == [rate(f).level for f in every_figure()[:60]]


def test_a_file_is_found_under_a_name_with_a_decomposed_accent(shop, folder):
    write_figures([library_figure("cat")], folder / " be\u0301be\u0301.toml")
    [listed] = shop.result("library/own")["figures"]
    assert shop.result("library/figure", key=listed["key"])["names"]["en"] == "cat"


def test_an_edit_of_the_standard_deck_goes_to_a_copy_and_can_be_undone(shop, folder):
    places = {"at": {"card": 1, "colour": "red"}, "other": {"card": 2, "colour": "red"}}
    version = shop.result("deck/show")["version"]
    edited = shop.result("deck/edit", edit="exchange", version=version, **places)
    assert deck_digest(read_deck(folder / edited["file"])) != deck_digest(read_deck())
    shop.result("deck/undo", ticket=edited["ticket"])
    assert deck_digest(read_deck(folder / edited["file"])) == deck_digest(read_deck())


def test_every_library_figure_has_a_key_of_its_own(shop):
    keys = [figure["key"] for figure in shop.result("library/shipped")["figures"]]
    assert len(set(keys)) == len(keys) > 300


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
        shown = read["pictures"][str(offer["picture"])]
        picture = Image.open(io.BytesIO(b64decode(shown["url"].partition(",")[2]))).convert("L")
        box = shown["box"]
        for piece in offer["over"]:
            x, y = (sum(values) / len(values) for values in zip(*piece["points"], strict=True))
            across = (x - box["left"]) / (box["right"] - box["left"])
            down = (y - box["top"]) / (box["bottom"] - box["top"])
            assert picture.getpixel((across * picture.width, down * picture.height)) < 248
