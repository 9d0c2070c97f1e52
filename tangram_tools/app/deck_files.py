"""Open a deck file, complete or written by hand."""

from pathlib import Path

from tangram_tools.game.deck import Deck
from tangram_tools.storage import deck_toml


def read_deck(path: str | Path | None = None) -> Deck:
    """The deck in a file, or the standard deck."""
    return deck_toml.read_deck(path)
