"""What is printed on the box."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, GREY, WHITE, legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Colour
from tangram_tools.game.rules import PLAYERS
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.painter import Side
from tangram_tools.printing.kit import net
from tangram_tools.printing.kit.blocks import Block
from tangram_tools.printing.kit.box import BLEED, Tray, box_for
from tangram_tools.printing.kit.die import symbol_ink
from tangram_tools.printing.kit.headed_page import draw_prose
from tangram_tools.printing.kit.rule_pictures import dullness
from tangram_tools.printing.order import Order
from tangram_tools.printing.seating import Seating, seats_for

Art = Callable[[Canvas, Order, Tray, Seating, float], None]
"""Draws a lid or a tray for a table, with so much bleed."""


def box_blocks(order: Order) -> list[Block]:
    box = box_for(order)
    if box.copies > 1:
        order.warnings.append(
            f"One box for {len(order.deck.cards)} cards and {order.tables[0].players} sets of "
            f"pieces would not fit the paper, so the kit has {box.copies}."
        )
    if not box.holds_pieces:
        order.warnings.append("A box for pieces so large would not fit the paper: they stay out.")
    return [
        Block("box", tray.bounds, partial(_draw_at_home, order, tray, table, art))
        for tray, art in ((box.lid, draw_lid), (box.tray, draw_tray))
        for table in order.tables * box.copies
    ]


def draw_lid(canvas: Canvas, order: Order, lid: Tray, table: Seating, bleed: float) -> None:
    border = order.painter.border_colour
    ground = border if order.painter.saves_ink or legible_on(border) == WHITE else order.style.ink
    ink, top = legible_on(ground), lid.floor
    step, room = min(top.size) / 90, 0.86 * top.width
    canvas.shape(net.around(lid.faces, bleed), ground)
    title = Font(13 * step, ink, Weight.BLACK)
    banner = Rect.about(top.point(0.5, 0.135), Size(room, 18 * step))
    draw_prose(canvas, order.deck.title, banner, title, CENTRE, down=0.5)
    tagline = say(order.lang, "box.tagline")
    canvas.text(tagline, top.point(0.5, 0.265), Font(4.2 * step, ink), CENTRE, room)
    stage = Rect.about(top.point(0.5, 0.575), Size(room, 0.46 * top.height))
    if not order.painter.draw_logo(canvas, stage):
        _draw_parade(canvas, order, stage, ground)
    facts = Rect.about(top.point(0.5, 0.9), Size(room, 7.5 * step)).grid(2, 1, 14 * step)
    for fact, pill in zip(_facts(order), facts, strict=True):
        canvas.rect(pill, pen=Pen(ink, 0.35), radius=pill.height / 2)
        canvas.text(fact, pill.centre, Font(3.9 * step, ink), CENTRE, pill.width - 4)
    if table.mark:
        order.painter.draw_mark(canvas, table.mark, top.point(0.5, 0.9), 10 * step)
    for wall in _walls(canvas, lid, 180):
        words = " · ".join(filter(None, (order.deck.title, table.mark)))
        canvas.text(words, 0j, Font(7, ink, Weight.BLACK), CENTRE, 0.86 * wall.width)


def draw_tray(canvas: Canvas, order: Order, tray: Tray, table: Seating, bleed: float) -> None:
    lang, style, under, cards = order.lang, order.style, tray.floor, order.deck.cards
    step, room = min(under.size) / 90, 0.84 * under.width
    for wall in _walls(canvas, tray, 0):
        for colour, stripe in zip(Colour, wall.grid(len(Colour), 1), strict=True):
            fill = WHITE if order.painter.saves_ink else style.palette[colour]
            ends = (bleed * (colour is Colour.GREEN), bleed * (colour is Colour.PURPLE))
            canvas.rect(stripe.trimmed(-ends[0], -bleed, -ends[1]), fill)
            ink = style.shades[colour] if order.painter.saves_ink else symbol_ink(order)
            order.painter.draw_symbol(canvas, colour, stripe.point(0.5, 1) - 4.5j, 5, ink)

    def band(top: float, bottom: float) -> Rect:
        return Rect.about(
            under.point(0.5, (top + bottom) / 2), Size(room, (bottom - top) * under.height)
        )

    for side, across in zip(Side, (-16, 16), strict=True):
        swatch = Rect.about(under.point(0.5, 0.24) + across * step, Size(29 * step, 29 * step))
        order.painter.draw_swatch(canvas, min(cards[0].cells, key=dullness), side, swatch)
    draw_prose(canvas, say(lang, "box.blurb"), band(0.45, 0.64), Font(4 * step, style.ink), CENTRE)
    contents = say(
        lang,
        "box.contents",
        cards=len(cards),
        figures=sum(len(card.cells) for card in cards),
        pieces=order.deck.piece_set.count,
        sets=table.players,
    )
    bold = Font(3.2 * step, style.ink, Weight.BLACK)
    canvas.text(contents, under.point(0.5, 0.69), bold, CENTRE, room)
    if table.mark:
        order.painter.draw_mark(canvas, table.mark, under.corner + (7 + 7j) * step, 8 * step)
    canvas.text(" · ".join(_facts(order)), under.point(0.5, 0.75), bold, CENTRE, room)
    small = Font(2.4 * step, GREY, Weight.REGULAR)
    draw_prose(canvas, say(lang, "kit.credit"), band(0.82, 0.94), small, CENTRE)


def _draw_at_home(order: Order, tray: Tray, table: Seating, art: Art, canvas: Canvas) -> None:
    """With all that shows where to cut and fold, none of it on a face."""
    art(canvas, order, tray, table, BLEED)
    net.draw_glue_words(canvas, order.lang, tray.tabs)
    net.draw_cut_line(canvas, tray.faces + tray.tabs)
    canvas.lines(tray.fold_marks, Pen(BLACK, 0.25))


def _walls(canvas: Canvas, tray: Tray, turn: float) -> Iterator[Rect]:
    """Each wall about the origin, with the floor below it, or above it after a half turn."""
    for quarter, wall in enumerate(tray.walls):
        with canvas.group(wall.centre, (90 * quarter + turn) % 360):
            yield Rect.about(0j, wall.size.turned() if quarter % 2 else wall.size)


def _facts(order: Order) -> tuple[str, str]:
    least, most = PLAYERS[0], seats_for(len(order.deck.cards))
    players = f"{least}–{most}" if most > least else str(least)
    return (
        say(order.lang, "box.ages", ages=order.ages),
        say(order.lang, "box.players", players=players),
    )


def _draw_parade(canvas: Canvas, order: Order, stage: Rect, ground: str) -> None:
    """Figures of the deck, at one scale, side by side on the floor of the stage."""
    cells = sorted((cell for _, cell in order.deck.cells()), key=dullness)[:3]
    figures = [Artwork.of(cell.pieces) for cell in cells]
    gap = 0.04 * stage.width
    width = sum(figure.bounds.width for figure in figures)
    tallest = max(figure.bounds.height for figure in figures)
    scale = min((stage.width - gap * (len(cells) - 1)) / width, stage.height / tallest)
    left = stage.centre.real - (scale * width + gap * (len(cells) - 1)) / 2
    floor, colours = stage.centre.imag + scale * tallest / 2, cycle(Colour)
    for cell, figure in zip(cells, figures, strict=True):
        half = scale * complex(figure.bounds.width, -figure.bounds.height) / 2
        rings = figure.placed(complex(left, floor) + half, scale).pieces
        for piece, ring, colour in zip(cell.pieces, rings, colours, strict=False):
            own = order.painter.piece_colour(order.deck.piece_set, piece.kind)
            if order.painter.saves_ink:
                canvas.shape([ring], WHITE, Pen(order.style.ink, 0.4))
            else:
                canvas.shape([ring], own or order.style.palette[colour], Pen(ground, 0.45))
        left += 2 * half.real + gap
