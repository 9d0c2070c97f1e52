"""What is printed on the box."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice, repeat
from typing import NamedTuple

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, LEFT, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, GREY, WHITE, blend, legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import add_note
from tangram_tools.game.deck import Cell, Colour, Deck
from tangram_tools.game.edition import Wording
from tangram_tools.game.letters import words_of
from tangram_tools.game.rules import PLAYERS
from tangram_tools.messages import Message, joined, msg, plural
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.look import Side, best_illustrations
from tangram_tools.printing.kit import net
from tangram_tools.printing.kit.blocks import Block
from tangram_tools.printing.kit.box import BLEED, Tray, box_for
from tangram_tools.printing.kit.die import symbol_ink
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order
from tangram_tools.printing.seating import Seating, seats_for

_STEPS = msg(
    "Box: score from mark to mark, cut out, fold with the print outside, "
    "and glue the corners inside."
)
_BLURB = msg(
    "Roll a colour, pick a figure, and build it before anyone else. "
    "The first player with no cards left wins."
)
_PARADE_GAP = 0.6
"""The gap between two figures on the lid, in units."""


class BoxJob(NamedTuple):
    """The details of a box that vary from table to table, and between home and shop printing."""

    mark: str
    contents: Message
    bleed: float


BoxArt = Callable[[Canvas, Order, Tray, BoxJob], None]
"""Draws a lid or a tray."""


def box_blocks(order: Order) -> list[Block]:
    box = box_for(order)
    if box.copies > 1:
        add_note(msg("One box would not fit the paper, so the kit has {boxes}.", boxes=box.copies))
    if Part.PIECES in order.parts and not box.holds_pieces:
        add_note(msg("A box for pieces so large would not fit the paper: they stay out."))
    jobs = [BoxJob(t.mark, _contents(order, t, box.holds_pieces), BLEED) for t in order.tables]
    return [
        Block(Part.BOX, _STEPS, tray.bounds, partial(_draw_at_home, order, tray, job, art))
        for tray, art in ((box.lid, draw_lid), (box.tray, draw_tray))
        for job in jobs * box.copies
    ]


def card_count(order: Order) -> Message:
    cards, figures = len(order.deck.cards), len(list(order.deck.cells()))
    return plural(
        "{count} card · {figures} figures",
        "{count} cards · {figures} figures",
        cards,
        figures=figures,
    )


def _contents(order: Order, table: Seating, holds_pieces: bool) -> Message:
    pieces = msg("{sets} × {pieces} pieces", sets=table.players, pieces=order.deck.piece_set.count)
    every = {
        Part.CARDS: card_count(order),
        Part.PIECES: pieces if holds_pieces else "",
        Part.DIE: msg("1 die"),
    }
    return joined(" · ", (words for part, words in every.items() if part in order.parts))


def draw_lid(canvas: Canvas, order: Order, lid: Tray, job: BoxJob) -> None:
    border = order.painter.border_colour
    # Not the lettering's own colour, which a press prints in black ink alone.
    dark = blend(order.style.ink, BLACK, 0.05)
    ground = border if order.painter.saves_ink or legible_on(border) == WHITE else dark
    ink, top = legible_on(ground), lid.floor
    step, room = min(top.size) / 90, 0.86 * top.width
    canvas.shape(net.around(lid.faces, job.bleed), ground)
    title = Font(13 * step, ink, Weight.BLACK)
    banner = Rect.about(top.point(0.5, 0.135), Size(room, 18 * step))
    canvas.prose(order.deck.title, banner, title, CENTRE, down=0.5)
    column = Rect.about(top.centre, Size(room, top.height))
    tagline = order.painter.wording(Wording.TAGLINE, msg("Roll, build, shout!"))
    canvas.prose(tagline, column.band(0.23, 0.305), Font(4.2 * step, ink), CENTRE, down=0.5)
    _draw_parade(canvas, order, column.band(0.335, 0.67 if order.style.logo else 0.81), ground)
    order.painter.draw_logo(
        canvas, column.band(0.7, 0.835).trimmed(15 * step, 0, 15 * step), ground
    )
    badge = order.painter.draw_badges(canvas, job.mark, top.point(0.5, 0.91), 9 * step)
    line = Rect.about(top.point(0.5, 0.91), Size(room, 7.5 * step))
    facts = line.grid(2, 1, max(badge + 4 * step, 8 * step))
    for fact, pill in zip(_facts(order), facts, strict=True):
        canvas.rect(pill, pen=Pen(ink, 0.35), radius=pill.height / 2)
        canvas.text(fact, pill.centre, Font(3.9 * step, ink), CENTRE, pill.width - 4)
    for wall in _walls(canvas, lid, 180):
        words = " · ".join(filter(None, (order.deck.title, order.deck.mark, job.mark)))
        canvas.text(words, 0j, Font(7, ink, Weight.BLACK), CENTRE, 0.86 * wall.width)


def draw_tray(canvas: Canvas, order: Order, tray: Tray, job: BoxJob) -> None:
    style, under, cards = order.style, tray.floor, order.deck.cards
    step, room = min(under.size) / 90, 0.84 * under.width
    for wall in _walls(canvas, tray, 0):
        for colour, stripe in zip(Colour, wall.grid(len(Colour), 1), strict=True):
            fill = WHITE if order.painter.saves_ink else style.palette[colour]
            ends = (job.bleed * (colour is Colour.GREEN), job.bleed * (colour is Colour.PURPLE))
            canvas.rect(stripe.trimmed(-ends[0], -job.bleed, -ends[1]), fill)
            ink = style.shades[colour] if order.painter.saves_ink else symbol_ink(order)
            order.painter.draw_symbol(canvas, colour, stripe.point(0.5, 1) - 4.5j, 5, ink)

    column = Rect.about(under.centre, Size(room, under.height))
    for side, across in zip(Side, (-16, 16), strict=True):
        swatch = Rect.about(under.point(0.5, 0.24) + across * step, Size(29 * step, 29 * step))
        order.painter.draw_swatch(canvas, best_illustrations(cards[0].cells, 1)[0], side, swatch)
    blurb = order.painter.wording(Wording.BLURB, _BLURB)
    canvas.prose(blurb, column.band(0.43, 0.655), Font(4 * step, style.ink), CENTRE, down=0.4)
    bold = Font(3.2 * step, style.ink, Weight.BLACK)
    canvas.text(job.contents, under.point(0.5, 0.69), bold, CENTRE, room)
    order.painter.draw_badges(canvas, job.mark, under.corner + (3 + 5j) * step, 6 * step, LEFT)
    canvas.text(joined(" · ", _facts(order)), under.point(0.5, 0.75), bold, CENTRE, room)
    small = Font(2.4 * step, GREY, Weight.REGULAR)
    canvas.prose(order.painter.small_print, column.band(0.81, 0.95), small, CENTRE)


def _draw_at_home(order: Order, tray: Tray, job: BoxJob, art: BoxArt, canvas: Canvas) -> None:
    """Draw a lid or tray with its cut line, fold marks and glue labels, all outside its faces."""
    art(canvas, order, tray, job)
    net.draw_glue_words(canvas, tray.tabs)
    net.draw_cut_line(canvas, tray.faces + tray.tabs)
    canvas.lines(tray.fold_marks, Pen(BLACK, 0.25))


def _walls(canvas: Canvas, tray: Tray, turn: float) -> Iterator[Rect]:
    """Yield each wall's rectangle, with the canvas centred on it and turned to match.

    The floor is below the wall if `turn` is 0, and above it if `turn` is 180.
    """
    for quarter, wall in enumerate(tray.walls):
        with canvas.group(wall.centre, (90 * quarter + turn) % 360):
            yield Rect.about(0j, wall.size.turned() if quarter % 2 else wall.size)


def _facts(order: Order) -> tuple[Message, Message]:
    least, most = PLAYERS[0], seats_for(len(order.deck.cards))
    players = f"{least}–{most}" if most > least else str(least)
    return (
        msg("Ages {ages}", ages=order.ages),
        msg("{players} players", players=players),
    )


def _draw_parade(canvas: Canvas, order: Order, stage: Rect, ground: str) -> None:
    """Draw the name that the deck spells, or else three of its figures, in rows at one scale."""
    rows = _spelt_rows(order.deck) or [best_illustrations((c for _, c in order.deck.cells()), 3)]
    figures = [[Artwork.of(cell.pieces) for cell in row] for row in rows]
    gap = _PARADE_GAP / (2 if order.deck.spell else 1)
    widths = [sum(figure.bounds.width + gap for figure in row) - gap for row in figures]
    tallest = max(figure.bounds.height for row in figures for figure in row)
    whole = Rect(0, 0, max(widths), len(rows) * (tallest + gap) - gap)
    scale, colours = whole.scale_to_fit(stage), cycle(Colour)
    for index, (cells, row, width) in enumerate(zip(rows, figures, widths, strict=True)):
        foot = complex(-width / 2, index * (tallest + gap) + tallest - whole.height / 2)
        for cell, figure in zip(cells, row, strict=True):
            middle = foot + complex(figure.bounds.width, -figure.bounds.height) / 2
            rings = figure.placed(stage.centre + scale * middle, scale).pieces
            # A letter gets one colour, since it is hard to read if every piece differs.
            its_colours = repeat(next(colours)) if cell.letter else colours
            for piece, ring, colour in zip(cell.pieces, rings, its_colours, strict=False):
                own = (
                    None
                    if cell.letter
                    else order.painter.piece_colour(order.deck.piece_set, piece.kind)
                )
                line = min(0.45, scale / 20)
                if order.painter.saves_ink:
                    canvas.shape([ring], WHITE, Pen(order.style.ink, line))
                else:
                    canvas.shape([ring], own or order.style.palette[colour], Pen(ground, line))
            foot += figure.bounds.width + gap


def _spelt_rows(deck: Deck) -> list[list[Cell]]:
    """A row of letters for each word of the text that the deck spells."""
    letters = (cell for card in deck.cards for cell in card.letters)
    rows = (list(islice(letters, len(word))) for word in words_of(deck.spell))
    return [row for row in rows if row]
