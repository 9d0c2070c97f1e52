"""An order: a deck and its options, checked, and read into the values that drawing needs."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.colours import palette_warnings
from tangram_tools.drawing.marks import Drawing
from tangram_tools.errors import Code, TangramError, add_note, inside, unknown
from tangram_tools.game.deck import Card, Deck
from tangram_tools.game.edition import ANY_LANGUAGE, MAX_WORDING, Wording
from tangram_tools.game.style import Style
from tangram_tools.geometry.placement import TOTAL_AREA
from tangram_tools.messages import Message, joined, languages, msg, option, quoted
from tangram_tools.notation.lengths import (
    INCH,
    Size,
    read_card_size,
    read_length,
    read_offset,
    read_paper,
)
from tangram_tools.printing.cards.look import Look, MarkedCard, Side
from tangram_tools.printing.cards.painter import CardPainter
from tangram_tools.printing.options import BookOptions, Part, PrintOptions
from tangram_tools.printing.pages import PageFormat
from tangram_tools.printing.seating import (
    MAX_TABLES,
    Seating,
    ages_for,
    most_players,
    seated,
)
from tangram_tools.printing.sheets.layout import Duplex, SheetLayout, best_layout
from tangram_tools.storage.style_toml import read_style

SHEET_BLEED = 2.0
"""The default bleed on sheets, in mm: how far a home printer may drift before white shows."""
SHOP_BLEED = INCH / 8
MAX_BOOKLET = 60
"""The most figures in a booklet, whose cover has room for no more."""
_LEAST_BODY = Size(180, 228)
"""The page area, in mm, that the rule sheet needs. A4 and Letter allow margins of up to 11 mm."""


@dataclass(frozen=True)
class Order:
    deck: Deck
    cards: tuple[Card, ...]
    """The cards to print, which may be only some of the deck's."""
    painter: CardPainter
    parts: frozenset[Part]
    layout: SheetLayout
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
    """The number of figures in a booklet, or None for the default."""

    @property
    def style(self) -> Style:
        return self.painter.style

    @property
    def lang(self) -> str:
        return self.painter.lang

    @property
    def true_scale(self) -> float:
        """Millimetres per unit, for the cut-out pieces and the worksheets that they are laid on."""
        return self.piece_size / math.sqrt(TOTAL_AREA) * self.deck.piece_set.print_scale

    @property
    def piece_size_note(self) -> Message:
        return msg("Piece size {size} mm", size=round(self.piece_size, 1))

    @property
    def page_format(self) -> PageFormat:
        """The page format of the kit and worksheets. Raises an error if the paper is too small.

        It is checked only on use, since cards alone may be printed on smaller paper.
        """
        paper = self.layout.page.upright()
        page_format = PageFormat(paper, self.layout.margin)
        if not page_format.body().size.holds(_LEAST_BODY):
            raise TangramError(
                msg("the kit and the worksheets need larger paper than {paper}", paper=paper),
                msg(
                    "Print them on A4, Letter or larger paper, or with less {option}.",
                    option=option("margin"),
                ),
            )
        return page_format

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
        """The same order with a copy of the cards for each table, marked with its letter."""
        if len(self.tables) == 1:
            return self
        copies = (
            MarkedCard(card.number, card.cells, mark=table.mark)
            for table in self.tables
            for card in self.cards
        )
        return replace(self, cards=tuple(copies))

    def canvas(self, size: Size) -> Canvas:
        return self.painter.canvas(size)

    def single_face(self, card: Card, side: Side, bleed: float = 0) -> Drawing:
        canvas = self.canvas(Size(*(length + 2 * bleed for length in self.style.card)))
        canvas.rect(canvas.area, self.painter.border_colour)
        self.painter.draw(canvas, card, side, complex(bleed, bleed))
        return canvas.drawing()

    def in_groups(self, size: int) -> list[Sequence[Card]]:
        return [self.cards[start : start + size] for start in range(0, len(self.cards), size)]


def make_look(deck: Deck, options: PrintOptions | BookOptions) -> Look:
    style, lang = read_style(options.style), choose(msg("language"), options.lang, languages())
    for colour, names in style.colour_names.items():
        if names and not names.keys() & {lang, ANY_LANGUAGE}:
            lacking = msg(
                "The style renames {colour}, but not in this language, so {name} is printed.",
                colour=colour.label,
                name=quoted(next(iter(names.values()))),
            )
            add_note(lacking)
    return Look(
        style,
        deck.title,
        lang,
        saves_ink=choose(msg("ink"), options.ink, ("full", "saver")) == "saver",
        edition={**style.edition, **deck.edition},
        deck_mark=deck.mark,
    )


def make_order(deck: Deck, options: PrintOptions) -> Order:
    look = make_look(deck, options)
    if options.card is not None:
        with inside(option("card")):
            look = replace(look, style=replace(look.style, card=read_card_size(options.card)))
    bleed = None if options.bleed is None else length_option("bleed", options.bleed, 0, 20)
    layout = _layout(options, look.style.card, SHEET_BLEED if bleed is None else bleed)
    with inside(option("back_offset")):
        back_offset = read_offset(options.back_offset)
    with inside(option("cards")):
        cards = _chosen_cards(deck.cards, options.cards)
    with inside(option("hints")):
        hints = _hint_counts(options.hints, deck.piece_set.count)
    if options.count is not None:
        check_count(options.count, MAX_BOOKLET, option("count"))
    check_count(options.tables, MAX_TABLES, option("tables"))
    if options.players is not None:
        check_count(options.players, most_players(options.tables), option("players"))
    if len(options.house_rule) > MAX_WORDING:
        cure = msg("Say it in {most} letters.", most=MAX_WORDING)
        raise TangramError(msg("it is too long"), cure, option("house_rule"), Code.OVER_LIMIT)
    order = Order(
        deck=deck,
        cards=cards,
        painter=CardPainter(**vars(look)),
        parts=_chosen_parts(options.parts),
        layout=layout,
        sides=_sides(options, layout.duplex),
        reverse_backs=options.reverse_backs,
        back_offset=back_offset,
        shop_bleed=SHOP_BLEED if bleed is None else bleed,
        tables=seated(options.players, options.tables, len(deck.cards)),
        piece_size=length_option("piece_size", options.piece_size, 30, 500),
        thickness=length_option("thickness", options.thickness, 0.05, 3),
        ages=ages_for(deck.piece_set, options.ages or look.wording(Wording.AGES)),
        house_rule=options.house_rule.strip() or look.wording(Wording.HOUSE_RULE),
        hints=hints,
        count=options.count,
    )
    for warning in () if look.saves_ink else palette_warnings(look.style):
        add_note(warning)
    _check_offset(order)
    _warn_of_unused(options, order.parts)
    return order


def choose(what: Message, value: object, choices: Iterable[str]) -> str:
    """Return the choice that `value` names, in any letter case, or raise an error."""
    if (choice := str(value).strip().lower()) not in (known := list(choices)):
        raise unknown(what, value, known)
    return choice


def length_option(name: str, value: object, least: float, most: float) -> float:
    with inside(option(name)):
        return read_length(value, least, most)


def check_count(count: object, most: int, place: str) -> None:
    if not isinstance(count, int) or not 1 <= count <= most:
        cause = msg("{value} is out of range", value=quoted(count))
        raise TangramError(cause, msg("Give 1 to {most}.", most=most), place)


def _chosen_cards(cards: tuple[Card, ...], wanted: Sequence[int] | str | None) -> tuple[Card, ...]:
    """The cards that a list such as "7,12-14" names, in the deck's order."""
    if wanted is None:
        return cards
    text = wanted if isinstance(wanted, str) else ",".join(map(str, wanted))
    numbers = {card.number for card in cards}
    picked: set[int] = set()
    for part in text.strip(", ").split(","):
        found = re.fullmatch(r"\s*([0-9]{1,20})\s*(?:[-–]\s*([0-9]{1,20})\s*)?", part)
        if not found:
            cause = msg("{text} is not a card's number or a range", text=quoted(part))
            raise TangramError(cause, msg("Write them as in 7,12-14."))
        first, last = sorted((int(found[1]), int(found[2] or found[1])))
        within = {number for number in numbers if first <= number <= last}
        if not within:
            raise TangramError(
                msg("the deck has no card {number}", number=part.strip()),
                msg(
                    "Its cards are numbered from {first} to {last}.",
                    first=min(numbers),
                    last=max(numbers),
                ),
            )
        picked |= within
    return tuple(card for card in cards if card.number in picked)


def _words(wanted: int | Sequence[object]) -> list[str]:
    """The items of a list, or of text with commas, semicolons or spaces between them."""
    text = str(wanted) if isinstance(wanted, int | str) else ",".join(map(str, wanted))
    return re.split(r"[\s,;]+", text.lower().strip(" ,;"))


def _chosen_parts(wanted: Sequence[str] | str | None) -> frozenset[Part]:
    with inside(option("parts")):
        words = Part if wanted is None else _words(wanted)
        return frozenset(Part(choose(msg("part"), word, Part)) for word in words)


def _hint_counts(wanted: int | Sequence[int] | str | None, pieces: int) -> tuple[int, ...]:
    """Parse a list such as "0,2,all" into numbers of pieces to show, keeping its order."""
    known = {"none": 0, "all": pieces} | {str(count): count for count in range(pieces + 1)}
    words = [] if wanted is None else _words(wanted)
    for word in words:
        if word not in known:
            raise TangramError(
                msg("{number} pieces cannot be drawn in", number=quoted(word)),
                msg("Give 0 to {pieces}, or all; or a list, as in 0,1,2.", pieces=pieces),
            )
    return tuple(dict.fromkeys(known[word] for word in words))


def _layout(options: PrintOptions, card: Size, bleed: float) -> SheetLayout:
    with inside(option("paper")):
        paper = read_paper(options.paper)
    duplex = Duplex(choose(msg("duplex mode"), options.duplex, Duplex))
    margin = length_option("margin", options.margin, 0, 100)
    gap = length_option("gap", options.gap, 0, 100)
    return best_layout(paper, card, duplex, margin, gap, bleed)


def _sides(options: PrintOptions, duplex: Duplex) -> tuple[Side, ...]:
    side = choose(msg("side"), options.side, (*Side, "both"))
    if options.reverse_backs and duplex is not Duplex.MANUAL:
        raise TangramError(
            msg("{option} is for turning sheets by hand", option=option("reverse_backs")),
            msg("Add {option} manual.", option=option("duplex")),
        )
    if side != "both" and duplex in (Duplex.MANUAL, Duplex.FOLD):
        raise TangramError(
            msg("{option} {mode} needs both sides", option=option("duplex"), mode=duplex),
            msg("Leave out {one} or {other}.", one=option("side"), other=option("duplex")),
        )
    return tuple(Side) if side == "both" else (Side(side),)


def _check_offset(order: Order) -> None:
    """Refuse an offset that takes the backs off the paper, and warn if it enters the margin.

    The cards' plain border may be clipped, so only what lies inside it counts.
    """
    offset, margin = option("back_offset"), option("margin")
    if not order.has_backs:
        if order.back_offset:
            add_note(msg("{option} does nothing here: no sheet has a printed back.", option=offset))
        return
    block = order.layout.block
    spare = min(block.left - abs(order.back_offset.real), block.top - abs(order.back_offset.imag))
    if spare + order.style.border < 0:
        raise TangramError(
            msg("the backs would run {length:.1f} mm off the paper", length=-spare),
            msg("Make room with {option} {size:.0f}.", option=margin, size=abs(order.back_offset)),
            offset,
        )
    if spare + order.style.border < order.layout.margin:
        add_note(
            msg(
                "{option} takes the backs to {length:.1f} mm from the paper's edge, "
                "where the printer may not reach. If they are clipped, raise {margin}.",
                option=offset,
                length=spare,
                margin=margin,
            )
        )


def _warn_of_unused(options: PrintOptions, parts: frozenset[Part]) -> None:
    """Warn of each option that was given for an output that was not asked for."""
    if not options.booklet:
        _warn_if_given(options, "count", option("booklet"))
    needs = {"players": None, "ages": Part.BOX, "house_rule": Part.RULES, "even": Part.RULES}
    for name, part in needs.items():
        if not (options.wants_kit or options.wants_shop):
            _warn_if_given(options, name, option("kit"))
        elif part and part not in parts:
            _warn_if_given(options, name, joined(" ", [option("parts"), part]))


def _warn_if_given(options: PrintOptions, name: str, needed: str) -> None:
    if getattr(options, name):
        add_note(msg("{option} does nothing without {needed}.", option=option(name), needed=needed))
