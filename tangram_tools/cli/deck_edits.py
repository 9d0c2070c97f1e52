"""The commands that change a deck."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app import decks
from tangram_tools.cli.options import AsJson, Force, From, Jobs, Seed
from tangram_tools.cli.speech import note, say_json
from tangram_tools.errors import Code, TangramError, inside
from tangram_tools.game.deck import Cell, Colouring, Deck
from tangram_tools.messages import msg, quoted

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

_LISTED = 10
"""An edit's changes are listed only if there are at most this many."""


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

    def change(deck: Deck) -> decks.Edited:
        at = decks.place_of(deck, name, card, colour)
        return decks.swap(deck, at, sources or (), seed=seed, jobs=jobs)

    _edit(file, change, output, force, as_json)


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

    def change(deck: Deck) -> decks.Edited:
        return decks.place(deck, decks.one_figure(figure, deck.piece_set), card, colour, pin=pin)

    _edit(file, change, output, force, as_json)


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

    def change(deck: Deck) -> decks.Edited:
        return decks.move(deck, decks.place_of(deck, name), card, colour, pin=pin)

    _edit(file, change, output, force, as_json)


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

    def change(deck: Deck) -> decks.Edited:
        a, b = (decks.place_of(deck, name) for name in (first, second))
        return decks.exchange(deck, a, b, pin=pin)

    _edit(file, change, output, force, as_json)


def pinning(pinned: bool) -> Callable[..., None]:
    """Build the `pin` command, or the `unpin` command if `pinned` is false."""

    def command(
        file: File,
        names: Several = None,
        card: WholeCards = None,
        every: Every = False,
        output: Output = None,
        force: Force = False,
        as_json: AsJson = False,
    ) -> None:
        def change(deck: Deck) -> decks.Edited:
            cards = [each.number for each in deck.cards] if every else card or ()
            places = [decks.place_of(deck, name) for name in names or ()]
            places += [at for number in cards for at in decks.places_on(deck, number)]
            if not places:
                raise TangramError(
                    msg("no figure is chosen"), msg("Name some, or give --card or --all.")
                )
            return decks.pin(deck, places, pinned)

        _edit(file, change, output, force, as_json)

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
        decks.rebalance,
        new_figures=new_figures,
        sources=sources or (),
        colours=colours,
        seed=seed,
    )
    _edit(file, change, output, force, as_json)


def complete(
    file: File, output: Output = None, force: Force = False, as_json: AsJson = False
) -> None:
    """Save a deck that is written as names in full, with its empty places filled."""
    _edit(file, decks.complete, output, force, as_json, in_full=True)


def _edit(
    file: Path,
    change: Callable[[Deck], decks.Edited],
    output: Path | None,
    force: bool,
    as_json: bool,
    *,
    in_full: bool = False,
) -> None:
    """Open the deck, change it, save it, and say what changed."""
    opened, output = decks.open_deck(file), output or file
    with inside(str(file)):
        done = change(opened.deck)
        if output.resolve() == file.resolve() and not force:
            cure = msg("Add --force, or -o for a new file.")
            raise TangramError(msg("this would change it"), cure, code=Code.EXISTS)
    opened.save(done.deck, output, force=force, in_full=in_full)
    if as_json:
        say_json(done.as_json())
        return
    for each in done.changes if len(done.changes) <= _LISTED else ():
        old = _named(each.old) if each.old else "the empty place"
        note(f"Card {each.card}, {each.new.colour}: {old} is now {_named(each.new)}.")
    note(f"Saved {output}.", *done.notes)
    if cards := ",".join(map(str, done.cards)):
        them = "it" if len(done.cards) == 1 else "them"
        note(f"Reprint {them} with: tangram print {as_argument(output)} --cards {cards} -o reprint")


def _named(cell: Cell) -> str:
    return f"{quoted(cell.figure.name)} (difficulty {cell.score:.0f})"


def as_argument(path: Path) -> str:
    """A path for a command line: in double quotes, which all shells take, if it has a space."""
    return f'"{path}"' if " " in str(path) else str(path)
