from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.common import Force, From, Jobs, Seed, note
from tangram_tools.cli.reading import offered
from tangram_tools.errors import TangramError, inside, quoted, unknown
from tangram_tools.game.deck import Deck
from tangram_tools.storage.deck_toml import read_deck, write_deck
from tangram_tools.storage.files import refuse_to_replace, slug


def command(
    file: Annotated[Path, typer.Argument(metavar="DECK")],
    name: Annotated[
        str, typer.Argument(metavar="FIGURE", help="The figure to take out, by name.")
    ] = "",
    card: Annotated[int | None, typer.Option(help="Or its card's number...")] = None,
    colour: Annotated[str, typer.Option(help="...and its colour.")] = "",
    sources: From = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="Default: DECK itself, with --force.")
    ] = None,
    seed: Seed = 0,
    force: Force = False,
    jobs: Jobs = None,
) -> None:
    """Replace one figure by another of like difficulty. Only its card needs reprinting."""
    from tangram_tools.game.compose.swap import find_cell, swap_figure

    deck, output = read_deck(file), output or file
    with inside(str(file)):
        place = _place(deck, name, card, colour)
        _, old = find_cell(deck, *place)
    if output == file and not force:
        raise TangramError("this would change it", "Add --force, or -o for a new file.", str(file))
    refuse_to_replace(output, force)
    figures = offered(sources, split=False)
    with inside(str(file)):
        deck = swap_figure(deck, *place, figures, fill=not sources, seed=seed, jobs=jobs)
    write_deck(deck, output, force=force)
    _, new = find_cell(deck, *place)
    note(
        f"Card {place[0]}, {old.colour}: {quoted(old.figure.name)} ({old.score}) is now "
        f"{quoted(new.figure.name)} ({new.score}).\n"
        f"Reprint it with: tangram print {output} --cards {place[0]} -o reprint"
    )


def _place(deck: Deck, name: str, card: int | None, colour: str) -> tuple[int, str]:
    if not name:
        if card is None or not colour:
            raise TangramError("no figure is chosen", "Give its name, or --card and --colour.")
        return card, colour
    places = [
        (holder.number, str(cell.colour))
        for holder, cell in deck.cells()
        if slug(name) in (slug(cell.figure.name), slug(cell.figure.name_in("fr")))
        and card in (None, holder.number)
        and colour.lower() in ("", cell.colour)
    ]
    if not places:
        raise unknown("figure", name, (cell.figure.name for _, cell in deck.cells()))
    if len(places) > 1:
        raise TangramError(
            f"{len(places)} figures are called {quoted(name)}", "Add --card and --colour."
        )
    return places[0]
