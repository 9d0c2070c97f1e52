import statistics
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app.decks import balance_picture, deck_json, notes_on_balance, read_deck
from tangram_tools.cli.options import AsJson, DeckFile, Force
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import say, say_json, table
from tangram_tools.game.deck import Cell, Colour, Deck
from tangram_tools.notation.names import counted, one_line


def command(
    file: DeckFile = None,
    as_json: AsJson = False,
    plot: Annotated[Path | None, typer.Option(help="Plot the balance: .svg or .png.")] = None,
    force: Force = False,
) -> None:
    """Show a deck by card and colour."""
    picture = PictureFile(plot, force)
    deck = read_deck(file)
    if as_json:
        say_json(deck_json(deck))
    else:
        say(_as_table(deck))
    picture.draw(partial(balance_picture, deck))


def _as_table(deck: Deck) -> str:
    rows = [["card", *Colour, "total"]]
    for card in deck.cards:
        named = {cell.colour: _entry(cell) for cell in card.cells}
        rows.append([str(card.number), *(named.get(c, "-") for c in Colour), f"{card.total:.1f}"])
    bands = ([cell.score for _, cell in deck.cells() if cell.colour == c] or [0] for c in Colour)
    spread = statistics.pstdev(card.total for card in deck.cards)
    rows.append(["", *(f"{min(band):g} to {max(band):g}" for band in bands), f"± {spread:.1f}"])
    heading = f"{one_line(deck.title)}: {counted(len(deck.cards), 'card')}, {deck.colouring}"
    key = ["* pinned"] if any(cell.pinned for _, cell in deck.cells()) else []
    return "\n".join([heading, table(rows), *key, *notes_on_balance(deck)])


def _entry(cell: Cell) -> str:
    return f"{cell.score:2.0f} {cell.figure.name[:18]}{'*' if cell.pinned else ''}"
