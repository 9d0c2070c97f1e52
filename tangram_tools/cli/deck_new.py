import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from tangram_tools.app import decks
from tangram_tools.cli.deck_edits import as_argument
from tangram_tools.cli.options import Force, From, Jobs, Pieces, Seed, Split, Themes, Tolerance
from tangram_tools.cli.speech import note
from tangram_tools.errors import TangramError
from tangram_tools.game.deck import Deck
from tangram_tools.messages import msg, option, plural, quoted


def command(
    output: Annotated[Path, typer.Option("-o", "--output")] = Path("deck.toml"),
    cards: Annotated[
        int | None, typer.Option(help="Default: as many as the figures make, up to 30.")
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(help="Enough cards for so many, or for each table of a class."),
    ] = None,
    game: Annotated[
        Literal["quick", "long"] | None,
        typer.Option(case_sensitive=False, help="3 cards for each player, or by default 5."),
    ] = None,
    seed: Seed = 0,
    title: Annotated[str, typer.Option(help="Printed on the sheets and the box.")] = Deck.title,
    shout: Annotated[str, typer.Option(help="What the first to finish calls out.")] = Deck.shout,
    spell: Annotated[
        str, typer.Option(metavar="TEXT", help="A name or an age, to lay in tangram letters.")
    ] = "",
    colours: Annotated[
        Literal["banded", "mixed"] | None,
        typer.Option(case_sensitive=False, help="Colour tells difficulty, unless this is mixed."),
    ] = None,
    levels: Annotated[str, typer.Option(help="Such as 1-3, for young children.")] = "1-5",
    theme: Themes = None,
    sources: From = None,
    include: Annotated[
        list[str] | None, typer.Option(metavar="FIGURE", help="Must appear. May be repeated.")
    ] = None,
    avoid: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DECK",
            help="Make an expansion: share no figure with it. May be repeated.",
        ),
    ] = None,
    generated: Annotated[bool, typer.Option("--generated", help="New figures only.")] = False,
    fill: Annotated[
        bool | None,
        typer.Option(
            help="Add other figures if too few are given. Default: yes, but not with --theme."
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
    from tangram_tools.app.sources import set_of
    from tangram_tools.game.compose.new_deck import DeckRequest

    decks.refuse_to_save_as(output, force)
    request = DeckRequest(
        cards=cards,
        players=players,
        game=game,
        seed=seed,
        title=title,
        shout=shout,
        spell=spell,
        colours=colours,
        levels=_levels(levels),
        themes=theme or (),
        generated=generated,
        fill=fill,
        tolerance=tolerance,
        pieces=set_of(pieces),
    )
    plan = decks.plan_deck(
        request,
        sources or (),
        include=include or (),
        avoid=avoid or (),
        split=split,
        suggest=suggest,
        jobs=jobs,
    )
    if not (plan.shortage or generated):
        note(plan.summary)
    made = plan.compose()
    decks.write_deck(made.deck, output, force=force)
    size = plural("{count} card", "{count} cards", len(made.deck.cards))
    note(*made.notes, f"Wrote {size} to {output}.")
    if players and (tables := decks.tables_for(players)) > 1:
        note(
            f"A game is for 2 to 6, so {players} players need {tables} tables, each with a copy.",
            f"Print them with: tangram print {as_argument(output)} --kit "
            f"--players {players} --tables {tables}",
        )


def _levels(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-9])\s*(?:(?:-|–|\.\.)\s*([0-9])\s*)?", text)):
        raise TangramError(
            msg("{option} is {value}", option=option("levels"), value=quoted(text)),
            msg("Give a level or a range, such as 1-3."),
        )
    return int(match[1]), int(match[2] or match[1])
