"""The rule sheet. It says only what is true of this deck and its pieces."""

from collections.abc import Iterator, Sequence
from functools import partial

from tangram_tools.drawing.canvas import CENTRE, Canvas, Page, Pen
from tangram_tools.drawing.colours import GREY, legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.rules import HAND_SIZES, PLAYERS
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import Size
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.printing.cards.painter import Side
from tangram_tools.printing.kit import rule_pictures as pictures
from tangram_tools.printing.kit.headed_page import body_of, draw_head, draw_prose, footed_page
from tangram_tools.printing.order import Order

_SECTION = Font(5.2, weight=Weight.BLACK)
_STEP = Font(4.3, weight=Weight.BLACK)
_TEXT = Font(4.2, weight=Weight.REGULAR)
_SMALL = _TEXT._replace(size=3.7)
_LARGEST = Size(200, 265)
"""The rules keep to this part of a larger page."""
_BADGE = 14.0
_STOPS = tuple("!?.…！？。")
"""A shout that ends in one of these ends its sentence too."""


def rule_pages(order: Order) -> list[Page]:
    """One for each table."""
    body, pages = body_of(order), []
    for mark, _ in order.tables:
        canvas = footed_page(order)
        draw_rules(canvas, order, Rect.at(body.corner, Size(*map(min, body.size, _LARGEST))), mark)
        pages.append(canvas.page())
    return pages


def draw_rules(canvas: Canvas, order: Order, body: Rect, mark: str) -> None:
    """In the body of a page, with their heading above it."""
    lang, beside = order.lang, body.trimmed(right=_BADGE + 3 if mark else 0)
    draw_head(canvas, order, say(lang, "rules.heading"), say(lang, "rules.aim"), beside)
    if mark:
        order.painter.draw_mark(canvas, mark, body.point(1, 0) - _BADGE / 2 - 10j, _BADGE)
    heights = (56, 72, 27, 31, 21, 27 if order.house_rule else 0, 5)
    set_up, steps, outcomes, die, winning, house, credit = _bands(body, heights)
    _draw_set_up(canvas, order, set_up, mark)
    _draw_round(canvas, order, _section(canvas, order, "rules.round", steps))
    _draw_outcomes(canvas, order, outcomes)
    text = _section(canvas, order, "die.heading", die)._replace(width=0.4 * die.width)
    colours = f"{say(lang, f'rules.{order.deck.colouring}')} {say(lang, 'die.key')}"
    draw_prose(canvas, colours, text, _TEXT)
    key = Rect.about(die.point(0.73, 0.5), Size(0.54 * die.width, 23))
    pictures.draw_die_key(canvas, order, key)
    draw_prose(
        canvas, say(lang, "rules.win"), _section(canvas, order, "rules.winning", winning), _TEXT
    )
    if order.house_rule:
        frame = house.trimmed(top=1, bottom=1.5)
        canvas.rect(frame.inset(0.25), pen=Pen(order.style.ink, 0.5), radius=3)
        canvas.text(say(lang, "rules.house"), frame.corner + 4 + 4.5j, _inked(order, _STEP))
        draw_prose(canvas, order.house_rule, frame.trimmed(4, 7.5, 4, 1), _TEXT)
    draw_prose(canvas, say(lang, "kit.credit"), credit, Font(2.6, GREY, Weight.REGULAR))


def _bands(area: Rect, heights: Sequence[float]) -> Iterator[Rect]:
    """One under the other, stretched alike to fill the area."""
    top, stretch = area.top, area.height / sum(heights)
    for height in heights:
        yield area._replace(top=top, height=height * stretch)
        top += height * stretch


def _inked(order: Order, font: Font) -> Font:
    return font._replace(colour=order.style.ink)


def _section(canvas: Canvas, order: Order, phrase: str, area: Rect) -> Rect:
    """Head an area, and return what is left of it."""
    canvas.lines([area.ring[:2]], pictures.FAINT)
    canvas.text(say(order.lang, phrase), area.corner + 5j, _inked(order, _SECTION))
    return area.trimmed(top=9, bottom=1)


def _draw_set_up(canvas: Canvas, order: Order, area: Rect, mark: str) -> None:
    lang, chiral = order.lang, order.deck.piece_set.chiral_kinds
    text = _section(canvas, order, "rules.set_up", area).trimmed(right=84)
    words = " ".join(_set_up_words(order, mark))
    draw_prose(canvas, words, text.trimmed(bottom=16 if chiral else 0), _TEXT)
    if chiral:
        strip = text.trimmed(top=text.height - 16, bottom=2)
        pictures.draw_turning_over(canvas, order, chiral[0], strip._replace(width=38))
        only = [kind.name for kind in chiral] == [kind.name for kind in CLASSIC.chiral_kinds]
        words = say(lang, "rules.turn_parallelogram" if only else "rules.turn_any")
        draw_prose(canvas, words, strip.trimmed(left=43), Font(_SMALL.size), down=0.5)
    frames = area.trimmed(left=area.width - 78, top=3.5, bottom=8).grid(2, 1, 4)
    for side, frame in zip(Side, frames, strict=True):
        under = pictures.draw_card(canvas, order, side, frame, f"sample-{side}").point(0.5, 1)
        caption = f"{order.painter.level_name(side)} · {say(lang, f'side.{side}')}"
        canvas.text(caption, under + 3.2j, Font(3.1, GREY), CENTRE, frame.width)


def _set_up_words(order: Order, mark: str) -> Iterator[str]:
    lang, most = order.lang, len(order.deck.cards) // PLAYERS[0]
    deal = "rules.deal" if most >= HAND_SIZES["quick"] else "rules.share"
    yield say(lang, deal, pieces=order.deck.piece_set.count, cards=HAND_SIZES["quick"])
    if most >= HAND_SIZES["long"]:
        yield say(lang, "rules.long", cards=HAND_SIZES["long"])
    yield say(lang, "rules.levels")
    if mark:
        yield say(lang, "rules.home", mark=mark)


def _draw_round(canvas: Canvas, order: Order, area: Rect) -> None:
    lang, ink = order.lang, order.style.ink
    shout, pieces = order.deck.shout, order.deck.piece_set.count
    values = {"pieces": pieces, "shout": shout, "stop": "" if shout.endswith(_STOPS) else "."}
    strip = {
        "roll": pictures.draw_roll,
        "pick": pictures.draw_pick,
        "race": pictures.draw_building,
        "shout": pictures.draw_shout,
    }
    for number, (step, panel) in enumerate(zip(strip, area.grid(4, 1, 5), strict=True), 1):
        picture = panel._replace(top=panel.top + 1, height=0.47 * panel.height)
        strip[step](canvas, order, picture)
        line = picture.point(0, 1) + 5.5j
        canvas.disc(line + 2.6, 2.6, ink)
        canvas.text(str(number), line + 2.6, Font(3.8, legible_on(ink), Weight.BLACK), CENTRE)
        canvas.text(
            say(lang, f"rules.{step}_heading"),
            line + 7,
            _inked(order, _STEP),
            width=panel.width - 7,
        )
        words = say(lang, f"rules.{step}", **values)
        draw_prose(canvas, words, panel.trimmed(top=picture.height + 10), _SMALL)


def _draw_outcomes(canvas: Canvas, order: Order, area: Rect) -> None:
    words = partial(say, order.lang)
    for step, half in zip(("right", "wrong"), area.grid(2, 1, 5), strict=True):
        canvas.text(
            words(f"rules.{step}_heading"), half.corner + 3j, _inked(order, _STEP), width=half.width
        )
        rest = half.trimmed(top=6.5, bottom=2)
        pictures.draw_outcome(canvas, order, rest._replace(width=39), right=step == "right")
        draw_prose(canvas, words(f"rules.{step}"), rest.trimmed(left=43), _SMALL, down=0.5)
