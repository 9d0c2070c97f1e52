import re
import statistics
from pathlib import Path
from typing import Annotated, Literal

import typer

from tangram_tools.app.decks import cards_for, compose_deck, tables_for
from tangram_tools.app.sources import all_of, set_of
from tangram_tools.cli.deck_saving import as_argument
from tangram_tools.cli.options import (
    Avoid,
    Force,
    From,
    Game,
    Jobs,
    Pieces,
    Seed,
    Split,
    Themes,
    Tolerance,
)
from tangram_tools.cli.speech import note
from tangram_tools.errors import TangramError
from tangram_tools.game.compose.new_deck import DeckRequest
from tangram_tools.game.deck import Deck
from tangram_tools.messages import quoted
from tangram_tools.notation.names import counted
from tangram_tools.storage.deck_toml import write_deck
from tangram_tools.storage.files import refuse_to_replace


def command(
    output: Annotated[Path, typer.Option("-o", "--output")] = Path("deck.toml"),
    cards: Annotated[
        int | None, typer.Option(help="Default: as many as the figures make, up to 30.")
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(help="Just enough cards for so many, or for each table of a class."),
    ] = None,
    game: Game = "quick",
    seed: Seed = 0,
    title: Annotated[str, typer.Option(help="Printed on the sheets and the box.")] = Deck.title,
    shout: Annotated[str, typer.Option(help="What the first to finish calls out.")] = Deck.shout,
    colours: Annotated[
        Literal["banded", "mixed"],
        typer.Option(case_sensitive=False, help="Whether colour tells difficulty, or hides it."),
    ] = "banded",
    levels: Annotated[str, typer.Option(help="Such as 1-3, for young children.")] = "1-5",
    theme: Themes = None,
    sources: From = None,
    include: Annotated[
        list[str] | None, typer.Option(metavar="FIGURE", help="Must appear. May be repeated.")
    ] = None,
    avoid: Avoid = None,
    generated: Annotated[bool, typer.Option("--generated", help="New figures only.")] = False,
    fill: Annotated[
        bool | None,
        typer.Option(
            help="Generate figures when they run out. Default: yes, but not with --theme."
        ),
    ] = None,
    tolerance: Tolerance = None,
    pieces: Pieces = None,
    split: Split = False,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="Turn pictures that are no tangrams into figures.")
    ] = False,
    force: Force = False,
    jobs: Jobs = None,
) -> None:
    """Compose a fair deck, from the library or from your own figures."""
    refuse_to_replace(output, force)
    piece_set = set_of(pieces)
    request = DeckRequest(
        cards=cards_for(cards, players, game),
        seed=seed,
        title=title,
        shout=shout,
        colours=colours,
        levels=_levels(levels),
        themes=theme or (),
        include=all_of(include or (), split=split, pieces=piece_set),
        avoid=all_of(avoid or ()),
        generated=generated,
        fill=fill,
        tolerance=tolerance,
        pieces=piece_set,
    )
    made = compose_deck(request, sources or (), split=split, suggest=suggest, jobs=jobs)
    note(*made.notes)
    write_deck(made.deck, output, force=force)
    totals = [card.total for card in made.deck.cards]
    note(
        f"Wrote {counted(len(totals), 'card')} to {output}; their totals are "
        f"{statistics.fmean(totals):.1f} ± {statistics.pstdev(totals):.1f}."
    )
    if players and (tables := tables_for(players)) > 1:
        note(
            f"A game is for 2 to 6, so {players} players need {tables} tables, each with a copy.",
            f"Print them with: tangram print {as_argument(output)} --kit "
            f"--players {players} --tables {tables}",
        )


def _levels(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-9])\s*(?:(?:-|–|\.\.)\s*([0-9])\s*)?", text)):
        raise TangramError(f"--levels is {quoted(text)}", "Give a level or a range, such as 1-3.")
    return int(match[1]), int(match[2] or match[1])
