"""How long the commands that make, change and print decks take."""

import statistics
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from tangram_tools.app.decks import new_deck, read_deck
from tangram_tools.benchmark.samples import Samples
from tangram_tools.benchmark.timing import TANGRAM, Line, command, in_imports, seconds
from tangram_tools.game.compose.new_deck import DeckRequest
from tangram_tools.game.deck import Deck
from tangram_tools.storage.deck_toml import write_deck


def commands(figures: Samples, size: int) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        for words, goal in ((("list",), "≤ 2"), (("print", "-o", folder), "≤ 5.5")):
            ratio = in_imports(command(*TANGRAM, *words), 3 + size // 200)
            yield Line(f"{words[0]} / import shapely, typer", ratio, "×", goal)


def decks(figures: Samples, size: int) -> Iterator[Line]:
    few = max(1, 30 * size // 1000)
    made: list[Deck] = []

    def compose(cards: int) -> None:
        made.append(
            new_deck(
                [replace(f, outline=replace(f.outline)) for f in figures.exact],
                DeckRequest(cards=cards),
            ).deck
        )

    def print_time(deck: Deck) -> float:
        """Time printing in a new process, as a repeat in this one would find lettering cached."""
        with tempfile.TemporaryDirectory() as folder:
            write_deck(deck, file := Path(folder, "deck.toml"))
            return seconds(command(*TANGRAM, "print", file, "-o", folder))

    small, large = (seconds(partial(compose, cards)) for cards in (few, 10 * few))
    yield Line(f"compose {10 * few} cards / {few}", large / small, "×", "≤ 15")
    small, large = np.min([list(map(print_time, made)) for _ in range(3)], axis=0)
    yield Line(f"print {10 * few} cards / {few}", large / small, "×", "≤ 11")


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
