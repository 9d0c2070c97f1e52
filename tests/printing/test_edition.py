"""A publisher's edition: its words, its logo, its inks and its cut lines."""

import io
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PIL import Image
from pypdf import PdfReader
from svgelements import Path as SvgPath

from tangram_tools import PrintOptions, read_deck, read_figures, write_deck
from tangram_tools.app.printing import render_deck
from tangram_tools.drawing.colours import contrast
from tangram_tools.drawing.marks import Drawing, GroupMark, PathMark, PictureMark
from tangram_tools.drawing.pdf_writer import pdf
from tangram_tools.errors import collecting_notes
from tangram_tools.game.deck import Card, Deck
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.exports.shop import inks_of
from tangram_tools.printing.kit.box_art import box_blocks
from tangram_tools.printing.kit.rule_sheet import rule_pages
from tangram_tools.storage.style_toml import presets, read_style
from tests.printing.kit.games import deck_for, order_of, page_of, words_on
from tests.printing.press import deck_of, labels

DARK_LOGO = Path(__file__).parent.parent / "faults/dark-logo.png"
needs_ghostscript = pytest.mark.skipif(
    not shutil.which("gs"), reason="Ghostscript is not installed"
)


@pytest.fixture(scope="module")
def branded(tmp_path_factory):
    path = tmp_path_factory.mktemp("style") / "brand.toml"
    shutil.copy(DARK_LOGO, path.parent)
    path.write_text(
        'base = "bright"\n[card]\nlogo = "dark-logo.png"\n[edition]\ntagline = "Of the style"\n'
        'copyright = "© Acme"\nages = 7\nblurb = { en = "Be quick", fr = "Fais vite" }',
        "utf-8",
    )
    return path


@pytest.fixture(scope="module")
def shop(branded):
    made = render_deck(deck_of(1), PrintOptions(shop=True, cmyk=True, style=branded))
    assert made.warnings == ()
    return made.files


def box_of(order):
    return [page_of(order, block) for block in box_blocks(order)]


def marks_in(parent, kind):
    for mark in parent.marks:
        if isinstance(mark, GroupMark):
            yield from marks_in(mark, kind)
        elif isinstance(mark, kind):
            yield mark


def test_a_style_sets_the_words_and_the_default_still_credits_the_games_author(branded):
    order = order_of(deck_of(1), style=branded, lang="fr")
    box = words_on(*box_of(order))
    assert all(words in box for words in ("Of the style", "Fais vite", "7+", "© Acme", "Perriot"))
    assert "© Acme" in words_on(*rule_pages(order))


def test_a_decks_own_words_outrank_the_styles_and_are_saved_with_it(tmp_path, branded):
    (tmp_path / "a.toml").write_text(
        '[edition]\ntagline = "Of the deck"\ncredit = ""\nhouse_rule.en = "Ada starts."\n'
        '[[card]]\nfigures = ["cat", "fox", "swan", "house", "square"]'
    )
    write_deck(read_deck(tmp_path / "a.toml"), tmp_path / "b.toml")
    order = order_of(read_deck(tmp_path / "b.toml"), style=branded)
    words = words_on(*box_of(order), *rule_pages(order))
    assert all(own in words for own in ("Of the deck", "© Acme", "Ada starts."))
    assert not re.search("Of the style|Perriot", words)


@pytest.mark.parametrize("base", ["bright", "classic"])
def test_a_dark_logo_lies_on_a_light_ground_and_joins_the_figures_on_the_lid(tmp_path, base):
    shutil.copy(DARK_LOGO, tmp_path)
    (tmp_path / "s.toml").write_text(f'base = "{base}"\n[card]\nlogo = "dark-logo.png"')
    order = order_of(deck_of(1), style=tmp_path / "s.toml")
    lid, plain_lid = box_of(order)[0], box_of(order_of(deck_of(1), style=base))[0]
    assert len(list(marks_in(lid, PathMark))) == len(list(marks_in(plain_lid, PathMark))) + 1
    for drawing in (lid, *(order.single_face(order.cards[0], side) for side in Side)):
        [logo] = marks_in(drawing, PictureMark)
        assert contrast(logo.background, "#000000") > 15


@pytest.mark.parametrize("name", ["faces", "box", "box-die-lines", "rules"])
def test_the_shops_files_are_pdf_x_1a(shop, name):
    data = shop[f"shop/{name}.pdf"]
    reader = PdfReader(io.BytesIO(data), strict=True)
    assert data.startswith(b"%PDF-1.4")
    info = reader.metadata
    assert (info["/GTS_PDFXVersion"], info["/Trapped"]) == ("PDF/X-1a:2003", "/False")
    assert all((info.title, info.creation_date, info.modification_date, reader.trailer["/ID"]))
    [intent] = reader.root_object["/OutputIntents"]
    assert (intent["/S"], intent["/OutputConditionIdentifier"]) == ("/GTS_PDFX", "CGATS TR 001")
    assert not re.search(rb"DeviceRGB|SMask|ExtGState|Transparency|Type3", data)
    for page in reader.pages:
        assert page["/BleedBox"] == page["/MediaBox"]
        assert list(page["/TrimBox"][:2]) == pytest.approx([9, 9])
        steps = page.get_contents().operations
        assert not {operator for _, operator in steps} & {b"rg", b"RG", b"cs", b"CS", b"gs"}
        assert max(sum(inks) for inks, operator in steps if operator in (b"k", b"K")) <= 2.4


def ghostscript(data, device, *options):
    command = ["gs", "-q", f"-sDEVICE={device}", *options, "-o", "-", "-"]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


@needs_ghostscript
def test_black_figures_and_lines_have_no_ink_but_black(shop):
    order = order_of(deck_of(1))
    for side in Side:
        face = order.single_face(order.cards[0], side)
        figures = [m for m in marks_in(face, PathMark) if m.fill in ("#000000", "#FFFFFF")]
        alone = pdf([Drawing(face.size, figures)], "", inks=inks_of(order.style))
        *colours, black = map(float, ghostscript(alone, "inkcov").split()[:4])
        assert colours == [0, 0, 0]
        assert black > 0.02
    plates = ghostscript(shop["shop/faces.pdf"], "pamcmyk32", "-r100", "-sPageList=2")
    pixels = np.frombuffer(plates.partition(b"ENDHDR\n")[2], np.uint8).reshape(-1, 4)
    solid = pixels[pixels[:, 3] == 255]
    assert len(solid) > 0.1 * len(pixels)
    assert solid[:, :3].max() == 0


@pytest.mark.parametrize("name", presets())
def test_every_colour_of_a_preset_has_chosen_inks(name):
    with collecting_notes() as notes:
        inks = inks_of(style := read_style(name))
    assert notes == []
    assert inks.of(style.ink) == (0, 0, 0, 100)
    assert max(map(sum, inks.chosen.values())) <= 240


def test_a_new_colour_has_its_own_inks_or_else_a_warning_and_never_those_of_the_old_one(tmp_path):
    (tmp_path / "s.toml").write_text(
        'base = "bright"\n[palette]\nred = "#F8F"\nblue = "#8FF"\n[inks]\nblue = [41, 0, 9, 0]'
    )
    with collecting_notes() as notes:
        inks = inks_of(read_style(tmp_path / "s.toml"))
    assert (inks.of("#88FFFF"), inks.of("#FF88FF")) == ((41, 0, 9, 0), (0, 47, 0, 0))
    assert "no ink values for #FF88FF," in notes[0]


def test_a_deck_from_a_shop_has_a_rules_card_and_a_die_card_and_its_box_says_so():
    files = render_deck(deck_of(1), PrintOptions(shop=True, side="white")).files
    faces, box = (PdfReader(io.BytesIO(files[f"shop/{n}.pdf"])).pages for n in ("faces", "box"))
    _, front, back, die, ladder = (" ".join(page.extract_text().split()) for page in faces)
    assert "Set up" in front
    assert "Winning" in back
    assert re.findall("green|blue|orange|red|purple|joker", die) == [
        *("green", "blue", "orange", "red", "purple", "joker")
    ]
    assert "Régis Perriot" in ladder
    assert "1 card · 5 figures · 1 rules card · 1 die card\n" in box[1].extract_text()
    assert Image.open(io.BytesIO(files["shop/die-card-front.png"])).size == (825, 1125)


def cut_lines(data):
    root = ElementTree.fromstring(data)
    assert [root.get("width"), root.get("height")] == [
        f"{length}mm" for length in root.get("viewBox").split()[2:]
    ]
    paths = (SvgPath(path.get("d")) for path in root.iterfind(".//{*}path"))
    return [
        shapely.LineString(
            [tuple(step.point(t / 20)) for step in list(line)[1:] for t in range(21)]
        )
        for path in paths
        for line in path.as_subpaths()
    ]


@pytest.mark.parametrize("name", ["classic", "pentominoes", "egg"])
def test_the_pieces_cut_lines_part_the_true_pieces_and_none_is_cut_twice(name):
    deck = deck_for(name)
    lines = cut_lines(render_deck(deck, PrintOptions(parts="pieces")).files["cut-pieces.svg"])
    cuts = shapely.union_all(lines).buffer(0.05)
    parts = shapely.get_parts(cuts.envelope.buffer(1).difference(cuts))
    true = sorted(piece.area * 80**2 / 8 for piece in deck.piece_set.packing)
    inner = sorted(part.area for part in parts if not part.interiors)
    assert inner == pytest.approx(true, rel=0.03)
    assert sum(line.length for line in lines) == pytest.approx(cuts.area / 0.1, rel=0.02)


def test_the_cards_cut_lines_lie_on_the_sheets_cards_and_have_round_corners():
    files = render_deck(deck_of(9), PrintOptions(parts="cards")).files
    lines = cut_lines(files["cut-cards.svg"])
    corners = re.findall(
        r'id="card-\d" transform="translate\((\S+) (\S+)\)', files["sheet-01-white.svg"].decode()
    )
    assert len(lines) == 9
    for line, corner in zip(lines, corners, strict=True):
        left, top = map(float, corner)
        assert line.bounds == pytest.approx((left, top, left + 63.5, top + 88.9), abs=0.01)
        assert line.distance(shapely.Point(left, top)) == pytest.approx(3.175 * 0.414, abs=0.03)


def test_the_lid_shows_the_name_that_a_deck_spells():
    cells = [
        replace(cell, figure=read_figures(f"letter {letter}")[0], letter=letter)
        for cell, letter in zip(deck_of(1).cards[0].cells, "IOLOI", strict=True)
    ]
    deck = Deck((Card(1, tuple(cells)),), spell="Io-Loi")
    pieces = [
        m for m in marks_in(box_of(order_of(deck))[0], PathMark) if m.pen and m.fill != "none"
    ]
    middles = np.array([m.subpaths[0].start for m in pieces]).reshape(5, 7).mean(axis=1)
    assert list(middles.imag > middles.imag.mean()) == [False, False, True, True, True]
    assert list(np.diff(middles.real) > 0) == [True, False, True, True]


@pytest.mark.parametrize("style", ["bright", "classic"])
def test_an_expansion_has_its_mark_on_both_sides_of_its_cards_and_on_its_box(style):
    order = order_of(replace(deck_of(1), mark="+1"), style=style)
    faces = [order.single_face(order.cards[0], side) for side in Side]
    assert all("+1" in labels(drawing) for drawing in (*faces, *box_of(order)))


def test_the_lid_keeps_its_colour_on_a_press():
    box = render_deck(deck_of(1), PrintOptions(cmyk=True, parts="box")).files["shop/box.pdf"]
    cyan, _, yellow, _ = map(float, ghostscript(box, "inkcov").split()[:4])
    assert cyan > yellow + 0.3
