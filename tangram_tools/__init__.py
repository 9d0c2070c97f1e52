"""Verify tangram figures, compose fair decks, and print the cards. See docs/api.md.

The names here are the public API, and keep working in every later release. Each is loaded when it
is first used, so that importing the package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tangram_tools.api import check_deck as check_deck
    from tangram_tools.api import generate as generate
    from tangram_tools.api import library as library
    from tangram_tools.api import make_exact as make_exact
    from tangram_tools.api import new_deck as new_deck
    from tangram_tools.api import rate as rate
    from tangram_tools.api import read_figures as read_figures
    from tangram_tools.api import simulate as simulate
    from tangram_tools.api import solve as solve
    from tangram_tools.api import suggest as suggest
    from tangram_tools.api import swap_figure as swap_figure
    from tangram_tools.api import write_figures as write_figures
    from tangram_tools.app.decks import read_deck as read_deck
    from tangram_tools.app.decks import write_deck as write_deck
    from tangram_tools.app.pieces import read_piece_set as read_piece_set
    from tangram_tools.app.printing import print_deck as print_deck
    from tangram_tools.app.printing import print_figures as print_figures
    from tangram_tools.app.printing import write_book as write_book
    from tangram_tools.errors import TangramError as TangramError
    from tangram_tools.figures.figure import Figure as Figure
    from tangram_tools.figures.rating.score import Rating as Rating
    from tangram_tools.game.compose.new_deck import DeckRequest as DeckRequest
    from tangram_tools.game.deck import Deck as Deck
    from tangram_tools.game.simulate.players import Assumptions as Assumptions
    from tangram_tools.game.simulate.players import Player as Player
    from tangram_tools.geometry.outline import Outline as Outline
    from tangram_tools.pieces.piece_set import PieceSet as PieceSet
    from tangram_tools.printing.options import BookOptions as BookOptions
    from tangram_tools.printing.options import PrintOptions as PrintOptions
    from tangram_tools.solver.answer import Answer as Answer
    from tangram_tools.solver.answer import Verdict as Verdict

_HOMES = {
    "Answer": "solver.answer",
    "Assumptions": "game.simulate.players",
    "BookOptions": "printing.options",
    "Deck": "game.deck",
    "DeckRequest": "game.compose.new_deck",
    "Figure": "figures.figure",
    "Outline": "geometry.outline",
    "PieceSet": "pieces.piece_set",
    "Player": "game.simulate.players",
    "PrintOptions": "printing.options",
    "Rating": "figures.rating.score",
    "TangramError": "errors",
    "Verdict": "solver.answer",
    "check_deck": "api",
    "generate": "api",
    "library": "api",
    "make_exact": "api",
    "new_deck": "api",
    "print_deck": "app.printing",
    "print_figures": "app.printing",
    "rate": "api",
    "read_deck": "app.decks",
    "read_figures": "api",
    "read_piece_set": "app.pieces",
    "simulate": "api",
    "solve": "api",
    "suggest": "api",
    "swap_figure": "api",
    "write_book": "app.printing",
    "write_deck": "app.decks",
    "write_figures": "api",
}

if not TYPE_CHECKING:  # a type checker should see the imports above, and nothing else
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
