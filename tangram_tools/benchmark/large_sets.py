"""Counting and composing with the pentominoes and the Stomachion."""

import tempfile
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import shapely

from tangram_tools.benchmark.samples import Samples
from tangram_tools.benchmark.timing import TANGRAM, Line, command, in_imports, seconds
from tangram_tools.geometry.outline import Outline
from tangram_tools.solver.grid import board_of
from tangram_tools.solver.policy import solve
from tangram_tools.solver.search import Search
from tangram_tools.storage.piece_sets import read_piece_set

_RECTANGLE = Outline.from_shape(shapely.box(0, 0, 6, 10))
_SQUARE = Outline.from_shape(shapely.box(0, 0, 1, 1))


def large_sets(figures: Samples, size: int) -> Iterator[Line]:
    ours = seconds(lambda: _count(_RECTANGLE, "pentominoes", 9356, jobs=1))
    yield Line("count the 6 × 10 pentomino rectangle, one core", ours, "s")
    if find_spec("xcover"):
        yield Line("the same with xcover / ours", _xcover_seconds() / ours, "×", "≥ 2")
    with tempfile.TemporaryDirectory() as folder:
        words = ("deck", "new", "--pieces", "pentominoes", "--cards", 6, "--force")
        ratio = in_imports(
            command(*TANGRAM, *words, "-o", Path(folder, "deck.toml")), 1 + size // 500
        )
    yield Line("a pentomino deck of 6 cards / import shapely, typer", ratio, "×", "≤ 40")
    if size >= 1000:
        ratio = in_imports(lambda: _count(_SQUARE, "stomachion", 4288, jobs=None), 1)
        yield Line("count the Stomachion's square / import shapely, typer", ratio, "×")


def _count(outline: Outline, name: str, published: int, jobs: int | None) -> None:
    pieces = read_piece_set(name)
    answer = solve(outline, piece_set=pieces, all_solutions=True, time_limit=3600, jobs=jobs)
    assert len(answer.solutions) == published


def _xcover_seconds() -> float:
    """Time xcover on the same exact cover, after a first run in which it compiles itself."""
    covers = import_module("xcover").covers
    board = board_of(_RECTANGLE, Search(piece_set=read_piece_set("pentominoes")))
    assert board
    options = board.as_exact_cover()
    next(covers(options))
    return seconds(lambda: sum(1 for _ in covers(options)))
