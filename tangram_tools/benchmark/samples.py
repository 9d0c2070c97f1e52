"""The figures that are timed: a corpus if one is given, and else the library, spoilt on purpose."""

import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity

from tangram_tools.app.sources import all_of
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.outline import Outline
from tangram_tools.storage.library import library

_JITTER = 0.02
"""Units by which a rough figure's corners are moved."""
_STRETCH = 1.4


class Samples(NamedTuple):
    exact: list[Figure]
    rough: list[Figure]
    unsolvable: list[Figure]


def samples(corpus: Path | None) -> Samples:
    if corpus:
        return Samples(*(all_of([corpus / f"{name}.geojson"]) for name in Samples._fields))
    rng = random.Random(0)
    exact = rng.sample(library(), len(library()))

    def shaken(outline: Outline) -> Outline:
        # Smooth noise, so that a point which two parts share moves as one.
        phase = rng.uniform(0, 10)
        moved = shapely.transform(
            outline.shape, lambda at: at + _JITTER * np.sin(9 * at[:, ::-1] + phase)
        )
        return Outline.from_shape(moved)

    def stretched(outline: Outline) -> Outline:
        return Outline.from_shape(affinity.scale(outline.shape, _STRETCH, 1))

    return Samples(
        exact,
        [Figure(figure.name, shaken(figure.outline)) for figure in exact],
        [Figure(figure.name, stretched(figure.outline)) for figure in exact],
    )
