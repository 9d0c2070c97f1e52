"""What a notebook shows of a figure, a suggestion, an answer or a deck."""

from base64 import b64encode
from html import escape

from tangram_tools.app.figures import figures_picture
from tangram_tools.app.printing import card_svg
from tangram_tools.drawing.tiles import draw_pieces
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest.overlay import Suggestion
from tangram_tools.game.deck import Deck
from tangram_tools.messages import ENGLISH
from tangram_tools.solver.answer import Answer

_MAX_CARDS = 30
"""A larger deck shows only its first cards, as the pictures are saved in the notebook's file."""


def as_html(value: object) -> str | None:
    """HTML that shows a value's pictures above its `repr`. None if it has no picture."""
    match value:
        case Figure():
            pictures = [figures_picture([value], "svg", silhouette=not value.solution)]
        case Suggestion():
            pictures = [figures_picture([value.figure], "svg")]
        case Answer() if value.pieces or value.attempt:
            pictures = [draw_pieces(value.pieces or value.attempt)]
        case Deck():
            cards = [card for card in value.cards[:_MAX_CARDS] if card.cells]
            pictures = [card_svg(value, card, "white", ENGLISH).encode() for card in cards]
        case _:
            return None
    images = (f'<img src="data:image/svg+xml;base64,{b64encode(p).decode()}">' for p in pictures)
    return f"{' '.join(images)}<p>{escape(repr(value))}</p>"
