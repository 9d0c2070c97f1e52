"""The commands that change a deck."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app import decks as editing
from tangram_tools.app.decks import one_figure
from tangram_tools.cli.deck_saving import edit
from tangram_tools.cli.options import AsJson, Force, From, Jobs, Seed
from tangram_tools.errors import TangramError
from tangram_tools.game.deck import Colouring, Deck

File = Annotated[Path, typer.Argument(metavar="DECK")]
InDeck = Annotated[
    str, typer.Argument(metavar="FIGURE", help="A figure of the deck: its name, or as 7:red.")
]
Output = Annotated[
    Path | None, typer.Option("-o", "--output", help="Default: DECK itself, with --force.")
]
ToCard = Annotated[int, typer.Option(help="The number of the card to put it on.")]
Pin = Annotated[bool, typer.Option(help="Keep it there when the deck is rebalanced.")]
Several = Annotated[
    list[str] | None, typer.Argument(metavar="FIGURE...", help="By name, or as 7:red.")
]
WholeCards = Annotated[
    list[int] | None, typer.Option(help="All the figures of this card. May be repeated.")
]
Every = Annotated[bool, typer.Option("--all", help="Every figure of the deck.")]


def swap(
    file: File,
    name: InDeck = "",
    card: Annotated[int | None, typer.Option(help="Or its card's number...")] = None,
    colour: Annotated[str, typer.Option(help="...and its colour.")] = "",
    sources: From = None,
    output: Output = None,
    seed: Seed = 0,
    force: Force = False,
    as_json: AsJson = False,
    jobs: Jobs = None,
) -> None:
    """Replace one figure by another of like difficulty. Only its card needs reprinting."""

    def change(deck: Deck) -> editing.Edited:
        at = editing.place_of(deck, name, card, colour)
        return editing.swap(deck, at, sources or (), seed=seed, jobs=jobs)

    edit(file, change, output, force, as_json)


def place(
    file: File,
    figure: Annotated[str, typer.Argument(metavar="FIGURE", help="A file, or a library name.")],
    card: ToCard,
    colour: Annotated[str, typer.Option(help="Default: that of the nearest in score.")] = "",
    pin: Pin = True,
    output: Output = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Put a figure of your choice on a card, in place of another."""

    def change(deck: Deck) -> editing.Edited:
        return editing.place(deck, one_figure(figure, deck.piece_set), card, colour, pin=pin)

    edit(file, change, output, force, as_json)


def move(
    file: File,
    name: InDeck,
    card: ToCard,
    colour: Annotated[str, typer.Option(help="Default: the one that it has.")] = "",
    pin: Pin = True,
    output: Output = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Move a figure to another card. The figure that was there takes its place."""

    def change(deck: Deck) -> editing.Edited:
        return editing.move(deck, editing.place_of(deck, name), card, colour, pin=pin)

    edit(file, change, output, force, as_json)


def exchange(
    file: File,
    first: InDeck,
    second: InDeck,
    pin: Pin = True,
    output: Output = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Let two figures change places."""

    def change(deck: Deck) -> editing.Edited:
        a, b = (editing.place_of(deck, name) for name in (first, second))
        return editing.exchange(deck, a, b, pin=pin)

    edit(file, change, output, force, as_json)


def pinning(pinned: bool) -> Callable[..., None]:
    """The command `pin`, or `unpin`."""

    def command(
        file: File,
        names: Several = None,
        card: WholeCards = None,
        every: Every = False,
        output: Output = None,
        force: Force = False,
        as_json: AsJson = False,
    ) -> None:
        def change(deck: Deck) -> editing.Edited:
            cards = [each.number for each in deck.cards] if every else card or ()
            places = [editing.place_of(deck, name) for name in names or ()]
            places += [at for number in cards for at in editing.places_on(deck, number)]
            if not places:
                raise TangramError("no figure is chosen", "Name some, or give --card or --all.")
            return editing.pin(deck, places, pinned)

        edit(file, change, output, force, as_json)

    return command


def rebalance(
    file: File,
    new_figures: Annotated[
        bool, typer.Option("--new-figures", help="Let library figures replace unpinned ones.")
    ] = False,
    sources: From = None,
    colours: Annotated[
        Colouring | None,
        typer.Option(case_sensitive=False, help="Make colour tell difficulty, or hide it."),
    ] = None,
    output: Output = None,
    seed: Seed = 0,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Even out the cards by moving unpinned figures, and change as few cards as that takes."""
    change = partial(
        editing.rebalance,
        new_figures=new_figures,
        sources=sources or (),
        colours=colours,
        seed=seed,
    )
    further = "To go further, unpin figures, or add --new-figures or --colours mixed."
    edit(file, change, output, force, as_json, further)


def complete(
    file: File, output: Output = None, force: Force = False, as_json: AsJson = False
) -> None:
    """Save a deck that is written as names in full, with its empty places filled."""
    edit(file, editing.complete, output, force, as_json)
