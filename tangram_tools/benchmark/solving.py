"""How long solving and generating take."""

import itertools
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

from tangram_tools.benchmark.samples import Samples
from tangram_tools.benchmark.timing import (
    TANGRAM,
    Line,
    command,
    in_imports,
    peak_megabytes,
    seconds,
)
from tangram_tools.figures.figure import Figure
from tangram_tools.parallel import cores
from tangram_tools.solver.corner import exact
from tangram_tools.solver.cpsat import engine as cpsat
from tangram_tools.solver.policy import solve
from tangram_tools.solver.search import Engine, Search
from tangram_tools.storage.figure_files import write_figures


def _spread(what: str, times: Sequence[float], yardstick: float, *goals: str) -> Iterator[Line]:
    for (name, rank), goal in itertools.zip_longest((("median", 50), ("99th", 99)), goals):
        value = float(np.percentile(times, rank)) / yardstick
        yield Line(f"{what}, {name} of {len(times)}", value, "yardsticks", goal or "")


def check_time(figure: Figure) -> float:
    """Time the yardstick: one union and one symmetric difference, the least a check can cost."""
    pieces = [piece.polygon for piece in figure.outline.in_units(solve(figure.outline).pieces)]
    shape = figure.outline.shape
    return seconds(lambda: shapely.union_all(pieces, grid_size=3e-7).symmetric_difference(shape))


def engines(figures: Samples, size: int) -> Iterator[Line]:
    def search_time(engine: Engine, figure: Figure) -> float:
        fresh = replace(figure.outline)  # without the corners that an earlier run has cached
        return seconds(lambda: next(engine(fresh, Search()), None))

    # Alternate the two timings, so that a change in the machine's speed affects both alike.
    pairs = [(check_time(f), search_time(exact.dissections, f)) for f in figures.exact[: 2 * size]]
    checks, searches = zip(*pairs, strict=True)
    yardstick = float(np.median(checks))
    yield Line("yardstick: checking one solution", 1000 * yardstick, "ms")
    yield from _spread("corner search, exact", searches, yardstick, "≤ 1", "≤ 25")
    searches = tuple(search_time(cpsat.dissections, f) for f in figures.exact[: size // 10])
    yield from _spread("cpsat search, exact", searches, yardstick, "≤ 200")
    for name, kind, count in (
        ("corner", "rough", size // 2),
        ("cpsat", "rough", size // 40),
        ("corner", "unsolvable", size // 12),
        ("cpsat", "unsolvable", size // 40),
    ):
        some = getattr(figures, kind)[: max(2, count)]
        times = [solve(figure.outline, engine=name, time_limit=10).seconds for figure in some]
        goal = "≤ 600" if (name, kind) == ("corner", "unsolvable") else ""
        yield from _spread(f"{name} answer, {kind}", times, yardstick, goal)


def start_up(figures: Samples, size: int) -> Iterator[Line]:
    ratio = in_imports(command(*TANGRAM, "verify", "cat"), 3 + size // 50)
    yield Line("verify one figure / import shapely, typer", ratio, "×", "≤ 1.5")


def growth(figures: Samples, size: int) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few.geojson"), Path(folder, "many.geojson")
        some = list(itertools.islice(itertools.cycle(figures.exact), size // 2))
        write_figures(some, few)
        write_figures(some * 10, many)
        small, large, shared = (
            seconds(command(*TANGRAM, "solve", file, "--json", "--jobs", jobs), best_of=2)
            for file, jobs in ((few, 1), (many, 1), (many, 2))
        )
        yield Line(f"solve {10 * len(some)} figures / {len(some)}", large / small, "×", "≤ 11")
        if cores() > 1:
            yield Line("speed on two cores / one", large / shared, "×", "≥ 1.6")
        if sys.platform != "win32":
            first, second = (peak_megabytes("solve", file, "--json") for file in (few, many))
            yield Line(f"peak memory of a process, {len(some)} figures", first, "MB")
            yield Line(f"peak memory, {10 * len(some)} figures / {len(some)}", second / first, "×")


def generator(figures: Samples, size: int) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "new.geojson")
        making = seconds(command(*TANGRAM, "generate", "--count", size, "-o", file, "--jobs", 1))
        solving = seconds(command(*TANGRAM, "solve", file, "--json", "--jobs", 1), best_of=2)
    yield Line(f"generate {size} figures / solve them", making / solving, "×", "≤ 20")
