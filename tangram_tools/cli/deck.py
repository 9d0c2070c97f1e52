"""The `deck` group of commands, and the two that only read a deck: `show` and `check`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app import decks
from tangram_tools.cli import deck_edits, deck_new
from tangram_tools.cli.options import AsJson, DeckFile, Force
from tangram_tools.cli.speech import ExitCode, finish, say, say_json, table
from tangram_tools.game.deck import Cell, Colour, Colouring, Deck
from tangram_tools.messages import plural
from tangram_tools.notation.names import one_line


def show(
    file: DeckFile = None,
    as_json: AsJson = False,
    plot: Annotated[Path | None, typer.Option(help="Plot the balance: .svg or .png.")] = None,
    force: Force = False,
) -> None:
    """Show a deck by card and colour."""
    from tangram_tools.cli.pictures import PictureFile

    picture = PictureFile(plot, force)
    deck = decks.read_deck(file)
    if as_json:
        say_json(decks.deck_json(deck))
    else:
        checked = decks.check(deck)
        say(f"{one_line(deck.title)}: {_size_of(deck)}. {checked.verdict}.")
        for text in (_as_table(deck), _key_to(deck), *checked.notes):
            say(text)
    picture.draw(partial(decks.balance_picture, deck))


def _size_of(deck: Deck) -> str:
    return plural("{count} card", "{count} cards", len(deck.cards))


def _as_table(deck: Deck) -> str:
    rows = [["card", *Colour, "total"]]
    for card in deck.cards:
        named = {cell.colour: _entry(cell) for cell in card.cells}
        rows.append([str(card.number), *(named.get(c, "-") for c in Colour), f"{card.total:.0f}"])
    return table(rows)


def _entry(cell: Cell) -> str:
    return f"{cell.score:2.0f} {cell.figure.name[:18]}{'*' if cell.pinned else ''}"


def _key_to(deck: Deck) -> str:
    is_banded = deck.colouring == Colouring.BANDED
    colours = "Green is easiest, and purple hardest." if is_banded else "Colours are mixed."
    pins = " * is pinned." if any(cell.pinned for _, cell in deck.cells()) else ""
    return f"The numbers give difficulty, from 0 to 100. {colours}{pins}"


def check(file: DeckFile = None, as_json: AsJson = False) -> None:
    """Verify every rule and every solution of a deck, and that its cards are equally hard."""
    checked = decks.check(decks.read_deck(file))
    name = str(file or "the standard deck")
    if as_json:
        say_json(checked.as_json())
    else:
        holds = ", every rule holds" if checked.passes else ""
        details = [fault.within(name).message for fault in checked.faults] or checked.notes
        verdict = "" if checked.passes and details else f" {checked.verdict}."
        for text in (f"{name}: {_size_of(checked.deck)}{holds}.{verdict}", *details):
            say(text)
    finish([] if checked.passes else [ExitCode.FAILED])


app = typer.Typer(help="Compose, look at, check and change decks.", no_args_is_help=True)
app.command("new")(deck_new.command)
app.command("show")(show)
app.command("check")(check)
app.command("complete")(deck_edits.complete)
app.command("swap")(deck_edits.swap)
app.command("place")(deck_edits.place)
app.command("move")(deck_edits.move)
app.command("exchange")(deck_edits.exchange)
app.command("pin", help="Keep figures where they are when rebalancing.")(deck_edits.pinning(True))
app.command("unpin", help="Let rebalancing move figures again.")(deck_edits.pinning(False))
app.command("rebalance")(deck_edits.rebalance)
