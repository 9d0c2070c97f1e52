"""What the browser code is given: piece sets, figures, decks and words, as JSON."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tangram_tools.drawing.colours import legible_on, piece_colour
from tangram_tools.drawing.symbols import PATHS
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.hint_words import hint_words
from tangram_tools.figures.hints import hint_order
from tangram_tools.game.deck import Card, Colour, Deck, by_colour
from tangram_tools.geometry.convex import convex_parts
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import Ring
from tangram_tools.messages import msg
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.progress import tracked
from tangram_tools.storage.deck_toml import deck_digest
from tangram_tools.storage.style_toml import read_style

if TYPE_CHECKING:
    from tangram_tools.printing.cards.look import Look

Json = dict[str, object]

STATIC = Path(__file__).parent / "static"
_DECIMALS = 8
_UNGRIDDED_STEP = 15
"""Degrees in one turn of a piece whose set has no grid. Snapping does the rest."""
_COLOURFUL_STYLE = "kids"
"""On a screen, pieces always have colours: these, unless the deck's style has its own."""


def ring_json(ring: Ring, decimals: int = _DECIMALS) -> list[list[float]]:
    return [[round(corner.real, decimals), round(corner.imag, decimals)] for corner in ring]


def piece_json(piece: Placement) -> Json:
    parts = convex_parts(piece.corners)
    concave = {"parts": list(map(ring_json, parts))} if len(parts) > 1 else {}
    return {"kind": piece.kind, "points": ring_json(piece.corners), **concave}


def set_json(piece_set: PieceSet, colours: tuple[str, ...] = ()) -> Json:
    fold, colours = piece_set.fold, colours or _piece_colours()
    return {
        "name": piece_set.name,
        "step": 360 / (fold if fold >= 8 else 2 * fold) if fold else _UNGRIDDED_STEP,
        "pieces": [piece_json(Placement(kind.name, kind.faces[0])) for kind in piece_set.box],
        "colours": {name: piece_colour(piece_set, name, colours) for name in piece_set.kind_named},
    }


@cache
def _piece_colours() -> tuple[str, ...]:
    return read_style(_COLOURFUL_STYLE).piece_colours


def shape_json(figure: Figure) -> Json:
    """For an exact figure."""
    return {
        "outline": list(map(ring_json, figure.outline.rings)),
        "pieces": list(map(piece_json, figure.solution or ())),
    }


def hints_json(figure: Figure, lang: str) -> list[Json]:
    """Each gives a piece by its place in the solution. The last piece is never given."""
    order, solution = hint_order(figure), figure.solution or ()
    return [
        {
            "piece": solution.index(piece),
            "words": hint_words(figure, order[:step]).in_language(lang),
        }
        for step, piece in enumerate(order[:-1], 1)
    ]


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
                **shape_json(cell.figure),
                **({"hints": hints_json(cell.figure, look.lang)} if hints else {}),
            }

    return {
        "title": deck.title,
        "digest": deck_digest(Deck(cards, deck.title)),
        "set": set_json(deck.piece_set, look.style.piece_colours),
        "colours": colours_json(look),
        "joker": msg("joker").in_language(look.lang),
        "cards": [
            {"number": card.number, "figures": list(figures(card))}
            for card in tracked(cards, len(cards), "drawing")
        ],
    }
