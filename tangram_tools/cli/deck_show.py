import statistics
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.common import (
    AsJson,
    DeckFile,
    Force,
    count,
    note,
    pieces_json,
    say,
    say_json,
    table,
)
from tangram_tools.game.deck import Card, Colour, Deck
from tangram_tools.storage.deck_toml import read_deck
from tangram_tools.storage.signed_picture import check_picture_path


def command(
    file: DeckFile = None,
    as_json: AsJson = False,
    plot: Annotated[Path | None, typer.Option(help="Plot the balance: .svg or .png.")] = None,
    force: Force = False,
) -> None:
    """Show a deck by card and colour."""
    check_picture_path(plot, force)
    deck = read_deck(file)
    if as_json:
        cards = [_as_json(card) for card in deck.cards]
        say_json({"title": deck.title, "colours": deck.colouring, "cards": cards})
    else:
        say(_as_table(deck))
    if plot:
        from tangram_tools.drawing.charts import plot_balance

        plot_balance(deck, plot)
        note(f"Wrote {plot}.")


def _as_json(card: Card) -> dict[str, object]:
    figures = [
        {
            "name": cell.figure.name,
            "colour": cell.colour,
            "score": cell.score,
            "level": cell.level,
            "theme": cell.figure.theme,
            "pieces": pieces_json(cell.pieces),
        }
        for cell in card.cells
    ]
    return {"number": card.number, "total": round(card.total, 1), "figures": figures}


def _as_table(deck: Deck) -> str:
    rows = [["card", *Colour, "total"]]
    for card in deck.cards:
        named = {cell.colour: f"{cell.score:2.0f} {cell.figure.name[:18]}" for cell in card.cells}
        rows.append([str(card.number), *(named.get(c, "-") for c in Colour), f"{card.total:.1f}"])
    bands = ([cell.score for _, cell in deck.cells() if cell.colour == c] or [0] for c in Colour)
    spread = statistics.pstdev(card.total for card in deck.cards)
    rows.append(["", *(f"{min(band):g} to {max(band):g}" for band in bands), f"± {spread:.1f}"])
    return f"{deck.title}: {count(len(deck.cards), 'card')}, {deck.colouring}\n{table(rows)}"
