"""Generated figures, for the places that no other figure fills."""

import itertools
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.generate.generator import generate
from tangram_tools.pieces.piece_set import PieceSet


def new_figures(
    count: int,
    level: int | None,
    unlike: Sequence[Figure],
    piece_set: PieceSet,
    seed: int,
    jobs: int | None,
) -> Iterator[Figure]:
    """Up to `count` figures that differ from `unlike` in shape and in name.

    There are fewer if the set has no more: some have few figures, or none of this level.
    """
    taken = {figure.name for figure in unlike}
    names = (name for n in itertools.count(1) if (name := f"no. {seed}-{n}") not in taken)
    # With the seed alone, the generator would first repeat all that it made for this deck before.
    stream = random.Random(f"{seed}/{len(unlike)}").getrandbits(32)
    made = generate(count, seed=stream, level=level, avoid=unlike, piece_set=piece_set, jobs=jobs)
    with suppress(TangramError):
        for figure in made:
            yield replace(figure, name=next(names))
