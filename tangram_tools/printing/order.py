"""An order: a deck and its options, checked, and read into the values that drawing needs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from tangram_tools.drawing.canvas import Canvas, Page
from tangram_tools.drawing.colours import palette_warnings
from tangram_tools.errors import Code, TangramError, inside, unknown
from tangram_tools.game.deck import Card, Deck
from tangram_tools.geometry.placement import TOTAL_AREA
from tangram_tools.languages.phrases import languages
from tangram_tools.messages import option
from tangram_tools.notation.lengths import (
    INCH,
    Size,
    read_card_size,
    read_length,
    read_offset,
    read_paper,
)
from tangram_tools.printing.cards.painter import CardPainter, MarkedCard, Side
from tangram_tools.printing.lists import chosen_cards, hint_counts
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.seating import Seating, ages_for, check_count, seated
from tangram_tools.printing.sheets.layout import Duplex, Layout, best_layout
from tangram_tools.storage.style_toml import Style, read_style

SHEET_BLEED = 2.0
"""Millimetres: the drift that a home printer may have without a white edge showing."""
SHOP_BLEED = INCH / 8
MAX_BOOKLET = 60
"""Figures. A cover has room for no more."""
MAX_HOUSE_RULE = 600
"""Letters. The rule sheet has room for no more."""


@dataclass(frozen=True)
class Order:
    deck: Deck
    cards: tuple[Card, ...]
    """Those that were asked for."""
    painter: CardPainter
    layout: Layout
    sides: tuple[Side, ...]
    reverse_backs: bool
    back_offset: complex
    shop_bleed: float
    tables: tuple[Seating, ...]
    piece_size: float
    thickness: float
    ages: str
    house_rule: str
    hints: tuple[int, ...]
    count: int | None
    """Of the figures in a booklet."""
    warnings: list[str] = field(default_factory=list)

    @property
    def style(self) -> Style:
        return self.painter.style

    @property
    def lang(self) -> str:
        return self.painter.lang

    @property
    def true_scale(self) -> float:
        """Millimetres in a unit, for the pieces to cut out and for what they are laid on."""
        return self.piece_size / math.sqrt(TOTAL_AREA) * self.deck.piece_set.print_scale

    @property
    def has_backs(self) -> bool:
        """Whether sheets are printed on both faces."""
        return len(self.sides) == 2 and self.layout.duplex is not Duplex.FOLD

    @property
    def flip_edge(self) -> str:
        """The edge on which the printer turns each sheet. Empty if it does not."""
        return self.layout.duplex if self.has_backs and self.layout.duplex != Duplex.MANUAL else ""

    @property
    def sheet_count(self) -> int:
        return math.ceil(len(self.cards) / self.layout.capacity)

    def for_every_table(self) -> "Order":
        """With a copy of the cards for each table, under its mark."""
        if len(self.tables) == 1:
            return self
        copies = (
            MarkedCard(card.number, card.cells, mark=table.mark)
            for table in self.tables
            for card in self.cards
        )
        return replace(self, cards=tuple(copies))

    def canvas(self, size: Size) -> Canvas:
        return Canvas(size, self.warnings.append, self.painter.typeface)

    def single_face(self, card: Card, side: Side, bleed: float = 0) -> Page:
        canvas = self.canvas(Size(*(length + 2 * bleed for length in self.style.card)))
        canvas.rect(canvas.area, self.painter.border_colour)
        self.painter.draw(canvas, card, side, complex(bleed, bleed))
        return canvas.page()

    def in_groups(self, size: int) -> list[Sequence[Card]]:
        return [self.cards[start : start + size] for start in range(0, len(self.cards), size)]


def make_order(deck: Deck, options: PrintOptions) -> Order:
    style = read_style(options.style)
    if options.card is not None:
        with inside(option("card")):
            style = replace(style, card=read_card_size(options.card))
    lang = choose("language", options.lang, languages())
    saves_ink = choose("ink", options.ink, ("full", "saver")) == "saver"
    bleed = None if options.bleed is None else _length(option("bleed"), options.bleed, 0, 20)
    layout = _layout(options, style.card, SHEET_BLEED if bleed is None else bleed)
    with inside(option("back_offset")):
        back_offset = read_offset(options.back_offset)
    with inside(option("cards")):
        cards = chosen_cards(deck.cards, options.cards)
    with inside(option("hints")):
        hints = hint_counts(options.hints, deck.piece_set.count)
    if options.count is not None:
        check_count(options.count, MAX_BOOKLET, "figures in a booklet", option("count"))
    if len(options.house_rule) > MAX_HOUSE_RULE:
        cure = f"Say it in {MAX_HOUSE_RULE} letters."
        raise TangramError("it is too long", cure, option("house_rule"), Code.OVER_LIMIT)
    order = Order(
        deck=deck,
        cards=cards,
        painter=CardPainter(style, deck.title, lang, saves_ink),
        layout=layout,
        sides=_sides(options, layout.duplex),
        reverse_backs=options.reverse_backs,
        back_offset=back_offset,
        shop_bleed=SHOP_BLEED if bleed is None else bleed,
        tables=seated(options.players, options.tables, len(deck.cards)),
        piece_size=_length(option("piece_size"), options.piece_size, 30, 500),
        thickness=_length(option("thickness"), options.thickness, 0.05, 3),
        ages=ages_for(deck.piece_set, options.ages),
        house_rule=options.house_rule.strip(),
        hints=hints,
        count=options.count,
    )
    order.warnings.extend(() if saves_ink else palette_warnings(style))
    _check_offset(order)
    return order


def choose(what: str, value: object, choices: Iterable[str]) -> str:
    """One of the choices, given in any letter case."""
    if (choice := str(value).strip().lower()) not in (known := list(choices)):
        raise unknown(what, value, known)
    return choice


def _length(place: str, value: object, least: float, most: float) -> float:
    with inside(place):
        return read_length(value, least, most)


def _layout(options: PrintOptions, card: Size, bleed: float) -> Layout:
    with inside(option("paper")):
        paper = read_paper(options.paper)
    duplex = Duplex(choose("duplex mode", options.duplex, Duplex))
    margin = _length(option("margin"), options.margin, 0, 100)
    return best_layout(
        paper, card, duplex, margin, _length(option("gap"), options.gap, 0, 100), bleed
    )


def _sides(options: PrintOptions, duplex: Duplex) -> tuple[Side, ...]:
    side = choose("side", options.side, (*Side, "both"))
    if options.reverse_backs and duplex is not Duplex.MANUAL:
        raise TangramError(
            f"{option('reverse_backs')} is for turning sheets by hand",
            f"Add {option('duplex')} manual.",
        )
    if side != "both" and duplex in (Duplex.MANUAL, Duplex.FOLD):
        raise TangramError(
            f"{option('duplex')} {duplex} needs both sides",
            f"Leave out {option('side')} or {option('duplex')}.",
        )
    return tuple(Side) if side == "both" else (Side(side),)


def _check_offset(order: Order) -> None:
    """The backs may move into the margin as far as their borders can hide it."""
    if not order.has_backs:
        if order.back_offset:
            order.warnings.append(
                f"{option('back_offset')} does nothing here: no sheet has a printed back."
            )
        return
    block = order.layout.block
    spare = min(block.left - abs(order.back_offset.real), block.top - abs(order.back_offset.imag))
    if spare + order.style.border < 0:
        raise TangramError(
            f"the backs would run {-spare:.1f} mm off the paper",
            f"Make room with {option('margin')} {abs(order.back_offset):.0f}.",
            option("back_offset"),
        )
    if spare + order.style.border < order.layout.margin:
        order.warnings.append(
            f"{option('back_offset')} takes the backs to {spare:.1f} mm from the paper's edge, "
            f"where the printer may not reach. If they are clipped, raise {option('margin')}."
        )
