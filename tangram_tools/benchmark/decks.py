"""How long the commands that make and change decks take."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tangram_tools.app.decks import read_deck
from tangram_tools.benchmark.samples import Samples
from tangram_tools.benchmark.timing import TANGRAM, Line, command, in_imports


def deck_commands(figures: Samples, size: int) -> Iterator[Line]:
    runs, cards = 3 + size // 200, max(2, min(200, size // 5))
    with tempfile.TemporaryDirectory() as folder:
        deck, changed = Path(folder, "deck.toml"), Path(folder, "changed.toml")
        new = (*TANGRAM, "deck", "new", "-o", deck, "--force")
        swap = (*TANGRAM, "deck", "swap", deck, "7:red", "-o", changed, "--force")
        for what, words, goal in (("deck new", new, "≤ 8"), ("deck swap", swap, "≤ 3.5")):
            ratio = in_imports(command(*words), runs)
            yield Line(f"{what} / import shapely, typer", ratio, "×", goal)
        ratio = in_imports(command(*new, "--generated", "--cards", cards), 1)
        yield Line(f"a generated deck of {cards} cards / import shapely, typer", ratio, "×")
        spread = statistics.pstdev(card.total for card in read_deck(deck).cards)
        goal = "≤ 0.3" if cards == 200 else ""
        yield Line("standard deviation of its totals", spread, "points", goal)
