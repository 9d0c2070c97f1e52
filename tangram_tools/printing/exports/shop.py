"""For a print shop: each face of each card, the box and the rules, all with bleed."""

from tangram_tools.drawing.canvas import CENTRE, Pen
from tangram_tools.drawing.colours import BLACK, GREY, INK, WHITE, contrast
from tangram_tools.drawing.inks import Inks
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.marks import Drawing
from tangram_tools.drawing.pdf_writer import pdf
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.render import png
from tangram_tools.errors import add_note
from tangram_tools.game.deck import Card
from tangram_tools.game.style import TINT, Cmyk, Style
from tangram_tools.messages import Message, joined, listed, msg
from tangram_tools.notation.lengths import PAPERS, Size
from tangram_tools.printing.cards.look import mark_of
from tangram_tools.printing.exports.cut_lines import cut_line_files
from tangram_tools.printing.kit import net
from tangram_tools.printing.kit.box import Tray, box_for
from tangram_tools.printing.kit.box_art import BoxArt, BoxJob, card_count, draw_lid, draw_tray
from tangram_tools.printing.kit.rule_cards import die_card, rules_card
from tangram_tools.printing.kit.rule_sheet import draw_rules
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order
from tangram_tools.printing.pages import HEAD
from tangram_tools.progress import tracked

DPI = 300
_PRESS_SHEET = Size(700, 1000)
"""The sheet size, in mm, that limits a shop's box, which need not fit the paper at home."""
_DIE_LINE = Pen("#FF00FF", 0.2)
_BLACK_INK = Cmyk(0, 0, 0, 100)
_NEARLY_BLACK = 12.0
"""The contrast with white above which a style's lines are printed in black ink alone."""


def shop_files(order: Order, *, cmyk: bool) -> dict[str, bytes]:
    faces, extra_faces = _card_faces(order.for_every_table()), _extra_faces(order)
    documents = {"faces": [*faces.values(), *[*extra_faces.values()] * len(order.tables)]}
    if Part.BOX in order.parts:
        documents |= _box_documents(order)
    if Part.RULES in order.parts:
        documents["rules"] = [_rules(order, table.mark) for table in order.tables]
    inks = inks_of(order.style) if cmyk else None
    files = {
        f"{name}.pdf": pdf(pages, order.deck.title, bleed=order.shop_bleed, inks=inks)
        for name, pages in documents.items()
        if pages
    }
    faces |= extra_faces
    for name, face in tracked(faces.items(), len(faces), "drawing pictures"):
        files[f"{name}.png"] = png(face, DPI)
    if pieces := cut_line_files(order).get("cut-pieces.svg"):
        files["cut-pieces.svg"] = pieces
    return {f"shop/{name}": content for name, content in files.items()}


def inks_of(style: Style) -> Inks:
    """The CMYK values for a style: those that it gives, and tints and shades derived from them."""
    chosen = {INK: _BLACK_INK, GREY: Cmyk(0, 0, 0, 75)}
    if contrast(style.ink, WHITE) > _NEARLY_BLACK:
        chosen[style.ink] = _BLACK_INK
    for key, colour in style.palette.items():
        if ink := style.inks.get(colour):
            chosen[style.tints[key]] = Cmyk(*(round(TINT * percent) for percent in ink))
            chosen[style.shades[key]] = Cmyk(*(round(0.8 * each) for each in ink))._replace(
                black=45
            )
    chosen |= {**style.inks, BLACK: _BLACK_INK, WHITE: Cmyk(0, 0, 0, 0)}
    colours = (*style.palette.values(), style.border_colour, style.ink, *style.piece_colours)
    if guessed := [colour for colour in dict.fromkeys(colours) if colour not in chosen]:
        add_note(
            msg(
                "The style has no ink values for {colours}, so they are only approximate. "
                "Give them in its [inks] table.",
                colours=listed(guessed),
            )
        )
    return Inks(chosen)


def _card_faces(order: Order) -> dict[str, Drawing]:
    return {
        f"card-{_label(card)}-{side}": order.single_face(card, side, order.shop_bleed)
        for card in (order.cards if Part.CARDS in order.parts else ())
        for side in order.sides
    }


def _label(card: Card) -> str:
    return "-".join(filter(None, (f"{card.number:02}", mark_of(card))))


def _extra_faces(order: Order) -> dict[str, Drawing]:
    """The fronts and backs of the rules card and the die card, by file name."""
    return {
        f"{part}-card-{side}": face
        for part, draw in ((Part.RULES, rules_card), (Part.DIE, die_card))
        if part in order.parts
        for side, face in zip(("front", "back"), draw(order), strict=True)
    }


def _box_documents(order: Order) -> dict[str, list[Drawing]]:
    box = box_for(order, _PRESS_SHEET)
    halves = ((box.lid, draw_lid), (box.tray, draw_tray))
    contents = {
        Part.CARDS: card_count(order),
        Part.RULES: msg("1 rules card"),
        Part.DIE: msg("1 die card"),
    }
    held = joined(" · ", (words for part, words in contents.items() if part in order.parts))
    jobs = [BoxJob(table.mark, held, order.shop_bleed) for table in order.tables]
    return {
        "box": [_artwork(order, tray, art, job) for job in jobs for tray, art in halves],
        "box-die-lines": [
            _die_lines(order, box.lid, msg("Lid")),
            _die_lines(order, box.tray, msg("Tray")),
        ],
    }


def _artwork(order: Order, tray: Tray, art: BoxArt, job: BoxJob) -> Drawing:
    page = tray.net.inset(-order.shop_bleed)
    canvas = order.canvas(page.size)
    with canvas.group(-page.corner):
        art(canvas, order, tray, job)
    return canvas.drawing()


def _die_lines(order: Order, tray: Tray, name: Message) -> Drawing:
    """A page of the box's cut and crease lines, sized to lie over its artwork."""
    page, panels = tray.net.inset(-order.shop_bleed), tray.faces + tray.tabs
    canvas = order.canvas(page.size)
    with canvas.group(-page.corner):
        canvas.shape(net.around(panels), pen=_DIE_LINE)
        canvas.lines(net.creases(panels), _DIE_LINE._replace(dashes=(2, 1.5)))
        net.draw_glue_words(canvas, tray.tabs)
        size = Size(*(round(length, 1) for length in tray.size))
        caption = msg("{place}: {text}", place=name, text=size)
        canvas.text(caption, tray.floor.point(0.5, 0.4), Font(4, GREY), CENTRE, 0.9 * size.width)
        note = msg("Cut along the solid lines and crease along the dashed ones.")
        canvas.prose(
            note, tray.floor.inset(8).trimmed(top=0.4 * size.height), Font(3.2, GREY), CENTRE
        )
    return canvas.drawing()


def _rules(order: Order, mark: str) -> Drawing:
    """The rule sheet with bleed, on Letter if that is the order's paper, and otherwise on A4."""
    paper = order.layout.page.upright()
    trim = Rect.at(0j, paper if paper == PAPERS["letter"] else PAPERS["a4"])
    page = trim.inset(-order.shop_bleed)
    canvas = order.canvas(page.size)
    with canvas.group(-page.corner):
        draw_rules(canvas, order, trim.inset(11).trimmed(top=HEAD), mark)
    return canvas.drawing()
