"""What the browser code is given: piece sets, figures and decks, as JSON."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tangram_tools.drawing.colours import WHITE, contrast, legible_on, piece_colour
from tangram_tools.drawing.symbols import PATHS
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.hints import hint_order
from tangram_tools.game.deck import Card, Colour, Deck, by_colour
from tangram_tools.geometry.convex import convex_parts
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import Ring
from tangram_tools.messages import ENGLISH, msg
from tangram_tools.pieces.names import piece_name
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.progress import tracked
from tangram_tools.storage.style_toml import read_style

if TYPE_CHECKING:
    from tangram_tools.printing.cards.look import Look

Json = dict[str, object]

STATIC = Path(__file__).parent / "static"
_DECIMALS = 8
_UNGRIDDED_STEP = 15
"""Degrees that a piece turns in one step if its set has no grid. Snapping does the rest."""
_COLOURFUL_STYLE = "kids"
"""The style that colours the pieces on screen, if the deck's style gives them no colours."""
_LEAST_CONTRAST = 1.2
"""The least contrast ratio between a piece's colour and white. A strong yellow has 1.3."""


def ring_json(ring: Ring, decimals: int = _DECIMALS) -> list[list[float]]:
    return [[round(corner.real, decimals), round(corner.imag, decimals)] for corner in ring]


def piece_json(piece: Placement) -> Json:
    parts = convex_parts(piece.corners)
    concave = {"parts": list(map(ring_json, parts))} if len(parts) > 1 else {}
    return {"kind": piece.kind, "points": ring_json(piece.corners), **concave}


def set_json(piece_set: PieceSet, lang: str = ENGLISH, colours: tuple[str, ...] = ()) -> Json:
    fold, kinds = piece_set.fold, piece_set.kind_named
    return {
        "name": piece_set.name,
        "step": 360 / (fold if fold >= 8 else 2 * fold) if fold else _UNGRIDDED_STEP,
        "pieces": [piece_json(Placement(kind.name, kind.faces[0])) for kind in piece_set.box],
        "names": {kind: piece_name(piece_set, kind).in_language(lang) for kind in kinds},
        "colours": {kind: _colour(piece_set, kind, colours or _piece_colours()) for kind in kinds},
    }


def _colour(piece_set: PieceSet, kind: str, colours: tuple[str, ...]) -> str:
    """The piece's colour, or its default one if that is too pale to show on the screen's table."""
    colour = piece_colour(piece_set, kind, colours)
    return colour if contrast(colour, WHITE) >= _LEAST_CONTRAST else piece_colour(piece_set, kind)


@cache
def _piece_colours() -> tuple[str, ...]:
    return read_style(_COLOURFUL_STYLE).piece_colours


def shape_json(figure: Figure) -> Json:
    """The outline and the solution of an exact figure."""
    return {
        "outline": list(map(ring_json, figure.outline.rings)),
        "pieces": list(map(piece_json, figure.solution or ())),
    }


def hint_order_json(figure: Figure) -> list[int]:
    """The indexes of the solution's pieces, in the order in which hints reveal them."""
    return list(map((figure.solution or ()).index, hint_order(figure)))


def colours_json(look: "Look") -> list[Json]:
    return [
        {
            "id": colour,
            "name": look.colour_name(colour),
            "fill": look.style.palette[colour],
            "ink": legible_on(look.style.palette[colour]),
            "symbol": PATHS[look.style.symbols[colour]],
        }
        for colour in Colour
    ]


def game_json(deck: Deck, cards: tuple[Card, ...], look: "Look", *, hints: bool) -> Json:
    def figures(card: Card) -> Iterable[Json]:
        numbered = msg("Card {number}", number=card.number)
        for cell in by_colour(card):
            name = look.name_of(cell.figure) or numbered.in_language(look.lang)
            yield {
                "names": {"en": name},
                "colour": cell.colour,
                "level": cell.level,
                "score": cell.score,
                **shape_json(cell.figure),
                **({"hintOrder": hint_order_json(cell.figure)} if hints else {}),
            }

    return {
        "title": deck.title,
        "set": set_json(deck.piece_set, look.lang, look.style.piece_colours),
        "colours": colours_json(look),
        "joker": msg("joker").in_language(look.lang),
        "cards": [
            {"number": card.number, "figures": list(figures(card))}
            for card in tracked(cards, len(cards), "drawing")
        ],
    }
