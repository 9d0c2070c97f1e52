"""What the arguments of `print` are: one deck, or any number of figures."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from tangram_tools.app.deck_files import read_deck
from tangram_tools.app.reading import SetArgument, all_of, set_of
from tangram_tools.errors import TangramError, inside, option, quoted
from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Deck
from tangram_tools.storage.files import read_bytes
from tangram_tools.storage.text import decode

_CARDS = re.compile(r"""^[ \t\["']*cards?["']?[ \t]*(\]\]|=|\.figure)""", re.I | re.M)
_HEAD = 1_000_000
"""Bytes in which a deck must show its first card."""


def deck_or_figures(
    sources: Sequence[str | Path], *, split: bool = False, pieces: SetArgument = None
) -> Deck | list[Figure]:
    """With no source, the standard deck. Among other sources, a deck stands for its figures."""
    if len(sources) > 1 or (sources and not _is_deck(Path(sources[0]))):
        return all_of(sources, split=split, pieces=pieces)
    deck, wanted = read_deck(*sources), set_of(pieces)
    if wanted and not wanted.has_pieces_of(deck.piece_set):
        raise TangramError(
            f"the deck is for the piece set {quoted(deck.piece_set.name)}",
            f"Make one for {quoted(wanted.name)} with `tangram deck new` and {option('pieces')}.",
            deck.source,
        )
    return deck


def _is_deck(path: Path) -> bool:
    """A pipe can be read only once, and a missing TOML file was most likely one: both are decks."""
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a very long name)
        return not os.path.isdir(path) and (os.path.lexists(path) or path.suffix == ".toml")  # noqa: PTH112
    with inside(str(path)):
        return bool(_CARDS.search(decode(read_bytes(path)[:_HEAD])))
