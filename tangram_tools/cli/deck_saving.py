"""What the commands that change a deck share: opening it, saving it, and saying what changed."""

from collections.abc import Callable
from pathlib import Path

from tangram_tools.app.decks import REBALANCE, Edited, open_deck
from tangram_tools.cli.speech import note, say_json
from tangram_tools.errors import Code, TangramError, inside
from tangram_tools.game.deck import Cell, Deck
from tangram_tools.game.fairness import Balance
from tangram_tools.messages import quoted
from tangram_tools.notation.names import counted
from tangram_tools.storage.deck_toml import write_deck

_LISTED = 10
"""The most changes that are told one by one."""


def edit(
    file: Path,
    change: Callable[[Deck], Edited],
    output: Path | None,
    force: bool,
    as_json: bool,
    if_uneven: str = REBALANCE,
) -> None:
    (deck, version), output = open_deck(file), output or file
    in_place = output.resolve() == file.resolve()
    with inside(str(file)):
        done = change(deck)
        if in_place and not force:
            cure = "Add --force, or -o for a new file."
            raise TangramError("this would change it", cure, code=Code.EXISTS)
    write_deck(done.deck, output, force=force, version=version if in_place else None)
    if as_json:
        say_json(done.as_json())
        return
    for each in done.changes if len(done.changes) <= _LISTED else ():
        old = _named(each.old) if each.old else "the empty place"
        note(f"Card {each.card}, {each.new.colour}: {old} is now {_named(each.new)}.")
    pins = sum(cell.pinned for _, cell in done.deck.cells())
    note(
        f"Wrote {counted(len(deck.cards), 'card')} to {output}, with {counted(pins, 'pin')}; "
        f"their totals are within {done.fairness.spread:g} of each other.",
        *done.notes,
    )
    if done.fairness.verdict != Balance.EVEN:
        note(if_uneven)
    if cards := ",".join(map(str, done.cards)):
        them = "it" if len(done.cards) == 1 else "them"
        note(f"Reprint {them} with: tangram print {as_argument(output)} --cards {cards} -o reprint")


def _named(cell: Cell) -> str:
    return f"{quoted(cell.figure.name)} ({cell.score})"


def as_argument(path: Path) -> str:
    """In double quotes if it has a space, which the shells of every system take."""
    return f'"{path}"' if " " in str(path) else str(path)
