"""One self-contained web page, on which each card can be turned over before any ink is spent."""

import base64
from html import escape
from importlib.resources import files
from string import Template

from tangram_tools.drawing.lettering import plain
from tangram_tools.drawing.svg_writer import svg
from tangram_tools.game.deck import Card
from tangram_tools.messages import msg
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.cards.painter import card_id
from tangram_tools.printing.order import Order


def preview_files(order: Order) -> dict[str, bytes]:
    template = Template((files(__package__) / "preview.html").read_text("utf-8"))
    page = template.substitute(
        lang=order.lang,
        title=escape(plain(order.deck.title)),
        hint=msg("Click a card to turn it over.").in_language(order.lang),
        flip_all=msg("Turn all over").in_language(order.lang),
        width=f"{order.style.card.width:g}mm",
        cards="\n".join(_button(order, card) for card in order.cards),
    )
    return {"preview.html": page.encode()}


def _button(order: Order, card: Card) -> str:
    names = ", ".join(filter(None, (order.painter.name_of(cell.figure) for cell in card.cells)))
    number = msg("Card {number}", number=card.number).in_language(order.lang)
    label = escape(plain(f"{number} ({names})"))
    faces = "".join(_face(order, card, side) for side in Side)
    return (
        f'<button class="card" id="{card_id(card)}" aria-pressed="false" '
        f'aria-label="{label}">{faces}</button>'
    )


def _face(order: Order, card: Card, side: Side) -> str:
    data = base64.b64encode(svg(order.single_face(card, side)).encode()).decode()
    alt = side.label.in_language(order.lang)
    return f'<img class="{side}" alt="{alt}" src="data:image/svg+xml;base64,{data}">'
