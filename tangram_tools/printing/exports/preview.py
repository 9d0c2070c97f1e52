"""One self-contained web page, on which each card can be turned over before any ink is spent."""

import base64
from html import escape
from importlib.resources import files
from string import Template

from tangram_tools.drawing.lettering import plain
from tangram_tools.game.deck import Card
from tangram_tools.languages.phrases import say
from tangram_tools.printing.cards.painter import Side, card_id
from tangram_tools.printing.order import Order


def preview_files(order: Order) -> dict[str, bytes]:
    template = Template((files(__package__) / "preview.html").read_text("utf-8"))
    page = template.substitute(
        lang=order.lang,
        title=escape(plain(order.deck.title)),
        hint=say(order.lang, "preview.hint"),
        flip_all=say(order.lang, "preview.flip_all"),
        width=f"{order.style.card.width:g}mm",
        cards="\n".join(_button(order, card) for card in order.cards),
    )
    return {"preview.html": page.encode()}


def _button(order: Order, card: Card) -> str:
    names = ", ".join(filter(None, (order.painter.name_of(cell.figure) for cell in card.cells)))
    label = escape(plain(f"{say(order.lang, 'card.number', number=card.number)} ({names})"))
    faces = "".join(_face(order, card, side) for side in Side)
    return (
        f'<button class="card" id="{card_id(card)}" aria-pressed="false" '
        f'aria-label="{label}">{faces}</button>'
    )


def _face(order: Order, card: Card, side: Side) -> str:
    data = base64.b64encode(order.single_face(card, side).svg.encode()).decode()
    alt = say(order.lang, f"side.{side}")
    return f'<img class="{side}" alt="{alt}" src="data:image/svg+xml;base64,{data}">'
