from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.options import Force, From, Jobs, Seed
from tangram_tools.cli.speech import note
from tangram_tools.errors import TangramError, inside, quoted
from tangram_tools.storage.deck_toml import open_deck, write_deck
from tangram_tools.storage.files import refuse_to_replace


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
    from tangram_tools.app.editing import place_of, swap

    (deck, version), output = open_deck(file), output or file
    with inside(str(file)):
        place = place_of(deck, name, card, colour)
    in_place = output.resolve() == file.resolve()
    if in_place and not force:
        raise TangramError("this would change it", "Add --force, or -o for a new file.", str(file))
    refuse_to_replace(output, force)
    with inside(str(file)):
        done = swap(deck, place, sources or (), seed=seed, jobs=jobs)
    write_deck(done.deck, output, force=force, version=version if in_place else None)
    old, new = done.old, done.new
    note(
        *done.notes,
        f"Card {done.card}, {old.colour}: {quoted(old.figure.name)} ({old.score}) is now "
        f"{quoted(new.figure.name)} ({new.score}).",
        f"Reprint it with: tangram print {output} --cards {done.card} -o reprint",
    )
