"""For a print shop: each face of each card, the box and the rules, all with bleed."""

from tangram_tools.drawing.canvas import CENTRE, Page, Pen
from tangram_tools.drawing.colours import GREY
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.render import pdf, png
from tangram_tools.game.deck import Card
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import PAPERS, Size
from tangram_tools.printing.cards.painter import MarkedCard
from tangram_tools.printing.kit import net
from tangram_tools.printing.kit.box import Tray, box_for
from tangram_tools.printing.kit.box_art import Art, draw_lid, draw_tray
from tangram_tools.printing.kit.headed_page import HEAD, draw_prose
from tangram_tools.printing.kit.rule_sheet import draw_rules
from tangram_tools.printing.order import Order
from tangram_tools.printing.seating import Seating
from tangram_tools.progress import tracked

DPI = 300
_PRESS_SHEET = Size(700, 1000)
"""Millimetres. A shop's box need not fit the paper at home."""
_DIE_LINE = Pen("#FF00FF", 0.2)


def shop_files(order: Order) -> dict[str, bytes]:
    bleed, title = order.shop_bleed, order.deck.title
    faces = {
        f"shop/card-{_label(card)}-{side}.png": order.single_face(card, side, bleed)
        for card in order.cards
        for side in order.sides
    }
    box = box_for(order, _PRESS_SHEET)
    parts = {"lid": (box.lid, draw_lid), "tray": (box.tray, draw_tray)}
    artwork = [_artwork(order, *part, table) for table in order.tables for part in parts.values()]
    die_lines = [_die_lines(order, tray, name) for name, (tray, _) in parts.items()]
    documents = {
        "faces": list(faces.values()),
        "box": artwork,
        "box-die-lines": die_lines,
        "rules": [_rules(order, table) for table in order.tables],
    }
    files = {
        f"shop/{name}.pdf": pdf(pages, title, bleed=bleed) for name, pages in documents.items()
    }
    pictures = tracked(faces.items(), len(faces), "drawing pictures")
    return files | {name: png(face, DPI) for name, face in pictures}


def _label(card: Card) -> str:
    return f"{card.number:02}" + (f"-{card.mark}" if isinstance(card, MarkedCard) else "")


def _artwork(order: Order, tray: Tray, art: Art, table: Seating) -> Page:
    page = tray.net.inset(-order.shop_bleed)
    canvas = order.canvas(page.size)
    with canvas.group(-page.corner):
        art(canvas, order, tray, table, order.shop_bleed)
    return canvas.page()


def _die_lines(order: Order, tray: Tray, name: str) -> Page:
    """To lay over the artwork, on a page of the same size."""
    page, panels = tray.net.inset(-order.shop_bleed), tray.faces + tray.tabs
    canvas = order.canvas(page.size)
    with canvas.group(-page.corner):
        canvas.shape(net.around(panels), pen=_DIE_LINE)
        canvas.lines(net.creases(panels), _DIE_LINE._replace(dashes="2 1.5"))
        net.draw_glue_words(canvas, order.lang, tray.tabs)
        size = Size(*(round(length, 1) for length in tray.size))
        caption = f"{say(order.lang, f'box.{name}')}: {size}"
        canvas.text(caption, tray.floor.point(0.5, 0.4), Font(4, GREY), CENTRE, 0.9 * size.width)
        note = tray.floor.inset(8).trimmed(top=0.4 * size.height)
        draw_prose(canvas, say(order.lang, "box.dies"), note, Font(3.2, GREY), CENTRE)
    return canvas.page()


def _rules(order: Order, table: Seating) -> Page:
    """On Letter if that is the paper, and otherwise on A4."""
    paper = order.layout.page.upright()
    trim = Rect.at(0j, paper if paper == PAPERS["letter"] else PAPERS["a4"])
    page = trim.inset(-order.shop_bleed)
    canvas, body = order.canvas(page.size), trim.inset(11).trimmed(top=HEAD)
    with canvas.group(-page.corner):
        draw_rules(canvas, order, body, table.mark)
    return canvas.page()
