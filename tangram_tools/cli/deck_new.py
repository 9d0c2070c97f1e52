import re
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from tangram_tools.cli.common import (
    Avoid,
    Force,
    From,
    Game,
    Jobs,
    Seed,
    Split,
    Themes,
    Tolerance,
    count,
    note,
)
from tangram_tools.cli.reading import note_if_changed, note_left_out, offered
from tangram_tools.errors import TangramError, quoted
from tangram_tools.figures.exact import place_of
from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Deck
from tangram_tools.game.rules import cards_needed
from tangram_tools.importers.loader import read_figures
from tangram_tools.storage.deck_toml import write_deck
from tangram_tools.storage.files import refuse_to_replace


def command(
    output: Annotated[Path, typer.Option("-o", "--output")] = Path("deck.toml"),
    cards: Annotated[
        int | None, typer.Option(help="Default: as many as the figures make, up to 30.")
    ] = None,
    players: Annotated[int | None, typer.Option(help="Just enough cards for so many.")] = None,
    game: Game = "quick",
    seed: Seed = 0,
    title: Annotated[str, typer.Option(help="Printed on the sheets and the box.")] = Deck.title,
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
    split: Split = False,
    force: Force = False,
    jobs: Jobs = None,
) -> None:
    """Compose a fair deck, from the library or from your own figures."""
    from tangram_tools.game.compose.new_deck import DeckRequest, new_deck

    refuse_to_replace(output, force)
    if generated and sources:
        raise TangramError("--generated takes no figures --from anywhere", "Drop one of them.")
    request = DeckRequest(
        cards=_cards(cards, players, game),
        seed=seed,
        title=title,
        colours=colours,
        levels=_levels(levels),
        themes=theme or (),
        include=read_figures(*include or (), split=split),
        avoid=read_figures(*avoid or ()),
        generated=generated,
        fill=fill,
        tolerance=tolerance,
    )
    figures = offered(sources, split)
    made = new_deck(figures, request, jobs=jobs)
    note_left_out(made.left_out)
    if sources:
        _note_fates(figures, made.deck, made.left_out)
    write_deck(made.deck, output, force=force)
    totals = [card.total for card in made.deck.cards]
    if len(totals) < (fewest := cards_needed(2, "quick")):
        note(f"A game needs at least {fewest} cards: ask for --cards {fewest} to make up the rest.")
    if made.generated:
        note(f"Generated {count(made.generated, 'new figure')} for it.")
    note(
        f"Wrote {count(len(totals), 'card')} to {output}; their totals are "
        f"{statistics.fmean(totals):.1f} ± {statistics.pstdev(totals):.1f}."
    )


def _note_fates(figures: Sequence[Figure], deck: Deck, left_out: Sequence[TangramError]) -> None:
    """Say which of the user's own figures changed noticeably, and which were not used."""
    on_cards = {place_of(cell.figure): cell.figure for _, cell in deck.cells()}
    faulty = {error.place for error in left_out}
    unused = []
    for figure in figures:
        if (place := place_of(figure)) in on_cards:
            note_if_changed(figure, on_cards[place])
        elif place not in faulty:
            unused.append(quoted(figure.name))
    if unused:
        names = f": {', '.join(unused)}" if len(unused) <= 20 else ""
        note(f"The deck does not use {count(len(unused), 'other figure')}{names}.")


def _cards(cards: int | None, players: int | None, game: str) -> int | None:
    if players is None:
        return cards
    needed = cards_needed(players, game)
    if cards is not None and cards < needed:
        raise TangramError(
            f"a {game} game of {players} players needs {needed} cards, not {cards}", "Drop --cards."
        )
    return cards or needed


def _levels(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-9])\s*(?:(?:-|–|\.\.)\s*([0-9])\s*)?", text)):
        raise TangramError(f"--levels is {quoted(text)}", "Give a level or a range, such as 1-3.")
    return int(match[1]), int(match[2] or match[1])
