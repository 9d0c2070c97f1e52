"""Each function measures one thing, and yields the lines that report it."""

import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely

from tangram_tools.benchmark.samples import Samples
from tangram_tools.figures.figure import Figure
from tangram_tools.game.compose.new_deck import DeckRequest, new_deck
from tangram_tools.game.deck import Deck
from tangram_tools.importers.loader import write_figures
from tangram_tools.parallel import cores
from tangram_tools.solver.corner import exact
from tangram_tools.solver.cpsat import engine as cpsat
from tangram_tools.solver.policy import solve
from tangram_tools.solver.search import Engine, Search
from tangram_tools.storage.deck_toml import write_deck

_TANGRAM = (sys.executable, "-m", "tangram_tools")
_PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Line(NamedTuple):
    what: str
    value: float
    unit: str
    goal: str = ""


def _seconds(work: Callable[[], object], best_of: int = 1) -> float:
    times = []
    for _ in range(best_of):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def _command(*words: object) -> Callable[[], object]:
    return partial(subprocess.run, list(map(str, words)), capture_output=True, check=True)


def _spread(what: str, times: Sequence[float], yardstick: float, *goals: str) -> Iterator[Line]:
    for (name, rank), goal in itertools.zip_longest((("median", 50), ("99th", 99)), goals):
        value = float(np.percentile(times, rank)) / yardstick
        yield Line(f"{what}, {name} of {len(times)}", value, "yardsticks", goal or "")


def _check_time(figure: Figure) -> float:
    """The least that checking a solution can cost: one union and one symmetric difference."""
    pieces = [piece.polygon for piece in figure.outline.in_units(solve(figure.outline).pieces)]
    shape = figure.outline.shape
    return _seconds(lambda: shapely.union_all(pieces, grid_size=3e-7).symmetric_difference(shape))


def engines(figures: Samples, size: int) -> Iterator[Line]:
    def search_time(engine: Engine, figure: Figure) -> float:
        fresh = replace(figure.outline)  # without the corners that an earlier run has cached
        return _seconds(lambda: next(engine(fresh, Search()), None))

    # In turns, so that a change in the machine's speed touches both alike.
    pairs = [(_check_time(f), search_time(exact.dissections, f)) for f in figures.exact[: 2 * size]]
    checks, searches = zip(*pairs, strict=True)
    yardstick = float(np.median(checks))
    yield Line("yardstick: checking one solution", 1000 * yardstick, "ms")
    yield from _spread("corner search, exact", searches, yardstick, "≤ 1", "≤ 25")
    searches = tuple(search_time(cpsat.dissections, f) for f in figures.exact[: size // 10])
    yield from _spread("cpsat search, exact", searches, yardstick, "≤ 200")
    for name, kind, count in (
        ("corner", "rough", size // 2),
        ("cpsat", "rough", size // 40),
        ("corner", "unsolvable", size // 40),
        ("cpsat", "unsolvable", size // 40),
    ):
        some = getattr(figures, kind)[: max(2, count)]
        times = [solve(figure.outline, engine=name, time_limit=10).seconds for figure in some]
        yield from _spread(f"{name} answer, {kind}", times, yardstick)


def start_up(figures: Samples, size: int) -> Iterator[Line]:
    bare = _command(sys.executable, "-c", "import shapely, typer")
    verify = _command(*_TANGRAM, "verify", "cat")
    times = np.median([(_seconds(bare), _seconds(verify)) for _ in range(3 + size // 50)], axis=0)
    yield Line("verify one figure / import shapely, typer", times[1] / times[0], "×", "≤ 1.5")


def growth(figures: Samples, size: int) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few.geojson"), Path(folder, "many.geojson")
        some = list(itertools.islice(itertools.cycle(figures.exact), size // 2))
        write_figures(some, few)
        write_figures(some * 10, many)
        small, large, shared = (
            _seconds(_command(*_TANGRAM, "solve", file, "--json", "--jobs", jobs), best_of=2)
            for file, jobs in ((few, 1), (many, 1), (many, 2))
        )
        yield Line(f"solve {10 * len(some)} figures / {len(some)}", large / small, "×", "≤ 11")
        if cores() > 1:
            yield Line("speed on two cores / one", large / shared, "×", "≥ 1.6")
        if sys.platform != "win32":
            first, second = (_peak_megabytes("solve", file, "--json") for file in (few, many))
            yield Line(f"peak memory of a process, {len(some)} figures", first, "MB")
            yield Line(f"peak memory, {10 * len(some)} figures / {len(some)}", second / first, "×")


def _peak_megabytes(*words: object) -> float:
    command = [sys.executable, "-c", _PEAK_OF_CHILD, *_TANGRAM, *map(str, words)]
    peak = int(subprocess.run(command, capture_output=True, check=True).stdout)
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def generator(figures: Samples, size: int) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "new.geojson")
        making = _seconds(_command(*_TANGRAM, "generate", "--count", size, "-o", file, "--jobs", 1))
        solving = _seconds(_command(*_TANGRAM, "solve", file, "--json", "--jobs", 1), best_of=2)
    yield Line(f"generate {size} figures / solve them", making / solving, "×", "≤ 20")


def decks(figures: Samples, size: int) -> Iterator[Line]:
    few = max(1, 30 * size // 1000)
    made: list[Deck] = []

    def compose(cards: int) -> None:
        made.append(new_deck(figures.exact, DeckRequest(cards=cards)).deck)

    def print_time(deck: Deck) -> float:
        """In a new process, as repeats within one would find the small deck's lettering cached."""
        with tempfile.TemporaryDirectory() as folder:
            write_deck(deck, file := Path(folder, "deck.toml"))
            return _seconds(_command(*_TANGRAM, "print", file, "-o", folder))

    small, large = (_seconds(partial(compose, cards)) for cards in (few, 10 * few))
    yield Line(f"compose {10 * few} cards / {few}", large / small, "×", "≤ 15")
    small, large = np.min([list(map(print_time, made)) for _ in range(3)], axis=0)
    yield Line(f"print {10 * few} cards / {few}", large / small, "×", "≤ 11")


PARTS = {
    "engines": engines,
    "start-up": start_up,
    "growth": growth,
    "generator": generator,
    "decks": decks,
}
